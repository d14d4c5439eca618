#pragma once

#include <set>

#include "formats/document/document.hpp"
#include "formats/fbx/channel_packing.hpp"
#include "formats/fbx/file.hpp"

namespace fwgl::fbx {

/// Where one channel of a packed image comes from.
struct ChannelSource {
    const ufbx_texture* texture = nullptr; ///< With none, the channel is white.
    Sampling sampling = Sampling::grey;
};
using ChannelSources = std::array<ChannelSource, 4>;

struct PackedImage {
    std::shared_ptr<ImageRecord> image; ///< Null if none of the sources could be used.
    std::array<bool, 4> hasChannel{};
};

/// Makes the images and textures of a file, each once.
class TextureReader {
public:
    /// With `pathsToPack`, it only lists the external files that packing will need.
    TextureReader(File& file, Warnings& warnings, std::set<std::string>* pathsToPack)
        : file_(&file), warnings_(&warnings), pathsToPack_(pathsToPack) {}

    Result<std::shared_ptr<ImageRecord>> imageOf(const ufbx_texture& texture, bool ignoresAlpha);
    /// FBX has an image for each quantity, where the engine has a channel. The sources must be mapped alike.
    Result<PackedImage> pack(const ChannelSources& sources, int longestSide);
    /// Shows `image` as `mapping` would show its own.
    std::shared_ptr<TextureRecord> textureOf(const std::shared_ptr<ImageRecord>& image, const ufbx_texture& mapping,
                                             bool usesSecondSet);

private:
    [[nodiscard]] std::span<const std::byte> contentOf(const ufbx_texture& texture) const;
    /// It has no pixels if it cannot be used.
    Result<DecodedImage> decode(const ufbx_texture& texture, const ufbx_texture& mapping);

    File* file_;
    Warnings* warnings_;
    std::set<std::string>* pathsToPack_;
    std::map<std::pair<uint64_t, bool>, std::shared_ptr<ImageRecord>> images_;
    std::map<std::array<std::pair<uint64_t, Sampling>, 4>, PackedImage> packed_;
    std::map<std::tuple<const ImageRecord*, uint32_t, bool>, std::shared_ptr<TextureRecord>> textures_;
};

/// The first image in a texture, which may be layered or a shader graph. Null if it has none.
const ufbx_texture* imageIn(const ufbx_texture& texture);

/// The same for textures that show the same file. It is never 0.
uint64_t fileKeyOf(const ufbx_texture& texture);

std::string_view pathOf(const ufbx_texture& texture);

} // namespace fwgl::fbx
