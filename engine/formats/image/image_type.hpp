// Detects image formats by their signatures.
#pragma once

#include <string_view>

#include "formats/image/ktx2_header.hpp"

namespace fwgl {

inline bool isPng(std::string_view file) { return file.starts_with("\x89PNG"); }
inline bool isJpeg(std::string_view file) { return file.starts_with("\xFF\xD8"); }
inline bool isWebp(std::string_view file) { return file.starts_with("RIFF"); }
inline bool isKtx2(std::string_view file) { return file.starts_with("\xABKTX 20"); }
inline bool isExr(std::string_view file) { return file.starts_with("v/1\x01"); }

/// False only if the image certainly has no alpha. A PNG declares alpha in its colour type, or in a tRNS chunk. A WebP
/// declares it in its extended header, and has none if it is lossy and lacks that.
inline bool mayHaveAlpha(std::string_view file) {
    constexpr size_t colorTypeAt = 25;
    if (isWebp(file) && file.size() > 20) return file[15] == 'X' ? (file[20] & 0x10) != 0 : file[15] != ' ';
    if (const Ktx2Header header(file); isKtx2(file) && header.vkFormat() == 0) return header.hasBasisAlpha();
    if (!isPng(file) || file.size() <= colorTypeAt) return !isJpeg(file);
    const std::string_view beforePixels = file.substr(0, file.find("IDAT"));
    return (file[colorTypeAt] & 4) != 0 || beforePixels.find("tRNS") != std::string_view::npos;
}

inline const char* mediaTypeOf(std::string_view file) {
    if (isPng(file)) return "image/png";
    if (isJpeg(file)) return "image/jpeg";
    if (isKtx2(file)) return "image/ktx2";
    return isWebp(file) ? "image/webp" : "application/octet-stream";
}

} // namespace fwgl
