// Clips, actions, state machines and morph targets, called from web/lib/animation. TypeScript keeps a player's handle
// valid with retainPlayer, and frees it with releasePlayer.
#include "animation/animation_system.hpp"
#include "core/hash.hpp"
#include "formats/document/prefab.hpp"
#include "handles.hpp"
#include "scene/components/encoding.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl::bindings {
namespace {

using namespace animation;

Pool<std::shared_ptr<Player>> held;

AnimationSystem& animationSystem() { return AnimationSystem::of(world); }

void begin() { animationSystem(); }

Result<double> handleOf(const std::shared_ptr<Player>& player) {
    if (player && !player->handle) {
        FWGL_LET(slot, held.add(player));
        player->handle = held.handleOf(slot);
    }
    return player ? player->handle.pack() : 0;
}

Result<Player*> playerAt(double handle) {
    const Handle item = Handle::unpack(handle);
    if (!held.holds(item)) return disposed("playback");
    return held[item.slot].get();
}

void retain(double handle) {
    if (Result<Player*> player = playerAt(handle)) ++(*player)->users;
}

void release(double handle) {
    Result<Player*> player = playerAt(handle);
    if (player && --(*player)->users == 0) held.remove(std::exchange((*player)->handle, {}).slot);
}

Status start(double handle) {
    FWGL_LET(top, nodeAt(handle));
    Warnings warnings;
    FWGL_TRY(animationSystem().start(top, warnings));
    return (Outbox() << warnings).send();
}

/// The model, if loading its address again would give the same bones and clips. Otherwise null.
const Model* unchangedModel(Slot top) {
    if (world.kindOf(top) != Kind::model) return nullptr;
    const Model& model = world.model(top);
    if (!model.prefab || model.address.empty() || model.address.starts_with("blob:")) return nullptr;
    size_t names = 0;
    for (const NodeRecord& record : std::span(model.prefab->nodes()).subspan(1)) names += hashText(record.name);
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (walk.node() != top) names -= hashText(nameOf(world, walk.node()));
        const std::shared_ptr<Rig> rig = animationSystem().clipsOf(walk.node()).rig;
        const auto isOwnClip = [](const Component& each) { return each.is("clip") && !each.isInherited; };
        if ((rig && rig->additions) || std::ranges::any_of(world.components.of(walk.node()), isOwnClip)) return nullptr;
    }
    return names == 0 ? &model : nullptr;
}

Result<std::shared_ptr<Player>> performWith(Slot node, double sourceHandle, std::string_view encoded,
                                            Warnings& warnings) {
    AnimationSystem& system = animationSystem();
    const Handle source = Handle::unpack(sourceHandle);
    const bool addsClips = encoded.starts_with("<clips");
    if (!addsClips && source == world.graph.handleOf(node)) return system.perform(node, encoded, warnings);
    FWGL_LET(element, component::decode(encoded));
    if (addsClips) {
        FWGL_LET(model, nodeAt(sourceHandle));
        FWGL_TRY(system.addClips(node, model, std::move(element), unchangedModel(model), warnings));
        return std::shared_ptr<Player>();
    }
    FWGL_LET(animator, system.animators.attachTo(world.graph, node));
    Animator* other = world.graph.holds(source) ? system.animators.find(source.slot) : nullptr;
    return animator->playClipOf(system.context, element, source, other, warnings);
}

/// Applies an element such as <play> or <clip> to the node, and returns the player that it starts, or 0. The source is
/// the node whose clips a <play> or a <clips> means. Inbox: the encoded element. Outbox: warnings.
Result<double> perform(double handle, double sourceHandle) {
    const Inbox encoded;
    FWGL_LET(node, nodeAt(handle));
    Warnings warnings;
    FWGL_LET(player, performWith(node, sourceHandle, encoded.text(), warnings));
    FWGL_TRY((Outbox() << warnings).send());
    return handleOf(player);
}

/// Until it is called with 0, the subtree's <clip> elements are saved as a model's clips are.
Status exportClips(double handle) {
    FWGL_LET(top, handle == 0 ? Result<Slot>(0) : nodeAt(handle));
    return animationSystem().exportDeclaredClips(top);
}

/// Solves inverse kinematics once. Inbox: an encoded <reach>.
Result<double> reach(double handle) {
    const Inbox encoded;
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(element, component::decode(encoded.text()));
    IkConstraint wanted;
    Warnings none;
    FWGL_TRY(wanted.read(world, node, element, none));
    return wanted.solveOnce(animationSystem().context);
}

/// Inbox: an encoded action. Outbox: its name, its duration, and the joint of each movement.
Status describeAction() {
    const Inbox encoded;
    FWGL_LET(element, component::decode(encoded.text()));
    Warnings givenWhenPlayed;
    FWGL_LET(action, Action::read(element, givenWhenPlayed));
    Outbox out;
    out << action->name << action->authoredDuration;
    for (const Action::Movement& movement : action->movements) out << movement.joint;
    return out.send();
}

Status stopAll(double handle, double fade) {
    FWGL_LET(node, nodeAt(handle));
    return animationSystem().stopAll(node, fade);
}

/// Outbox: the name and duration of each clip.
Status listClips(double handle) {
    FWGL_LET(node, nodeAt(handle));
    Outbox out;
    if (const Animator* animator = animationSystem().animators.find(node))
        animator->clipLibrary.forEach([&](std::string_view name, double duration) { out << name << duration; });
    return out.send();
}

/// Outbox: the handle of the node's controller, or else of each of its clips and actions. Stopped ones are left out.
Status listPlayers(double handle, double wantsController) {
    FWGL_LET(node, nodeAt(handle));
    Outbox out;
    Status status;
    const auto add = [&](const std::shared_ptr<Player>& player) {
        if (!player || player->state == Player::State::stopped || !status) return;
        Result<double> made = handleOf(player);
        if (made) out << *made;
        else status = made.status();
    };
    if (const Animator* animator = animationSystem().animators.find(node); animator && wantsController != 0) {
        add(animator->controller);
    } else if (animator) {
        for (const auto& each : animator->playbacks) add(each);
        for (const auto& each : animator->actions) add(each);
    }
    return status ? out.send() : std::move(status);
}

/// Outbox: the name and weight of each morph target in the subtree.
Status listMorphs(double handle) {
    FWGL_LET(top, nodeAt(handle));
    Outbox out;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        const Deformer* deformer = animationSystem().context.deformers.find(walk.node());
        for (size_t i = 0; deformer && i < deformer->weights.size(); ++i)
            out << deformer->morphName(i) << deformer->weights[i];
    }
    return out.send();
}

Status setMorph(double handle, double weight) {
    const Inbox name;
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(binding, findMorph(animationSystem().context, node, name.text()));
    FWGL_TRY(checkValue(binding.format, {dvec4(weight)}));
    for (const AnimationTarget& target : binding.targets)
        FWGL_TRY(writeTarget(animationSystem().context, target, dvec4(weight)));
    return {};
}

Result<double> getField(double handle, double field) {
    FWGL_LET(player, playerAt(handle));
    return player->get(static_cast<Player::Field>(field));
}

Status setField(double handle, double field, double value) {
    FWGL_LET(player, playerAt(handle));
    FWGL_TRY(player->set(animationSystem().context, static_cast<Player::Field>(field), value));
    return animationSystem().refresh(*player);
}

Status getName(double handle) {
    const Inbox layer;
    FWGL_LET(player, playerAt(handle));
    FWGL_LET(name, player->nameIn(layer.text()));
    return (Outbox() << name).send();
}

Status listen(double handle, double time) {
    const Inbox event;
    FWGL_LET(player, playerAt(handle));
    return player->listen(event.text(), time);
}

// These three take a controller's handle. Inbox: the name of a parameter or a trigger.

Result<double> getParameter(double handle) {
    const Inbox name;
    FWGL_LET(player, playerAt(handle));
    return static_cast<Controller&>(*player).valueOf(name.text());
}

Status setParameter(double handle, double value) {
    const Inbox name;
    FWGL_LET(player, playerAt(handle));
    return static_cast<Controller&>(*player).setValue(name.text(), value);
}

Status fireTrigger(double handle) {
    const Inbox name;
    FWGL_LET(player, playerAt(handle));
    return static_cast<Controller&>(*player).trigger(name.text());
}

/// Returns whether any events were queued. Outbox: the player, name, detail and time of each, if so.
Result<double> takeEvents() {
    std::vector<PlayerEvent>& events = animationSystem().context.events;
    if (events.empty()) return 0.0;
    Outbox out;
    for (const PlayerEvent& event : events) out << event.player.pack() << event.name << event.detail << event.time;
    FWGL_TRY(out.send());
    events.clear();
    return 1.0;
}

} // namespace

EMSCRIPTEN_BINDINGS(animation) {
    expose<begin>("beginAnimation");
    expose<start>("startAnimation");
    expose<perform>("perform");
    expose<exportClips>("exportClips");
    expose<reach>("reach");
    expose<describeAction>("describeAction");
    expose<stopAll>("stopPlayers");
    expose<listClips>("listClips");
    expose<listPlayers>("listPlayers");
    expose<listMorphs>("listMorphs");
    expose<setMorph>("setMorph");
    expose<retain>("retainPlayer");
    expose<release>("releasePlayer");
    expose<getField>("getPlayerField");
    expose<setField>("setPlayerField");
    expose<getName>("getPlayerName");
    expose<listen>("listenToPlayer");
    expose<getParameter>("getParameter");
    expose<setParameter>("setParameter");
    expose<fireTrigger>("fireTrigger");
    expose<takeEvents>("takeEvents");
}

} // namespace fwgl::bindings
