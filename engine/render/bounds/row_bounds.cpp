#include "render/bounds/row_bounds.hpp"

#include "render/texture_data.hpp"
#include "render/view/custom_shaders.hpp"

namespace fwgl {
namespace {

ScreenBox project(const RowBounds& box, const Frame& frame, float margin) {
    const vec2& size = frame.constants.size;
    const mat4 projection(frame.pass->projection);
    ScreenBox result;
    for (uint32_t corner = 0; corner < 8; ++corner) {
        const vec3 signs = (vec3(corner & 1U, corner >> 1 & 1U, corner >> 2) * 2.0F) - 1.0F;
        const vec4 clip = projection * vec4(box.center + (box.axes * (signs * box.halfSize)), 1);
        const vec2 pixel = ((vec2(clip) / clip.w) + 1.0F) * size / 2.0F;
        if (!(clip.w > 0) || !std::isfinite(pixel.x + pixel.y)) return {vec2(0), size};
        result.add({pixel - margin, pixel + margin});
    }
    return {glm::clamp(result.low, vec2(0), size), glm::clamp(result.high, vec2(0), size)};
}

} // namespace

Rect ScreenBox::pixels(const Frame& frame, float margin) const {
    const vec2& size = frame.constants.size;
    const glm::uvec2 first(glm::clamp(glm::floor(low - margin), vec2(0), size));
    const glm::uvec2 end(glm::clamp(glm::ceil(high + margin), vec2(first), size));
    return {first.x, first.y, end.x - first.x, end.y - first.y};
}

RowBounds boundsOfRow(const Assets& assets, const Frame& frame, uint32_t space, uint32_t row) {
    const PassSpace& shown = frame.pass->spaces[space];
    const Space& rows = *shown.space;
    const Batch& batch = rows.batches[rows.batchOf[row]];
    const BatchKey& key = batch.key;
    const InstanceData& instance = rows.instances[row];
    const bool isPosed = key.deformed && row < rows.posedBoxes.size();
    mat4 toEye = isPosed ? shown.toEye : shown.toEye * mat4(matrixOf(rows.matrices[row]));
    RowBox box = isPosed ? rows.posedBoxes[row] : RowBox{batch.center * instance.size, batch.halfSize * instance.size};
    if (key.drawMode >= DrawMode::sprite) {
        const vec2 scale(billboardScale(key, instance, toEye, frame.constants));
        toEye = {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 1, 0}, toEye[3]};
        // A label's halo reaches beyond its quad.
        box = {batch.center, batch.halfSize * (key.drawMode == DrawMode::label ? 2.0F : 1.0F)};
    }
    RowBounds bounds{mat3(toEye), vec3(toEye * vec4(box.center, 1)), glm::abs(box.halfSize)};

    // A vertex shader may put an object anywhere, and each point may have a size of its own.
    const ShaderCode* code = customShaderOf(assets, key);
    const bool isUnbounded = key.drawMode == DrawMode::points || (code != nullptr && code->has(ShaderStage::vertex));
    const bool isLines = key.drawMode == DrawMode::hairlines || key.drawMode == DrawMode::wideLines;
    bounds.onScreen = isUnbounded ? ScreenBox{vec2(0), frame.constants.size}
                                  : project(bounds, frame, isLines ? key.pixels * frame.constants.pixelRatio / 2 : 0);
    return bounds;
}

} // namespace fwgl
