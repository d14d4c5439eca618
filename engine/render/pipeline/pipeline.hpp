// Turns a Frame into an ordered list of render passes, each with its output, its draws and their shader keys. A backend
// only runs the list. For each render target, and then for the canvas, it has:
//
//     shadow maps that are out of date -> opaque objects -> sky -> blended objects -> resolve
//
// Glass is among the blended objects, each layer of it after a backdrop pass: see render/physical/glass_layers.hpp.
// Effects add passes before the opaque objects, and in place of the resolve: see render/post/post_plan.hpp.
#pragma once

#include "core/memory.hpp"
#include "render/pipeline/draw_groups.hpp"
#include "render/pipeline/uniform_blocks.hpp"

namespace fwgl {

/// What a device can do that changes the passes.
struct DeviceFeatures {
    bool hasClipControl = false;
    bool canBlitToCanvas = true; ///< False for a canvas that is multisampled, or has no alpha.
};

struct RenderPass {
    enum class Type : uint8_t {
        peel,      ///< A prepass of blended draws: see render/transparency/transparency_passes.hpp.
        outline,   ///< See render/outline/outline_passes.hpp.
        shadow,    ///< Clears `scissor` of a layer of the shadow atlas, and draws depth into it.
        contact,   ///< One of the steps of a contact shadow: see render/contact/contact_shadow.hpp.
        opaque,    ///< Clears the picture's colour and depth buffers, and draws into them.
        sky,       ///< A full-screen triangle at the far plane, which shows `sky`.
        blended,   ///< Draws far to near. Only glass writes depth.
        backdrop,  ///< Copies the HDR target, for glass to sample.
        effect,    ///< Draws into a texture of the part `post`.
        capture,   ///< Resolves the picture's buffers into such textures, and discards them.
        resolve,   ///< Blits the colour buffer to the output, and discards both buffers.
        present,   ///< The same, by way of a texture and a full-screen triangle.
        composite, ///< The last of a picture's effects, which draws into its output.
    };

    Type type = Type::opaque;
    uint32_t picture = 0; ///< In Pipeline::pictures.
    const Pass* pass = nullptr;
    std::span<const DrawGroup> groups;
    uint32_t list = 0; ///< Numbers the picture's draw lists, each of which a backend keeps a copy of.
    ClipConvention clip;
    bool drawsBackFaces = false; ///< Instead of front faces. Glass draws one side at a time.
    const ShadowPass* shadow = nullptr;
    Rect scissor;
    BaseTexture sky;
    SurfaceKey screenKey;    ///< For a full-screen triangle.
    Slot screenMaterial = 0; ///< The post effect whose shader draws that.
    uint32_t step = 0;       ///< In the picture's PostPlan, or else a depth layer or an outline's style.
};

/// Defined in the part `post`.
struct PostPlan;

/// One Frame's share of the passes: that of a render target, or of the canvas.
struct Picture {
    /// The camera's draw list is number 0.
    static constexpr uint32_t firstContactList = 1;
    static constexpr uint32_t outlineList = 3;
    static constexpr uint32_t firstShadowList = 4;

    const Frame* frame = nullptr;
    Slot output = 0; ///< The render target's image, or 0 for the canvas.
    LightingKey lighting;
    UniformBlocks uniforms;
    /// Copies of its groups, with a Role.
    Buffer<DrawGroup> transparencyGroups;
    Buffer<DrawGroup> outlineGroups;

    /// These are kept from frame to frame.
    std::vector<std::unique_ptr<DrawGroups>> lists;
    std::optional<LightingKey> drawnLighting;
    std::shared_ptr<PostPlan> post; ///< Null while it has no effects.
    Stamp shadowsDrawn = 0;
    Stamp drawn = 0;
    glm::uvec2 atlasSize{0}; ///< The side and the layers. It only grows, unless the side changes.
};

/// One view's passes, for one device.
class Pipeline {
public:
    /// With `keepsLighting` it uses the lighting keys of the last frame that was drawn, whose programs are ready.
    Status plan(const World& world, const Frame& frame, const DeviceFeatures& device, bool keepsLighting);
    /// Call when the passes have been run.
    void finish();

    /// Which sample of a still picture the next plan draws: see refinement.hpp. Sample 0 is the plain picture.
    uint32_t sample = 0;

    [[nodiscard]] std::span<const RenderPass> passes() const { return passes_; }
    [[nodiscard]] const Picture& picture(uint32_t index) const { return *pictures_[index]; }

private:
    Status addPicture(const World& world, uint32_t index, const RenderTarget& target, bool keepsLighting);
    Status addShadows(const World& world, uint32_t index);
    Status addSky(const Assets& assets, RenderPass pass);
    Status add(const RenderPass& pass);

    DeviceFeatures device_;
    /// The canvas's, and then those of its render targets.
    std::vector<std::unique_ptr<Picture>> pictures_;
    size_t pictureCount_ = 0;
    Buffer<RenderPass> passes_;
};

/// Item `index` of a list, which is grown to have one. Null if memory has run out.
template <class T>
T* itemOf(std::vector<std::unique_ptr<T>>& list, size_t index) {
    while (list.size() <= index && ensureReserve()) list.push_back(std::make_unique<T>());
    return index < list.size() ? list[index].get() : nullptr;
}

} // namespace fwgl
