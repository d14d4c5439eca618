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

/// Outbox: the names of the root element's attributes, in the text that the scene was read from.
Status listSceneAttributes(double handle) {
    FWGL_LET(scene, nodeAt(handle));
    Outbox out;
    if (const auto& original = world.scene(scene).text) {
        // The parser writes in its text.
        Buffer<char> text;
        if (!text.append(*original)) return outOfMemory();
        xml::Document document;
        FWGL_LET(root, xml::parse(document, text));
        for (const auto* each = root->FirstAttribute(); each != nullptr; each = each->Next())
            out << std::string_view(each->Name());
    }
    return out.send();
}

} // namespace

EMSCRIPTEN_BINDINGS(xml) {
    expose<readSceneText>("readScene");
    expose<readAction>("readAction");
    expose<listSceneAttributes>("listSceneAttributes");
}

} // namespace fwgl::bindings
