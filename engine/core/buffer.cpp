#include "core/buffer.hpp"

#include "core/memory.hpp"

namespace fwgl {

constexpr size_t largeBlockBytes = size_t{8} << 20;

[[gnu::noinline]] bool growBlock(void*& block, size_t& capacity, size_t wanted, size_t itemBytes) {
    const size_t most = PTRDIFF_MAX / itemBytes;
    if (wanted > most) return false;
    // A large block takes shorter steps, to waste less. Near the end of memory, a still shorter one may fit.
    for (const size_t roomy :
         {capacity + (capacity / (capacity * itemBytes < largeBlockBytes ? 2 : 4)), capacity + (capacity / 16)}) {
        const size_t count = std::clamp(roomy, wanted, most);
        if (void* grown = tryReallocate(block, count * itemBytes)) {
            block = grown;
            capacity = count;
            return true;
        }
    }
    return false;
}

} // namespace fwgl
