// Basis Universal's transcoder, for ETC1S and UASTC.
#pragma once

#include "formats/image/decoders/ktx2/file.hpp"

namespace basist {
class basisu_lowlevel_etc1s_transcoder; // NOLINT(readability-identifier-naming): the library's name
} // namespace basist

namespace fwgl::ktx2 {

class BasisTranscoder {
public:
    explicit BasisTranscoder(File& file);
    BasisTranscoder(const BasisTranscoder&) = delete;
    BasisTranscoder& operator=(const BasisTranscoder&) = delete;
    ~BasisTranscoder();

    /// @param target unorm8 for RGBA pixels, or bc1, bc3, bc7, etc2, etc2Eac or, from UASTC only, astc.
    /// @param output It must have the level's size in that encoding.
    Status transcode(uint32_t level, Encoding target, std::span<std::byte> output);

private:
    Status readCodebooks();

    File* file_;
    std::unique_ptr<basist::basisu_lowlevel_etc1s_transcoder> etc1s_;
};

} // namespace fwgl::ktx2
