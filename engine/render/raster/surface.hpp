#pragma once

#include <optional>

#include "render/raster/images.hpp"
#include "render/raster/lighting.hpp"

namespace fwgl::raster {

/// What is blended across a triangle, in the eye's coordinates. It is all floats, and is blended as a list of them.
struct Varyings {
    vec3 position{0};
    vec3 normal{0};
    vec4 color{0};
    vec4 uvs{0}; ///< Both sets.
    vec4 tangent{0};
    vec3 ownNormal{0};
    vec3 diffuseLight{0}; ///< These two are Gouraud's.
    vec3 specularLight{0};

    void add(const Varyings& other, float weight);
};

/// One pixel of a surface.
struct Fragment {
    Varyings at;
    /// How the position, the normal and the UVs change for a step of one pixel along x, and along y.
    std::array<vec3, 2> positionSteps{};
    std::array<vec3, 2> normalSteps{};
    std::array<vec4, 2> uvSteps{};
    vec3 faceNormal{0}; ///< On the side that is seen.
    bool isFront = true;
};

/// Colours the objects of one batch, as shaders/fragment.glsl does.
class Surface {
public:
    Surface(const World& world, const Lighting& lighting, Images& images)
        : world_(&world), lighting_(&lighting), images_(&images) {}

    Status useBatch(const BatchKey& key);
    void useObject(const Look& look);

    [[nodiscard]] const BatchKey& key() const { return *key_; }
    [[nodiscard]] const Frame& frame() const { return lighting_->frame(); }
    [[nodiscard]] bool needsSteps() const {
        return key_->image != 0 || key_->material != 0 || key_->family == Family::pbr;
    }

    /// Turns a vertex's own colour into what is to be blended, and lights it if the model is Gouraud's.
    void finishVertex(Varyings& vertex) const;
    /// Premultiplied, or nothing where it is cut out.
    [[nodiscard]] std::optional<vec4> shade(const Fragment& fragment) const;
    [[nodiscard]] bool stopsLight(const Fragment& fragment) const;

private:
    struct Bound {
        const Mipmaps* image = nullptr;
        Sampling sampling;
    };

    Status bind(size_t map, Slot texture);
    [[nodiscard]] const MapRow& rowOf(Map map) const { return rows_[static_cast<size_t>(map)]; }
    [[nodiscard]] vec4 baseAt(const Fragment& fragment) const;
    /// From the alpha that `baseAt` gives. Nothing where it is cut out.
    [[nodiscard]] std::optional<float> alphaOf(float base) const;
    [[nodiscard]] vec4 mapAt(Map map, const Fragment& fragment) const;
    [[nodiscard]] vec3 layered(vec3 color, const Fragment& fragment) const;
    [[nodiscard]] vec3 bend(const vec3& normal, const Fragment& fragment) const;

    const World* world_;
    const Lighting* lighting_;
    Images* images_;
    const BatchKey* key_ = nullptr;
    Bound coat_;
    std::array<Bound, mapCount> maps_;
    MapRows rows_;
    TextureRow mapping_;
    MaterialRow finish_;
    vec3 color_{1};
    float objectAlpha_ = 1;
};

} // namespace fwgl::raster
