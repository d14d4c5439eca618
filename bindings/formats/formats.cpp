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
/// What is being written as a GLB. The document points into the archive.
Buffer<std::byte> archive;
Document document;
gltf::DecodedElsewhere decoded;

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

/// Inbox: an archive.
Status startGlb() {
    archive = std::move(Inbox().bytes);
    FWGL_LET(read, readArchive(archive, Checksum::skipped));
    document = std::move(read);
    return {};
}

/// Outbox: warnings, and one piece. If it returns 1, that file is unfinished: supply the pixels of each wanted image,
/// and write again.
Result<double> writeGlb() {
    Warnings warnings;
    const size_t supplied = decoded.size();
    FWGL_LET(written, gltf::writeGlb(document, warnings, &decoded));
    file = std::move(written);
    FWGL_TRY((Outbox() << warnings << 1).point(file).send());
    return decoded.size() > supplied ? 1.0 : 0.0;
}

auto firstWanted() {
    return std::ranges::find_if(decoded, [](const auto& entry) { return entry.second.empty(); });
}

/// Returns the address of an image file whose pixels are wanted, or 0. Scratch: its size, and the flags to read it
/// with.
double findWantedImage() {
    const auto wanted = firstWanted();
    if (wanted == decoded.end()) return 0;
    const ImageRecord& image = *wanted->first;
    scratch = {static_cast<double>(image.file.size()),
               static_cast<double>(image.reading & image_flags::ignoreOrientation)};
    return addressOf(image.file.data());
}

/// Inbox: that image's RGBA.
void supplyPixels() { firstWanted()->second = std::move(Inbox().bytes); }

} // namespace

EMSCRIPTEN_BINDINGS(formats) {
    expose<decode>("decodeImage");
    expose<readWhole<readStl>>("readStl");
    expose<readWhole<readPly>>("readPly");
    expose<startObj>("startObj");
    expose<addMtl>("addMtl");
    expose<finishObj>("finishObj");
    expose<writePng>("writePng");
    expose<startGlb>("startGlb");
    expose<writeGlb>("writeGlb");
    expose<findWantedImage>("findWantedImage");
    expose<supplyPixels>("supplyPixels");
}

} // namespace fwgl::bindings
