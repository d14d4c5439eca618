#pragma once

#include "render/webgl2/data_texture.hpp"
#include "render/webgl2/gpu_images.hpp"
#include "render/webgl2/gpu_meshes.hpp"
#include "render/webgl2/programs.hpp"

namespace fwgl::webgl2 {

/// Neighbouring draws that differ only in their meshes, which are in the same buffers.
struct Run {
    size_t first = 0;
    size_t end = 0;
};

/// What is kept for one Pass from frame to frame.
struct PassTables {
    DataTexture rows;
    Stamp planned = 0;
    Buffer<Run> runs;
    /// The rest are by draw. These are what shaders/vertex.glsl calls `draw_`.
    TrackedBuffer<uvec4> draws;
    DataTexture drawsCopy;
    Buffer<const Placed*> placed;
    /// As WEBGL_multi_draw takes them.
    Buffer<GLsizei> counts;
    Buffer<GLsizei> offsets;
    Buffer<GLsizei> instances;
};

/// How a pass is to be drawn.
struct Purpose {
    const Frame* frame = nullptr;
    const ShadowPass* shadow = nullptr; ///< If it is for a shadow map.
    bool isUpsideDown = false;          ///< As a picture must be that becomes an image, whose top row comes first.
};

/// Issues the draws of passes into whatever framebuffer is bound.
class PassDrawer {
public:
    PassDrawer(TextureUnits& units, GpuImages& images, Programs& programs, bool hasMultiDraw)
        : units_(&units), images_(&images), programs_(&programs), hasMultiDraw_(hasMultiDraw) {}

    /// Gets a pass ready, and then draws its opaque and its blended objects, between which a sky can go.
    Status start(const World& world, const Pass& pass, const Purpose& purpose, PassTables& tables);
    Status drawOpaque() { return drawRuns(false); }
    Status drawBlended() { return drawRuns(true); }

    /// Opaque and two-sided, as clearing and backdrops need.
    void resetState();
    void forgetRemoved(const World& world);

private:
    struct SpaceTables {
        DataTexture matrices;
        DataTexture looks;
        DataTexture poses;
    };
    /// The texture that gives a run, or one face of it, its colour.
    struct Coat {
        Slot image = 0;
        SamplerState sampling;
        Slot mapping = 0;
        GLint face = -1;
    };

    Status plan(const World& world, const Pass& pass, PassTables& tables);
    Status drawRuns(bool blended);
    Status drawRun(const Run& run);
    Status drawCoat(const Run& run, Coat coat);
    Status bindMaps(const BatchKey& key, const Program& program);
    Status bindSpace(uint32_t index, const Program& program);
    Status bindPoses(const Draw& draw);
    [[nodiscard]] GLint stateOf(const Draw& draw, const Placed& mesh) const;
    void setState(bool blended, bool doubleSided, bool clockwise);
    void submit(const Run& run, const Program& program, int32_t copies);

    TextureUnits* units_;
    GpuImages* images_;
    Programs* programs_;
    bool hasMultiDraw_;
    GpuMeshes meshes_;
    ResourceCache<SpaceTables> spaces_;

    const World* world_ = nullptr;
    const Pass* pass_ = nullptr;
    Purpose purpose_;
    PassTables* tables_ = nullptr;
    size_t nextRun_ = 0;

    /// What the latest draw left set.
    const Program* program_ = nullptr;
    uint32_t space_ = 0;
    std::array<std::optional<bool>, 3> switches_;
};

} // namespace fwgl::webgl2
