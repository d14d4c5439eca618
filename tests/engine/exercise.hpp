// Reads a file that may be damaged. What is accepted must go on to be built, played, drawn and saved.
#pragma once

#include "animation/animation_system.hpp"
#include "formats/document/archive.hpp"
#include "formats/document/capture.hpp"
#include "formats/document/model_nodes.hpp"
#include "formats/gltf/reader/reader.hpp"
#include "formats/gltf/writer/writer.hpp"
#include "formats/obj/obj.hpp"
#include "formats/xml/reader/scene_reader.hpp"
#include "formats/xml/writer/scene_writer.hpp"
#include "render/view/view.hpp"
#include "samples.hpp"
#include "scene/graph/queries.hpp"
#include "scene/spaces/update.hpp"
#include "support.hpp"

namespace fwgl::test {

/// Of exactly its size, so that a read past the end is seen.
inline Buffer<std::byte> copyOf(std::string_view text) {
    Buffer<std::byte> bytes;
    REQUIRE(bytes.append(std::as_bytes(std::span(text))));
    return bytes;
}

struct Exercise : Fixture {
    std::string saveAs(Slot top, PrimitiveExport primitives) {
        Warnings warnings;
        Document document = must(capture(world, top, primitives, warnings));
        if (primitives == PrimitiveExport::asMeshes)
            return std::string(asText(must(gltf::writeGlb(document, warnings))));
        return std::string(asText(join(must(writeArchive(document, Checksum::used)))));
    }

    void play(Slot built) {
        using namespace std::string_view_literals;
        Warnings warnings;
        if (!animationSystem.start(built, warnings)) return;
        for (Traversal walk(world.graph, built); walk; walk.step()) {
            if (world.kindOf(walk.node()) == Kind::model)
                std::ignore = animationSystem.perform(walk.node(),
                                                      "<play\0"
                                                      "0\0>\0"sv,
                                                      warnings);
        }
        for (const double seconds : {0.4, 1.1, 1e30}) {
            must(advance(world, built, seconds));
            for (Traversal walk(world.graph, built); walk; walk.step()) {
                const dmat4 matrix = localMatrix(world.graph, walk.node());
                REQUIRE(largestDifference(matrix, matrix) == 0);
            }
        }
        must(measure(world, built, false));
    }

    void use(Slot built) {
        const NodeGuard guard(world, built);
        play(built);
        std::ignore = View().build(world, {built, 0, 8, 8});
        archive = saveAs(built, PrimitiveExport::asParameters);
        glb = saveAs(built, PrimitiveExport::asMeshes);
        Warnings warnings;
        isWritten = static_cast<bool>(writeScene(world, built, {}, warnings));
    }

    bool build(Result<Document> document, Kind kind = Kind::model) {
        auto opened = document ? openModel(world, std::move(*document)) : document.status();
        if (!opened) return false;
        NodeGuard guard(world, opened->root);
        if (kind == Kind::model && !buildModel(world, opened->root)) return false;
        auto built = kind == Kind::model ? createNode(world, Kind::scene) : buildScene(world, opened->root);
        if (!built) return false;
        if (kind == Kind::model) must(attach(world, *built, guard.keep()));
        use(*built);
        return true;
    }

    bool build(Result<ModelFile> file) { return file && build(std::move(file->document)); }

    bool readGltf(Buffer<std::byte> bytes) {
        gltf::File file;
        if (!file.parse(std::move(bytes))) return false;
        for (const auto& [buffer, uri] : file.neededFiles()) file.supplyBuffer(buffer, {});
        return build(gltf::read(file, {}));
    }

    /// As a load does, it reads a scene that names models twice. Each of them is the sample OBJ.
    bool readXml(const Buffer<std::byte>& bytes) {
        const auto read = [&](std::span<const Slot> models) {
            Buffer<std::byte> copy = copyOf(asText(bytes));
            return readScene(world, {reinterpret_cast<char*>(copy.data()), copy.size()}, models);
        };
        const auto useRead = [&](Result<LoadResult> loaded) {
            if (loaded) use(loaded->root);
            return static_cast<bool>(loaded);
        };
        auto first = read({});
        if (!first || !first->awaitsModels()) return useRead(std::move(first));
        destroyNode(world, first->root);
        const Slot model = must(openModel(world, must(readObj(sampleObj)).document, first->isVart)).root;
        const NodeGuard guard(world, model);
        must(buildModel(world, model));
        return useRead(read(std::vector(first->models.size(), model)));
    }

    bool readObjAndMtl(std::string_view text, std::string_view library) {
        Result<ObjModel> obj = readObj(text);
        if (obj) readMtl(library, "a.mtl", *obj);
        return obj && build(std::move(obj->document));
    }

    [[nodiscard]] bool holdsNoAssets() const {
        return world.assets.materials.count() + world.assets.textures.count() + world.assets.images.count() == 0;
    }

    animation::AnimationSystem& animationSystem = animation::AnimationSystem::of(world);
    std::string archive;
    std::string glb;
    bool isWritten = false;
};

} // namespace fwgl::test
