// The image files that browsers, glTF and data URLs all take as they are, told by their first bytes.
#pragma once

#include <string_view>

namespace fwgl {

inline bool isPng(std::string_view file) { return file.starts_with("\x89PNG"); }
inline bool isJpeg(std::string_view file) { return file.starts_with("\xFF\xD8"); }
inline bool isWebp(std::string_view file) { return file.starts_with("RIFF"); }

inline const char* mediaTypeOf(std::string_view file) {
    if (isPng(file)) return "image/png";
    if (isJpeg(file)) return "image/jpeg";
    return isWebp(file) ? "image/webp" : "application/octet-stream";
}

} // namespace fwgl
