#include "core/limits.hpp"
#include "formats/binary.hpp"
#include "formats/image/image.hpp"

namespace fwgl {
namespace {

/// Byte offsets in the header.
enum class Field : uint8_t { dataStart = 10, headerSize = 14, width = 18, height = 22, depth = 28, compression = 30 };

/// Writes one byte a pixel. Pixels that the file skips keep the palette's first colour.
class RleDecoder {
public:
    RleDecoder(std::span<const std::byte> runs, bool hasNibbles, std::span<std::byte> rows, size_t stride)
        : runs_(runs), hasNibbles_(hasNibbles), rows_(rows), stride_(stride) {}

    /// False if the runs end before the picture does.
    bool decode() {
        while (at_ + 2 <= runs_.size()) {
            const uint8_t count = next();
            const uint8_t value = next();
            if (count > 0) {
                for (size_t i = 0; i < count; ++i) put(value, i);
            } else if (value == 1) {
                return true;
            } else {
                escape(value);
            }
        }
        return (y_ + 1) * stride_ >= rows_.size();
    }

private:
    uint8_t next() { return at_ < runs_.size() ? static_cast<uint8_t>(runs_[at_++]) : 0; }

    void put(uint8_t byte, size_t position) {
        const int nibble = position % 2 == 0 ? byte >> 4 : byte & 15;
        if (x_ < stride_ && y_ < rows_.size() / stride_)
            rows_[static_cast<size_t>((y_ * stride_) + x_)] = static_cast<std::byte>(hasNibbles_ ? nibble : byte);
        ++x_;
    }

    /// 0 ends a row, 2 jumps, and more is a count of pixels that follow as they are.
    void escape(uint8_t code) {
        if (code < 3) {
            x_ = code == 0 ? 0 : x_ + next();
            y_ += code == 0 ? 1 : next();
            return;
        }
        uint8_t byte = 0;
        for (size_t i = 0; i < code; ++i) {
            if (!hasNibbles_ || i % 2 == 0) byte = next();
            put(byte, i);
        }
        at_ += at_ % 2;
    }

    std::span<const std::byte> runs_;
    bool hasNibbles_;
    std::span<std::byte> rows_;
    size_t stride_;
    size_t at_ = 0;
    uint64_t x_ = 0;
    uint64_t y_ = 0;
};

Status endsEarly() { return fail(ErrorCode::invalidImage, {"The image is damaged: its rows end early."}); }

} // namespace

Result<Buffer<std::byte>> expandBmp(std::span<const std::byte> bytes) {
    constexpr size_t leastHeader = 54;
    Buffer<std::byte> plain;
    if (bytes.size() < leastHeader || !asText(bytes).starts_with("BM")) return plain;
    const auto read = [&](Field field) { return loadUnaligned<uint32_t>(&bytes[static_cast<size_t>(field)]); };
    const uint32_t compression = read(Field::compression);
    if (read(Field::headerSize) < 40 || (compression != 1 && compression != 2)) return plain;

    FWGL_TRY(limits::checkImageSize(read(Field::width), read(Field::height)));
    const size_t start = read(Field::dataStart);
    const size_t stride = size_t{(read(Field::width) + 3) / 4} * 4;
    const size_t size = stride * read(Field::height);
    // A run of two bytes is at most 255 pixels. The margin is for pictures that skip most of theirs.
    if (start < leastHeader || start > bytes.size() || size / 4096 > bytes.size()) return endsEarly();
    if (!plain.append(bytes.first(start)) || !plain.resize(start + size)) return outOfMemory();
    plain[static_cast<size_t>(Field::depth)] = std::byte{8};
    plain[static_cast<size_t>(Field::compression)] = std::byte{0};
    RleDecoder decoder(bytes.subspan(start), compression == 2, std::span(plain).subspan(start), stride);
    if (!decoder.decode()) return endsEarly();
    return plain;
}

} // namespace fwgl
