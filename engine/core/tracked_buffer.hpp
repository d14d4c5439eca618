#pragma once

#include "core/buffer.hpp"
#include "core/math.hpp"

namespace fwgl {

/// Rows are tracked, culled and uploaded in blocks of this many: one 64-bit mask each.
constexpr uint32_t blockRows = 64;

constexpr uint32_t blocksFor(size_t rows) { return static_cast<uint32_t>((rows + blockRows - 1) / blockRows); }

/// A logical timestamp, from one counter for the whole engine. A copy of a table is up to date if it is newer than all
/// of the table's stamps, even if the table has replaced another.
using Stamp = uint64_t;

extern Stamp lastStamp;
inline Stamp nextStamp() { return ++lastStamp; }

/// What a reader needs to keep a copy of a TrackedBuffer current.
struct TrackedBytes {
    const std::byte* data = nullptr;
    size_t rowBytes = 0;
    std::span<const Stamp> blockStamps;
    Stamp latest = 0;
    bool holdsIntegers = false;
};

/// An array with a timestamp for each block of rows, so that any number of readers can copy only what has changed.
template <class T>
class TrackedBuffer {
public:
    /// Never shrinks.
    [[nodiscard]] bool grow(size_t rows) {
        const size_t blocks = blocksFor(rows);
        return blocks <= stamps_.size() || (rows_.resize(blocks * blockRows) && stamps_.resize(blocks));
    }

    /// Writers call this after they change a block's rows.
    void touch(uint32_t block) { stamps_[block] = latest_ = nextStamp(); }
    void set(uint32_t row, const T& value) {
        rows_[row] = value;
        touch(row / blockRows);
    }

    /// Leaves the block's stamp alone if the row has this value already.
    void update(uint32_t row, const T& value) {
        if (stamps_[row / blockRows] == 0 || std::memcmp(bytesOf(rows_[row]), bytesOf(value), sizeof(T)) != 0)
            set(row, value);
    }

    T& operator[](size_t row) { return rows_[row]; }
    const T& operator[](size_t row) const { return rows_[row]; }
    [[nodiscard]] T* data() { return rows_.data(); }
    [[nodiscard]] Stamp latest() const { return latest_; }
    [[nodiscard]] TrackedBytes tracked() const {
        return {rows_.bytes().data(), sizeof(T), stamps_, latest_, std::is_integral_v<T> || std::is_same_v<T, uvec4>};
    }

private:
    static const void* bytesOf(const T& row) { return &row; }

    Buffer<T> rows_;
    Buffer<Stamp> stamps_;
    Stamp latest_ = 0;
};

} // namespace fwgl
