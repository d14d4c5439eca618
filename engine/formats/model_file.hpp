#pragma once

#include "core/warnings.hpp"
#include "formats/document.hpp"
#include "scene/assets.hpp"

namespace fwgl {

/// What a model reader makes.
struct ModelFile {
    Document document = Document::ofModel();
    Warnings warnings;
};

/// For scans and printed parts, which have no materials, and often have holes and faces wound either way.
inline std::shared_ptr<MaterialRecord> scanMaterial() {
    auto material = std::make_shared<MaterialRecord>();
    material->settings.add("specular", dvec4(0.15, 0.15, 0.15, 1));
    material->settings.add("doubleSided", true);
    return material;
}

/// A texture whose image is at this path from the model's folder.
inline std::shared_ptr<TextureRecord> textureAt(std::string_view path) {
    auto texture = std::make_shared<TextureRecord>(std::make_shared<ImageRecord>(std::string(path)));
    texture->image->isPath = true;
    texture->image->reading = reading::ignoreOrientation;
    return texture;
}

} // namespace fwgl
