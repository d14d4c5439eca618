// Both writers answer with their warnings, and then the pieces of what they wrote, which last until `finishWriting`.
#include "core/memory.hpp"
#include "formats/document/archive.hpp"
#include "formats/document/capture.hpp"
#include "formats/xml/writer/scene_writer.hpp"
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

Document records;
serial::Output archive;
Buffer<char> text;
std::vector<std::shared_ptr<FileRecord>> offered;
std::vector<NamedFile> named;

/// The inbox has the two URLs of UrlResolver.
Status writeXml(double handle, double isChosen) {
    Inbox inbox;
    FWGL_LET(scene, nodeAt(handle));
    Warnings warnings;
    FWGL_LET(written, writeScene(world, scene, {inbox.nextText(), inbox.nextText(), isChosen != 0}, warnings));
    text = std::move(written);
    return (Outbox() << warnings << 1).point(text.bytes()).send();
}

namespace files {

/// For the next archive. The inbox has its address, and then its bytes. It gives the file's number.
Result<double> offerFile() {
    Inbox inbox;
    const std::string_view address = inbox.nextText();
    if (!hasRoomFor(address.size() + growthOf(offered))) return outOfMemory();
    FileRecord& file = *offered.emplace_back(std::make_shared<FileRecord>(std::string(address)));
    if (!file.bytes.append(std::span(inbox.bytes).subspan(std::min(address.size() + 1, inbox.bytes.size()))))
        return outOfMemory();
    return static_cast<double>(offered.size() - 1);
}

/// Says that the components with this key name a file that was offered. Keys must come in rising order.
Status nameFile(double key, double file) {
    if (file < 0 || file >= static_cast<double>(offered.size())) return disposed("file");
    if (!hasRoomFor(growthOf(named))) return outOfMemory();
    named.push_back({static_cast<uint32_t>(key), offered[static_cast<size_t>(file)]});
    return {};
}

/// The pieces point into the engine's meshes and images, so they must be copied before anything else is called.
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

} // namespace files

void finishWriting() {
    archive = {};
    records = {};
    text = {};
    offered.clear();
    named.clear();
}

} // namespace

EMSCRIPTEN_BINDINGS(saving) {
    expose<writeXml>("writeXml");
    expose<files::writeRecords>("writeArchive");
    expose<files::offerFile>("offerFile");
    expose<files::nameFile>("nameFile");
    expose<finishWriting>("finishWriting");
}

} // namespace fwgl::bindings
