#include "formats/triangulate.hpp"

#include <array>
#include <cstdint>

#include <mapbox/earcut.hpp>

#include "geometry/mesh.hpp"

namespace fwgl {
namespace {

/// True if the fan from the first corner never doubles back, and so covers the polygon exactly.
bool isFan(std::span<const dvec3> corners, const dvec3& area) {
    for (size_t i = 2; i < corners.size(); ++i) {
        if (glm::dot(areaVector(corners[0], corners[i - 1], corners[i]), area) < 0) return false;
    }
    return true;
}

} // namespace

dvec3 polygonAreaVector(std::span<const dvec3> corners) {
    dvec3 area(0);
    for (size_t i = 2; i < corners.size(); ++i) area += areaVector(corners[0], corners[i - 1], corners[i]);
    return area;
}

void triangulate(std::span<const dvec3> corners, std::vector<uint32_t>& triangles) {
    triangles.clear();
    const dvec3 area = corners.size() == 3 ? dvec3(0) : polygonAreaVector(corners);
    if (corners.size() == 3 || isFan(corners, area)) {
        for (uint32_t i = 2; i < corners.size(); ++i) triangles.insert(triangles.end(), {0, i - 1, i});
        return;
    }
    const dmat3 basis = basisAlong(area, {0, 1, 0});
    std::array<std::vector<std::array<double, 2>>, 1> outline;
    for (const dvec3& corner : corners) outline[0].push_back({glm::dot(corner, basis[0]), glm::dot(corner, basis[1])});
    triangles = mapbox::earcut<uint32_t>(outline);
    for (size_t i = 0; i < triangles.size(); i += 3) {
        const dvec3 facing = areaVector(corners[triangles[i]], corners[triangles[i + 1]], corners[triangles[i + 2]]);
        if (glm::dot(facing, area) < 0) std::swap(triangles[i + 1], triangles[i + 2]);
    }
}

} // namespace fwgl
