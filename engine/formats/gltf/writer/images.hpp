// Writes images, in the formats that glTF allows.
#pragma once

#include "formats/gltf/writer/writer.hpp"
#include "formats/image/image.hpp"

namespace fwgl::gltf {

Result<DecodedImage> pixelsOf(const ImageRecord& image, DecodedElsewhere* decoded);

class ImageWriter {
public:
    explicit ImageWriter(GlbBuilder& output) : output_(&output) {}

    /// The index of a texture with this image, if the image can be written. With a cutoff, each pixel becomes opaque if
    /// its alpha reaches it, and otherwise transparent.
    Result<std::optional<size_t>> writeTexture(const ImageRecord& image, const SamplerState& sampler,
                                               std::optional<double> cutoff);

private:
    /// Returns the members of a texture object that refer to the image.
    Result<json::Object> writeImage(const ImageRecord& image, std::optional<double> cutoff);
    size_t addFile(const ImageRecord& image, std::span<const std::byte> bytes);

    GlbBuilder* output_;
    std::map<std::pair<const ImageRecord*, std::optional<double>>, json::Object> sources_;
    /// By content, since the engine has one file as two images if only one of its uses ignores alpha.
    std::map<std::string_view, size_t> files_;
};

} // namespace fwgl::gltf
