// Reads glTF's textures, samplers and images.
#pragma once

#include "formats/gltf/reader/reader.hpp"

namespace fwgl::gltf {

/// The TEXCOORD set of a textureInfo.
int uvSetOf(json::View info);

/// How a material uses a texture.
struct TextureUse {
    bool ignoresAlpha = false;
    bool usesSecondSet = false;
    /// A clip changes its transform, so it shares its record with no other use.
    bool isAnimated = false;
};

class TextureReader {
public:
    TextureReader(File& file, const ReadOptions& options, const MetadataReader& metadata, Warnings& warnings)
        : file_(&file), options_(&options), metadata_(&metadata), warnings_(&warnings) {}

    /// Null if there is no such textureInfo, or no image for it.
    Result<std::shared_ptr<TextureRecord>> read(json::View info, const TextureUse& use);

private:
    Result<std::shared_ptr<ImageRecord>> imageOf(const cgltf_image& image, bool ignoresAlpha);
    Status readInside(const cgltf_image& image, ImageRecord& record);

    File* file_;
    const ReadOptions* options_;
    const MetadataReader* metadata_;
    Warnings* warnings_;
    std::map<std::pair<const cgltf_image*, bool>, std::shared_ptr<ImageRecord>> images_;
    std::map<std::tuple<const ImageRecord*, const cgltf_sampler*, std::array<double, 5>, bool>,
             std::shared_ptr<TextureRecord>>
        textures_;
};

/// A JSON number or array, with `otherwise` for any number that it lacks.
dvec4 numbersIn(json::View value, double otherwise);

} // namespace fwgl::gltf
