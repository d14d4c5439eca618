#pragma once

#include "render/webgl2/data_texture.hpp"
#include "render/webgl2/gpu_meshes.hpp"
#include "render/webgl2/label_backend.hpp"
#include "render/webgl2/physical_backend.hpp"

namespace fwgl::webgl2 {

/// The GPU's copy of one Pass's draw list.
struct GpuDrawList {
    DataTexture rows;
    Stamp updated = 0;
    /// The rest are by draw. These are what shaders/vertex.glsl calls `draw_`.
    TrackedBuffer<uvec4> draws;
    DataTexture drawsCopy;
    Buffer<const MeshRange*> ranges;
    /// As WEBGL_multi_draw takes them.
    Buffer<GLsizei> counts;
    Buffer<GLsizei> offsets;
    Buffer<GLsizei> instances;
};

/// The material whose custom shader draws a group, or 0.
inline Slot customMaterialOf(const DrawGroup& group) { return group.key.isCustom ? group.material : 0; }

/// Issues the draws of a render pass into whatever framebuffer is bound.
class PassDrawer {
public:
    PassDrawer(const Device& device, TextureUnits& units, GpuImages& images, Programs& programs, RenderState& state)
        : device_(&device), units_(&units), images_(&images), programs_(&programs), state_(&state) {}

    Status uploadAhead(const World& world, const RenderPass& pass, GpuDrawList& list, UploadBudget& budget);
    /// Without `submits` it uploads all that the pass needs, and draws nothing.
    Status draw(const World& world, const Picture& picture, const RenderPass& pass, GpuDrawList& list, bool submits);
    void forgetRemoved(const World& world);

    /// Null until the part `materials` has registered.
    std::unique_ptr<PhysicalBackend> physical;

private:
    struct SpaceTables {
        DataTexture matrices;
        DataTexture instances;
        DataTexture poses;
    };

    Status putOnTop(const DrawGroup& group);
    Status updateList(UploadBudget& budget);
    Result<Program*> bindGroup(const DrawGroup& group);
    Status bindSpace(const Draw& draw, const Program& program);
    Status bindTextures(const DrawGroup& group, const Program& program);
    Status bindDashes(const Draw& draw, const Program& program);
    Status submitLabels(const DrawGroup& group, const Program& program);
    void submit(const DrawGroup& group, const Program& program);

    const Device* device_;
    TextureUnits* units_;
    GpuImages* images_;
    Programs* programs_;
    RenderState* state_;
    GpuMeshes meshes_;
    ResourceCache<SpaceTables> spaces_;
    std::unique_ptr<LabelBackend> labels_;
    DataTexture materials_;
    DataTexture uvTransforms_;
    Buffer<vec4> featureUniforms_;
    TrackedBuffer<uvec4> dashes_;
    uint32_t dashRows_ = 0; ///< Those that this pass has used so far.
    DataTexture dashesCopy_;

    /// The arguments of `draw`.
    const World* world_ = nullptr;
    const Picture* picture_ = nullptr;
    const RenderPass* pass_ = nullptr;
    GpuDrawList* list_ = nullptr;

    /// What the latest group left set.
    const Program* program_ = nullptr;
    uint32_t space_ = 0;
};

} // namespace fwgl::webgl2
