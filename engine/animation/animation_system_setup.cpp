// Declarations, binding of models, and cloning.
#include "animation/animation_system.hpp"
#include "animation/clips/replaced_clips.hpp"
#include "core/memory.hpp"
#include "core/numbers.hpp"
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
    FWGL_LET(copy, errors.findOrAdd(graph, to));
    *copy = {to, error->needed, error->found};
    return {};
}

Status append(World& world, Animator& animator, const ComponentDeclaration& declaration) {
    std::vector<ComponentDeclaration>& list = animator.declarations;
    const size_t bytes = declaration.words.size() + (declaration.references.size() * (sizeof(Reference) + 16));
    if (!hasRoomFor((bytes * 2) + growthOf(list))) return outOfMemory();
    ComponentDeclaration added = declaration;
    FWGL_TRY(addReferences(world, animator.node, added));
    // A scene's declarations follow those inherited from the model's file, and so override them.
    const auto isOwn = [](const ComponentDeclaration& each) { return !each.isInherited; };
    list.insert(declaration.isInherited ? std::ranges::find_if(list, isOwn) : list.end(), std::move(added));
    return {};
}

/// Erases the declarations with this tag and `name` attribute. An empty `name` matches all.
void eraseDeclarations(std::vector<ComponentDeclaration>& list, std::string_view tag, std::string_view name) {
    std::erase_if(list, [&](const ComponentDeclaration& declaration) {
        if (!equalsIgnoringCase(declaration.name(), tag)) return false;
        Result<Element> element = Element::parse(declaration.words);
        return element && (name.empty() || element->text("name") == name);
    });
}

Status compactClips(Animator& animator) {
    if (animator.replacedClips > 0) FWGL_TRY(dropReplacedClips(animator.declarations));
    animator.replacedClips = 0;
    return {};
}

Status setMorph(AnimationContext& context, Slot node, const Element& element, Warnings& warnings) {
    FWGL_TRY(element.checkNames(warnings));
    FWGL_TRY(element.require("name weight"));
    double weight = 0;
    FWGL_TRY(element.read("weight", weight));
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

Result<std::shared_ptr<Player>> AnimationSystem::perform(Slot node, std::string_view words, Warnings& warnings) {
    FWGL_LET(element, Element::parse(words));
    FWGL_LET(animator, animatorOf(node));
    animator->hasStarted = true;
    std::vector<ComponentDeclaration>& declarations = animator->declarations;
    if (element.is("noController")) {
        eraseDeclarations(declarations, "controller", "");
        if (animator->controller) animator->controller->stop(context, 0);
        FWGL_TRY(animator->pose(context));
        return std::shared_ptr<Player>();
    }
    const bool isAuthored = element.is("clip") || element.is("controller");
    if (isAuthored && !hasRoomFor((words.size() * 2) + growthOf(declarations))) return outOfMemory();
    if (animator->replacedClips > declarations.size() / 2) FWGL_TRY(compactClips(*animator));
    ComponentDeclaration declaration{std::string(isAuthored ? words : "")};
    if (isAuthored) FWGL_TRY(addReferences(*context.world, node, declaration));
    FWGL_TRY(bindReferences(*context.world, node, declaration));
    const bool replacesClip = element.child("track") != nullptr && animator->clipLibrary.has(element.text("name"));
    FWGL_LET(player, execute(*animator, element, warnings));
    if (!isAuthored) return player;
    if (element.is("controller")) eraseDeclarations(declarations, "controller", "");
    if (replacesClip) ++animator->replacedClips;
    declarations.push_back(std::move(declaration));
    return player;
}

Status AnimationSystem::declare(Slot node, const ComponentDeclaration& declaration) {
    FWGL_LET(animator, animatorOf(node));
    return append(*context.world, *animator, declaration);
}

void AnimationSystem::undeclare(Slot node, uint32_t key) {
    if (Animator* animator = animators.find(node))
        std::erase_if(animator->declarations, [&](const ComponentDeclaration& each) { return each.key == key; });
}

/// The model's default weights, overridden by each <morph> on the node and its ancestors. The nearest wins.
Status AnimationSystem::findDeclaredWeights(const Deformer& deformer, Buffer<float>& weights) {
    FWGL_TRY(deformer.readDefaultWeights(weights));
    Buffer<const ComponentDeclaration*> found;
    for (Slot at = deformer.node; at; at = context.world->graph.nodes[at].parent) {
        const Animator* animator = animators.find(at);
        for (size_t i = animator && animator->hasStarted ? animator->declarations.size() : 0; i-- > 0;) {
            const ComponentDeclaration& declaration = animator->declarations[i];
            if (equalsIgnoringCase(declaration.name(), "morph") && !found.push(&declaration)) return outOfMemory();
        }
    }
    for (size_t n = found.size(); n-- > 0;) {
        FWGL_LET(element, Element::parse(found[n]->words));
        double weight = 0;
        FWGL_TRY(element.read("weight", weight));
        for (size_t i = 0; i < weights.size(); ++i) {
            if (deformer.morphName(i) == element.text("name")) weights[i] = static_cast<float>(weight);
        }
    }
    return {};
}

/// Weights may change every frame, so they are turned into <morph> declarations only on demand.
Status AnimationSystem::declareWeights(Deformer& deformer) {
    if (deformer.weights.empty()) return {};
    Buffer<float> declared;
    FWGL_TRY(findDeclaredWeights(deformer, declared));
    for (size_t i = 0; i < deformer.weights.size(); ++i) {
        if (deformer.weights[i] == declared[i]) continue;
        FWGL_LET(animator, animatorOf(deformer.node));
        animator->hasStarted = true;
        const std::string name = deformer.morphName(i);
        ComponentDeclaration declaration;
        const std::string weight = formatNumber(deformer.weights[i]);
        for (const char* word : {"<morph", "0", "=name", name.c_str(), "=weight", weight.c_str(), ">"})
            declaration.words += std::string(word) + '\0';
        eraseDeclarations(animator->declarations, "morph", name);
        FWGL_TRY(append(*context.world, *animator, declaration));
    }
    return {};
}

Result<std::span<const ComponentDeclaration>> AnimationSystem::declarationsOf(Slot node) {
    if (Deformer* deformer = context.deformers.find(node)) FWGL_TRY(declareWeights(*deformer));
    Animator* animator = animators.find(node);
    if (animator) FWGL_TRY(compactClips(*animator));
    return animator ? std::span<const ComponentDeclaration>(animator->declarations)
                    : std::span<const ComponentDeclaration>();
}

Status AnimationSystem::bindDeformations(const BoundRig& bound) {
    return bindDeformers(*context.world, context.deformers, bound, skinErrors_);
}

Status AnimationSystem::bindClips(Slot node, const BoundRig& bound) {
    if (!bound.rig || bound.rig->clips.empty()) return {};
    FWGL_LET(animator, animatorOf(node));
    Buffer<Handle> parts;
    if (!parts.append(bound.parts)) return outOfMemory();
    animator->clipLibrary.parts = std::move(parts);
    animator->clipLibrary.rig = bound.rig;
    return {};
}

BoundDeformation AnimationSystem::deformationOf(Slot node) {
    const Deformer* deformer = context.deformers.find(node);
    if (!deformer) return {};
    return {deformer->inModel.get(), deformer->skin,
            deformer->skeleton ? deformer->skeleton->joints : std::span<const Handle>(), deformer->weights};
}

BoundRig AnimationSystem::clipsOf(Slot node) {
    Animator* animator = animators.find(node);
    return animator ? BoundRig{animator->clipLibrary.rig, animator->clipLibrary.parts} : BoundRig();
}

/// Skips a declaration that names something missing, so that a scene still loads after its model has changed.
Status AnimationSystem::startDeclarations(Animator& animator, std::string_view names, Warnings& warnings) {
    for (const ComponentDeclaration& declaration : animator.declarations) {
        if (indexOfWord(names, declaration.name()) < 0) continue;
        // An included file's warnings have already been reported under its own name.
        Warnings repeated;
        const Slot root = context.world->graph.rootOf(animator.node);
        FWGL_LET(words, formatDeclaration(*context.world, root, animator.node, declaration, repeated));
        FWGL_LET(element, Element::parse(words, true));
        Warnings& reported = declaration.isInherited ? repeated : warnings;
        Status status = execute(animator, element, reported).status();
        if (!status && status.error().code != ErrorCode::unknownName) return status;
        if (!status) reported.add(ErrorCode::unknownName, {status.error().message});
    }
    return {};
}

Status AnimationSystem::start(Slot top, Warnings& warnings) {
    World& world = *context.world;
    Buffer<Animator*> waiting;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (const SkinError* error = skinErrors_.find(walk.node())) {
            warnings.add(ErrorCode::invalidModel,
                         {"The mesh ", quoted(nameOf(world, walk.node())), " follows joint ", error->needed - 1,
                          ", but its skin has only ", error->found, ", so it is not skinned."});
            skinErrors_.remove(walk.node());
        }
        Animator* animator = animators.find(walk.node());
        if (animator && !std::exchange(animator->hasStarted, true) && !waiting.push(animator)) return outOfMemory();
    }
    // A <clip> may follow the <play> that uses it, and playback must start from the authored values.
    for (const char* names : {"action morph clip", "controller play", "reach"}) {
        for (Animator* animator : waiting) FWGL_TRY(startDeclarations(*animator, names, warnings));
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
        FWGL_LET(declarations, declarationsOf(from.node()));
        // Create the animator even with no declarations, so that the writer checks for those removed from a model.
        if (animators.find(from.node())) FWGL_TRY(animatorOf(to.node()).status());
        for (const ComponentDeclaration& declaration : declarations) FWGL_TRY(declare(to.node(), declaration));
        if (const Animator* animator = animators.find(from.node()); animator && animator->clipLibrary.rig) {
            FWGL_LET(own, animatorOf(to.node()));
            own->clipLibrary.rig = animator->clipLibrary.rig;
            if (!copyHandles(graph, copies, animator->clipLibrary.parts, own->clipLibrary.parts)) return outOfMemory();
        }
        FWGL_TRY(copySkinError(graph, skinErrors_, from.node(), to.node()));
        const Deformer* deformer = context.deformers.find(from.node());
        if (!deformer) continue;
        FWGL_LET(own, context.deformers.findOrAdd(graph, to.node()));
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
