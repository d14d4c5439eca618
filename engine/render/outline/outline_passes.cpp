#include "render/outline/outline_passes.hpp"

#include "generated/shaders.hpp"
#include "render/outline/outline_list.hpp"
#include "render/pipeline/coverage_group.hpp"

namespace fwgl {
namespace {

std::span<const DrawGroup> groupsOf(const OutlineStyle& style, std::span<const DrawGroup> all) {
    return {std::ranges::lower_bound(all, style.firstDraw, {}, &DrawGroup::first),
            std::ranges::lower_bound(all, style.endDraw, {}, &DrawGroup::first)};
}

Status addPasses(const World& world, Picture& picture, uint32_t index, Buffer<RenderPass>& passes) {
    const OutlineList& list = *picture.frame->outlines;
    DrawGroups* groups = itemOf(picture.lists, Picture::outlineList);
    picture.outlineGroups.clear();
    if (!groups || !groups->update(world, list.pass, false) || !picture.outlineGroups.reserve(groups->all().size()) ||
        !passes.reserve(passes.size() + list.styles.size() + 1))
        return outOfMemory();
    for (const DrawGroup& group : groups->all()) picture.outlineGroups.pushReserved(coverageGroupOf(group, Role::mask));

    const auto insert = [&](RenderPass* before, const RenderPass& pass) {
        passes.pushReserved(pass);
        std::rotate(before, passes.end() - 1, passes.end());
    };
    RenderPass* opaque = std::ranges::find_if(
        passes, [&](const RenderPass& pass) { return pass.picture == index && pass.type == RenderPass::Type::opaque; });
    RenderPass* end = std::find_if(opaque, passes.end(), [&](const RenderPass& pass) { return pass.picture != index; });
    RenderPass pass{.type = RenderPass::Type::outline,
                    .picture = index,
                    .list = Picture::outlineList,
                    .clip = opaque->clip,
                    .screenKey = {.screen = Screen::outline, .isDepthOnly = true}};
    insert(end, pass);
    pass.pass = &list.pass;
    for (const OutlineStyle& style : list.styles) {
        pass.groups = groupsOf(style, picture.outlineGroups);
        insert(opaque + 1 + pass.step, pass);
        ++pass.step;
    }
    return {};
}

} // namespace

const Outlines& outlineHooks() {
    static constexpr Outlines hooks{listOutlines, addPasses, generated::outlineMaskShader,
                                    generated::outlineStrokeShader};
    return hooks;
}

} // namespace fwgl
