#include "core/memory.hpp"
#include "handles.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl::bindings {
namespace {

Assets& assets() { return world.assets; }

/// Inbox: the arrays of MeshArrays. Scratch: their lengths.
Status setGeometry(double handle) {
    const Inbox inbox;
    FWGL_LET(node, nodeAt(handle));
    std::span<const double> rest = inbox.numbers();
    const auto take = [&](size_t list) {
        const auto count = static_cast<size_t>(scratch[list]);
        return std::exchange(rest, rest.subspan(count)).first(count);
    };
    return setMeshArrays(world, node, {take(0), take(1), take(2), take(3), take(4), take(5), take(6)});
}

Result<double> getNodeMaterial(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return assets().materials.handleOf(world.graph.shapes[node].material).pack();
}

Status setNodeMaterial(double handle, double materialHandle) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(material, materialAt(materialHandle));
    setMaterial(world, node, material);
    return {};
}

Result<double> getNodeTexture(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return assets().textures.handleOf(world.graph.shapes[node].texture).pack();
}

Status setNodeTexture(double handle, double textureHandle) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(texture, textureAt(textureHandle));
    setTexture(world, node, texture);
    return {};
}

/// A copy of the original, or with 0 the default.
Result<double> createMaterial(double originalHandle) {
    FWGL_LET(original, materialAt(originalHandle));
    FWGL_LET(material, assets().addMaterial(original ? assets().materials[original] : Material()));
    assets().materials[material].origin = 0;
    assets().wrapMaterial(material);
    assets().releaseMaterial(material);
    return assets().materials.handleOf(material).pack();
}

Status getMaterialId(double handle) {
    FWGL_LET(material, materialAt(handle));
    return (Outbox() << assets().materials[material].name).send();
}

/// Inbox: the id.
Status setMaterialId(double handle) {
    const Inbox id;
    FWGL_LET(material, materialAt(handle));
    if (id.text().size() > limits::nameBytes)
        return fail(ErrorCode::limitExceeded,
                    {"The id ", quoted(id.text()), " is longer than ", limits::nameBytes, " bytes."});
    assets().materials[material].name = id.text();
    return {};
}

Result<double> createTexture() {
    const Inbox source;
    FWGL_LET(texture, assets().addTexture(source.text()));
    assets().wrapTexture(texture);
    assets().releaseTexture(texture);
    return assets().textures.handleOf(texture).pack();
}

/// Changes an asset's count of JavaScript wrappers. A stale handle is ignored, since a finalizer may pass one from an
/// engine that was lost.
template <Result<Slot> (*Find)(double), void (Assets::*Count)(Slot)>
void count(double handle) {
    if (Result<Slot> slot = Find(handle)) (assets().*Count)(*slot);
}

Status getTextureSource(double handle) {
    FWGL_LET(texture, textureAt(handle));
    return (Outbox() << assets().textures[texture].source).send();
}

/// Inbox: the image's URL. Returns whether the image is new, and so must be fetched.
Result<double> linkImage(double handle, double howToRead) {
    const Inbox address;
    FWGL_LET(texture, textureAt(handle));
    FWGL_LET(isNew, assets().linkImage(texture, address.text(), static_cast<uint32_t>(howToRead)));
    return isNew ? 1.0 : 0.0;
}

Result<double> getTextureImage(double handle) {
    FWGL_LET(texture, textureAt(handle));
    return assets().images.handleOf(assets().textures[texture].image).pack();
}

/// Returns the ImageState, or -1 if the image has been freed. Scratch: its width and height.
double describeImage(double handle) {
    const Handle found = Handle::unpack(handle);
    if (!assets().images.holds(found)) return -1;
    const Image& image = assets().images[found.slot];
    scratch = {static_cast<double>(image.width), static_cast<double>(image.height)};
    return static_cast<double>(image.state);
}

/// Inbox: the pixels, followed for an HDR image by as many bytes of radiance.
Status finishImage(double handle, double width, double height, double hasRadiance) {
    Inbox pixels;
    FWGL_LET(image, slotIn(assets().images, handle, "image"));
    FWGL_TRY(limits::checkImageSize(width, height));
    Buffer<uint32_t> radiance;
    if (hasRadiance != 0) {
        const size_t half = pixels.bytes.size() / 2;
        if (!radiance.append({reinterpret_cast<const uint32_t*>(&pixels.bytes[half]), half / 4})) return outOfMemory();
        pixels.bytes.truncate(half);
    }
    FWGL_TRY(assets().finishImage(image, static_cast<uint32_t>(width), static_cast<uint32_t>(height),
                                  std::move(pixels.bytes)));
    assets().images[image].radiance = std::move(radiance);
    return {};
}

/// Inbox: the shader's name, and then its source.
Status finishShader(double handle) {
    Inbox inbox;
    FWGL_LET(image, slotIn(assets().images, handle, "image"));
    const std::string_view name = inbox.nextText();
    return assets().finishShader(image, name, inbox.text().substr(name.size() + 1));
}

Status showVideo(double handle) {
    FWGL_LET(image, slotIn(assets().images, handle, "image"));
    assets().images[image].pixelSource = PixelSource::video;
    return {};
}

Status showCamera(double handle, double cameraHandle) {
    FWGL_LET(image, slotIn(assets().images, handle, "image"));
    FWGL_LET(camera, nodeAt(cameraHandle));
    assets().images[image].camera.node = world.graph.handleOf(camera);
    assets().images[image].camera.isPinned = true;
    return {};
}

double hasPendingLabels() { return world.hasPendingLabels ? 1 : 0; }

/// Inbox: the file's bytes, and then the URL that it was fetched from, which is `addressBytes` long.
Status setImageFile(double handle, double addressBytes) {
    Inbox inbox;
    FWGL_LET(image, slotIn(assets().images, handle, "image"));
    const size_t size = inbox.bytes.size() - static_cast<size_t>(addressBytes);
    if (!hasRoomFor(inbox.bytes.size() - size)) return outOfMemory();
    assets().images[image].foundAt = inbox.text().substr(size);
    inbox.bytes.truncate(size);
    assets().images[image].file = std::move(inbox.bytes);
    return {};
}

/// Returns the address of the encoded file. Scratch: its size in bytes.
Result<double> getImageFile(double handle) {
    FWGL_LET(image, slotIn(assets().images, handle, "image"));
    scratch[0] = static_cast<double>(assets().images[image].file.size());
    return addressOf(assets().images[image].file.data());
}

Status failImage(double handle) {
    FWGL_LET(image, slotIn(assets().images, handle, "image"));
    assets().images[image].file = {};
    assets().failImage(image);
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(appearance) {
    expose<setGeometry>("setMeshArrays");
    expose<getNodeMaterial>("getMaterial");
    expose<setNodeMaterial>("setMaterial");
    expose<getNodeTexture>("getTexture");
    expose<setNodeTexture>("setTexture");
    expose<createMaterial>("createMaterial");
    expose<getMaterialId>("getMaterialId");
    expose<setMaterialId>("setMaterialId");
    expose<createTexture>("createTexture");
    expose<count<materialAt, &Assets::wrapMaterial>>("retainMaterial");
    expose<count<materialAt, &Assets::unwrapMaterial>>("releaseMaterial");
    expose<count<textureAt, &Assets::wrapTexture>>("retainTexture");
    expose<count<textureAt, &Assets::unwrapTexture>>("releaseTexture");
    expose<getTextureSource>("getTextureSource");
    expose<linkImage>("linkImage");
    expose<getTextureImage>("getTextureImage");
    expose<describeImage>("describeImage");
    expose<limits::checkImageSize>("checkImageSize");
    expose<finishImage>("finishImage");
    expose<setImageFile>("setImageFile");
    expose<getImageFile>("getImageFile");
    expose<finishShader>("finishShader");
    expose<showVideo>("showVideo");
    expose<showCamera>("showCamera");
    expose<hasPendingLabels>("hasPendingLabels");
    expose<failImage>("failImage");
}

} // namespace fwgl::bindings
