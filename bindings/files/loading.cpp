#include "core/memory.hpp"
#include "formats/document/archive.hpp"
#include "formats/document/model_nodes.hpp"
#include "load_result.hpp"

namespace fwgl::bindings {
namespace {

Status openArchive(double isStored, double forVart) {
    const Inbox inbox;
    FWGL_LET(document, readArchive(inbox.bytes, isStored != 0 ? Checksum::used : Checksum::skipped));
    return sendLoadResult(openModel(world, std::move(document), forVart != 0));
}

Status buildAsModel(double handle) {
    FWGL_LET(opened, nodeAt(handle));
    return buildModel(world, opened);
}

Result<double> buildAsScene(double handle) {
    FWGL_LET(opened, nodeAt(handle));
    FWGL_LET(scene, buildScene(world, opened));
    return handleOfNode(scene);
}

/// Inbox: the model's URL as it was written, and then as it was resolved.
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
    expose<openArchive>("openArchive");
    expose<buildAsModel>("buildModel");
    expose<buildAsScene>("buildScene");
    expose<nameModel>("nameModel");
}

} // namespace fwgl::bindings
