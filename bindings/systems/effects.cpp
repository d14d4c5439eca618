// Bindings of fwgl/effects, called from web/lib/effects.
#include "core/pool.hpp"
#include "effects/particles/emitter.hpp"
#include "effects/particles/trail.hpp"
#include "exchange.hpp"

namespace fwgl::bindings {
namespace {

using effects::Effect;
using effects::Emitter;

Pool<std::unique_ptr<Effect>> all;

Result<Effect*> effectAt(double handle) {
    const Handle found = Handle::unpack(handle);
    if (!found || !all.holds(found)) return fail(ErrorCode::disposed, {"This effect has been disposed."});
    return all[found.slot].get();
}

Result<Emitter*> emitterAt(double handle) {
    FWGL_LET(effect, effectAt(handle));
    if (!effect->asEmitter()) return invalid({"A trail has no particles."});
    return effect->asEmitter();
}

template <class Kind>
Result<double> create() {
    FWGL_LET(slot, all.add(std::make_unique<Kind>()));
    return all.handleOf(slot).pack();
}

void destroy(double handle) {
    if (const Handle found = Handle::unpack(handle); all.holds(found)) all.remove(found.slot);
}

template <void (Effect::*Method)()>
Status call(double handle) {
    FWGL_LET(effect, effectAt(handle));
    (effect->*Method)();
    return {};
}

/// Inbox: the effect's settings.
Status configure(double handle) {
    const Inbox settings;
    FWGL_LET(effect, effectAt(handle));
    effect->read(settings.numbers());
    return {};
}

/// Scratch: the world matrix of the effect's node.
Status setTransform(double handle) {
    FWGL_LET(effect, effectAt(handle));
    effect->setTransform(std::bit_cast<dmat4>(scratch));
    return {};
}

Status advance(double handle, double seconds) {
    FWGL_LET(effect, effectAt(handle));
    return effect->advance(seconds);
}

Result<double> isPlaying(double handle) {
    FWGL_LET(effect, effectAt(handle));
    return effect->isPlaying() ? 1.0 : 0.0;
}

Result<double> countRecords(double handle) {
    FWGL_LET(effect, effectAt(handle));
    return effect->table().size();
}

/// Scratch: three dirty ranges of the data texture, each as its first texel, its address and its texel count.
Status takeChanges(double handle) {
    FWGL_LET(effect, effectAt(handle));
    size_t next = 0;
    for (const auto& [at, texels] : effect->takeChanges()) {
        scratch[next++] = at;
        scratch[next++] = addressOf(texels.data());
        scratch[next++] = static_cast<double>(texels.size());
    }
    return {};
}

Status seed(double handle, double number) {
    FWGL_LET(emitter, emitterAt(handle));
    emitter->seed(static_cast<uint32_t>(number));
    return {};
}

Status emit(double handle, double count) {
    FWGL_LET(emitter, emitterAt(handle));
    return emitter->emit(static_cast<uint32_t>(count));
}

/// Inbox: positions, and then velocities. Scratch: the lengths of those arrays.
Status emitAt(double handle) {
    const Inbox lists;
    FWGL_LET(emitter, emitterAt(handle));
    const auto length = static_cast<size_t>(scratch[0]);
    return emitter->emitAt(lists.numbers().first(length), lists.numbers().subspan(length));
}

Result<double> countParticles(double handle) {
    FWGL_LET(emitter, emitterAt(handle));
    return emitter->count();
}

/// Outbox: one block of floats.
Status listPositions(double handle) {
    FWGL_LET(emitter, emitterAt(handle));
    FWGL_LET(positions, emitter->positions());
    return (Outbox() << asText(positions.bytes())).send();
}

} // namespace

EMSCRIPTEN_BINDINGS(effects) {
    expose<create<Emitter>>("createEmitter");
    expose<create<effects::Trail>>("createTrail");
    expose<destroy>("destroy");
    expose<configure>("configure");
    expose<setTransform>("setTransform");
    expose<advance>("advance");
    expose<call<&Effect::play>>("play");
    expose<call<&Effect::stop>>("stop");
    expose<call<&Effect::clear>>("clear");
    expose<isPlaying>("isPlaying");
    expose<countRecords>("countRecords");
    expose<takeChanges>("takeChanges");
    expose<seed>("seed");
    expose<emit>("emit");
    expose<emitAt>("emitAt");
    expose<countParticles>("countParticles");
    expose<listPositions>("listPositions");
}

} // namespace fwgl::bindings
