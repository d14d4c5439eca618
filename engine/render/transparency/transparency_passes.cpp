#include "render/transparency/transparency_passes.hpp"

#include "generated/shaders.hpp"
#include "render/pipeline/coverage_group.hpp"
#include "render/transparency/draw_order.hpp"

namespace fwgl {
namespace {

Status orderDraws(const World& world, Pass& pass, std::shared_ptr<DrawOrderer>& orderer, Frame& frame) {
    if (!orderer) {
        if (!ensureReserve()) return outOfMemory();
        orderer = std::make_shared<DrawOrderer>();
        frame.changed = nextStamp();
    }
    return orderer->order(world, pass, frame);
}

bool mayHaveSolidTexels(const Assets& assets, const DrawGroup& group) {
    const SurfaceKey& key = group.key;
    if (!key.hasManyMaterials && group.material != 0 && assets.materials[group.material].opacity < 1) return false;
    if (key.has(ShadingModel::shadow)) return false;
    return key.drawMode == DrawMode::solid && !key.isFaded && (key.isTextured || key.hasVertexColors || key.isCustom);
}

class Planner {
public:
    /// `derived` has room for three times as many groups as `blended`.
    Planner(const Assets& assets, const Frame& frame, std::span<const DrawGroup> blended, Buffer<DrawGroup>& derived)
        : frame_(&frame), blended_(blended) {
        const auto derive = [&](auto isWanted, Role role) {
            const size_t first = derived.size();
            for (DrawGroup group : blended) {
                group.key.role = role;
                if (isWanted(group)) derived.pushReserved(role == Role::layer ? group : coverageGroupOf(group, role));
            }
            return std::span<const DrawGroup>(derived).subspan(first);
        };
        inLayers_ = derive([](const DrawGroup&) { return true; }, Role::layer);
        peeled_ = derive([&](const DrawGroup& group) { return drawOf(group).order == DrawOrder::peeled; }, Role::peel);
        solidTexels_ = derive(
            [&](const DrawGroup& group) {
                const DrawOrder order = drawOf(group).order;
                return (order == DrawOrder::peeled || order == DrawOrder::solidTexelsFirst) &&
                       mayHaveSolidTexels(assets, group);
            },
            Role::solidTexels);
    }

    /// Adds what takes the place of one of the picture's passes.
    bool replace(const RenderPass& pass, Buffer<RenderPass>& passes) {
        using enum RenderPass::Type;
        if (pass.type == opaque) {
            prepass_ = pass;
            prepass_.type = peel;
            prepass_.groups = peeled_;
            for (prepass_.step = 0; prepass_.step < frame_->peeling.layers; ++prepass_.step) {
                if (!passes.push(prepass_)) return false;
            }
        }
        if ((pass.type == blended || pass.type == backdrop) && !solidTexels_.empty()) {
            prepass_.groups = std::exchange(solidTexels_, {});
            if (!passes.push(prepass_)) return false;
        }
        if (pass.type != blended || pass.drawsBackFaces) return passes.push(pass);

        RenderPass run = pass;
        for (std::span rest = pass.groups; !rest.empty(); rest = rest.subspan(run.groups.size())) {
            const Draw& first = drawOf(rest.front());
            run.groups = {rest.begin(), std::ranges::find_if(rest, [&](const DrawGroup& group) {
                              return drawOf(group).order != first.order || drawOf(group).run != first.run;
                          })};
            if (!addRun(run, first.order, passes)) return false;
        }
        return true;
    }

private:
    [[nodiscard]] const Draw& drawOf(const DrawGroup& group) const { return frame_->pass->draws[group.first]; }

    bool addRun(RenderPass run, DrawOrder order, Buffer<RenderPass>& passes) const {
        if (order == DrawOrder::backsFirst) {
            run.drawsBackFaces = true;
            if (!passes.push(run)) return false;
            run.drawsBackFaces = false;
        } else if (order == DrawOrder::peeled) {
            run.groups = inLayers_.subspan(static_cast<size_t>(run.groups.data() - blended_.data()), run.groups.size());
            for (run.step = frame_->peeling.layers; run.step > 0; --run.step) {
                if (!passes.push(run)) return false;
            }
        }
        return passes.push(run);
    }

    const Frame* frame_;
    std::span<const DrawGroup> blended_;
    std::span<const DrawGroup> inLayers_; ///< One for each of those.
    std::span<const DrawGroup> peeled_;
    std::span<const DrawGroup> solidTexels_;
    RenderPass prepass_;
};

Status addPasses(const World& world, Picture& picture, uint32_t index, Buffer<RenderPass>& passes) {
    const std::span blended = picture.lists[0]->blended();
    picture.transparencyGroups.clear();
    if (!picture.transparencyGroups.reserve(3 * blended.size())) return outOfMemory();
    Planner planner(world.assets, *picture.frame, blended, picture.transparencyGroups);
    Buffer<RenderPass> rewritten;
    for (const RenderPass& pass : passes) {
        if (!(pass.picture == index ? planner.replace(pass, rewritten) : rewritten.push(pass))) return outOfMemory();
    }
    passes = std::move(rewritten);
    return {};
}

} // namespace

const Transparency& transparencyHooks() {
    static constexpr Transparency hooks{orderDraws, addPasses, generated::depthPeelingShader};
    return hooks;
}

} // namespace fwgl
