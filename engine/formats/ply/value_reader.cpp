#include "formats/ply/value_reader.hpp"

#include <array>
#include <cmath>

#include "core/numbers.hpp"
#include "formats/binary.hpp"

namespace fwgl::ply {
namespace {

constexpr std::array<size_t, 8> sizes = {1, 1, 2, 2, 4, 4, 4, 8};
constexpr const char* endsEarly = "the file ends here, so it has been cut short";

Status invalidPly(std::initializer_list<MessagePart> message) { return fail(ErrorCode::invalidModel, message); }

Result<Type> typeOf(std::string_view word) {
    const int index = indexOfWord(
        "char uchar short ushort int uint float double int8 uint8 int16 uint16 int32 uint32 float32 float64", word);
    if (index < 0) return invalidPly({quoted(word), " is not a type of PLY."});
    return static_cast<Type>(index % 8);
}

template <class T>
double as(const std::array<char, 8>& bytes) {
    return static_cast<double>(loadUnaligned<T>(bytes.data()));
}

} // namespace

Status ValueReader::readHeader(std::span<const std::byte> bytes) {
    rest_ = asText(bytes);
    rest_.remove_prefix(byteOrderMarkSize(rest_));
    if (!equalsIgnoringCase(takeWord(rest_), "ply"))
        return invalidPly({"It does not start with \"ply\", so it is not a PLY file."});
    // Binary data may start with a line feed, so the header's last line is taken to end as its first does.
    const bool endsWithBoth = rest_.starts_with("\r\n");
    for (int line = 1; !rest_.empty(); ++line) {
        const size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size() - 1);
        std::string_view words = rest_.substr(0, end + 1);
        const std::string_view keyword = takeWord(words);
        const bool isLast = equalsIgnoringCase(keyword, "end_header");
        rest_.remove_prefix(end + (rest_.substr(end).starts_with("\r\n") && (endsWithBoth || !isLast) ? 2 : 1));
        if (isLast) return checkCounts();
        FWGL_TRY(declare(keyword, trim(words)).within({"line ", line}));
    }
    return invalidPly({"Its header has no end_header, so it has been cut short."});
}

Status ValueReader::declare(std::string_view keyword, std::string_view rest) {
    const std::string_view first = takeWord(rest);
    if (equalsIgnoringCase(keyword, "format")) {
        const int index = indexOfWord("ascii binary_little_endian binary_big_endian", first);
        if (index < 0) return invalidPly({quoted(first), " is not a format of PLY."});
        encoding_ = static_cast<Encoding>(index);
    } else if (equalsIgnoringCase(keyword, "element")) {
        const double count = parseNumber(trim(rest)).value_or(-1);
        if (count < 0 || count != std::floor(count)) return invalidPly({quoted(trim(rest)), " is not a count."});
        if (count > INT32_MAX)
            return invalidPly({"It claims ", count, " of ", quoted(first), ", which no file has room for."});
        elements.push_back({std::string(first), static_cast<size_t>(count)});
    } else if (equalsIgnoringCase(keyword, "property")) {
        if (elements.empty()) return invalidPly({"A property stands before any element."});
        const bool isList = equalsIgnoringCase(first, "list");
        FWGL_LET(countType, isList ? typeOf(takeWord(rest)) : Type::uint8);
        FWGL_LET(type, typeOf(isList ? takeWord(rest) : first));
        elements.back().properties.push_back({std::string(trim(rest)), type, isList, countType});
    } else if (equalsIgnoringCase(keyword, "comment") && equalsIgnoringCase(first, "TextureFile")) {
        if (!trim(rest).empty()) textureFiles.emplace_back(trim(rest));
    }
    // Anything else is a comment: some exporters leave the word out.
    return {};
}

Status ValueReader::checkCounts() const {
    if (encoding_ == Encoding::unknown) return invalidPly({"Its header names no format."});
    double least = 0;
    for (const Element& element : elements) {
        for (const Property& property : element.properties) {
            const size_t bytes = sizes[static_cast<size_t>(property.isList ? property.countType : property.type)];
            least += static_cast<double>(element.count) * static_cast<double>(encoding_ == Encoding::text ? 1 : bytes);
        }
        if (least > static_cast<double>(rest_.size())) {
            return invalidPly({"Its header claims ", element.count, " of ", quoted(element.name),
                               ", but the file has no room for them. It has been cut short, or the count is wrong."});
        }
    }
    return {};
}

double ValueReader::nextInText() {
    const std::string_view word = takeWord(rest_);
    if (const auto number = parseNumber(word)) return *number;
    if (const auto number = parseDecimalComma(word)) {
        hasDecimalCommas = true;
        return *number;
    }
    // Scanners write these for what they did not see.
    if (indexOfWord("nan -nan inf -inf", word) >= 0) return NAN;
    error_ = word.empty() ? endsEarly : concat({quoted(word), " is not a number"});
    return 0;
}

double ValueReader::next(Type type) {
    if (!error_.empty()) return 0;
    if (encoding_ == Encoding::text) return nextInText();
    const size_t size = sizes[static_cast<size_t>(type)];
    if (size > rest_.size()) {
        error_ = endsEarly;
        return 0;
    }
    std::array<char, 8> bytes{};
    for (size_t i = 0; i < size; ++i) bytes[i] = rest_[encoding_ == Encoding::bigEndian ? size - 1 - i : i];
    rest_.remove_prefix(size);
    static constexpr std::array readers = {as<int8_t>,  as<uint8_t>,  as<int16_t>, as<uint16_t>,
                                           as<int32_t>, as<uint32_t>, as<float>,   as<double>};
    return readers[static_cast<size_t>(type)](bytes);
}

void ValueReader::nextList(const Property& property, std::vector<double>& list) {
    list.clear();
    const double count = next(property.countType);
    if (count >= 0 && count <= static_cast<double>(rest_.size())) {
        while (static_cast<double>(list.size()) < count && error_.empty()) list.push_back(next(property.type));
    } else {
        error_ = concat({"a list claims ", count, " items, which the rest of the file has no room for"});
    }
}

} // namespace fwgl::ply
