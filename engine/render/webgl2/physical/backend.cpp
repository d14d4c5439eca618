#include "render/webgl2/physical/backend.hpp"

#include "core/color_space.hpp"
#include "render/webgl2/physical/backdrop.hpp"
#include "render/webgl2/physical/map_array.hpp"

namespace fwgl::webgl2 {
namespace {

class Backend final : public PhysicalBackend {
public:
    explicit Backend(const Context& context)
        : context_(context), radianceFormat_(context.device->enableFloatTargets() ? GL_RGBA16F : GL_SRGB8_ALPHA8) {}

    Status packMaps(const Assets& assets, const Pipeline& pipeline, uint32_t picture) override {
        arrays_.forgetRemoved(assets.materials);
        for (const RenderPass& pass : pipeline.passes()) {
            for (const DrawGroup& group : pass.groups) {
                if (pass.picture != picture || group.key.packedMaps == 0) continue;
                MapArray* array = arrays_.of(assets.materials.handleOf(group.material));
                if (!array) return outOfMemory();
                FWGL_TRY(array->update(context_, assets, assets.materials[group.material], group.key.packedMaps));
            }
        }
        return {};
    }

    Status beginPass(const Frame& frame, RenderPass::Type type, DrawBuffers& buffers,
                     std::shared_ptr<Backdrop>& backdrop) override {
        if (!ensureReserve()) return outOfMemory();
        if (!backdrop) backdrop = std::make_shared<Backdrop>();
        if (type == RenderPass::Type::opaque) attachRadiance(buffers, radianceFormat_);
        else if (type != RenderPass::Type::backdrop) detachRadiance();
        else backdrop->refresh({frame.width, frame.height}, radianceFormat_, buffers, *context_.units);
        return {};
    }

    /// Sets `physical_` of shaders/physical/prelude.glsl.
    void bindGroup(const Assets& assets, const Frame& frame, const DrawGroup& group, const Program& program) override {
        const vec4& background = frame.background;
        std::array<vec4, materialMapCount> values{
            vec4(toLinear(glm::mix(vec3(1), vec3(background), background.a)), background.a)};
        size_t count = 1;
        forEachBit(group.key.packedMaps, 0, [&](uint32_t map) {
            const Texture& texture = assets.textures[assets.materials[group.material].maps[map]];
            vec2 size(0);
            if (texture.filter == Filter::nearest && texture.image)
                size = {assets.images[texture.image].width, assets.images[texture.image].height};
            values[count++] = {static_cast<int>(texture.wrapU), static_cast<int>(texture.wrapV), size};
        });
        glUniform4fv(program[Program::physical], static_cast<GLsizei>(count), &values[0].x);
        if (count > 1) arrays_.of(assets.materials.handleOf(group.material))->bind(*context_.units);
    }

private:
    Context context_;
    GLenum radianceFormat_;
    ResourceCache<MapArray> arrays_;
};

} // namespace

std::unique_ptr<PhysicalBackend> createPhysicalBackend(const PhysicalBackend::Context& context) {
    return std::make_unique<Backend>(context);
}

} // namespace fwgl::webgl2
