#include "formats/recenter.hpp"

namespace fwgl {
namespace {

/// Within this many units of an origin, or this many times a smaller mesh's size, floats keep its shape to 1/256 of
/// that.
constexpr double ordinaryDistance = 65536;
/// Once a mesh has to move, it may as well be exact to 1/4096.
constexpr double sharedDistance = 4096;

double largestOf(const dvec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

bool isNear(const Box& bounds, const dvec3& origin, double limit) {
    const double size = largestOf(bounds.max - bounds.min);
    const double distance = largestOf(bounds.center() - origin);
    // A mesh that is about as large as it is far gains nothing from moving.
    return distance <= size * 4 || distance <= limit * (size > 0 ? std::min(size, 1.0) : 1);
}

} // namespace

dvec3 Recenterer::originFor(const Box& bounds) {
    if (bounds.empty() || isNear(bounds, dvec3(0), ordinaryDistance)) return dvec3(0);
    // An origin that is a float survives programs that keep a node's position as one.
    if (!isNear(bounds, last_, sharedDistance)) last_ = vec3(bounds.center());
    return last_;
}

void placeRecentered(NodeRecord& node, const dvec3& origin, const dmat4& matrix) {
    dmat4 placed = matrix;
    placed[3] = dvec4(transformPoint(matrix, origin), 1);
    if (placed != dmat4(1)) node.setMatrix(placed);
    if (origin != dvec3(0)) node.settings.add("meshOrigin", origin);
}

dvec3 meshOriginOf(const NodeRecord& node) { return node.settings.find("meshOrigin").value_or(dvec4(0)); }

} // namespace fwgl
