#include "core/memory.hpp"
#include "formats/document/archive.hpp"
#include "formats/document/capture.hpp"
#include "formats/document/model_nodes.hpp"
#include "formats/document/variants.hpp"
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

Document records;
serial::Output archive;
std::vector<std::shared_ptr<FileRecord>> offered;
std::vector<NamedFile> named;

/// Adds a file that the next archive may embed, and returns its index. Inbox: its URL, and then its bytes.
Result<double> offerFile() {
    Inbox inbox;
    const std::string_view address = inbox.nextText();
    if (!hasRoomFor(address.size() + growthOf(offered))) return outOfMemory();
    FileRecord& file = *offered.emplace_back(std::make_shared<FileRecord>(std::string(address)));
    if (!file.bytes.append(std::span(inbox.bytes).subspan(std::min(address.size() + 1, inbox.bytes.size()))))
        return outOfMemory();
    return static_cast<double>(offered.size() - 1);
}

/// Records that the components with this key use a file from offerFile. Keys must come in ascending order.
Status nameFile(double key, double file) {
    if (file < 0 || file >= static_cast<double>(offered.size())) return disposed("file");
    if (!hasRoomFor(growthOf(named))) return outOfMemory();
    named.push_back({static_cast<uint32_t>(key), offered[static_cast<size_t>(file)]});
    return {};
}

/// Outbox: warnings, and the archive's pieces. Those point into the engine's meshes and images, so TypeScript must copy
/// them before any other call, and then call finishArchive.
Status writeRecords(double handle, double forGlb) {
    FWGL_LET(top, nodeAt(handle));
    Warnings warnings;
    FWGL_LET(document, capture(world, top, forGlb != 0 ? PrimitiveExport::asMeshes : PrimitiveExport::asParameters,
                               warnings, named));
    FWGL_LET(written, writeArchive(document, forGlb != 0 ? Checksum::skipped : Checksum::used));
    archive = std::move(written);
    records = std::move(document);
    return (Outbox() << warnings << archive).send();
}

/// Outbox: the handles of the images.
Status listUnfetchedImages(double handle) {
    FWGL_LET(top, nodeAt(handle));
    FWGL_LET(images, unfetchedVariantImages(world, top));
    Outbox out;
    for (const Slot image : images) out << world.assets.images.handleOf(image).pack();
    return out.send();
}

void finishArchive() {
    archive = {};
    records = {};
    offered.clear();
    named.clear();
}

Result<double> saveAsModel(double handle) {
    FWGL_LET(scene, nodeAt(handle));
    FWGL_LET(model, modelOfScene(world, scene));
    return handleOfNode(model);
}

} // namespace

EMSCRIPTEN_BINDINGS(saving) {
    expose<writeRecords>("writeArchive");
    expose<listUnfetchedImages>("listUnfetchedImages");
    expose<offerFile>("offerFile");
    expose<nameFile>("nameFile");
    expose<finishArchive>("finishArchive");
    expose<saveAsModel>("modelOfScene");
}

} // namespace fwgl::bindings
