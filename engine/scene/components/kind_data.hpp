// The data that nodes of each kind have beside a transform. The structs and enums of their properties, such as
// CameraProperties, are generated from engine/schema.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/buffer.hpp"
#include "core/handle.hpp"
#include "generated/properties.hpp"

namespace fwgl {

/// A camera's or light's look-at constraint, in its parent's coordinates.
struct Aim {
    std::optional<dvec3> target;
    dvec3 up{0, 1, 0};
};

// NOLINTNEXTLINE(misc-multiple-inheritance): both bases are plain fields
struct Camera : Aim, CameraProperties {
    /// The `attachOrder` of a camera inside a model, which is never active unless it is chosen.
    static constexpr uint64_t never = UINT64_MAX;

    Slot node = 0;
    uint64_t attachOrder = 0; ///< Orders cameras by when they were added.
};

/// The two planes are set one at a time, so they are checked together only when the camera is used.
inline Status checkPlanes(const Camera& camera) {
    if (camera.near < camera.far) return {};
    return invalid(
        {"The camera's near plane (", camera.near, ") must be nearer than its far plane (", camera.far, ")."});
}

// NOLINTNEXTLINE(misc-multiple-inheritance): both bases are plain fields
struct Light : Aim, LightProperties {
    Slot node = 0;
};

/// Where a label's glyphs are among those that have been laid out: see render/labels.
struct LabelLayout {
    uint32_t first = 0;
    uint32_t count = 0;
    float aspect = 0; ///< Its width over its height, or 0 until it is laid out.
};

/// The settings of lines, points, sprites and labels. Each kind uses some of them.
struct DrawStyle : DrawProperties {
    Slot node = 0;
    vec4 dashes{0};       ///< A dash, a gap, a dash and a gap. All are 0 for a solid line.
    std::string dashText; ///< The same, as a scene file has them.
    LabelLayout layout;
};

struct Joint {
    std::array<Dof, 3> dofs;
    uint32_t count = 0;
    dvec3 angles{0}; ///< They start at 0, even where 0 is outside a range.
};

/// Defined in formats/.
class Prefab;
struct ModelExtras;

struct Model {
    std::string source;  ///< As its author wrote it.
    std::string address; ///< The URL that `source` resolved to.
    /// The file's content, against which edits are detected. A model from an archive has none.
    std::shared_ptr<Prefab> prefab;
    std::shared_ptr<ModelExtras> extras; ///< Its material variants and its metadata, if it has any.
    std::string variant;
};

struct Scene : EnvironmentSettings {
    std::array<Slot, sceneMapCount> maps{};
    /// Materials, of which only the shader, its uniforms and its maps count. The scene holds a reference to each.
    std::vector<Slot> postEffects;
    Handle activeCamera;
    double time = 0;
    std::vector<Slot> spaces;
    /// The source text, if the scene was read from FWGL's XML dialect. An element's origin is `firstOrigin` plus the
    /// byte offset of its name from the root element's name.
    std::shared_ptr<Buffer<char>> text;
    uint32_t firstOrigin = 0;
};

} // namespace fwgl
