// Turns 3MF's property groups into materials, textures, vertex colours and UVs.
#pragma once

#include "formats/3mf/model_part.hpp"
#include "formats/3mf/package.hpp"

namespace fwgl::threemf {

/// How one property group is drawn. Any group but multiproperties has a single layer.
struct Appearance {
    enum class Use : uint8_t { unused, color, mixedColor, multipliedColor, uv, secondUv };
    struct Layer {
        const PropertyGroup* group = nullptr;
        Use use = Use::unused;
    };
    /// A texture in a material's `layer1` or `layer2`.
    struct Overlay {
        std::shared_ptr<TextureRecord> texture;
        bool multiplies = false;
    };

    const PropertyGroup* group = nullptr;
    std::vector<Layer> layers;
    std::shared_ptr<TextureRecord> texture;
    std::vector<Overlay> overlays;
    /// By their index in the first layer, or `none` for one that all share.
    std::map<uint32_t, std::shared_ptr<MaterialRecord>> materials;

    [[nodiscard]] size_t textureCount() const { return overlays.size() + (texture ? 1 : 0); }
    [[nodiscard]] uint32_t indexInLayer(size_t layer, uint32_t property) const;
    /// Whether the group has this property, and each layer has its share of it.
    [[nodiscard]] bool has(uint32_t property) const;
    /// Sets a vertex's colour and UVs. Returns its second UVs.
    vec2 apply(uint32_t property, Vertex& vertex) const;
};

/// The appearances of a package's property groups, each made when it is first used.
class Appearances {
public:
    /// @param metresPerUnit Of the world that the model is for, since glass absorbs light by distance.
    Appearances(Package& package, Warnings& warnings, double metresPerUnit);

    /// Null if the part lacks the group, or one of its layers.
    Result<Appearance*> find(const ModelPart& part, uint32_t groupId);
    const std::shared_ptr<MaterialRecord>& materialOf(const ModelPart& part, Appearance& appearance, uint32_t property);
    [[nodiscard]] const std::shared_ptr<MaterialRecord>& plainMaterial() const { return plain_; }

private:
    Status addLayer(const ModelPart& part, Appearance& appearance, const PropertyGroup& group, bool multiplies);
    Status addTextureLayer(const ModelPart& part, Appearance& appearance, bool multiplies, bool isBase);
    Result<std::shared_ptr<TextureRecord>> textureOf(const ModelPart& part, const PropertyGroup& group,
                                                     bool ignoresAlpha, size_t uvSet);
    const DisplayProperties* displayOf(const ModelPart& part, const PropertyGroup& group, uint32_t index);
    void warnOfLostLayer();

    Package* package_;
    Warnings* warnings_;
    double metresPerUnit_;
    std::shared_ptr<MaterialRecord> plain_;
    std::map<const PropertyGroup*, Appearance> appearances_;
    std::map<std::pair<std::string, bool>, std::shared_ptr<ImageRecord>> images_;
    std::map<std::tuple<const TextureResource*, bool, size_t>, std::shared_ptr<TextureRecord>> textures_;
};

} // namespace fwgl::threemf
