#include "formats/xml/reader/scene_reader.hpp"
#include "load_result.hpp"
#include "scene/components/encoding.hpp"

namespace fwgl::bindings {
namespace {

/// Inbox: the handles of the `modelCount` models that have been built for the scene, and then its XML.
Status readSceneText(double modelCount) {
    Inbox inbox;
    Buffer<Slot> built;
    for (const double handle : inbox.numbers().first(static_cast<size_t>(modelCount))) {
        FWGL_LET(model, nodeAt(handle));
        if (!built.push(model)) return outOfMemory();
    }
    return sendLoadResult(readScene(world, inbox.characters().subspan(built.size() * sizeof(double)), built));
}

/// Inbox: a V-ART action file. Outbox: the encoded element.
Status readAction() {
    Inbox inbox;
    FWGL_LET(action, readActionFile(inbox.characters()));
    FWGL_LET(encoded, component::encode(action));
    return (Outbox() << encoded).send();
}

} // namespace

EMSCRIPTEN_BINDINGS(xml) {
    expose<readSceneText>("readScene");
    expose<readAction>("readAction");
}

} // namespace fwgl::bindings
