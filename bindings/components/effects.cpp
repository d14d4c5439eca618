// Data textures and instanced drawing, for particles and waves. web/lib/systems/gpu-data.ts is the other side.
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

/// 8,192 rows of 512 texels.
constexpr uint32_t maxTexels = 1U << 22;
constexpr uint32_t maxInstances = 1U << 24;

/// Makes this a data texture, marks a range of its texels dirty, and returns the address for TypeScript to write them.
Result<double> openDataTexture(double handle, double first, double count) {
    FWGL_LET(texture, textureAt(handle));
    const Slot slot = world.assets.imageOf(texture);
    const bool fits = slot && first >= 0 && count >= 0 && first + count <= maxTexels;
    if (!fits) return fail(ErrorCode::limitExceeded, {"A shader's data has at most ", maxTexels, " texels."});
    Image& image = world.assets.images[slot];
    const auto start = static_cast<uint32_t>(first);
    const uint32_t end = start + static_cast<uint32_t>(count);
    if (!image.numbers.grow(end)) return outOfMemory();
    image.pixelSource = PixelSource::numbers;
    for (uint32_t block = start / blockRows; block < blocksFor(end); ++block) image.numbers.touch(block);
    return addressOf(image.numbers.data() + start);
}

Status setInstanceCount(double handle, double count) {
    FWGL_LET(material, materialAt(handle));
    const bool fits = material && count >= 0 && count <= maxInstances;
    if (!fits) return fail(ErrorCode::limitExceeded, {"A mesh is drawn from 0 to ", maxInstances, " times."});
    const auto instances = static_cast<int32_t>(count);
    if (std::exchange(world.assets.materials[material].instanceCount, instances) != instances)
        world.assets.instanceCountsChanged = nextStamp();
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(effects) {
    expose<openDataTexture>("openDataTexture");
    expose<setInstanceCount>("setInstanceCount");
}

} // namespace fwgl::bindings
