#pragma once

#include "render/frame.hpp"
#include "render/webgl2/data_texture.hpp"
#include "render/webgl2/gpu_images.hpp"
#include "render/webgl2/gpu_mesh.hpp"
#include "render/webgl2/program.hpp"

namespace fwgl::webgl2 {

/// Draws Frames with one WebGL2 context, which must be current for every call and for the destructor.
/// All that it holds is a cache of the engine's data, so a lost context only needs a new Renderer.
class Renderer {
public:
    Renderer();

    /// Draws in the bottom left corner of the context's canvas. `view` is what made the frame.
    Status draw(const World& world, const PoolSlots& views, Handle view, const Frame& frame);

    /// Frees the copies of whatever the engine has freed.
    void forgetRemoved(const World& world, const PoolSlots& views);

private:
    struct SpaceTables {
        DataTexture matrices;
        DataTexture looks;
    };
    struct ViewTables {
        DataTexture rows;
        DataTexture lights;
    };
    /// What the latest draw left set.
    struct State {
        std::optional<Variant> variant;
        std::optional<uint32_t> space;
        std::optional<std::pair<Slot, Sampling>> image;
        std::optional<bool> blended;
        std::optional<bool> doubleSided;
        std::optional<bool> mirrored;
        const Program::Uniforms* uniforms = nullptr;
    };

    void setBlending(bool blended);
    Status bindTables(const World& world, Handle view, const Frame& frame);
    Status bindState(const World& world, const Frame& frame, const Draw& draw);
    Status submit(const World& world, const Frame& frame, const Draw& draw);

    TextureUnits units_;
    State current_;
    std::array<Program, 3> programs_;
    DataTexture materials_;
    DataTexture mappings_;
    GpuImages images_;
    Mirror<GpuMesh> meshes_;
    Mirror<SpaceTables> spaces_;
    Mirror<ViewTables> views_;
};

} // namespace fwgl::webgl2
