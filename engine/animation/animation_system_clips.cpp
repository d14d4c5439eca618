// Clips from other files: addClips and <clips>.
#include "animation/animation_system.hpp"
#include "animation/retargeting/retarget.hpp"
#include "core/limits.hpp"
#include "core/memory.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl::animation {
namespace {

using BoundClips = std::vector<std::shared_ptr<const BoundClip>>;

/// The source itself or else, as in a scene or an archive, the first node in it that has clips.
Animator* findClipOwner(NodeTable<Animator>& animators, const Graph& graph, Slot source) {
    for (Traversal walk(graph, source); walk; walk.step()) {
        Animator* animator = animators.find(walk.node());
        if (animator && !animator->clipLibrary.empty()) return animator;
    }
    return nullptr;
}

/// All of them, unless the element has `clip` or `name`.
Result<BoundClips> chooseClips(AnimationContext& context, Animator& source, const Element& element) {
    Buffer<std::string_view> names;
    bool fits = true;
    source.clipLibrary.forEach([&](std::string_view name, double) { fits = fits && names.push(name); });
    if (!fits || !hasRoomFor(names.size() * sizeof(BoundClips::value_type) * 2)) return outOfMemory();
    const std::string_view wanted = element.text(element.has("clip") ? "clip" : "name");
    if (element.has("clip") || std::ranges::find(names, wanted) != names.end()) {
        FWGL_LET(clip, source.clipLibrary.find(context, source.mixer, wanted));
        return BoundClips{clip};
    }
    BoundClips clips;
    for (const std::string_view name : names) {
        FWGL_LET(clip, source.clipLibrary.find(context, source.mixer, name));
        // FBX files often have an empty take beside the real one.
        if (clip->bindings.empty()) continue;
        if (!wanted.empty() && clip->duration > 0) return BoundClips{clip};
        if (wanted.empty() || clips.empty()) clips.push_back(clip);
    }
    return clips;
}

Status noClips() { return fail(ErrorCode::unknownName, {"The model has no clips to add."}); }

/// A clip in which nothing matches is a warning, unless that is so of all.
Status retargetAll(Retargeter& retargeter, const BoundClips& clips, ClipBatch& batch, Warnings& warnings) {
    Warnings skipped;
    for (const auto& clip : clips) {
        auto made = retargeter.retarget(*clip, warnings);
        if (!made && made.error().code != ErrorCode::unknownName) return made.status();
        if (made) FWGL_TRY(batch.add((*made)->clip));
        else skipped.add(ErrorCode::unknownName, {made.error().message});
    }
    if (batch.clips.empty()) return skipped.list().empty() ? noClips() : Status(skipped.list()[0]);
    for (const Error& error : skipped.list()) warnings.add(error.code, {error.message});
    return {};
}

bool hasClipNamed(const ClipBatch& batch, std::string_view name) {
    return std::ranges::find(batch.clips, name, &Clip::name) != batch.clips.end();
}

/// A <modelClip> replaces a clip of its name from a <clips>, wherever it stands.
void dropInlineNames(const Rig& rig, ClipBatch& batch) {
    for (size_t i = 0; i < rig.clips.size(); ++i) {
        const RigAdditions::Origin* origin = RigAdditions::originOf(rig, i);
        if (origin && !origin->element)
            std::erase_if(batch.clips, [&](const Clip& clip) { return clip.name == rig.clips[i].name; });
    }
}

bool declaresClips(const World& world, Slot top) {
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (std::ranges::any_of(world.components.of(walk.node()), [](const auto& each) { return each.is("clip"); }))
            return true;
    }
    return false;
}

} // namespace

Result<ClipBatch> AnimationSystem::fitClips(Slot node, Slot source, const std::shared_ptr<const Element>& element,
                                            Warnings& warnings) {
    const std::string_view name = element->text("name");
    if (name.size() > limits::nameBytes) return invalid({"Its name is too long."});
    Animator* owner = findClipOwner(animators, context.world->graph, source);
    if (!owner) return noClips();
    FWGL_LET(clips, chooseClips(context, *owner, *element));
    Retargeter::Options options{element->text("bones")};
    FWGL_TRY(readAttribute(*element, schema::clips::inPlace, options.isInPlace));
    Retargeter retargeter(context, owner->mixer);
    FWGL_TRY(retargeter.prepare(owner->node, node, options));
    FWGL_LET(parts, retargeter.parts());
    ClipBatch batch{{}, std::move(parts), element};
    FWGL_TRY(retargetAll(retargeter, clips, batch, warnings));
    if (!name.empty()) batch.clips[0].name = name;
    return batch;
}

Status AnimationSystem::addClips(Slot node, Slot source, Element element, const Model* file, Warnings& warnings) {
    World& world = *context.world;
    if (element.has("src")) return element.withLocation(invalid({"There is no option \"src\" here."}));
    FWGL_TRY(checkElement(element, warnings));
    if (file) {
        if (!hasRoomFor((file->source.size() * 2) + file->address.size())) return outOfMemory();
        element.attributes.insert(element.attributes.begin(), {"src", file->source});
    }
    Component added = Component::of(std::move(element));
    if (file) added.base = file->address;
    Result<ClipBatch> batch = fitClips(node, source, added.element, warnings);
    if (!batch) return added.element->withLocation(batch.status());

    FWGL_LET(animator, animatorOf(node));
    FWGL_LET(components, world.components.findOrAdd(node));
    if (!hasRoomFor(growthOf(*components))) return outOfMemory();
    const std::shared_ptr<const Rig> before = animator->clipLibrary.rig;
    FWGL_TRY(animator->clipLibrary.extend(context, animator->mixer, *batch));
    animator->hasStarted = true;
    std::erase_if(*components, [&](const Component& each) {
        if (each.is("clip")) return hasClipNamed(*batch, each.element->text("name"));
        return hasClipsOf(before.get(), *each.element) && !hasClipsOf(animator->clipLibrary.rig.get(), *each.element);
    });
    if (file) components->push_back(std::move(added));
    return animator->showReplaced(context, [&](const BoundClip& clip) { return hasClipNamed(*batch, clip.name); });
}

Status AnimationSystem::addRequestedClips(Animator& animator, const ClipRequest& request, Warnings& warnings) {
    World& world = *context.world;
    FWGL_TRY(checkElement(*request.element, warnings));
    if (!world.graph.holds(request.model)) return {};
    // A file's <clip> elements are read when it starts, and the model itself must stay as its file has it.
    FWGL_LET(started, declaresClips(world, request.model.slot) ? cloneAtRest(world, request.model.slot) : Slot{0});
    const NodeGuard guard(world, started);
    Result<ClipBatch> batch =
        fitClips(animator.node, started ? started : request.model.slot, request.element, warnings);
    if (!batch) return request.element->withLocation(batch.status());
    if (animator.clipLibrary.rig) dropInlineNames(*animator.clipLibrary.rig, *batch);
    return animator.clipLibrary.extend(context, animator.mixer, *batch);
}

Status AnimationSystem::addRequestedClips(Animator& animator, Warnings& warnings) {
    for (const ClipRequest& request : std::exchange(animator.clipRequests, {})) {
        Status status = addRequestedClips(animator, request, warnings);
        if (!status && status.error().code != ErrorCode::unknownName) return status;
        if (!status) warnings.add(ErrorCode::unknownName, {status.error().message});
    }
    return {};
}

Status AnimationSystem::bindClips(Slot node, const BoundRig& bound) {
    if (!bound.rig) return {};
    const RigAdditions* additions = bound.rig->additions.get();
    if (bound.rig->clips.empty() && (!additions || additions->requests.empty())) return {};
    FWGL_LET(animator, animatorOf(node));
    ClipLibrary& library = animator->clipLibrary;
    ClipBatch batch;
    if (!batch.parts.append(bound.parts)) return outOfMemory();
    if (!additions) {
        library.rig = bound.rig;
        library.parts = std::move(batch.parts);
        return {};
    }
    for (const ClipRequest& request : additions->requests) {
        if (!hasRoomFor(growthOf(animator->clipRequests))) return outOfMemory();
        animator->clipRequests.push_back(request);
    }
    for (const Clip& clip : bound.rig->clips) FWGL_TRY(batch.add(clip));
    return batch.clips.empty() ? Status() : library.extend(context, animator->mixer, batch);
}

BoundRig AnimationSystem::clipsOf(Slot node) {
    if (ExtendedRig* exported = exported_ ? exported_->find(node) : nullptr) return {exported->rig, exported->parts};
    Animator* animator = animators.find(node);
    return animator ? BoundRig{animator->clipLibrary.rig, animator->clipLibrary.parts} : BoundRig();
}

Status AnimationSystem::exportDeclaredClips(Slot top) {
    exported_ = top ? std::make_unique<SparseMap<ExtendedRig>>() : nullptr;
    for (Traversal walk(context.world->graph, top); walk; walk.step()) {
        const Animator* animator = animators.find(walk.node());
        if (!animator) continue;
        const ClipLibrary& library = animator->clipLibrary;
        ClipBatch batch;
        FWGL_TRY(library.forEachDeclared([&](const BoundClip& clip) -> Status {
            FWGL_LET(record, recordOf(context, animator->mixer, clip, batch.parts));
            return batch.add(record);
        }));
        if (batch.clips.empty()) continue;
        FWGL_LET(extended, extendRig(*context.world, library.rig, library.parts, batch));
        FWGL_LET(exported, exported_->findOrAdd(walk.node()));
        *exported = std::move(extended);
    }
    return {};
}

} // namespace fwgl::animation
