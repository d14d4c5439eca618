// Makes one image from the channels of several.
#pragma once

#include <array>

#include "formats/image/image.hpp"

namespace fwgl::fbx {

/// `alphaOrGrey` is the alpha of an image that is not opaque, and otherwise its brightness.
enum class Sampling : uint8_t { sameChannel, grey, invertedGrey, alphaOrGrey };

struct ChannelImage {
    const DecodedImage* image = nullptr; ///< With none, the channel is white.
    Sampling sampling = Sampling::grey;
};

/// The result is as large as the largest source, up to `longestSide`. Other sizes are resampled bilinearly.
Result<DecodedImage> packChannels(const std::array<ChannelImage, 4>& channels, int longestSide);

} // namespace fwgl::fbx
