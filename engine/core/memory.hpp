// Running out of memory is an error like any other, without exceptions.
//
// Allocations whose size depends on input go through tryReallocate, which can fail. Small ones (`new`, short strings)
// cannot, so a reserve is kept for them: `new` frees it when the heap is full, and the next fallible step fails unless
// the reserve can be allocated again.
#pragma once

#include <cstddef>

namespace fwgl {

/// Allocates the reserve if it has been used. True if there is then room for a series of small allocations.
[[nodiscard]] bool ensureReserve();

/// Like realloc: on failure it returns null and leaves the block alone.
[[nodiscard]] void* tryReallocate(void* block, size_t bytes);

/// True if `bytes` could be allocated now. It guards library code that cannot fail.
[[nodiscard]] bool hasRoomFor(size_t bytes);

/// The sum of all that tryReallocate has been asked for. It wraps around.
size_t bytesRequested();

/// The bytes that one more item would make a std::vector allocate.
template <class Vector>
size_t growthOf(const Vector& items) {
    return items.size() == items.capacity() ? items.size() * 2 * sizeof(typename Vector::value_type) : 0;
}

/// Makes every fallible allocation fail after `count` more. A negative count lifts the limit. For tests.
void limitAllocations(long count);

} // namespace fwgl
