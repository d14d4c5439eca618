#include "formats/fbx/pivots.hpp"

#include <glm/gtc/quaternion.hpp>

namespace fwgl::fbx {
namespace {

/// Of a property's squared length. Above the first it has a helper, and above the second clips animate the helpers.
constexpr double helperThreshold = std::numeric_limits<float>::epsilon();
constexpr double pivotThreshold = 1e-6;

enum class Operation : uint8_t { move, turn, scale };

struct Factor {
    std::string_view name;
    const char* property;
    Operation operation;
    bool isInverse = false;
};

constexpr std::array factorsAbove = {
    Factor{"Translation", "Lcl Translation", Operation::move},
    Factor{"RotationOffset", "RotationOffset", Operation::move},
    Factor{"RotationPivot", "RotationPivot", Operation::move},
    Factor{"PreRotation", "PreRotation", Operation::turn},
    Factor{"Rotation", "Lcl Rotation", Operation::turn},
    Factor{"PostRotation", "PostRotation", Operation::turn, true},
    Factor{"RotationPivotInverse", "RotationPivot", Operation::move, true},
    Factor{"ScalingOffset", "ScalingOffset", Operation::move},
    Factor{"ScalingPivot", "ScalingPivot", Operation::move},
    Factor{"Scaling", "Lcl Scaling", Operation::scale},
    Factor{"ScalingPivotInverse", "ScalingPivot", Operation::move, true},
    Factor{"GeometricTranslation", "GeometricTranslation", Operation::move},
    Factor{"GeometricRotation", "GeometricRotation", Operation::turn},
    Factor{"GeometricScaling", "GeometricScaling", Operation::scale},
};

constexpr std::array factorsAboveChildren = {
    Factor{"GeometricScalingInverse", "GeometricScaling", Operation::scale, true},
    Factor{"GeometricRotationInverse", "GeometricRotation", Operation::turn, true},
    Factor{"GeometricTranslationInverse", "GeometricTranslation", Operation::move, true},
};

bool isLocal(const Factor& factor) { return std::string_view(factor.property).starts_with("Lcl"); }

double identityOf(const Factor& factor) { return factor.operation == Operation::scale ? 1 : 0; }

ufbx_vec3 valueOf(const Factor& factor, const ufbx_node& node) {
    const double unset = identityOf(factor);
    return ufbx_find_vec3(&node.props, factor.property, {{{unset, unset, unset}}});
}

double sizeOf(const Factor& factor, const ufbx_node& node) {
    const dvec3 difference = vectorOf(valueOf(factor, node)) - identityOf(factor);
    return glm::dot(difference, difference);
}

bool isInvertible(const dvec3& scale) {
    return std::min({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}) > helperThreshold;
}

Helper helperFor(const Factor& factor, const ufbx_node& node) {
    const ufbx_vec3 value = valueOf(factor, node);
    Trs transform;
    if (factor.operation == Operation::move) {
        transform.position = factor.isInverse ? -vectorOf(value) : vectorOf(value);
    } else if (factor.operation == Operation::scale) {
        transform.scale = factor.isInverse ? 1.0 / vectorOf(value) : vectorOf(value);
    } else {
        const dquat turn =
            quaternionOf(ufbx_euler_to_quat(value, isLocal(factor) ? node.rotation_order : UFBX_ROTATION_ORDER_XYZ));
        transform.rotation = factor.isInverse ? glm::conjugate(turn) : turn;
    }
    return {factor.name, transform};
}

bool isAnimated(const Factor& factor, const AnimatedProperties& animated) {
    if (!isLocal(factor)) return false;
    if (factor.operation == Operation::move) return animated.translation;
    return factor.operation == Operation::turn ? animated.rotation : animated.scaling;
}

size_t placeOf(std::string_view name, const std::vector<Helper>& helpers) {
    return static_cast<size_t>(std::ranges::find(helpers, name, &Helper::name) - helpers.begin());
}

/// Each property has its own helper, so a turn about a pivot is exact between keys too.
KeyTargets targetHelpers(const std::vector<Helper>& helpers) {
    KeyTargets keys{placeOf("Translation", helpers), placeOf("Rotation", helpers), placeOf("Scaling", helpers), true};
    for (const auto& [name, transform] : helpers) {
        if (name == "PreRotation") keys.above.rotation = transform.rotation;
        if (name == "PostRotation") keys.after = glm::conjugate(transform.rotation);
    }
    return keys;
}

/// The keys go to the node itself, where a clip from another file will look for them. Under an uneven scale a turn
/// would shear, so they then go to the helper above that, or to the scale's own if it is the first.
KeyTargets targetNode(const std::vector<Helper>& helpers) {
    const size_t scaling = placeOf("Scaling", helpers);
    const dvec3 scale = scaling < helpers.size() ? helpers[scaling].transform.scale : dvec3(1);
    const bool isEven = isInvertible(scale) && glm::distance(scale, dvec3(scale.x)) <= 1e-5 * std::abs(scale.x);
    const size_t place = isEven ? helpers.size() : std::max<size_t>(scaling, 1) - 1;
    KeyTargets keys{place, place, isEven ? place : scaling};
    for (const Helper& helper : std::span(helpers).first(place)) {
        keys.above.position += keys.above.rotation * helper.transform.position;
        keys.above.rotation *= helper.transform.rotation;
    }
    if (isEven) keys.above.scale = scale;
    return keys;
}

} // namespace

dmat4 matrixOf(const Trs& transform) {
    dmat4 matrix(glm::mat3_cast(transform.rotation));
    for (int i = 0; i < 3; ++i) matrix[i] *= transform.scale[i];
    matrix[3] = dvec4(transform.position, 1);
    return matrix;
}

PivotChain pivotChainOf(const ufbx_node& node, const AnimatedProperties& animated) {
    bool needsHelpers = false;
    bool hasPivots = false;
    for (const Factor& factor : factorsAbove) {
        const double size = isLocal(factor) ? 0 : sizeOf(factor, node);
        needsHelpers |= size > helperThreshold;
        hasPivots |= size > pivotThreshold && factor.name != "PreRotation" && factor.name != "PostRotation";
    }
    PivotChain chain;
    if (!needsHelpers) {
        const ufbx_transform& local = node.local_transform;
        chain.own = {vectorOf(local.translation), quaternionOf(local.rotation), vectorOf(local.scale)};
        return chain;
    }
    for (const Factor& factor : factorsAbove) {
        if (sizeOf(factor, node) > helperThreshold || (hasPivots && isAnimated(factor, animated)))
            chain.above.push_back(helperFor(factor, node));
    }
    for (const Factor& factor : factorsAboveChildren) {
        const bool canUndo = factor.operation != Operation::scale || isInvertible(vectorOf(valueOf(factor, node)));
        if (node.children.count > 0 && sizeOf(factor, node) > helperThreshold && canUndo)
            chain.aboveChildren.push_back(helperFor(factor, node));
    }
    chain.keys = hasPivots ? targetHelpers(chain.above) : targetNode(chain.above);
    return chain;
}

dmat4 roughWorldMatrixOf(const ufbx_node& node) {
    dmat4 world(1);
    const auto include = [&](const Trs& transform) {
        const dmat4 matrix = matrixOf(transform);
        for (int i = 0; i < 16; ++i) {
            if (std::abs(matrix[i / 4][i % 4] - dmat4(1)[i / 4][i % 4]) <= 0.01) continue;
            world = multiply(matrix, world);
            return;
        }
    };
    const auto includeAll = [&](const std::vector<Helper>& helpers) {
        for (size_t i = helpers.size(); i-- > 0;) include(helpers[i].transform);
    };
    for (const ufbx_node* at = &node; at && !at->is_root; at = at->parent) {
        const PivotChain chain = pivotChainOf(*at, {});
        if (at != &node) includeAll(chain.aboveChildren);
        include(chain.own);
        includeAll(chain.above);
    }
    return world;
}

Trs scaleCompensation(const dvec3& position, const dvec3& parentScale) {
    Trs transform;
    // Nothing can undo a scale of 0, so the node collapses with its parent.
    if (isInvertible(parentScale)) transform.scale = 1.0 / parentScale;
    transform.position = position * (1.0 - transform.scale);
    return transform;
}

bool needsScaleCompensation(const ufbx_node& node, const Takes& takes) {
    if (node.inherit_mode == UFBX_INHERIT_MODE_NORMAL || !node.parent) return false;
    const NodeMotion& parent = takes.nodes[node.parent->typed_id];
    return node.inherit_mode == UFBX_INHERIT_MODE_IGNORE_PARENT_SCALE ? parent.isEverScaled
                                                                      : parent.isEverScaledUnevenly;
}

} // namespace fwgl::fbx
