#include "core/serializer.hpp"

#include "core/crc32.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

struct Leaf {
    std::string name;

    void fields(auto& field) { field(1, name); }
};

struct Everything {
    int32_t count = 0;
    bool flag = true;
    std::optional<double> maybe;
    std::vector<std::string> words;
    const uint16_t* samples = nullptr;
    size_t sampleCount = 0;
    Buffer<float> owned;
    std::vector<std::shared_ptr<Leaf>> leaves;

    void fields(auto& field) {
        field(1, count);
        field(2, flag);
        field(3, maybe);
        field(4, words);
        field(5, samples, sampleCount);
        field(6, owned);
        field(7, leaves);
    }
};

/// As an earlier and a later release might have it.
struct Other {
    std::vector<std::string> words;
    double added = 7;

    void fields(auto& field) {
        field(4, words);
        field(9, added);
    }
};

Buffer<std::byte> bytesOf(auto& value) {
    serial::Writer writer;
    value.fields(writer);
    return join(must(writer.finish()));
}

template <class T>
T readAs(const Buffer<std::byte>& bytes) {
    T value;
    serial::Reader reader(bytes);
    value.fields(reader);
    must(reader.status());
    return value;
}

} // namespace

TEST_CASE("one list of fields writes and reads containers, shared references and a raw pointer") {
    std::vector<uint16_t> samples(5001);
    for (size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<uint16_t>(i * 13);
    const auto shared = std::make_shared<Leaf>("shared");
    Everything given{-256, false, 0.0, {"", std::string(300, 'x'), "c"}, samples.data(), samples.size()};
    given.leaves = {shared, nullptr, std::make_shared<Leaf>("shared"), shared};
    REQUIRE(given.owned.push(1.5F));

    const Buffer<std::byte> bytes = bytesOf(given);
    const auto read = readAs<Everything>(bytes);
    CHECK(
        (read.count == -256 && !read.flag && read.maybe == 0.0 && read.words == given.words && read.owned[0] == 1.5F));
    CHECK(std::ranges::equal(std::span(read.samples, read.sampleCount), samples));
    const auto* inBytes = reinterpret_cast<const std::byte*>(read.samples);
    CHECK((inBytes > bytes.begin() && inBytes < bytes.end()));
    REQUIRE(read.leaves.size() == 4);
    CHECK((read.leaves[0] == read.leaves[3] && !read.leaves[1] && read.leaves[2] != read.leaves[0]));
    CHECK(read.leaves[3]->name == "shared");

    const auto other = readAs<Other>(bytes);
    CHECK((other.words == given.words && other.added == 7));
}

TEST_CASE("the bytes are those that the documentation gives") {
    Other value{{"hi"}, 0};
    CHECK(asText(bytesOf(value)) == std::string_view("\x04\x02hi\x09\x00", 6));
    // The check value of CRC-32, whole and in two parts.
    const auto digits = std::as_bytes(std::span(std::string_view("123456789")));
    CHECK(crc32(digits) == 0xCBF43926);
    CHECK(crc32(digits.subspan(2), crc32(digits.first(2))) == 0xCBF43926);
}

} // namespace fwgl::test
