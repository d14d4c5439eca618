#pragma once

#include "core/warnings.hpp"
#include "formats/document/document.hpp"
#include "scene/assets/assets.hpp"

namespace fwgl {

/// What a model reader makes.
struct ModelFile {
    Document document = Document::ofModel();
    Warnings warnings;
};

/// The default material of 3D scans and prints. It is double-sided, since they often have holes and inconsistent
/// winding.
inline std::shared_ptr<MaterialRecord> defaultScanMaterial() {
    auto material = std::make_shared<MaterialRecord>();
    material->settings.add("specular", dvec4(0.15, 0.15, 0.15, 1));
    material->settings.add("doubleSided", true);
    return material;
}

/// A texture whose image is at this path from the model's folder.
inline std::shared_ptr<TextureRecord> textureAt(std::string_view path) {
    auto texture = std::make_shared<TextureRecord>(std::make_shared<ImageRecord>(std::string(path)));
    texture->image->isPath = true;
    texture->image->reading = image_flags::ignoreOrientation;
    return texture;
}

} // namespace fwgl
