// Both writers answer with their warnings, and then the pieces of what they wrote, which last until `finishWriting`.
#include "formats/archive.hpp"
#include "formats/capture.hpp"
#include "formats/xml_writer/scene_writer.hpp"
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

Document records;
serial::Output archive;
Buffer<char> text;

/// The inbox has the two URLs of Addresses.
Status writeXml(double handle, double isChosen) {
    Inbox inbox;
    FWGL_LET(scene, nodeAt(handle));
    Warnings warnings;
    FWGL_LET(written, writeScene(world, scene, {inbox.nextText(), inbox.nextText(), isChosen != 0}, warnings));
    text = std::move(written);
    return (Outbox() << warnings << 1).point(text.bytes()).send();
}

namespace files {

/// The pieces point into the engine's meshes and images, so they must be copied before anything else is called.
Status writeRecords(double handle, double forGlb) {
    FWGL_LET(top, nodeAt(handle));
    Warnings warnings;
    FWGL_LET(document, capture(world, top, forGlb != 0 ? Primitives::asMeshes : Primitives::byMeasures, warnings));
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
}

} // namespace

EMSCRIPTEN_BINDINGS(saving) {
    expose<writeXml>("writeXml");
    expose<files::writeRecords>("writeArchive");
    expose<finishWriting>("finishWriting");
}

} // namespace fwgl::bindings
