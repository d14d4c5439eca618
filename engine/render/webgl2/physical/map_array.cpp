#include "render/webgl2/physical/map_array.hpp"

namespace fwgl::webgl2 {

Status MapArray::update(const PhysicalBackend::Context& context, const Assets& assets, const Material& material,
                        uint32_t maps) {
    std::array<Handle, materialMapCount> images{};
    glm::uvec3 size(1, 1, 0);
    bool isStale = false;
    forEachBit(maps, 0, [&](uint32_t map) {
        const Slot slot = assets.imageOf(material.maps[map]);
        ++size.z;
        if (assets.stateOf(slot) != ImageState::ready) return;
        const Image& image = assets.images[slot];
        images[size.z - 1] = assets.images.handleOf(slot);
        size = glm::max(size, glm::min(glm::uvec3(image.width, image.height, 0), context.device->maxTextureSize));
        isStale = isStale || image.changed > drawn_ || image.pixelSource != PixelSource::stored;
    });
    if (!isStale && images == images_ && size == size_) return {};

    const glm::ivec3 sizes(size);
    const bool isNew = std::exchange(size_, size) != size;
    if (isNew) texture_.reset();
    bind(*context.units);
    if (isNew) {
        glTexStorage3D(GL_TEXTURE_2D_ARRAY, std::bit_width(std::max(size.x, size.y)), GL_RGBA8, sizes.x, sizes.y,
                       sizes.z);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    FWGL_LET(program, context.programs->use(assets, {{.screen = Screen::resample, .isTextureEncoded = true}}, 0));
    program->setGroup(vec4(size.x, size.y, 0, 0));
    context.state->setBlended(false);
    context.state->setCulling(false);
    context.state->setScissor(nullptr);
    context.state->setViewport({0, 0, size.x, size.y});
    GlFramebuffer framebuffer;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    for (GLint layer = 0; layer < sizes.z; ++layer) {
        FWGL_TRY(context.images->bind(baseTextureUnit, assets, images[static_cast<size_t>(layer)].slot,
                                      {Wrap::clamp, Wrap::clamp}, GpuImages::Use::encoded));
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture_.name(), 0, layer);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    bind(*context.units);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    images_ = images;
    drawn_ = nextStamp();
    return {};
}

} // namespace fwgl::webgl2
