// Memory management, for web/lib/graph/garbage.ts and web/lib/assets.
#include <emscripten/emmalloc.h>

#include "core/memory.hpp"
#include "handles.hpp"
#include "scene/assets/asset_lifetime.hpp"

namespace fwgl::bindings {
namespace {

enum class ImagePart : uint8_t { pixels, file, radiance };

Result<Slot> imageAt(double handle) { return slotIn(world.assets.images, handle, "image"); }

/// Returns the bytes in use. Counting visits every free block, so the count is cached until another MiB is allocated.
double estimateMemory() {
    constexpr size_t step = size_t{1} << 20;
    static size_t countedAt = 0;
    static size_t bytes = 0;
    if (bytesRequested() - countedAt >= step) {
        countedAt = bytesRequested();
        bytes = emmalloc_dynamic_heap_size() - emmalloc_free_dynamic_memory();
    }
    return static_cast<double>(bytes);
}

Status destroy(double handle) {
    FWGL_LET(texture, textureAt(handle));
    destroyTexture(world, texture);
    return {};
}

/// Inbox: image handles, which may be stale. Outbox: an image, a texture and a material for each holder of an idle
/// image.
Status retireImages() {
    const Inbox inbox;
    Assets& assets = world.assets;
    Buffer<Slot> images;
    for (const double handle : inbox.numbers()) {
        const Handle image = Handle::unpack(handle);
        if (assets.images.holds(image) && !images.push(image.slot)) return outOfMemory();
    }
    Outbox out;
    if (images.empty()) return out.send();
    FWGL_LET(holders, retireIdleImages(assets, images));
    for (const auto& [image, texture, material] : holders) {
        out << assets.images.handleOf(image).pack() << assets.textures.handleOf(texture).pack()
            << assets.materials.handleOf(material).pack();
    }
    return out.send();
}

/// Outbox: an empty list of warnings, and a piece for each ImagePart.
Status listImageParts(double handle) {
    FWGL_LET(slot, imageAt(handle));
    const Image& image = world.assets.images[slot];
    return (Outbox() << Warnings() << 3).point(image.pixels).point(image.file).point(image.radiance.bytes()).send();
}

Status dropImageParts(double handle) {
    FWGL_LET(slot, imageAt(handle));
    Image& image = world.assets.images[slot];
    image.pixels = {};
    image.file = {};
    image.radiance = {};
    image.environment.reset();
    return {};
}

/// Inbox: a piece that was saved from listImageParts. If a video has written newer pixels since, those are kept.
Status restoreImagePart(double handle, double part) {
    Inbox inbox;
    FWGL_LET(slot, imageAt(handle));
    Image& image = world.assets.images[slot];
    if (static_cast<ImagePart>(part) == ImagePart::radiance) {
        image.radiance.clear();
        const std::span texels(reinterpret_cast<const uint32_t*>(inbox.bytes.data()), inbox.bytes.size() / 4);
        return image.radiance.append(texels) ? Status() : outOfMemory();
    }
    Buffer<std::byte>& bytes = static_cast<ImagePart>(part) == ImagePart::file ? image.file : image.pixels;
    if (bytes.empty()) bytes = std::move(inbox.bytes);
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(lifetime) {
    expose<estimateMemory>("estimateMemory");
    expose<destroy>("destroyTexture");
    expose<retireImages>("retireImages");
    expose<listImageParts>("listImageParts");
    expose<dropImageParts>("dropImageParts");
    expose<restoreImagePart>("restoreImagePart");
}

} // namespace fwgl::bindings
