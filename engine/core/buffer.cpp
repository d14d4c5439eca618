#include "core/buffer.hpp"

#include "core/memory.hpp"

namespace fwgl {

constexpr size_t largeBlockBytes = size_t{8} << 20;

[[gnu::noinline]] bool growBlock(void*& block, size_t& capacity, size_t wanted, size_t itemBytes) {
    const size_t maxCount = PTRDIFF_MAX / itemBytes;
    if (wanted > maxCount) return false;
    // A large block has a smaller growth factor, to waste less. If that fails, a still smaller one may fit.
    for (const size_t candidate :
         {capacity + (capacity / (capacity * itemBytes < largeBlockBytes ? 2 : 4)), capacity + (capacity / 16)}) {
        const size_t count = std::clamp(candidate, wanted, maxCount);
        if (void* grown = tryReallocate(block, count * itemBytes)) {
            block = grown;
            capacity = count;
            return true;
        }
    }
    return false;
}

} // namespace fwgl
