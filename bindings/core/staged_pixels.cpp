// A large image's pixels are copied in over several tasks, during which other calls need the inbox.
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

Pool<Buffer<std::byte>> staged;

/// Scratch: the address to copy them to.
Result<double> stagePixels(double size) {
    Buffer<std::byte> pixels;
    if (size >= PTRDIFF_MAX || !pixels.resizeUninitialized(static_cast<size_t>(size))) return outOfMemory();
    scratch[0] = addressOf(pixels.data());
    FWGL_LET(slot, staged.add(std::move(pixels)));
    return staged.handleOf(slot).pack();
}

/// Gives them to the image, or frees them if its handle is 0.
Status finishStagedPixels(double handle, double imageHandle, double width, double height) {
    FWGL_LET(slot, slotIn(staged, handle, "buffer"));
    Buffer<std::byte> pixels = std::move(staged[slot]);
    staged.remove(slot);
    FWGL_LET(image, slotIn(world.assets.images, imageHandle, "image"));
    if (!image) return {};
    return world.assets.finishImage(image, static_cast<uint32_t>(width), static_cast<uint32_t>(height),
                                    std::move(pixels));
}

} // namespace

EMSCRIPTEN_BINDINGS(stagedPixels) {
    expose<stagePixels>("stagePixels");
    expose<finishStagedPixels>("finishStagedPixels");
}

} // namespace fwgl::bindings
