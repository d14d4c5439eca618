#pragma once

#include "formats/document/load_result.hpp"
#include "handles.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl::bindings {

/// Outbox: the root that a reader built, and the images and models that TypeScript must fetch for it.
/// web/lib/loaders/loaded.ts reads it. The root is 0 for an archive that has steps still to take.
inline Status sendLoadResult(Result<LoadResult> read) {
    FWGL_LET(loaded, std::move(read));
    NodeGuard guard(world, loaded.root);
    Outbox out;
    out << handleOfNode(loaded.root) << loaded.nodeCount << (loaded.isVart ? 1 : 0) << (loaded.animates ? 1 : 0)
        << (loaded.hasSystemComponents ? 1 : 0) << (loaded.lacksShapeBuilder ? 1 : 0) << (loaded.isAction ? 1 : 0)
        << loaded.warnings << loaded.images.size();
    for (const auto& [texture, reading, isPath] : loaded.images)
        out << texture.pack() << world.assets.textures[texture.slot].source << reading << (isPath ? 1 : 0);
    out << loaded.models.size();
    for (const ModelRequest& request : loaded.models) {
        out << request.line << request.source << (request.inMetres ? 1 : 0) << (request.inMetres == true ? 1 : 0);
    }
    FWGL_TRY(out.send());
    guard.keep();
    return {};
}

} // namespace fwgl::bindings
