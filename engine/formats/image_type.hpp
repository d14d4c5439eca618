// The image files that browsers, glTF and data URLs all take as they are, told by their first bytes.
#pragma once

#include <string_view>

namespace fwgl {

inline bool isPng(std::string_view file) { return file.starts_with("\x89PNG"); }
inline bool isJpeg(std::string_view file) { return file.starts_with("\xFF\xD8"); }
inline bool isWebp(std::string_view file) { return file.starts_with("RIFF"); }

/// False only where that is sure. A PNG says so in its colour type, or has a chunk for transparency.
inline bool mayHaveAlpha(std::string_view file) {
    constexpr size_t colorTypeAt = 25;
    if (!isPng(file) || file.size() <= colorTypeAt) return !isJpeg(file);
    const std::string_view beforePixels = file.substr(0, file.find("IDAT"));
    return (file[colorTypeAt] & 4) != 0 || beforePixels.find("tRNS") != std::string_view::npos;
}

inline const char* mediaTypeOf(std::string_view file) {
    if (isPng(file)) return "image/png";
    if (isJpeg(file)) return "image/jpeg";
    return isWebp(file) ? "image/webp" : "application/octet-stream";
}

} // namespace fwgl
