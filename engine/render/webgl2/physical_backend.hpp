// The share of one Renderer's work that is in the part `materials`. See pipeline/physical_materials.hpp.
#pragma once

#include "render/webgl2/gpu_images.hpp"
#include "render/webgl2/programs.hpp"
#include "render/webgl2/render_state.hpp"

namespace fwgl::webgl2 {

/// Defined in the part.
struct Backdrop;

class PhysicalBackend {
public:
    /// What it shares with its Renderer.
    struct Context {
        const Device* device;
        TextureUnits* units;
        GpuImages* images;
        Programs* programs;
        RenderState* state;
    };
    /// Null until the part has registered.
    static std::unique_ptr<PhysicalBackend> (*create)(const Context& context);

    PhysicalBackend() = default;
    PhysicalBackend(const PhysicalBackend&) = delete;
    PhysicalBackend(PhysicalBackend&&) = delete;
    PhysicalBackend& operator=(const PhysicalBackend&) = delete;
    PhysicalBackend& operator=(PhysicalBackend&&) = delete;
    virtual ~PhysicalBackend() = default;

    /// Updates the arrays of packed maps that one picture's passes sample. It binds framebuffers of its own.
    virtual Status packMaps(const Assets& assets, const Pipeline& pipeline, uint32_t picture) = 0;
    /// For a picture with glass, while its buffers are bound. An opaque pass attaches and clears the HDR target, a
    /// backdrop pass copies that, and the last pass detaches it.
    virtual Status beginPass(const Frame& frame, RenderPass::Type type, DrawBuffers& buffers,
                             std::shared_ptr<Backdrop>& backdrop) = 0;
    /// For a group whose key `isPhysical`, while its program is current.
    virtual void bindGroup(const Assets& assets, const Frame& frame, const DrawGroup& group,
                           const Program& program) = 0;
};

} // namespace fwgl::webgl2
