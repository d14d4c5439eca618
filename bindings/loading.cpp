#include "formats/model_nodes.hpp"
#include "formats/scene_reader.hpp"
#include "handles.hpp"
#include "scene/nodes.hpp"

namespace fwgl::bindings {
namespace {

Status send(Result<Loaded> read) {
    FWGL_LET(loaded, std::move(read));
    NodeGuard guard(world, loaded.root);
    Outbox out;
    out << handleOfNode(loaded.root) << (loaded.isVart ? 1 : 0) << loaded.warnings << loaded.textures.size();
    for (const Handle texture : loaded.textures) out << texture.pack() << world.assets.textures[texture.slot].source;
    out << loaded.models.size();
    for (const ModelRequest& request : loaded.models)
        out << handleOfNode(request.node) << request.line << request.source;
    FWGL_TRY(out.send());
    guard.keep();
    return {};
}

Status readSceneText() { return send(readScene(world, Inbox().characters())); }

/// The inbox has the model's source, `sourceBytes` long, and then the packed model.
Status buildPackedModel(double sourceBytes, double forVart) {
    const Inbox inbox;
    const auto split = static_cast<size_t>(sourceBytes);
    return send(buildModel(world, inbox.bytes.bytes().subspan(split), inbox.text().substr(0, split), forVart != 0));
}

Status fill(double waitingHandle, double builtHandle) {
    FWGL_LET(waiting, nodeAt(waitingHandle));
    FWGL_LET(built, nodeAt(builtHandle));
    return fillFromModel(world, waiting, built);
}

} // namespace

EMSCRIPTEN_BINDINGS(loading) {
    expose<readSceneText>("readScene");
    expose<buildPackedModel>("buildModel");
    expose<fill>("fillFromModel");
}

} // namespace fwgl::bindings
