#include "formats/fbx/channel_packing.hpp"

#include <cmath>

namespace fwgl::fbx {
namespace {

constexpr size_t red = 0;
constexpr size_t alpha = 3;

/// The two source texels on either side of a target texel's centre, along one axis.
struct Tap {
    size_t low = 0;
    size_t high = 0;
    float blend = 0;
};

Tap tapAt(int at, int targetSize, int sourceSize) {
    const double place = std::clamp(((at + 0.5) * sourceSize / targetSize) - 0.5, 0.0, sourceSize - 1.0);
    const double low = std::floor(place);
    return {static_cast<size_t>(low), static_cast<size_t>(std::ceil(place)), static_cast<float>(place - low)};
}

bool isOpaque(const DecodedImage& image) {
    for (size_t at = alpha; at < image.pixels.size(); at += 4) {
        if (image.pixels[at] != std::byte{UINT8_MAX}) return false;
    }
    return true;
}

size_t sourceChannel(const ChannelImage& source, size_t channel) {
    if (source.sampling == Sampling::sameChannel) return channel;
    return source.sampling == Sampling::alphaOrGrey && !isOpaque(*source.image) ? alpha : red;
}

Status copyChannel(const ChannelImage& source, size_t channel, DecodedImage& target) {
    const DecodedImage& image = *source.image;
    const std::byte* from = &image.pixels[sourceChannel(source, channel)];
    const std::byte inversion{source.sampling == Sampling::invertedGrey ? uint8_t{UINT8_MAX} : uint8_t{0}};
    if (image.width == target.width && image.height == target.height) {
        for (size_t at = 0; at < target.pixels.size(); at += 4) target.pixels[at + channel] = from[at] ^ inversion;
        return {};
    }
    Buffer<Tap> columns;
    if (!columns.reserve(static_cast<size_t>(target.width))) return outOfMemory();
    for (int x = 0; x < target.width; ++x) columns.pushReserved(tapAt(x, target.width, image.width));
    size_t at = channel;
    for (int y = 0; y < target.height; ++y) {
        const Tap row = tapAt(y, target.height, image.height);
        const auto sample = [&](size_t line, const Tap& column) {
            const std::byte* start = from + (line * static_cast<size_t>(image.width) * 4);
            const auto low = static_cast<float>(start[column.low * 4]);
            return low + ((static_cast<float>(start[column.high * 4]) - low) * column.blend);
        };
        for (const Tap& column : columns) {
            const float top = sample(row.low, column);
            const float value = std::nearbyint(top + ((sample(row.high, column) - top) * row.blend));
            target.pixels[at] = std::byte{static_cast<uint8_t>(value)} ^ inversion;
            at += 4;
        }
    }
    return {};
}

} // namespace

Result<DecodedImage> packChannels(const std::array<ChannelImage, 4>& channels, int longestSide) {
    DecodedImage packed;
    for (const ChannelImage& source : channels) {
        if (!source.image) continue;
        packed.width = std::max(packed.width, std::min(source.image->width, longestSide));
        packed.height = std::max(packed.height, std::min(source.image->height, longestSide));
    }
    if (!packed.pixels.resizeUninitialized(static_cast<size_t>(packed.width) * static_cast<size_t>(packed.height) * 4))
        return outOfMemory();
    std::ranges::fill(packed.pixels, std::byte{UINT8_MAX});
    for (size_t i = 0; i < channels.size(); ++i) {
        if (channels[i].image) FWGL_TRY(copyChannel(channels[i], i, packed));
    }
    return packed;
}

} // namespace fwgl::fbx
