// Uploads a frame's new meshes and images before it is drawn, a part in each call, so that no call holds up the page.
// Whatever this leaves, or passes over, a draw uploads for itself.
#include "render/pipeline/material_features.hpp"
#include "render/texture_data.hpp"
#include "render/webgl2/renderer.hpp"

namespace fwgl::webgl2 {
namespace {

/// To the bound texture.
Status uploadRows(const Image& image, GLint format, uint32_t first, uint32_t count) {
    const size_t rowBytes = size_t{image.width} * 4;
    Image strip;
    strip.width = image.width;
    strip.height = count;
    if (!strip.pixels.append(image.pixels.bytes().subspan(first * rowBytes, count * rowBytes))) return outOfMemory();
    FWGL_LET(texels, premultipliedTexels(strip, format == GL_SRGB8_ALPHA8, std::max(strip.width, strip.height)));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<GLint>(first), static_cast<GLsizei>(image.width),
                    static_cast<GLsizei>(count), GL_RGBA, GL_UNSIGNED_BYTE, texels.bytes.data());
    return {};
}

} // namespace

Status GpuImages::uploadAhead(const Assets& assets, Slot slot, Use use, UploadBudget& budget) {
    if (assets.stateOf(slot) != ImageState::ready || !assets.images[slot].hasPixels()) return {};
    if (use == Use::linear && staysEncoded(assets, slot)) use = Use::encoded;
    const Image& image = assets.images[slot];
    const Handle handle = assets.images.handleOf(slot);
    const auto index = static_cast<size_t>(use);
    Copy* copy = copies_.of(handle);
    if (!copy) return outOfMemory();
    // Only an image from a file is sure to stay as it is until all of its rows have been sent.
    if (copy->uploaded[index] != 0 || image.file.empty() || !budget.hasRoom()) return {};

    const size_t rowBytes = size_t{image.width} * 4;
    uint32_t& sent = copy->sentRows[index];
    const bool isSplit = (sent > 0 || rowBytes * image.height > budget.left) && !image.isCompressed &&
                         std::max(image.width, image.height) <= device_->maxTextureSize;
    if (isSplit) {
        // Premultiplying takes many times as long as copying.
        const auto count =
            static_cast<uint32_t>(budget.take(image.height - sent, rowBytes * (image.isHeldByPage ? 1 : 16)));
        const GLint format = use == Use::linear ? GL_SRGB8_ALPHA8 : GL_RGBA8;
        units_->select(baseTextureUnit, copy->textures[index].name());
        if (sent == 0) {
            glTexImage2D(GL_TEXTURE_2D, 0, format, static_cast<GLsizei>(image.width),
                         static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        }
        if (!image.isHeldByPage) FWGL_TRY(uploadRows(image, format, sent, count));
        if (!image.isHeldByPage || device_->uploadPageRows(handle, sent, count)) {
            sent += count;
            if (sent < image.height) return {};
            glGenerateMipmap(GL_TEXTURE_2D);
            copy->uploaded[index] = image.changed;
            return {};
        }
    }
    budget.spend(rowBytes * image.height);
    return bindReady(baseTextureUnit, assets, slot, use);
}

Status PassDrawer::uploadAhead(const World& world, const RenderPass& pass, GpuDrawList& list, UploadBudget& budget) {
    if (pass.groups.empty()) return {};
    const Assets& assets = world.assets;
    world_ = &world;
    pass_ = &pass;
    list_ = &list;
    if (list.updated < std::max(pass.pass->listed, meshes_.changed())) FWGL_TRY(updateList(budget));
    Status status;
    for (const DrawGroup& group : pass.groups) {
        const auto upload = [&](Slot image, bool isColor) {
            const bool isLinear = isColor && group.key.has(ShadingModel::pbr);
            if (!status || !image) return;
            status = images_->uploadAhead(assets, image, isLinear ? GpuImages::Use::linear : GpuImages::Use::encoded,
                                          budget);
        };
        if (group.key.isTextured) upload(group.texture.image, true);
        if (group.key.features == 0) continue;
        forEachMap(group.key, [&](MaterialMap map, uint32_t) {
            upload(assets.imageOf(assets.materials[group.material].map(map)), holdsColor(map));
        });
    }
    return status;
}

Status Renderer::uploadAhead(const World& world, GpuView& view, UploadBudget& budget) {
    for (const RenderPass& pass : view.pipeline.passes()) {
        GpuPicture* copy = itemOf(view.pictures, pass.picture);
        GpuDrawList* list = copy ? itemOf(copy->lists, pass.list) : nullptr;
        if (!list) return outOfMemory();
        FWGL_TRY(drawer_.uploadAhead(world, pass, *list, budget));
        if (pass.sky.image && pass.screenKey.isTextureEncoded)
            FWGL_TRY(images_.uploadAhead(world.assets, pass.sky.image, GpuImages::Use::encoded, budget));
    }
    return {};
}

} // namespace fwgl::webgl2
