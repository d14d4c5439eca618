#include "core/memory.hpp"

#include <cstdlib>
#include <new>

namespace fwgl {
namespace {

constexpr size_t reserveBytes = size_t{256} * 1024;

// Volatile, or the optimiser may remove an allocation that nothing reads.
void* volatile reserve = nullptr;
long allocationsLeft = -1;
size_t requested = 0;

void releaseReserve() {
    std::free(reserve);
    reserve = nullptr;
    std::set_new_handler(nullptr);
}

} // namespace

bool ensureReserve() {
    if (allocationsLeft == 0) return false;
    if (allocationsLeft > 0) --allocationsLeft;
    if (reserve) return true;
    reserve = std::malloc(reserveBytes);
    if (!reserve) return false;
    std::set_new_handler(releaseReserve);
    return true;
}

void* tryReallocate(void* block, size_t bytes) {
    requested += bytes;
    return ensureReserve() ? std::realloc(block, bytes) : nullptr;
}

size_t bytesRequested() { return requested; }

bool hasRoomFor(size_t bytes) {
    void* volatile block = tryReallocate(nullptr, bytes + 1);
    const bool fits = block != nullptr;
    std::free(block);
    return fits;
}

void limitAllocations(long count) { allocationsLeft = count; }

} // namespace fwgl
