// Every reader is given every truncation of a valid file, and seeded changes to it. The sanitizers watch.
#include <functional>

#include "exercise.hpp"
#include "formats/3mf/3mf.hpp"
#include "formats/ply/ply.hpp"
#include "formats/stl/stl.hpp"
#include "samples.hpp"
#include "samples_3mf.hpp"
#include "samples_fbx.hpp"

namespace fwgl::test {
namespace {

/// FWGL_DAMAGE_ROUNDS asks for a longer search.
long rounds() {
    const char* asked = std::getenv("FWGL_DAMAGE_ROUNDS");
    return asked ? std::strtol(asked, nullptr, 10) : 300;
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

struct Damage : Exercise {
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
        CHECK(holdsNoAssets());
        return accepted;
    }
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
    const auto read = [&](const Buffer<std::byte>& bytes) {
        const bool isRead = readXml(bytes);
        REQUIRE((!isRead || isWritten));
        return isRead;
    };
    CHECK(damage(trim(sampleScene), read) == 0);
    CHECK(damage(trim(sampleAnimation), read) == 0);
}

TEST_CASE_FIXTURE(Damage, "damaged OBJ and MTL") {
    // These formats have no end mark, so many truncations are files in their own right.
    CHECK(damage(sampleObj, [&](Buffer<std::byte> bytes) { return readObjAndMtl(asText(bytes), sampleMtl); }) > 0);
    CHECK(damage(sampleMtl, [&](Buffer<std::byte> bytes) { return readObjAndMtl(sampleObj, asText(bytes)); }) ==
          sampleMtl.size());
}

TEST_CASE_FIXTURE(Damage, "damaged FBX") {
    // Text that ends between two of its top-level elements is a whole file, with nothing to draw.
    const std::string_view file = trim(sampleFbx);
    CHECK(damage(file, [&](const Buffer<std::byte>& bytes) { return readFbx(*this, bytes); }) < file.size() / 20);
}

TEST_CASE_FIXTURE(Damage, "damaged 3MF, as a zip and in its XML") {
    const auto read = [&](std::string_view zip) { return build(threemf::read(copyOf(zip), true)); };
    CHECK(damage(sample3mf(), [&](Buffer<std::byte> bytes) { return read(asText(bytes)); }) == 0);
    CHECK(damage(sample3mfModel, [&](Buffer<std::byte> bytes) { return read(sample3mf(asText(bytes))); }) == 0);
    // A slicer's settings are not needed.
    CHECK(damage(sample3mfSettings, [&](Buffer<std::byte> bytes) {
              return read(sample3mf(sample3mfModel, asText(bytes)));
          }) == sample3mfSettings.size());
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
