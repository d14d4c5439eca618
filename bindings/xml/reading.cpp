#include "formats/xml/reader/components.hpp"
#include "formats/xml/reader/scene_reader.hpp"
#include "load_result.hpp"

namespace fwgl::bindings {
namespace {

/// The inbox has the handles of `modelCount` built models, and then the text.
Status readSceneText(double modelCount) {
    Inbox inbox;
    Buffer<Slot> built;
    for (const double handle : inbox.numbers().first(static_cast<size_t>(modelCount))) {
        FWGL_LET(model, nodeAt(handle));
        if (!built.push(model)) return outOfMemory();
    }
    return sendLoadResult(readScene(world, inbox.characters().subspan(built.size() * sizeof(double)), built));
}

/// It answers with its words.
Status readAction() {
    Inbox inbox;
    FWGL_LET(declaration, readActionFile(inbox.characters()));
    return (Outbox() << declaration.words).send();
}

} // namespace

EMSCRIPTEN_BINDINGS(xml) {
    expose<readSceneText>("readScene");
    expose<readAction>("readAction");
}

} // namespace fwgl::bindings
