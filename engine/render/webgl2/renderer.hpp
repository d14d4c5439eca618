#pragma once

#include "render/webgl2/pass_drawer.hpp"

namespace fwgl::webgl2 {

struct Device {
    uint32_t largestTextureSide = 0;
    bool hasMultiDraw = false; ///< WEBGL_multi_draw has been enabled.
    VideoUpload uploadVideo = nullptr;
};

/// Draws Frames with one WebGL2 context, which must be current for every call and for the destructor.
/// All that it holds is a cache of the engine's data, so a lost context only needs a new Renderer.
class Renderer {
public:
    explicit Renderer(const Device& device);

    /// Draws in the bottom left corner of the context's canvas. `view` is what made the frame.
    Status draw(const World& world, const PoolSlots& views, Handle view, const Frame& frame);

    /// Frees the copies of whatever the engine has freed.
    void forgetRemoved(const World& world, const PoolSlots& views);

    /// What has been found wrong with custom shaders since the last call. Their objects are drawn without them.
    std::vector<Error> takeFaults() { return std::exchange(programs_.faults, {}); }

private:
    struct FrameTables {
        PassTables pass;
        DataTexture lights;
        DataTexture clusters;
        DataTexture shadowRows;
        ShadowMaps shadowMaps;
        std::vector<std::unique_ptr<PassTables>> shadowPasses;
    };
    struct ViewTables {
        /// The frame's own, and then those of its render targets.
        std::vector<std::unique_ptr<FrameTables>> frames;
        Target jagged; ///< A canvas always has several samples a pixel, so a picture without them is drawn here first.
    };

    /// Into `target`, or for null the canvas.
    Status drawFrame(const World& world, const Frame& frame, FrameTables& tables, Target* target, bool isUpsideDown);
    Status drawShadows(const World& world, const Frame& frame, FrameTables& tables);
    Status drawSky(const Assets& assets, const Frame& frame, bool isUpsideDown);
    Status drawBackdrop(const Assets& assets, const glm::ivec3& state);

    TextureUnits units_;
    GpuImages images_;
    Programs programs_;
    PassDrawer drawer_;
    GlBuffer constants_;
    DataTexture materials_;
    DataTexture mappings_;
    ShadowMaps noShadows_;
    ResourceCache<ViewTables> views_;
};

} // namespace fwgl::webgl2
