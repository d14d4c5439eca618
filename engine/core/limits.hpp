// Limits on input. Exceeding one is an early error that names it. docs/limits.md lists them too.
#pragma once

#include <cstddef>

#include "core/error.hpp"

namespace fwgl::limits {

constexpr size_t imageSide = 16384;
constexpr size_t meshVertices = size_t{1} << 25;
constexpr size_t nameBytes = 4096;
constexpr size_t shaderBytes = size_t{1} << 18;
constexpr size_t uniformsPerMaterial = 64;
constexpr size_t postEffects = 16;
constexpr size_t warningsPerFile = 100;
constexpr size_t librariesPerModel = 256;
constexpr size_t nodesPerFile = size_t{1} << 22;
/// Triangulating a concave face takes more than linear time.
constexpr size_t faceCorners = 65536;
constexpr size_t shapePoints = 65536;
constexpr size_t gridCells = 4096;
constexpr size_t segmentsPerAction = 10000;
constexpr size_t itemsPerController = 4096;
constexpr size_t attributesPerElement = 256;
/// The depth that tinyxml2's own limit leaves.
constexpr size_t xmlDepth = 497;

inline Status checkNodeCount(double count) {
    if (count <= nodesPerFile) return {};
    return fail(ErrorCode::limitExceeded, {"It comes to more than ", nodesPerFile, " nodes, which is the limit."});
}

inline Status checkCornerCount(size_t count) {
    if (count <= faceCorners) return {};
    return fail(ErrorCode::limitExceeded, {"A face has at most ", faceCorners, " corners, not ", count, "."});
}

inline Status checkVertexCount(uint64_t count) {
    if (count <= meshVertices) return {};
    return fail(ErrorCode::limitExceeded, {"A mesh has at most ", meshVertices, " vertices, not ", count, "."});
}

inline Status checkImageSize(double width, double height) {
    if (width >= 1 && height >= 1 && width <= imageSide && height <= imageSide) return {};
    return fail(ErrorCode::limitExceeded,
                {"The image is ", width, " x ", height, " pixels, but each side must be 1 to ", imageSide, "."});
}

} // namespace fwgl::limits
