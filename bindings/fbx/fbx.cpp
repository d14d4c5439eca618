// The FBX reader, which is a module by itself.
#include "formats/fbx/fbx.hpp"

#include "exchange.hpp"
#include "formats/send_model.hpp"

namespace fwgl::bindings {
namespace {

fbx::File file;

/// Inbox: an FBX file. Outbox: the paths of the images that the reader needs.
Status startFbx() {
    FWGL_TRY(file.parse(Inbox().bytes));
    FWGL_LET(paths, fbx::listImagesToPack(file));
    Outbox out;
    for (const std::string& path : paths) out << path;
    return out.send();
}

/// Inbox: one of those paths, and then its file.
Status supplyImage() {
    Inbox inbox;
    const std::string_view path = inbox.nextText();
    Buffer<std::byte> bytes;
    if (!bytes.append(inbox.bytes.bytes().subspan(path.size() + 1))) return outOfMemory();
    file.supplyImage(path, std::move(bytes));
    return {};
}

Status finishFbx(double inMetres) { return sendModel(fbx::read(file, inMetres != 0)); }

} // namespace

EMSCRIPTEN_BINDINGS(fbx) {
    expose<startFbx>("startFbx");
    expose<supplyImage>("supplyImage");
    expose<finishFbx>("finishFbx");
}

} // namespace fwgl::bindings
