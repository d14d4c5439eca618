#pragma once

#include "render/pipeline/pipeline.hpp"

namespace fwgl::webgl2 {

/// What one context can do, and the calls for which it needs the page.
struct Device {
    uint32_t maxTextureSize = 0;
    DeviceFeatures features;
    bool hasMultiDraw = false;
    bool linksInParallel = false; ///< KHR_parallel_shader_compile has been enabled.

    bool (*isContextLost)() = nullptr;
    /// Enables drawing into multisampled RGBA16F, and returns whether the device can.
    bool (*enableFloatTargets)() = nullptr;
    /// Uploads a video's current frame to the bound texture, premultiplied, if it is not the frame numbered `since`.
    /// Returns that frame's number.
    double (*uploadVideo)(Handle image, double since) = nullptr;
    /// Uploads an image that the page holds to the bound texture.
    void (*uploadPageImage)(Handle image, uint32_t internalFormat) = nullptr;
    /// The same for some of its rows, to a texture that has room for them. False if it can be uploaded only whole.
    bool (*uploadPageRows)(Handle image, uint32_t first, uint32_t count) = nullptr;
};

} // namespace fwgl::webgl2
