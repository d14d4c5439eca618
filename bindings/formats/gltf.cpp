// The glTF reader, which is part of the formats module and also a module by itself.
#include "exchange.hpp"
#include "formats/gltf/reader/draco.hpp"
#include "formats/gltf/reader/reader.hpp"
#include "send_model.hpp"

namespace fwgl::bindings {
namespace {

gltf::File gltfFile;

/// Inbox: a glTF or GLB file. Outbox: the index and URI of each buffer that must be fetched.
Status startGltf() {
    FWGL_TRY(gltfFile.parse(Inbox().bytes));
    Outbox out;
    for (const auto& [buffer, uri] : gltfFile.neededFiles()) out << buffer << uri;
    return out.send();
}

void supplyBuffer(double buffer) { gltfFile.supplyBuffer(static_cast<size_t>(buffer), Inbox().bytes); }

Status listDracoMeshes() {
    FWGL_LET(meshes, gltf::findDracoMeshes(gltfFile));
    Outbox out;
    for (const gltf::DracoMesh& mesh : meshes) {
        out.point(mesh.bytes) << mesh.lists.size();
        for (const auto& [accessor, attribute, type, width] : mesh.lists) out << accessor << attribute << type << width;
    }
    return out.send();
}

/// Inbox: the accessor's data, as Draco decoded it.
void supplyItems(double accessor) {
    gltfFile.supplyItems(gltfFile->accessors[static_cast<size_t>(accessor)], Inbox().bytes);
}

/// Inbox: `scene` and `unnamedImage`, for ReadOptions.
Status finishGltf(double isImported) {
    Inbox inbox;
    return sendModel(
        gltf::read(gltfFile, {std::string(inbox.nextText()), isImported != 0, std::string(inbox.nextText())}));
}

} // namespace

EMSCRIPTEN_BINDINGS(gltf) {
    expose<startGltf>("startGltf");
    expose<supplyBuffer>("supplyBuffer");
    expose<listDracoMeshes>("listDracoMeshes");
    expose<supplyItems>("supplyItems");
    expose<finishGltf>("finishGltf");
}

} // namespace fwgl::bindings
