// The layer of PLY below geometry: a header that declares elements, and then their numbers, in text or in binary.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"

namespace fwgl::ply {

enum class Type : uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

struct Property {
    std::string name;
    Type type = Type::float32;
    bool isList = false;
    Type countType = Type::uint8;
};

struct Element {
    std::string name;
    size_t count = 0;
    std::vector<Property> properties;
};

class ValueReader {
public:
    /// Refuses counts that the rest of the file has no room for.
    Status readHeader(std::span<const std::byte> bytes);

    /// After an error, these give 0.
    double next(Type type);
    void nextList(const Property& property, std::vector<double>& list);
    /// Empty unless a read has failed.
    [[nodiscard]] const std::string& error() const { return error_; }

    std::vector<Element> elements;
    std::vector<std::string> textureFiles;
    bool hasDecimalCommas = false;

private:
    enum class Encoding : uint8_t { text, littleEndian, bigEndian, unknown };

    Status declare(std::string_view keyword, std::string_view rest);
    Status checkCounts() const;
    double nextInText();

    std::string_view rest_;
    Encoding encoding_ = Encoding::unknown;
    std::string error_;
};

} // namespace fwgl::ply
