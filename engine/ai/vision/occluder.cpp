#include "ai/vision/occluder.hpp"

namespace fwgl::vision {

constexpr uint32_t leafSize = 12;

Status Occluder::assign(std::span<const vec3> positions, std::span<const uint32_t> indices) {
    Occluder next;
    const size_t count = indices.size() / 3;
    // A leaf is at least half full, and there are fewer inner nodes than leaves.
    if (!next.triangles_.reserve(count) || !next.nodes_.reserve((4 * count / leafSize) + 1)) return outOfMemory();
    for (size_t i = 0; i < count; ++i) {
        Triangle triangle{};
        bool isFinite = true;
        for (size_t corner = 0; corner < 3; ++corner) {
            const uint32_t index = indices[(i * 3) + corner];
            if (index >= positions.size()) return invalid({"A triangle names a corner that is not there."});
            triangle[corner] = positions[index];
            isFinite = isFinite && isUsable(dvec3(positions[index]));
        }
        if (isFinite) next.triangles_.pushReserved(triangle);
    }
    if (!next.triangles_.empty()) next.build(0, static_cast<uint32_t>(next.triangles_.size()));
    *this = std::move(next);
    return {};
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the count
void Occluder::build(uint32_t first, uint32_t count) {
    const std::span own(triangles_.data() + first, count);
    Box box{own[0][0], own[0][0]};
    for (const Triangle& triangle : own) {
        for (const vec3& corner : triangle) box = {glm::min(box.min, corner), glm::max(box.max, corner)};
    }
    const size_t at = nodes_.size();
    nodes_.pushReserved({box, first, count <= leafSize ? count : 0, 0});
    if (count > leafSize) {
        const vec3 size = box.max - box.min;
        int axis = size.x > size.y ? 0 : 1;
        if (size.z > size[axis]) axis = 2;
        const auto centroidOf = [axis](const Triangle& t) { return t[0][axis] + t[1][axis] + t[2][axis]; };
        const uint32_t half = count / 2;
        std::ranges::nth_element(own, own.begin() + static_cast<ptrdiff_t>(half), {}, centroidOf);
        build(first, half);
        build(first + half, count - half);
    }
    nodes_[at].skip = static_cast<uint32_t>(nodes_.size());
}

} // namespace fwgl::vision
