#pragma once

#include "render/webgl2/contact_backend.hpp"
#include "render/webgl2/part_pass.hpp"
#include "render/webgl2/pass_drawer.hpp"
#include "render/webgl2/post_backend.hpp"
#include "render/webgl2/uniform_buffer.hpp"

namespace fwgl::webgl2 {

/// What a call of Renderer::draw is for.
enum class DrawPolicy : uint8_t {
    always,    ///< It draws, and waits for any new programs.
    ifChanged, ///< It skips a frame that would look as the last did, and never waits for a program if it can help it.
    noWaiting, ///< The same, for a frame that has changed in a way that the engine cannot see.
    prepare,   ///< It starts the programs that the frame needs. When they are ready, it uploads the rest.
    upload,    ///< It only goes on with the uploads that an earlier call's budget has left.
    refine,    ///< As `ifChanged`, but it refines a picture that stands still: see pipeline/refinement.hpp.
};

/// How a call of Renderer::draw has ended. Only a call with a budget ends as `uploading` or `linking`.
enum class DrawOutcome : uint8_t { skipped = 0, done = 1, uploading = 4, linking = 8 };

/// Runs a Pipeline's passes with one WebGL2 context, which must be current for every call and for the destructor.
/// All that it holds is a cache of the engine's data, so a lost context only needs a new Renderer.
class Renderer {
public:
    explicit Renderer(const Device& device);

    /// Draws in the bottom left corner of the context's canvas. `view` is what made the frame. If `uploadBytes` is not
    /// 0, and the frame needs more, it uploads about that much and draws nothing.
    Result<DrawOutcome> draw(const World& world, Handle view, const Frame& frame, const glm::uvec2& canvasSize,
                             DrawPolicy policy, size_t uploadBytes);

    /// Frees the copies of whatever the engine has freed. It must come before `draw`.
    void forgetRemoved(const World& world, const PoolSlots& views);

    /// What has been found wrong with custom shaders since the last call. Their objects are drawn without them.
    std::vector<Error> takeFaults() { return std::exchange(programs_.faults, {}); }

    [[nodiscard]] const Device& device() const { return device_; }

private:
    struct GpuPicture {
        std::vector<std::unique_ptr<GpuDrawList>> lists;
        DataTexture lights;
        DataTexture clusters;
        std::shared_ptr<ContactTexture> contactShadow;
        ShadowAtlas shadowAtlas;
        std::shared_ptr<Backdrop> backdrop;
        std::shared_ptr<PostTargets> post;
    };
    struct GpuView {
        Pipeline pipeline;
        std::vector<std::unique_ptr<GpuPicture>> pictures;
        Stamp drawn = 0; ///< When it last drew a frame just as the frame asked.
        uint32_t stillFrames = 0;
        std::optional<TextureTarget> mean; ///< Of the samples so far, while it is being refined.
    };

    Result<bool> chooseSample(const Assets& assets, GpuView& view);
    Status accumulate(const Assets& assets, GpuView& view);
    Status uploadAhead(const World& world, GpuView& view, UploadBudget& budget);
    Result<bool> planAndRequest(const World& world, const Frame& frame, Pipeline& pipeline, bool keepsLighting);
    Status runPasses(const World& world, GpuView& view, bool submits);
    Status bindPicture(const Assets& assets, const Picture& picture, GpuPicture& copy);
    Status beginPass(const Assets& assets, const Picture& picture, const RenderPass& pass, GpuPicture& copy);
    void prepareToClear(const RenderPass& pass, const Rect& viewport);
    void resolve(const Assets& assets, const Picture& picture, const RenderPass& pass);
    Status drawScreen(const Assets& assets, const Picture& picture, const RenderPass& pass, bool submits);
    DrawBuffers* buffersOf(const Assets& assets, const Picture& picture);

    Device device_;
    TextureUnits units_;
    RenderState state_;
    GpuImages images_;
    Programs programs_;
    PassDrawer drawer_;
    PartTargets partTargets_;
    UniformBuffer frameBlock_{frameBinding, sizeof(FrameBlock)};
    UniformBuffer shadowsBlock_{shadowsBinding, UniformBlocks::maxShadowRows * sizeof(ShadowRow)};
    std::shared_ptr<ContactTargets> contactTargets_;
    glm::uvec2 canvasSize_{0};
    std::array<DrawBuffers, 2> canvasBuffers_; ///< Without and with multisampling.
    TextureTarget presented_;
    ResourceCache<GpuView> views_;
};

} // namespace fwgl::webgl2
