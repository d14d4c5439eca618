// Components, binding of models, and cloning.
#include "animation/animation_system.hpp"
#include "core/memory.hpp"
#include "core/numbers.hpp"
#include "scene/components/encoding.hpp"
#include "scene/graph/node_copies.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/references/reference_text.hpp"

namespace fwgl::animation {
namespace {

/// Handles outside the copied subtree are kept, so a copy of a mesh alone follows the original's bones.
bool copyHandles(const Graph& graph, const NodeCopies& copies, std::span<const Handle> from, Buffer<Handle>& to) {
    return std::ranges::all_of(from, [&](Handle node) {
        const Handle copy = graph.handleOf(graph.holds(node) ? copies.of(node.slot) : 0);
        return to.push(copy ? copy : node);
    });
}

Status copySkinError(Graph& graph, NodeTable<SkinError>& errors, Slot from, Slot to) {
    const SkinError* error = errors.find(from);
    if (!error) return {};
    FWGL_LET(copy, errors.attachTo(graph, to));
    *copy = {to, error->needed, error->found};
    return {};
}

/// Erases the node's components with this tag and `name` attribute. An empty `name` matches all.
void eraseComponents(World& world, Slot node, std::string_view tag, std::string_view name) {
    world.components.eraseIf(node, [&](const Component& each) {
        return each.is(tag) && (name.empty() || each.element->text("name") == name);
    });
}

Status compactClips(World& world, Animator& animator) {
    std::vector<Component>* components = world.components.find(animator.node);
    if (components && animator.replacedClips > 0) FWGL_TRY(dropReplacedClips(*components));
    animator.replacedClips = 0;
    return {};
}

Status setMorph(AnimationContext& context, Slot node, const Element& element, Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    double weight = 0;
    FWGL_TRY(readAttribute(element, schema::morph::weight, weight));
    Result<PropertyBinding> binding = findMorph(context, node, element.text("name"));
    if (!binding) return element.withLocation(binding.status());
    for (const AnimationTarget& target : binding->targets) FWGL_TRY(writeTarget(context, target, dvec4(weight)));
    return {};
}

} // namespace

Result<std::shared_ptr<Player>> AnimationSystem::execute(Animator& animator, const Element& element,
                                                         Warnings& warnings) {
    if (element.is("controller")) return animator.control(context, element, warnings);
    if (element.is("play"))
        return element.child("action") ? animator.playAction(context, element, warnings)
                                       : animator.playClip(context, element, warnings);
    if (element.is("clip")) FWGL_TRY(animator.addClip(context, element, warnings));
    if (element.is("morph")) FWGL_TRY(setMorph(context, animator.node, element, warnings));
    if (element.is("reach")) {
        IkConstraint ikConstraint;
        FWGL_TRY(ikConstraint.read(*context.world, animator.node, element, warnings));
        FWGL_TRY(ikConstraint.follow(context));
        animator.ikConstraint = std::move(ikConstraint);
    }
    if (element.is("action")) {
        return fail(ErrorCode::invalidScene,
                    {"This is a V-ART action, not a scene or a model. Load it with loadAction, ",
                     "or name it in a scene with <play action=\"...\"/>."});
    }
    return std::shared_ptr<Player>();
}

Result<std::shared_ptr<Player>> AnimationSystem::perform(Slot node, std::string_view encoded, Warnings& warnings) {
    World& world = *context.world;
    FWGL_LET(decoded, component::decode(encoded));
    Component added = Component::of(std::move(decoded));
    const Element& element = *added.element;
    FWGL_LET(animator, animatorOf(node));
    animator->hasStarted = true;
    if (element.is("noController")) {
        eraseComponents(world, node, "controller", "");
        if (animator->controller) animator->controller->stop(context, 0);
        FWGL_TRY(animator->pose(context));
        return std::shared_ptr<Player>();
    }
    if (!element.is("clip") && !element.is("controller")) return execute(*animator, element, warnings);
    FWGL_LET(components, world.components.findOrAdd(node));
    if (!hasRoomFor(growthOf(*components))) return outOfMemory();
    if (animator->replacedClips > components->size() / 2) FWGL_TRY(compactClips(world, *animator));
    FWGL_TRY(addReferences(world, node, added));
    FWGL_TRY(bindReferences(world, node, added));
    const bool replacesClip = element.child("track") != nullptr && animator->clipLibrary.has(element.text("name"));
    FWGL_LET(player, execute(*animator, element, warnings));
    if (element.is("controller")) eraseComponents(world, node, "controller", "");
    if (replacesClip) ++animator->replacedClips;
    components->push_back(std::move(added));
    return player;
}

/// The model's default weights, overridden by each <morph> on the node and its ancestors. The nearest wins.
Status AnimationSystem::findStoredWeights(const Deformer& deformer, Buffer<float>& weights) {
    FWGL_TRY(deformer.readDefaultWeights(weights));
    Buffer<const Element*> found;
    for (Slot at = deformer.node; at; at = context.world->graph.nodes[at].parent) {
        const Animator* animator = animators.find(at);
        const std::span components = context.world->components.of(at);
        for (size_t i = animator && animator->hasStarted ? components.size() : 0; i-- > 0;) {
            if (components[i].is("morph") && !found.push(components[i].element.get())) return outOfMemory();
        }
    }
    for (size_t n = found.size(); n-- > 0;) {
        double weight = 0;
        FWGL_TRY(readAttribute(*found[n], schema::morph::weight, weight));
        for (size_t i = 0; i < weights.size(); ++i) {
            if (deformer.isMorphCalled(i, found[n]->text("name"))) weights[i] = static_cast<float>(weight);
        }
    }
    return {};
}

/// Weights may change every frame, so they are turned into <morph> components only on demand.
Status AnimationSystem::storeWeights(Deformer& deformer) {
    if (deformer.weights.empty()) return {};
    Buffer<float> stored;
    FWGL_TRY(findStoredWeights(deformer, stored));
    for (size_t i = 0; i < deformer.weights.size(); ++i) {
        if (deformer.weights[i] == stored[i]) continue;
        FWGL_LET(animator, animatorOf(deformer.node));
        animator->hasStarted = true;
        const std::string name = deformer.morphName(i);
        Element morph{"morph"};
        FWGL_TRY(morph.addAttribute("name", name));
        FWGL_TRY(morph.addAttribute("weight", formatNumber(deformer.weights[i])));
        eraseComponents(*context.world, deformer.node, "morph", name);
        FWGL_TRY(addComponent(*context.world, deformer.node, Component::of(std::move(morph))));
    }
    return {};
}

Status AnimationSystem::syncComponents(Slot node) {
    if (Deformer* deformer = context.deformers.find(node)) FWGL_TRY(storeWeights(*deformer));
    Animator* animator = animators.find(node);
    if (!animator) return {};
    // Without their <clips>, the clips are saved in full.
    const ClipLibrary& library = animator->clipLibrary;
    if (library.rig && library.rig->additions) {
        context.world->components.eraseIf(node, [&](const Component& each) {
            return each.is("clips") && haveBonesChanged(*context.world, *library.rig, library.parts, *each.element);
        });
    }
    return compactClips(*context.world, *animator);
}

Status AnimationSystem::bindDeformations(const BoundRig& bound) {
    return bindDeformers(*context.world, context.deformers, bound, skinErrors_);
}

BoundDeformation AnimationSystem::deformationOf(Slot node) {
    const Deformer* deformer = context.deformers.find(node);
    if (!deformer) return {};
    return {deformer->inModel.get(), deformer->skin,
            deformer->skeleton ? deformer->skeleton->joints : std::span<const Handle>(), deformer->weights};
}

/// Skips a component that names something missing, so that a scene still loads after its model has changed.
Status AnimationSystem::startComponents(Animator& animator, std::string_view names, Warnings& warnings) {
    World& world = *context.world;
    // By index, since running one may call syncComponents.
    for (size_t i = 0; i < world.components.of(animator.node).size(); ++i) {
        const Component& stored = world.components.of(animator.node)[i];
        if (indexOfWord(names, stored.name()) < 0) continue;
        // An included file's warnings have already been reported under its own name.
        Warnings repeated;
        FWGL_LET(element, formatComponent(world, world.graph.rootOf(animator.node), animator.node, stored, repeated));
        Warnings& reported = stored.isInherited ? repeated : warnings;
        Status status = execute(animator, element, reported).status();
        if (!status && status.error().code != ErrorCode::unknownName) return status;
        if (!status) reported.add(ErrorCode::unknownName, {status.error().message});
    }
    return {};
}

Status AnimationSystem::start(Slot top, Warnings& warnings) {
    const World& world = *context.world;
    Buffer<Animator*> waiting;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (const SkinError* error = skinErrors_.find(walk.node())) {
            warnings.add(ErrorCode::invalidModel,
                         {"The mesh ", quoted(nameOf(world, walk.node())), " follows joint ", error->needed - 1,
                          ", but its skin has only ", error->found, ", so it is not skinned."});
            skinErrors_.remove(walk.node());
        }
        const auto isOfSystem = [](const Component& each) { return isSystemComponent(each.name()); };
        if (std::ranges::all_of(world.components.of(walk.node()), isOfSystem)) continue;
        FWGL_LET(animator, animatorOf(walk.node()));
        if (!std::exchange(animator->hasStarted, true) && !waiting.push(animator)) return outOfMemory();
    }
    for (Animator* animator : waiting) FWGL_TRY(addRequestedClips(*animator, warnings));
    // A <clip> may follow the <play> that uses it, and playback must start from the authored values.
    for (const char* names : {"action morph clip", "controller play", "reach"}) {
        for (Animator* animator : waiting) FWGL_TRY(startComponents(*animator, names, warnings));
    }
    return {};
}

Status AnimationSystem::copy(Slot original, Slot copy) {
    World& world = *context.world;
    Graph& graph = world.graph;
    bool hasAny = false;
    for (Traversal walk(graph, original); walk && !hasAny; walk.step()) hasAny = graph.nodes[walk.node()].hasAnimation;
    if (!hasAny) return {};
    FWGL_LET(copies, NodeCopies::make(graph, original, copy));
    const Skeleton* copied = nullptr;
    std::shared_ptr<Skeleton> skeleton;
    for (Traversal from(graph, original), to(graph, copy); from; from.step(), to.step()) {
        if (const Animator* animator = animators.find(from.node()); animator && animator->clipLibrary.rig) {
            FWGL_LET(own, animatorOf(to.node()));
            own->clipLibrary.rig = animator->clipLibrary.rig;
            if (!copyHandles(graph, copies, animator->clipLibrary.parts, own->clipLibrary.parts)) return outOfMemory();
        }
        FWGL_TRY(copySkinError(graph, skinErrors_, from.node(), to.node()));
        const Deformer* deformer = context.deformers.find(from.node());
        if (!deformer) continue;
        FWGL_LET(own, context.deformers.attachTo(graph, to.node()));
        FWGL_TRY(copyDeformer(world, *deformer, *own));
        if (!deformer->skeleton) continue;
        if (std::exchange(copied, deformer->skeleton.get()) != deformer->skeleton.get()) {
            skeleton = std::make_shared<Skeleton>(Buffer<Handle>(), copied->inverseBinds);
            if (!copyHandles(graph, copies, copied->joints, skeleton->joints)) return outOfMemory();
        }
        own->skeleton = skeleton;
    }
    return {};
}

} // namespace fwgl::animation
