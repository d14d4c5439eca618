#include "scene/transform/rotation.hpp"

namespace fwgl {
namespace {

double roundAndWrap(double degrees) {
    const double steps = std::nearbyint(degrees * 1e4);
    // Into (-180, 180], and never minus zero.
    return ((steps - (360e4 * std::ceil((steps - 180e4) / 360e4))) / 1e4) + 0.0;
}

} // namespace

dquat quaternionFromAngles(const dvec3& angles) {
    const auto [sx, cx] = sinCosDegrees(angles.x / 2);
    const auto [sy, cy] = sinCosDegrees(angles.y / 2);
    const auto [sz, cz] = sinCosDegrees(angles.z / 2);
    return dquat::wxyz((cx * cy * cz) + (sx * sy * sz), (sx * cy * cz) - (cx * sy * sz),
                       (cx * sy * cz) + (sx * cy * sz), (cx * cy * sz) - (sx * sy * cz));
}

dmat3 matrixFromAngles(const dvec3& angles) {
    const auto [sx, cx] = sinCosDegrees(angles.x);
    const auto [sy, cy] = sinCosDegrees(angles.y);
    const auto [sz, cz] = sinCosDegrees(angles.z);
    return {{cy * cz, cy * sz, -sy},
            {(sx * sy * cz) - (cx * sz), (sx * sy * sz) + (cx * cz), sx * cy},
            {(cx * sy * cz) + (sx * sz), (cx * sy * sz) - (sx * cz), cx * cy}};
}

dvec3 anglesFromQuaternion(const dquat& q) {
    // Half the sum and half the difference of x and z each come from one pair of components. Unlike an
    // arcsine, this stays accurate as y nears 90 degrees.
    const dvec2 forSum(q.w - q.y, q.z + q.x);
    const dvec2 forDifference(q.w + q.y, q.z - q.x);
    const auto angleOf = [](const dvec2& v) { return std::atan2(v.y, v.x) / radiansPerDegree; };
    const dvec2 lengths(glm::length(forSum), glm::length(forDifference));
    const double y = (2 * angleOf(lengths)) - 90;
    double sum = angleOf(forSum);
    double difference = angleOf(forDifference);
    // In gimbal lock (y = +-90) only one of them is defined: choose the other so that z is 0.
    constexpr double gimbalLockTolerance = 1e-6;
    if (lengths.x < gimbalLockTolerance) sum = -difference;
    if (lengths.y < gimbalLockTolerance) difference = -sum;

    const dvec3 first(roundAndWrap(sum - difference), roundAndWrap(y), roundAndWrap(sum + difference));
    const dvec3 second(roundAndWrap(first.x + 180), roundAndWrap(180 - y), roundAndWrap(first.z + 180));
    const auto magnitude = [](const dvec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    return magnitude(second) < magnitude(first) ? second : first;
}

Decomposition decompose(const dmat3& matrix) {
    Decomposition parts;
    dmat3 axes;
    for (int i = 0; i < 3; ++i) {
        parts.scale[i] = glm::length(matrix[i]);
        axes[i] = normalizeOr(matrix[i], dvec3(0));
    }
    if (glm::determinant(axes) < 0) {
        parts.scale.x = -parts.scale.x;
        axes[0] = -axes[0];
    }
    // An axis that was scaled to nothing may point anywhere, so it takes the direction that needs no shear.
    const dvec3 z = parts.scale.z != 0 ? axes[2] : glm::cross(axes[0], axes[1]);
    parts.rotation = basisAlong(z, parts.scale.y != 0 ? axes[1] : glm::cross(z, axes[0]));

    const dmat3 unrotate = glm::transpose(parts.rotation);
    for (int i = 0; i < 3; ++i) {
        if (parts.scale[i] == 0) continue;
        const dvec3 column = unrotate * axes[i];
        // The tolerance is that of a matrix that has been through floats.
        parts.isSheared |= glm::distance(column, parts.shear[i]) > 1e-6;
        parts.shear[i] = column;
    }
    return parts;
}

dmat3 orientationOf(const dmat4& matrix) { return basisAlong(dvec3(matrix[2]), dvec3(matrix[1])); }

} // namespace fwgl
