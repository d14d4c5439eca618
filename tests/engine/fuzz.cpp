// libFuzzer's target for the reader that FWGL_READER names. scripts/fuzz.mjs runs it.
#define DOCTEST_CONFIG_IMPLEMENT
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>

#include "ai/learner/learner.hpp"
#include "effects/wave/water_surface.hpp"
#include "exercise.hpp"
#include "formats/3mf/3mf.hpp"
#include "formats/image/image.hpp"
#include "formats/ply/ply.hpp"
#include "formats/stl/stl.hpp"
#include "fuzz_images.hpp"
#include "locale/check.hpp"
#include "locale/merge.hpp"
#include "locale/xml.hpp"
#include "samples.hpp"
#include "samples_3mf.hpp"
#include "samples_fbx.hpp"

namespace fwgl::test {
namespace {

void readProfile(std::string_view text) {
    auto profile = wave::readProfile(text);
    if (!profile) return;
    const double middle = (profile->back + profile->front) / 2;
    wave::WaterSurface surface;
    if (!surface.net.setProfile(0, std::move(*profile)) || !surface.moveTo(0, 0.5)) return;
    const wave::SurfacePoint point = surface.pointAt({1, middle});
    REQUIRE(std::isfinite(glm::dot(point.position + point.normal + point.velocity, dvec3(1))));
    std::ignore = surface.sample({1, middle}, 0);
}

void readTranslations(std::string_view text) {
    auto file = locale::readXml(text);
    if (!file) return;
    const std::vector<uint8_t> forms(file->table.languages().size(), 0b100010);
    for (const auto& problem : must(locale::check(file->table, forms))) locale::describe(file->table, problem);

    auto written = locale::writeXml(file->table, locale::Layout::current);
    if (!written) return;
    locale::StringTable again = must(locale::readXml({written->data(), written->size()})).table;
    REQUIRE(again.rowCount() == file->table.rowCount());
    REQUIRE(again.languages() == file->table.languages());
    for (size_t row = 0; row < again.rowCount(); ++row) {
        REQUIRE(again.key(row) == file->table.key(row));
        for (size_t language = 0; language < again.languages().size(); ++language)
            REQUIRE(again.text(row, language) == file->table.text(row, language));
    }
    std::ignore = locale::merge(again, file->table, "");
}

/// The engine's side of a learner's memory, which is the numbers that TypeScript takes from the JSON.
void readMemory(std::string_view bytes) {
    std::vector<double> numbers(bytes.size() / sizeof(double));
    if (!numbers.empty()) std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(double));
    ai::Learner learner(2, 1);
    must(learner.space.add("distance", 4));
    auto memory = ai::QTable::read(numbers, learner.space, 2);
    if (!memory) return;
    learner.memory = std::move(*memory);
    for (ai::StateKey state = 0; state < 4; ++state)
        REQUIRE((learner.choose(state, ai::ActionMask().set()).value_or(0) < 2));
    REQUIRE((must(learner.memory.write(learner.space)).size() == numbers.size()));
}

void read3mf(Exercise& exercise, std::string_view file) { exercise.build(threemf::read(copyOf(file), true)); }

std::string sampleArchive() {
    Exercise exercise;
    REQUIRE(exercise.readGltf(copyOf(sampleGltf)));
    return exercise.archive;
}

struct Reader {
    void (*read)(Exercise& exercise, std::string_view file);
    /// Beside the project's own files, which the script supplies.
    std::string seed;
};

Reader readerNamed(std::string_view name) {
    using File = std::string_view;
    const auto xml = [](Exercise& exercise, File file) {
        REQUIRE((!exercise.readXml(copyOf(file)) || exercise.isWritten));
    };
    const auto archive = [](Exercise& exercise, File file) {
        const Buffer<std::byte> bytes = copyOf(file);
        exercise.build(readArchive(bytes, Checksum::skipped), Kind::scene);
    };
    const std::array<double, 12> memory{1, 1, 0, 5, -2, 3, 1, 2, 0.5, 7, 1, 1};
    const std::map<std::string_view, Reader> readers = {
        {"scene", {xml, std::string(sampleScene)}},
        {"actions", {xml, std::string(sampleAnimation)}},
        {"obj",
         {[](Exercise& exercise, File file) { exercise.readObjAndMtl(file, sampleMtl); }, std::string(sampleObj)}},
        {"mtl",
         {[](Exercise& exercise, File file) { exercise.readObjAndMtl(sampleObj, file); }, std::string(sampleMtl)}},
        {"gltf", {[](Exercise& exercise, File file) { exercise.readGltf(copyOf(file)); }, std::string(sampleGltf)}},
        {"stl", {[](Exercise& exercise, File file) { exercise.build(readStl(copyOf(file))); }, std::string(sampleStl)}},
        {"ply",
         {[](Exercise& exercise, File file) { exercise.build(readPly(copyOf(file))); },
          concat({"ply\nformat ascii", samplePlyHeader, samplePlyValues})}},
        {"fbx", {[](Exercise& exercise, File file) { readFbx(exercise, copyOf(file)); }, std::string(sampleFbx)}},
        {"3mf", {[](Exercise& exercise, File file) { read3mf(exercise, file); }, sample3mf()}},
        // Checksums would keep changes from getting past the zip, so its XML has targets of its own.
        {"3mf-model",
         {[](Exercise& exercise, File file) { read3mf(exercise, sample3mf(file)); }, std::string(sample3mfModel)}},
        {"3mf-settings",
         {[](Exercise& exercise, File file) { read3mf(exercise, sample3mf(sample3mfModel, file)); },
          std::string(sample3mfSettings)}},
        {"archive", {archive, sampleArchive()}},
        {"ktx2", {[](Exercise&, File file) { readKtx2(file); }, ""}},
        {"webp", {[](Exercise&, File file) { readWebp(file); }, ""}},
        {"exr", {[](Exercise&, File file) { readExr(file); }, ""}},
        {"profile", {[](Exercise&, File file) { readProfile(file); }, ""}},
        {"translations", {[](Exercise&, File file) { readTranslations(file); }, ""}},
        {"memory",
         {[](Exercise&, File file) { readMemory(file); },
          {reinterpret_cast<const char*>(memory.data()), sizeof memory}}},
    };
    const auto found = readers.find(name);
    if (found != readers.end()) return found->second;
    std::cerr << "FWGL_READER must name a reader, as scripts/fuzz.mjs does.\n";
    std::exit(2);
}

const Reader& chosenReader() {
    static const char* const name = std::getenv("FWGL_READER");
    static const Reader reader = readerNamed(name ? name : "");
    return reader;
}

} // namespace
} // namespace fwgl::test

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    static doctest::Context context;
    context.setAsDefaultForAssertsOutOfTestCases();
    context.setAssertHandler([](const doctest::AssertData& failure) {
        std::cerr << failure.m_file << ':' << failure.m_line << ": " << failure.m_expr << '\n';
        std::abort();
    });
    if (const char* path = std::getenv("FWGL_SEED_FILE"))
        std::ofstream(path, std::ios::binary) << fwgl::test::chosenReader().seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    fwgl::test::Exercise exercise;
    const uint32_t nodes = exercise.world.graph.count();
    fwgl::test::chosenReader().read(exercise, {bytes, size});
    REQUIRE(exercise.world.graph.count() == nodes);
    REQUIRE(exercise.holdsNoAssets());
    return 0;
}
// NOLINTEND(readability-identifier-naming)
