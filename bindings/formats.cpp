// The second module, which turns bytes into bytes. Each job has an instance of its own, so that a large file's
// memory goes back to the browser, and a fault in a reader cannot harm a scene.
#include "exchange.hpp"
#include "formats/image.hpp"
#include "formats/obj.hpp"

namespace fwgl::bindings {
namespace {

DecodedImage image;
ObjModel obj;
Buffer<std::byte> packed;

/// The pixels' address, with the size in the scratch array.
Result<double> decode() {
    FWGL_LET(decoded, decodeImage(Inbox().bytes));
    image = std::move(decoded);
    scratch = {static_cast<double>(image.width), static_cast<double>(image.height)};
    return addressOf(image.pixels.get());
}

/// Answers with the paths of its MTL files.
Status startObj() {
    FWGL_LET(read, readObj(Inbox().text()));
    obj = std::move(read);
    Outbox out;
    for (const std::string& library : obj.libraries) out << library;
    return out.send();
}

void addMtl(double library) { readMtl(Inbox().text(), obj.libraries[static_cast<size_t>(library)], obj); }

/// Answers with the packed model's address and size, and the warnings.
Status finishObj(double hasAllLibraries) {
    if (hasAllLibraries != 0) warnOfUndefinedMaterials(obj);
    FWGL_LET(bytes, packModel(obj.model));
    packed = std::move(bytes);
    return (Outbox() << addressOf(packed.data()) << packed.size() << obj.warnings).send();
}

} // namespace

EMSCRIPTEN_BINDINGS(formats) {
    expose<decode>("decodeImage");
    expose<startObj>("startObj");
    expose<addMtl>("addMtl");
    expose<finishObj>("finishObj");
}

} // namespace fwgl::bindings
