#include "formats/image/decoders/exr_header.hpp"

#include "core/limits.hpp"
#include "formats/binary.hpp"
#include "formats/image/decoders/pixels.hpp"

namespace fwgl::exr {
namespace {

/// The values of the attributes that are needed.
struct Attributes {
    std::string_view channels;
    std::string_view compression;
    std::string_view dataWindow;
    std::string_view tiles;
    std::string_view type;
};

Status endsEarly() { return damagedImage("its OpenEXR header ends early"); }

Status unsupported(std::string_view what, std::string_view advice) {
    return fail(ErrorCode::unsupportedFormat, {"OpenEXR images with ", what, " cannot be read. Save it ", advice, "."});
}

/// Removes a NUL-terminated string from the start of `rest`.
std::string_view takeName(std::string_view& rest) {
    const std::string_view name = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    return name;
}

/// Removes one part's header from the start of `rest`.
Result<Attributes> takeAttributes(std::string_view& rest) {
    Attributes found;
    for (std::string_view name = takeName(rest); !name.empty(); name = takeName(rest)) {
        takeName(rest);
        const uint32_t size = unsignedAt(rest, 0, 4);
        if (uint64_t{size} + 4 > rest.size()) return endsEarly();
        const std::string_view value = rest.substr(4, size);
        rest.remove_prefix(size_t{size} + 4);
        if (name == "channels") found.channels = value;
        else if (name == "compression") found.compression = value;
        else if (name == "dataWindow") found.dataWindow = value;
        else if (name == "tiles") found.tiles = value;
        else if (name == "type") found.type = value;
    }
    if (rest.empty()) return endsEarly();
    return found;
}

Status readChannels(std::string_view list, Header& header) {
    constexpr size_t fieldBytes = 16;
    for (std::string_view name = takeName(list); !name.empty(); name = takeName(list)) {
        const uint32_t type = unsignedAt(list, 0, 4);
        if (list.size() < fieldBytes || type > 2) return damagedImage("its list of channels cannot be read");
        if (unsignedAt(list, 8, 4) != 1 || unsignedAt(list, 12, 4) != 1)
            return unsupported("subsampled channels", "as RGB, not as luminance and chroma");
        if (header.channels.size() == maxChannels)
            return fail(ErrorCode::limitExceeded, {"An OpenEXR image has at most ", maxChannels, " channels."});
        header.channels.push_back({name, static_cast<SampleType>(type), header.pixelBytes});
        header.pixelBytes += header.channels.back().sampleBytes();
        list.remove_prefix(fieldBytes);
    }
    return header.channels.empty() ? damagedImage("it has no channels") : Status();
}

Status readCompression(std::string_view value, Header& header) {
    static constexpr std::array<uint32_t, 6> linesPerChunk = {1, 1, 1, 16, 32, 16};
    static constexpr std::array others = {"B44", "B44A", "DWAA", "DWAB", "HTJ2K", "HTJ2K", "an unknown"};
    if (value.size() != 1) return damagedImage("it does not say how it is compressed");
    const size_t method = unsignedAt(value, 0, 1);
    if (method >= linesPerChunk.size()) {
        const char* name = others[std::min(method - linesPerChunk.size(), others.size() - 1)];
        return unsupported(concat({name, " compression"}), "with ZIP or PIZ");
    }
    header.compression = static_cast<Compression>(method);
    header.chunkHeight = linesPerChunk[method];
    return {};
}

Status readSize(const Attributes& attributes, Header& header) {
    if (attributes.dataWindow.size() != 16) return damagedImage("it does not give its size");
    const auto edge = [&](uint64_t at) { return static_cast<int32_t>(unsignedAt(attributes.dataWindow, at, 4)); };
    const double width = static_cast<double>(edge(8)) - edge(0) + 1;
    const double height = static_cast<double>(edge(12)) - edge(4) + 1;
    FWGL_TRY(limits::checkImageSize(width, height));
    header.top = edge(4);
    header.width = header.chunkWidth = static_cast<uint32_t>(width);
    header.height = static_cast<uint32_t>(height);
    if (!header.isTiled) return {};
    header.chunkWidth = std::min(unsignedAt(attributes.tiles, 0, 4), header.width);
    header.chunkHeight = std::min(unsignedAt(attributes.tiles, 4, 4), header.height);
    return header.chunkWidth == 0 || header.chunkHeight == 0 ? damagedImage("its tiles have no size") : Status();
}

} // namespace

Result<Header> readHeader(std::string_view file) {
    constexpr uint32_t tiledFlag = 0x02;
    constexpr uint32_t deepFlag = 0x08;
    constexpr uint32_t multipartFlag = 0x10;
    if (file.size() < 8) return endsEarly();
    if (file[4] != 2) return unsupported("this version number", "with another program");
    const uint32_t flags = unsignedAt(file, 5, 1);
    std::string_view rest = file.substr(8);
    FWGL_LET(attributes, takeAttributes(rest));
    Header header;
    header.isMultipart = (flags & multipartFlag) != 0;
    header.isTiled = header.isMultipart ? attributes.type == "tiledimage" : (flags & tiledFlag) != 0;
    if (header.isMultipart ? attributes.type.starts_with("deep") : (flags & deepFlag) != 0)
        return unsupported("deep data", "as a flat image");
    while (header.isMultipart && !rest.starts_with('\0')) FWGL_TRY(takeAttributes(rest).status());
    header.offsetTable = file.size() - rest.size() + (header.isMultipart ? 1 : 0);
    FWGL_TRY(readChannels(attributes.channels, header));
    FWGL_TRY(readCompression(attributes.compression, header));
    FWGL_TRY(readSize(attributes, header));
    return header;
}

} // namespace fwgl::exr
