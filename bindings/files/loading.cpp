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

template <Result<Slot> (*Make)(World&, Slot)>
Result<double> makeFrom(double handle) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(made, Make(world, node));
    return handleOfNode(made);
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
    expose<makeFrom<buildScene>>("buildScene");
    expose<makeFrom<modelOfScene>>("modelOfScene");
    expose<nameModel>("nameModel");
    expose<limits::checkNodeCount>("checkNodeCount");
}

} // namespace fwgl::bindings
