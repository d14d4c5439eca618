// Makes the images that glTF needs where the engine's maps have another form.
#pragma once

#include "formats/gltf/writer/images.hpp"

namespace fwgl::gltf {

/// Each image is made once. If a source cannot be decoded there is a warning, and the result is null.
class DerivedMaps {
public:
    explicit DerivedMaps(GlbBuilder& output) : output_(&output) {}

    /// One image's colours with another's alpha. A null one is white.
    Result<const ImageRecord*> pack(const ImageRecord* color, const ImageRecord* alpha);
    /// The normals of a bump map, added to those of a normal map. Either may be null, and with neither it is flat.
    Result<const ImageRecord*> normals(const TextureRecord* bump, double bumpScale, const ImageRecord* normal,
                                       double normalScale);

private:
    using Sources = std::array<const ImageRecord*, 2>;
    using Pixels = std::array<DecodedImage, 2>;

    /// `pixelAt` gives a colour from 0 to 1, for the decoded sources and a point from (0, 0) at the top left to (1, 1).
    Result<const ImageRecord*> derive(const Sources& sources, const std::string& recipe, auto pixelAt);

    GlbBuilder* output_;
    std::map<std::pair<Sources, std::string>, ImageRecord> images_;
};

} // namespace fwgl::gltf
