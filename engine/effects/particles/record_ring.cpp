#include "effects/particles/record_ring.hpp"

namespace fwgl::effects {

vec4* RecordRing::edit(uint32_t index) {
    cleanCount_ = std::min(cleanCount_, index);
    return &texels_[offsetOf(index)];
}

bool RecordRing::reserve(uint32_t more, uint32_t limit) {
    const uint32_t wanted = std::min(size_ + std::min(more, limit), limit);
    if (wanted <= capacity_) return true;
    const uint32_t capacity = std::min(std::max({wanted, capacity_ * 2, 64U}), limit);
    Buffer<vec4> larger;
    if (!larger.resizeUninitialized(size_t{capacity} * width_)) return false;
    for (uint32_t i = 0; i < size_; ++i) std::copy_n((*this)[i], width_, &larger[size_t{i} * width_]);
    texels_ = std::move(larger);
    capacity_ = capacity;
    first_ = cleanCount_ = 0;
    return true;
}

vec4* RecordRing::push(uint32_t limit) {
    if (size_ == limit) dropOldest();
    return edit(size_++);
}

void RecordRing::dropOldest() {
    first_ = slotOf(1);
    --size_;
    if (cleanCount_ > 0) --cleanCount_;
}

std::array<RecordRing::TexelRange, 3> RecordRing::takeChanges(float now) {
    header[0] = vec4(now, first_, size_, capacity_);
    const uint32_t start = slotOf(cleanCount_);
    const uint32_t count = size_ - std::exchange(cleanCount_, size_);
    const uint32_t beforeEnd = std::min(count, capacity_ - start);
    const auto piece = [&](uint32_t from, uint32_t records) {
        return TexelRange{headerTexels + (from * width_),
                          std::span<const vec4>(texels_).subspan(size_t{from} * width_, size_t{records} * width_)};
    };
    return {TexelRange{0, header}, piece(start, beforeEnd), piece(0, count - beforeEnd)};
}

} // namespace fwgl::effects
