#include "formats/xml/writer/scene_writer.hpp"
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

Buffer<char> text;

/// Inbox: the two base URLs of UrlResolver. Outbox: warnings, and one piece, which is valid until finishXml.
Status writeXml(double handle, double isChosen) {
    Inbox inbox;
    FWGL_LET(scene, nodeAt(handle));
    Warnings warnings;
    FWGL_LET(written, writeScene(world, scene, {inbox.nextText(), inbox.nextText(), isChosen != 0}, warnings));
    text = std::move(written);
    return (Outbox() << warnings << 1).point(text.bytes()).send();
}

void finishXml() { text = {}; }

} // namespace

EMSCRIPTEN_BINDINGS(xmlWriter) {
    expose<writeXml>("writeXml");
    expose<finishXml>("finishXml");
}

} // namespace fwgl::bindings
