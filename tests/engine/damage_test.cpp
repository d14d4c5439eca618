// Every reader is given every truncation of a valid file, and seeded changes to it. It may refuse or accept each, but
// what it accepts must go on to be built, played, drawn and saved. The sanitizers watch.
#include <functional>

#include "animation/director.hpp"
#include "formats/archive.hpp"
#include "formats/capture.hpp"
#include "formats/gltf/reader.hpp"
#include "formats/gltf/writer.hpp"
#include "formats/model_nodes.hpp"
#include "formats/obj.hpp"
#include "formats/ply.hpp"
#include "formats/scene_reader.hpp"
#include "formats/stl.hpp"
#include "formats/xml_writer/scene_writer.hpp"
#include "render/view.hpp"
#include "samples.hpp"
#include "scene/queries.hpp"
#include "scene/update.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

/// FWGL_DAMAGE_ROUNDS asks for a longer search.
long rounds() {
    const char* asked = std::getenv("FWGL_DAMAGE_ROUNDS");
    return asked ? std::strtol(asked, nullptr, 10) : 300;
}

/// Of exactly its size, so that a read past the end is seen.
Buffer<std::byte> copyOf(std::string_view text) {
    Buffer<std::byte> bytes;
    REQUIRE(bytes.append(std::as_bytes(std::span(text))));
    return bytes;
}

std::string changed(std::string file, Random& random) {
    static constexpr std::array numbers = {"0",  "1",   "2",     "3",          "5",    "9",
                                           "-1", "255", "65536", "4294967295", "1e30", "1e99"};
    size_t at = random.below(file.size());
    if (random.below(2) == 0) {
        file[at] = static_cast<char>(random.below(2) == 0 ? random.below(256) : random.below(4));
    } else if (at = file.find_first_of("0123456789", at); at != std::string::npos) {
        file.replace(at, 1, numbers[random.below(numbers.size())]);
    }
    return file;
}

struct Damage : Fixture {
    animation::Director& director = animation::Director::of(world);

    /// `read` says whether it accepted the file. Returns how many truncations it accepted.
    size_t damage(std::string_view file, const std::function<bool(Buffer<std::byte>)>& read) const {
        const uint32_t nodes = world.graph.count();
        REQUIRE(read(copyOf(file)));
        size_t accepted = 0;
        for (size_t length = 0; length < file.size(); ++length)
            accepted += read(copyOf(file.substr(0, length))) ? 1 : 0;
        Random random(7);
        for (long round = 0; round < rounds(); ++round)
            read(copyOf(changed(changed(std::string(file), random), random)));
        CHECK(world.graph.count() == nodes);
        CHECK(world.assets.materials.count() + world.assets.textures.count() + world.assets.images.count() == 0);
        return accepted;
    }

    std::string saveAs(Slot top, Primitives primitives) {
        Warnings warnings;
        Document document = must(capture(world, top, primitives, warnings));
        if (primitives == Primitives::asMeshes) return std::string(asText(must(gltf::writeGlb(document, warnings))));
        return std::string(asText(join(must(writeArchive(document, Checksum::used)))));
    }

    void play(Slot built) {
        using namespace std::string_view_literals;
        Warnings warnings;
        if (!director.start(built, warnings)) return;
        for (Walk walk(world.graph, built); walk; walk.step()) {
            if (world.kindOf(walk.node()) == Kind::model)
                std::ignore = director.perform(walk.node(),
                                               "<play\0"
                                               "0\0>\0"sv,
                                               warnings);
        }
        for (const double seconds : {0.4, 1.1, 1e30}) {
            must(advance(world, built, seconds));
            for (Walk walk(world.graph, built); walk; walk.step()) {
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
        archive = saveAs(built, Primitives::byMeasures);
        glb = saveAs(built, Primitives::asMeshes);
        Warnings warnings;
        const auto written = writeScene(world, built, {}, warnings);
        isWritten = static_cast<bool>(written);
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

    bool readXml(Buffer<std::byte> bytes) {
        auto loaded = readScene(world, {reinterpret_cast<char*>(bytes.data()), bytes.size()});
        if (loaded) use(loaded->root);
        return static_cast<bool>(loaded);
    }

    std::string archive;
    std::string glb;
    bool isWritten = false;
};

} // namespace

TEST_CASE_FIXTURE(Damage, "damaged glTF, and damaged GLB") {
    const auto read = [&](Buffer<std::byte> bytes) { return readGltf(std::move(bytes)); };
    CHECK(damage(trim(sampleGltf), read) == 0);
    REQUIRE(read(copyOf(sampleGltf)));
    CHECK(damage(std::string(glb), read) == 0);
}

TEST_CASE_FIXTURE(Damage, "damaged archives, which the checksum catches, and which do no harm where it is right") {
    for (const std::string_view sample : {sampleGltf, sampleScene, sampleAnimation}) {
        REQUIRE((sample == sampleGltf ? readGltf(copyOf(sample)) : readXml(copyOf(sample))));
        const std::string whole = archive;
        CHECK(damage(whole, [&](Buffer<std::byte> bytes) {
                  return build(readArchive(bytes, Checksum::skipped), Kind::scene);
              }) == 0);
        for (size_t at = 0; at < whole.size(); at += 7) {
            Buffer<std::byte> bytes = copyOf(whole);
            bytes[at] ^= std::byte{4};
            REQUIRE_FALSE(static_cast<bool>(readArchive(bytes, Checksum::used)));
        }
    }
}

TEST_CASE_FIXTURE(Damage, "damaged scene XML, which can be written again wherever it can be read") {
    const auto read = [&](Buffer<std::byte> bytes) {
        const bool isRead = readXml(std::move(bytes));
        REQUIRE((!isRead || isWritten));
        return isRead;
    };
    CHECK(damage(trim(sampleScene), read) == 0);
    CHECK(damage(trim(sampleAnimation), read) == 0);
}

TEST_CASE_FIXTURE(Damage, "damaged OBJ and MTL") {
    const auto read = [&](std::string_view text, std::string_view library) {
        Result<ObjModel> obj = readObj(text);
        if (obj) readMtl(library, "a.mtl", *obj);
        return obj && build(std::move(obj->document));
    };
    // These formats have no end mark, so many truncations are files in their own right.
    CHECK(damage(sampleObj, [&](Buffer<std::byte> bytes) { return read(asText(bytes), sampleMtl); }) > 0);
    CHECK(damage(sampleMtl, [&](Buffer<std::byte> bytes) { return read(sampleObj, asText(bytes)); }) ==
          sampleMtl.size());
}

TEST_CASE_FIXTURE(Damage, "damaged STL and PLY") {
    const auto stl = [&](Buffer<std::byte> bytes) { return build(readStl(bytes)); };
    damage(sampleStl, stl);
    CHECK(damage(std::string(80, ' ') + std::string("\2\0\0\0", 4) + std::string(100, '1'), stl) == 0);

    const auto ply = [&](Buffer<std::byte> bytes) { return build(readPly(bytes)); };
    CHECK(damage(concat({"ply\nformat ascii", samplePlyHeader, samplePlyValues}), ply) == 0);
    std::string binary = concat({"ply\nformat binary_big_endian", samplePlyHeader});
    for (const char digit : samplePlyValues)
        binary += digit == ' ' ? "" : std::string(1, static_cast<char>(digit - '0'));
    CHECK(damage(binary, ply) == 0);
}

} // namespace fwgl::test
