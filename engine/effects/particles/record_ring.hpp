#pragma once

#include <array>

#include "core/buffer.hpp"
#include "core/math.hpp"

namespace fwgl::effects {

/// The data texture that an effect's shader reads: a header, and then a ring buffer of records. It tracks which records
/// are dirty, so a frame uploads only those.
class RecordRing {
public:
    static constexpr uint32_t headerTexels = 32;

    /// Texels to upload, and their offset in the texture.
    struct TexelRange {
        uint32_t at = 0;
        std::span<const vec4> texels;
    };

    /// web/lib/effects/table.glsl has the layout. The first texel describes the ring itself.
    std::array<vec4, headerTexels> header{};

    explicit RecordRing(uint32_t recordTexels) : width_(recordTexels) {}

    [[nodiscard]] uint32_t size() const { return size_; }
    /// Index 0 is the oldest record.
    const vec4* operator[](uint32_t index) const { return &texels_[offsetOf(index)]; }
    vec4* edit(uint32_t index);

    /// Makes room for `more` records, as far as `limit` allows.
    [[nodiscard]] bool reserve(uint32_t more, uint32_t limit);
    /// Call `reserve` first. At the limit, the new record replaces the oldest.
    vec4* push(uint32_t limit);
    void dropOldest();
    void clear() { size_ = first_ = cleanCount_ = 0; }

    /// The header, and the records written since the last call, as two ranges because they may wrap around.
    std::array<TexelRange, 3> takeChanges(float now);

private:
    [[nodiscard]] uint32_t slotOf(uint32_t index) const {
        return first_ + index - (first_ + index < capacity_ ? 0 : capacity_);
    }
    [[nodiscard]] size_t offsetOf(uint32_t index) const { return size_t{slotOf(index)} * width_; }

    Buffer<vec4> texels_;
    uint32_t width_;
    uint32_t capacity_ = 0;
    uint32_t first_ = 0;
    uint32_t size_ = 0;
    uint32_t cleanCount_ = 0; ///< How many of the oldest records are uploaded and unchanged.
};

} // namespace fwgl::effects
