#include "core/buffer.hpp"

#include "core/memory.hpp"

namespace fwgl {

[[gnu::noinline]] bool growBlock(void*& block, size_t& capacity, size_t wanted, size_t itemBytes) {
    const size_t most = PTRDIFF_MAX / itemBytes;
    if (wanted > most) return false;
    // Near the end of memory, a smaller step may still fit.
    for (const size_t roomy : {capacity + (capacity / 2), capacity + (capacity / 16)}) {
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
