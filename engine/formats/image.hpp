#pragma once

#include <memory>
#include <span>

#include "core/error.hpp"

namespace fwgl {

struct DecodedImage {
    struct Free {
        void operator()(unsigned char* pixels) const;
    };
    int width = 0;
    int height = 0;
    std::unique_ptr<unsigned char, Free> pixels; ///< RGBA, top row first.
};

/// PNG, JPEG, GIF (its first frame), BMP or TGA, told apart by content.
Result<DecodedImage> decodeImage(std::span<const std::byte> bytes);

} // namespace fwgl
