#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

namespace fwgl {

/// Grows `block` to hold at least `wanted` items. Not a template, to keep the wasm small.
[[nodiscard]] bool growBlock(void*& block, size_t& capacity, size_t wanted, size_t itemBytes);

/// A vector of trivially copyable items. Growth can fail, and then leaves it unchanged.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() { std::free(block_); }

    /// Takes over `count` items that a C library has allocated with malloc.
    static Buffer adopt(void* block, size_t count) {
        Buffer buffer;
        buffer.block_ = block;
        buffer.size_ = buffer.capacity_ = count;
        return buffer;
    }

    [[nodiscard]] bool reserve(size_t count) {
        return count <= capacity_ || growBlock(block_, capacity_, count, sizeof(T));
    }
    /// New items are value-initialised.
    [[nodiscard]] bool resize(size_t count) {
        if (!reserve(count)) return false;
        while (size_ < count) pushReserved(T{});
        size_ = count;
        return true;
    }
    /// New items are left for the caller to write.
    [[nodiscard]] bool resizeUninitialized(size_t count) {
        if (!reserve(count)) return false;
        size_ = count;
        return true;
    }
    [[nodiscard]] bool push(T item) {
        if (!reserve(size_ + 1)) return false;
        pushReserved(item);
        return true;
    }
    [[nodiscard]] bool append(std::span<const T> items) {
        if (!reserve(size_ + items.size())) return false;
        if (!items.empty()) std::memcpy(static_cast<void*>(end()), std::as_bytes(items).data(), items.size_bytes());
        size_ += items.size();
        return true;
    }
    void pushReserved(T item) {
        assert(size_ < capacity_);
        data()[size_++] = item;
    }
    void truncate(size_t count) { size_ = std::min(size_, count); }
    void clear() { size_ = 0; }

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* data() { return static_cast<T*>(block_); }
    [[nodiscard]] const T* data() const { return static_cast<const T*>(block_); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + size_; }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + size_; }
    [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(data(), size_)); }
    T& operator[](size_t index) {
        assert(index < size_);
        return data()[index];
    }
    const T& operator[](size_t index) const {
        assert(index < size_);
        return data()[index];
    }

private:
    void swap(Buffer& other) {
        std::swap(block_, other.block_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    void* block_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

} // namespace fwgl
