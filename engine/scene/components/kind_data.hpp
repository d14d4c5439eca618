// The data that nodes of each kind have beside a transform. scene/properties/property_table.cpp gives the names and
// ranges.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/buffer.hpp"
#include "core/color.hpp"
#include "core/handle.hpp"

namespace fwgl {

/// A camera's or light's look-at constraint, in its parent's coordinates.
struct Aim {
    std::optional<dvec3> target;
    dvec3 up{0, 1, 0};
};

enum class Projection : uint8_t { perspective, orthographic };
/// How a camera with a fixed aspect ratio fills a viewport of another shape.
enum class Fit : uint8_t { stretch, contain };

struct Camera : Aim {
    /// The `attachOrder` of a camera inside a model, which is never active unless it is chosen.
    static constexpr uint64_t never = UINT64_MAX;

    Slot node = 0;
    uint64_t attachOrder = 0; ///< Orders cameras by when they were added.
    Projection projection = Projection::perspective;
    double fovY = 45;
    double viewHeight = 10;
    double near = 0.1;
    double far = 1000;
    std::optional<double> aspectRatio;
    Fit fit = Fit::stretch;
};

/// The two planes are set one at a time, so they are checked together only when the camera is used.
inline Status checkPlanes(const Camera& camera) {
    if (camera.near < camera.far) return {};
    return invalid(
        {"The camera's near plane (", camera.near, ") must be nearer than its far plane (", camera.far, ")."});
}

enum class LightType : uint8_t { point, directional, spot, hemisphere };
/// How a light fades to nothing at its range r: by (1 - (d / r)^2)^2, or by KHR_lights_punctual's 1 - (d / r)^4.
enum class Falloff : uint8_t { smooth, gltf };

struct Light : Aim {
    Slot node = 0;
    LightType type = LightType::point;
    Color ambient = black;
    Color diffuse = white;
    Color specular = white;
    std::optional<double> range;
    Falloff falloff = Falloff::smooth;
    dvec3 attenuation{1, 0, 0};
    double angle = 30;
    double softness = 0.2;
    double intensity = 1;
    Color ground = black;
    bool shadows = false;
    double shadowSoftness = 1;
};

/// The settings of lines, points, sprites and labels. Each kind uses some of them.
struct DrawStyle {
    double lineWidth = 1;
    double dotSize = 3;
    dvec2 spriteSize{1};
    double lineHeight = 0.5;
    dvec2 anchor{0.5};
    bool inPixels = false;
    std::string text;
    std::string font = "sans-serif";
    Slot labelTexture = 0; ///< The texture that shows the text.
};

/// A joint's degree of freedom: a rotation about an axis through a pivot, both in the joint's coordinates at zero
/// angles. Angles are in degrees.
struct Dof {
    dvec3 pivot{0};
    dvec3 axis{0, 0, 1};
    double min = -180;
    double max = 180;
    double rest = 0;
};

struct Joint {
    std::array<Dof, 3> dofs;
    uint32_t count = 0;
    dvec3 angles{0}; ///< They start at 0, even where 0 is outside a range.
};

/// Defined in formats/.
class Prefab;

struct Model {
    std::string source;  ///< As its author wrote it.
    std::string address; ///< The URL that `source` resolved to.
    /// The file's content, against which edits are detected. A model from an archive has none.
    std::shared_ptr<Prefab> prefab;
};

/// A primitive's dimensions. Each kind uses some of them; they are allocated only once one has been set.
struct Dimensions {
    dvec3 size{2};
    double radius = 1;
    std::optional<double> topRadius;
    double height = 2;
    double tube = 0.4;
    uint32_t segments = 32;
    uint32_t rings = 16;
};

enum class ToneMapping : uint8_t { none, neutral, filmic, reinhard };
enum class Fog : uint8_t { none, linear, exponential };

/// A scene's own textures. The six faces of a skybox follow `sky`, in the order of CubeFace.
enum class SceneMap : uint8_t { environment, sky, firstSkyFace };
constexpr size_t sceneMapCount = 8;

/// A scene's background, fog, image-based lighting, tone mapping and quality settings.
struct EnvironmentSettings {
    std::optional<Color> background = Color(0x20 / 255.0, 0x24 / 255.0, 0x28 / 255.0, 1);
    double exposure = 1;
    ToneMapping toneMapping = ToneMapping::none;
    Fog fog = Fog::none;
    std::optional<Color> fogColor;
    double fogNear = 10;
    double fogFar = 100;
    double fogDensity = 0.02;
    double environmentIntensity = 1;
    double environmentRotation = 0;
    bool antialias = true;
    uint32_t shadowResolution = 2048;
};

struct Scene : EnvironmentSettings {
    std::array<Slot, sceneMapCount> maps{};
    Handle activeCamera;
    double time = 0;
    std::vector<Slot> spaces;
    /// The source text, if the scene was read from FWGL's XML dialect. An element's origin is `firstOrigin` plus the
    /// byte offset of its name from the root element's name.
    std::shared_ptr<Buffer<char>> text;
    uint32_t firstOrigin = 0;
};

} // namespace fwgl
