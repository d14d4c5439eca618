// The engine's side of web/lib/assets/held-images.ts.
#include <emscripten/em_js.h>

#include "core/limits.hpp"
#include "handles.hpp"
#include "render/texture_data.hpp"

// clang-format off
// NOLINTBEGIN: the body is JavaScript
EM_JS(bool, readHeldImage, (double image, std::byte* pixels, size_t length), { return GL["readHeldImage"](image, pixels, length); });
// NOLINTEND
// clang-format on

namespace fwgl::bindings {
namespace {

/// Leaves the image with no pixels if the page cannot give them yet.
void readPixels(Handle image, std::byte* address) {
    Buffer<std::byte>& pixels = world.assets.images[image.slot].pixels;
    if (!readHeldImage(image.pack(), address, pixels.size())) pixels = {};
}

/// @param compressedAlpha The AlphaClass of a compressed image, or -1 for an opaque one that the browser has decoded.
Status finishHeldImage(double handle, double width, double height, double compressedAlpha) {
    Assets& assets = world.assets;
    FWGL_LET(slot, slotIn(assets.images, handle, "image"));
    FWGL_TRY(limits::checkImageSize(width, height));
    assets.readPageImage = readPixels;
    FWGL_TRY(assets.finishPageImage(slot, static_cast<uint32_t>(width), static_cast<uint32_t>(height)));
    if (compressedAlpha < 0) return {};
    Image& image = assets.images[slot];
    image.isCompressed = true;
    assets.markReady(slot, image.width, image.height, static_cast<AlphaClass>(compressedAlpha));
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(heldImages) { expose<finishHeldImage>("finishHeldImage"); }

} // namespace fwgl::bindings
