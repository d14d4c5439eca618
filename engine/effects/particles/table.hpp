#pragma once

#include <array>

#include "core/buffer.hpp"
#include "core/math.hpp"

namespace fwgl::effects {

/// All that an effect's shader reads: a header, and then a ring of records, which come and go oldest first. It knows
/// which are new, so a frame uploads only those.
class Table {
public:
    static constexpr uint32_t headerTexels = 32;

    /// Texels, and where in the shader's copy they belong.
    struct Piece {
        uint32_t at = 0;
        std::span<const vec4> texels;
    };

    /// web/lib/effects/table.glsl has the layout. The first texel is the table's own.
    std::array<vec4, headerTexels> header{};

    explicit Table(uint32_t recordTexels) : width_(recordTexels) {}

    [[nodiscard]] uint32_t size() const { return size_; }
    /// From the oldest.
    const vec4* operator[](uint32_t index) const { return &texels_[offsetOf(index)]; }
    vec4* edit(uint32_t index);

    /// Makes room for `more` records, as far as `limit` allows.
    [[nodiscard]] bool reserve(uint32_t more, uint32_t limit);
    /// After `reserve`. At the limit, it takes the oldest one's place.
    vec4* push(uint32_t limit);
    void dropOldest();
    void clear() { size_ = first_ = unchanged_ = 0; }

    /// The header, and what has been written since the last call, which may go round the end of the ring.
    std::array<Piece, 3> takeChanges(float now);

private:
    [[nodiscard]] uint32_t placeOf(uint32_t index) const {
        return first_ + index - (first_ + index < capacity_ ? 0 : capacity_);
    }
    [[nodiscard]] size_t offsetOf(uint32_t index) const { return size_t{placeOf(index)} * width_; }

    Buffer<vec4> texels_;
    uint32_t width_;
    uint32_t capacity_ = 0;
    uint32_t first_ = 0;
    uint32_t size_ = 0;
    uint32_t unchanged_ = 0; ///< So many of the oldest.
};

} // namespace fwgl::effects
