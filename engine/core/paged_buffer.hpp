#pragma once

#include "core/buffer.hpp"
#include "core/memory.hpp"

namespace fwgl {

/// An array that grows a page at a time. Wasm memory never shrinks, so the blocks that a Buffer outgrows fragment it.
/// Pages are never reallocated, and are small enough to fill such gaps.
template <class T>
class PagedBuffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    PagedBuffer() = default;
    PagedBuffer(const PagedBuffer&) = delete;
    PagedBuffer(PagedBuffer&&) = delete;
    PagedBuffer& operator=(const PagedBuffer&) = delete;
    PagedBuffer& operator=(PagedBuffer&&) = delete;
    ~PagedBuffer() {
        for (T* page : pages_) std::free(page);
    }

    /// Never shrinks. New items are value-initialised.
    [[nodiscard]] bool grow(size_t count) {
        while (pages_.size() * pageItems < count) {
            void* page = pages_.reserve(pages_.size() + 1) ? tryReallocate(nullptr, pageItems * sizeof(T)) : nullptr;
            if (!page) return false;
            pages_.pushReserved(static_cast<T*>(page));
            std::fill_n(pages_.back(), pageItems, T{});
        }
        return true;
    }

    T& operator[](size_t index) { return pages_[index / pageItems][index % pageItems]; }
    const T& operator[](size_t index) const { return pages_[index / pageItems][index % pageItems]; }

private:
    static constexpr size_t pageItems = 256;

    Buffer<T*> pages_;
};

} // namespace fwgl
