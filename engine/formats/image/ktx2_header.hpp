// The fields of a KTX 2.0 file's header, data format descriptor and key/value data.
#pragma once

#include <algorithm>

#include "formats/binary.hpp"

namespace fwgl {

enum class Supercompression : uint8_t { none, basisLz, zstd, zlib, unknown };

/// A field that lies past the end of the file reads as 0.
class Ktx2Header {
public:
    static constexpr size_t size = 80;

    explicit Ktx2Header(std::string_view file = {}) : file_(file) {}

    /// It is 0 for Basis Universal, whose encoding is then the colour model.
    [[nodiscard]] uint32_t vkFormat() const { return wordAt(12); }
    [[nodiscard]] uint32_t width() const { return wordAt(20); }
    [[nodiscard]] uint32_t height() const { return wordAt(24); }
    [[nodiscard]] uint32_t depth() const { return wordAt(28); }
    [[nodiscard]] uint32_t layerCount() const { return wordAt(32); }
    [[nodiscard]] uint32_t faceCount() const { return wordAt(36); }
    /// 0 means one level, from which the reader is to make mipmaps.
    [[nodiscard]] uint32_t levelCount() const { return wordAt(40); }
    [[nodiscard]] Supercompression supercompression() const {
        return static_cast<Supercompression>(std::min(wordAt(44), static_cast<uint32_t>(Supercompression::unknown)));
    }

    [[nodiscard]] bool isEtc1s() const { return vkFormat() == 0 && colorModel() == 163; }
    [[nodiscard]] bool isUastc() const { return vkFormat() == 0 && colorModel() == 166; }
    [[nodiscard]] uint32_t colorModel() const { return descriptorAt(12); }
    [[nodiscard]] bool isSrgb() const { return descriptorAt(14) == 2; }
    [[nodiscard]] bool isPremultiplied() const { return (descriptorAt(15) & 1) != 0; }
    /// Whether a Basis file stores a fourth component, which is alpha unless `hasGreenInAlpha`.
    [[nodiscard]] bool hasBasisAlpha() const {
        return isEtc1s() ? descriptorAt(10) >= 56 : channelOf(0) == 3 || channelOf(0) == 5;
    }
    /// Basis stores two channels as grey and alpha.
    [[nodiscard]] bool hasGreenInAlpha() const {
        return isEtc1s() ? hasBasisAlpha() && channelOf(1) == 4 : channelOf(0) == 5;
    }
    [[nodiscard]] uint32_t channelOf(uint32_t sample) const { return descriptorAt(31 + (sample * 16)) & 15; }

    /// Four of the letters "rgba01", or nothing.
    [[nodiscard]] std::string_view swizzle() const {
        const std::string_view letters = valueOf("KTXswizzle");
        return letters.size() == 4 && letters.find_first_not_of("rgba01") == std::string_view::npos ? letters : "";
    }

    /// As EXIF numbers it. Columns run right unless the file says left, and rows down unless it says up.
    [[nodiscard]] int orientation() const {
        const std::string_view axes = valueOf("KTXorientation");
        const int mirrored = axes.starts_with('l') ? 1 : 0;
        return axes.size() > 1 && axes[1] == 'u' ? 4 - mirrored : 1 + mirrored;
    }

private:
    [[nodiscard]] uint32_t wordAt(uint64_t at) const { return unsignedAt(file_, at, 4); }
    [[nodiscard]] uint32_t descriptorAt(uint64_t at) const { return unsignedAt(file_, wordAt(48) + at, 1); }

    [[nodiscard]] std::string_view valueOf(std::string_view key) const {
        const uint64_t end = std::min<uint64_t>(uint64_t{wordAt(56)} + wordAt(60), file_.size());
        for (uint64_t at = wordAt(56); at + 4 < end; at += (uint64_t{wordAt(at)} + 7) / 4 * 4) {
            const std::string_view pair = file_.substr(static_cast<size_t>(at) + 4, wordAt(at));
            if (pair.size() <= key.size() || !pair.starts_with(key) || pair[key.size()] != 0) continue;
            const std::string_view value = pair.substr(key.size() + 1);
            return value.substr(0, value.find('\0'));
        }
        return {};
    }

    std::string_view file_;
};

} // namespace fwgl
