#include "formats/xml/reader/scene_reader.hpp"

#include "scene/graph/nodes.hpp"

namespace fwgl {
namespace {

/// Both dialects have <scene> as their root, but only V-ART has <node>, and a camera with its position inside.
bool isVart(const xml::Element& root) {
    if (xml::attribute(root, "version")) return false;
    const xml::Element* camera = xml::child(root, "camera");
    return xml::child(root, "node") != nullptr || (camera != nullptr && xml::child(*camera, "position") != nullptr);
}

} // namespace

Result<LoadResult> readScene(World& world, std::span<char> text, std::span<const Slot> built) {
    const auto original = std::make_shared<Buffer<char>>();
    if (!original->append(text)) return outOfMemory();
    xml::Document document;
    FWGL_LET(root, xml::parse(document, text));
    const bool isAction = xml::is(*root, "action");
    if (!isAction && !xml::is(*root, "scene"))
        return xml::at(*root, invalid({"A scene file's root element must be <scene>."}));

    const uint32_t nodesBefore = world.graph.count();
    FWGL_LET(scene, createNode(world, Kind::scene));
    NodeGuard guard(world, scene);
    AssetScope scope(world.assets);
    LoadResult loaded{.root = scene, .built = built};
    if (isAction) {
        loaded.animates = loaded.isAction = true;
        FWGL_LET(action, readComponentElement(*root));
        FWGL_TRY(addComponent(world, scene, Component::of(std::move(action))));
        guard.keep();
        return loaded;
    }
    loaded.isVart = isVart(*root);
    if (!loaded.isVart) {
        world.scene(scene).text = original;
        world.scene(scene).firstOrigin = world.reserveOrigins(text.size());
    }
    FWGL_TRY(loaded.isVart ? readVartScene(world, *root, scope, loaded) : readFwglScene(world, *root, scope, loaded));
    FWGL_TRY(bindTree(world, scene));
    FWGL_TRY(scope.listTextures(loaded));
    loaded.nodeCount = world.graph.count() - nodesBefore;
    guard.keep();
    return loaded;
}

} // namespace fwgl
