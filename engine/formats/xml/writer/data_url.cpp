#include "formats/xml/writer/data_url.hpp"

#include "core/memory.hpp"

namespace fwgl {

Result<std::string> dataUrlOf(std::span<const std::byte> bytes, std::string_view type) {
    std::string url = concat({"data:", type, ";base64,"});
    const size_t size = url.size() + ((bytes.size() + 2) / 3 * 4);
    if (!hasRoomFor(size)) return outOfMemory();
    url.reserve(size);
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const size_t count = std::min<size_t>(bytes.size() - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; ++i) bits |= static_cast<uint32_t>(bytes[at + i]) << (16 - (8 * i));
        for (size_t i = 0; i < 4; ++i) url += i <= count ? digits[(bits >> (18 - (6 * i))) & 63] : '=';
    }
    return url;
}

} // namespace fwgl
