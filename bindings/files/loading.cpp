#include "core/memory.hpp"
#include "formats/document/archive.hpp"
#include "formats/document/model_nodes.hpp"
#include "formats/xml/reader/declarations.hpp"
#include "formats/xml/reader/scene_reader.hpp"
#include "handles.hpp"
#include "scene/graph/nodes.hpp"

// The namespace makes these a download of their own: see scripts/lib/split.mjs.
namespace fwgl::bindings::files {
namespace {

Status send(Result<LoadResult> read) {
    FWGL_LET(loaded, std::move(read));
    NodeGuard guard(world, loaded.root);
    Outbox out;
    out << handleOfNode(loaded.root) << loaded.nodeCount << (loaded.isVart ? 1 : 0) << (loaded.animates ? 1 : 0)
        << (loaded.isAction ? 1 : 0) << loaded.warnings << loaded.images.size();
    for (const auto& [texture, reading, isPath] : loaded.images)
        out << texture.pack() << world.assets.textures[texture.slot].source << reading << (isPath ? 1 : 0);
    out << loaded.models.size();
    for (const ModelRequest& request : loaded.models) out << request.line << request.source;
    FWGL_TRY(out.send());
    guard.keep();
    return {};
}

/// The inbox has the handles of `modelCount` built models, and then the text.
Status readSceneText(double modelCount) {
    Inbox inbox;
    Buffer<Slot> built;
    for (const double handle : inbox.numbers().first(static_cast<size_t>(modelCount))) {
        FWGL_LET(model, nodeAt(handle));
        if (!built.push(model)) return outOfMemory();
    }
    return send(readScene(world, inbox.characters().subspan(built.size() * sizeof(double)), built));
}

/// It answers with its words.
Status readAction() {
    Inbox inbox;
    FWGL_LET(declaration, readActionFile(inbox.characters()));
    return (Outbox() << declaration.words).send();
}

Status openArchive(double isStored, double forVart) {
    const Inbox inbox;
    FWGL_LET(document, readArchive(inbox.bytes, isStored != 0 ? Checksum::used : Checksum::skipped));
    return send(openModel(world, std::move(document), forVart != 0));
}

Status buildAsModel(double handle) {
    FWGL_LET(opened, nodeAt(handle));
    return buildModel(world, opened);
}

template <Result<Slot> (*Make)(World&, Slot)>
Result<double> makeFrom(double handle) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(made, Make(world, node));
    return handleOfNode(made);
}

/// The inbox has its source and its address.
Status nameModel(double handle) {
    Inbox inbox;
    FWGL_LET(model, nodeAt(handle));
    if (!hasRoomFor(inbox.bytes.size())) return outOfMemory();
    world.model(model).source = inbox.nextText();
    world.model(model).address = inbox.nextText();
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(loading) {
    expose<readSceneText>("readScene");
    expose<readAction>("readAction");
    expose<openArchive>("openArchive");
    expose<buildAsModel>("buildModel");
    expose<makeFrom<buildScene>>("buildScene");
    expose<makeFrom<modelOfScene>>("modelOfScene");
    expose<nameModel>("nameModel");
    expose<limits::checkNodeCount>("checkNodeCount");
}

} // namespace fwgl::bindings::files
