// The formats module, which converts between file formats and has no scene. Each job gets its own instance, so that a
// large file's memory goes back to the browser, and a crash in a reader cannot corrupt a scene.
#include "exchange.hpp"
#include "formats/document/archive.hpp"
#include "formats/gltf/writer/writer.hpp"
#include "formats/image/image.hpp"
#include "formats/obj/obj.hpp"
#include "formats/ply/ply.hpp"
#include "formats/stl/stl.hpp"
#include "images/send_image.hpp"
#include "send_model.hpp"

namespace fwgl::bindings {
namespace {

ObjModel obj;
Buffer<std::byte> file;

/// Inbox: an image file. The result is sendImage's.
Result<double> decode(double flags) {
    return sendImage(decodeImage(Inbox().bytes, (static_cast<uint32_t>(flags) & image_flags::ignoreOrientation) == 0));
}

/// Inbox: RGBA pixels. Outbox: an empty list of warnings, and one piece.
Status writePng(double width, double height) {
    FWGL_LET(encoded, encodePng(Inbox().bytes, static_cast<int>(width), static_cast<int>(height)));
    file = std::move(encoded);
    return (Outbox() << Warnings() << 1).point(file).send();
}

template <Result<ModelFile> (*Read)(std::span<const std::byte>)>
Status readWhole() {
    return sendModel(Read(Inbox().bytes));
}

/// Inbox: an OBJ file. Outbox: the number of materials that it uses, and the paths of its MTL files.
Status startObj() {
    FWGL_LET(read, readObj(Inbox().text()));
    obj = std::move(read);
    Outbox out;
    out << obj.materials.size();
    for (const std::string& library : obj.libraries) out << library;
    return out.send();
}

/// Inbox: the MTL file's path, and then its text.
void addMtl() {
    Inbox inbox;
    const std::string_view path = inbox.nextText();
    readMtl(inbox.text().substr(path.size() + 1), path, obj);
}

Status finishObj(double hasAllLibraries) {
    if (hasAllLibraries != 0) warnOfUndefinedMaterials(obj);
    return sendModel(ModelFile(std::move(obj)));
}

/// Inbox: an archive. Outbox: warnings, and one piece.
Status writeGlb() {
    const Inbox inbox;
    FWGL_LET(document, readArchive(inbox.bytes, Checksum::skipped));
    Warnings warnings;
    FWGL_LET(written, gltf::writeGlb(document, warnings));
    file = std::move(written);
    return (Outbox() << warnings << 1).point(file).send();
}

} // namespace

EMSCRIPTEN_BINDINGS(formats) {
    expose<decode>("decodeImage");
    expose<readWhole<readStl>>("readStl");
    expose<readWhole<readPly>>("readPly");
    expose<startObj>("startObj");
    expose<addMtl>("addMtl");
    expose<finishObj>("finishObj");
    expose<writePng>("writePng");
    expose<writeGlb>("writeGlb");
}

} // namespace fwgl::bindings
