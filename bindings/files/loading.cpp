#include "core/memory.hpp"
#include "formats/document/archive_loader.hpp"
#include "formats/document/model_nodes.hpp"
#include "load_result.hpp"

namespace fwgl::bindings {
namespace {

Pool<ArchiveLoader> loaders;

/// Returns a loader. Scratch: the address to which the archive must be copied.
Result<double> startArchive(double size, double isStored, double forVart) {
    Buffer<std::byte> bytes;
    if (size >= PTRDIFF_MAX || !bytes.resizeUninitialized(static_cast<size_t>(size))) return outOfMemory();
    scratch[0] = addressOf(bytes.data());
    FWGL_LET(slot,
             loaders.add(world, std::move(bytes), isStored != 0 ? Checksum::used : Checksum::skipped, forVart != 0));
    return loaders.handleOf(slot).pack();
}

Status continueArchive(double handle) {
    FWGL_LET(slot, slotIn(loaders, handle, "loader"));
    return sendLoadResult(loaders[slot].step());
}

Status endArchive(double handle) {
    FWGL_LET(slot, slotIn(loaders, handle, "loader"));
    loaders.remove(slot);
    return {};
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
Status nameModel(double handle, double inMetres) {
    Inbox inbox;
    FWGL_LET(model, nodeAt(handle));
    if (!hasRoomFor(inbox.bytes.size())) return outOfMemory();
    world.model(model).source = inbox.nextText();
    world.model(model).address = inbox.nextText();
    world.model(model).prefab->inMetres = inMetres != 0;
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(loading) {
    expose<startArchive>("startArchive");
    expose<continueArchive>("continueArchive");
    expose<endArchive>("endArchive");
    expose<buildAsModel>("buildModel");
    expose<buildAsScene>("buildScene");
    expose<nameModel>("nameModel");
}

} // namespace fwgl::bindings
