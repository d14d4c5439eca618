#include "render/webgl2/data_texture.hpp"

namespace fwgl::webgl2 {
namespace {

constexpr uint32_t blocksPerLine = 512 / blockRows;
/// Sending this many unchanged blocks costs about as much as another call does.
constexpr uint32_t longestGap = 2;

struct Format {
    GLenum stored;
    GLenum layout;
    GLenum type;
};

Format formatOf(const TrackedBytes& table) {
    if (!table.holdsIntegers) return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    return table.rowBytes == sizeof(uint32_t) ? Format{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT}
                                              : Format{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
}

GLsizei texelsIn(const TrackedBytes& table, uint32_t blocks) {
    return static_cast<GLsizei>(size_t{blocks} * blockRows * ((table.rowBytes + 15) / 16));
}

/// A run of blocks is at most three rectangles: the end of a line, whole lines, and the start of a line.
void upload(const TrackedBytes& table, uint32_t first, uint32_t end) {
    while (first < end) {
        const uint32_t column = first % blocksPerLine;
        const uint32_t width = std::min(blocksPerLine - column, end - first);
        const uint32_t lines = width == blocksPerLine ? (end - first) / blocksPerLine : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, texelsIn(table, column), static_cast<GLint>(first / blocksPerLine),
                        texelsIn(table, width), static_cast<GLsizei>(lines), formatOf(table).layout,
                        formatOf(table).type, table.data + (size_t{first} * blockRows * table.rowBytes));
        first += width * lines;
    }
}

} // namespace

Status DataTexture::bind(Unit unit, const TrackedBytes& table, TextureUnits& units) {
    const uint32_t maxTextureSize = units.maxTextureSize;
    const auto blocks = static_cast<uint32_t>(table.blockStamps.size());
    const uint32_t lines = std::max((blocks + blocksPerLine - 1) / blocksPerLine, 1U);
    if (lines > maxTextureSize) {
        return fail(ErrorCode::limitExceeded,
                    {"This device draws scenes of up to ", maxTextureSize * blocksPerLine * blockRows, " nodes."});
    }
    const bool outgrown = lines > lines_;
    if (outgrown) texture_.reset();
    if (outgrown || table.latest > uploaded_ || !units.holds(unit, texture_.name()))
        units.select(unit, texture_.name());
    if (outgrown) {
        lines_ = std::min(lines + (lines / 4), maxTextureSize);
        uploaded_ = 0;
        glTexStorage2D(GL_TEXTURE_2D, 1, formatOf(table).stored, texelsIn(table, blocksPerLine),
                       static_cast<GLsizei>(lines_));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    if (table.latest <= uploaded_) return {};

    uint32_t first = 0;
    uint32_t end = 0;
    for (uint32_t at = 0; at < blocks; ++at) {
        if (table.blockStamps[at] <= uploaded_) continue;
        if (at > end + longestGap || first == end) {
            upload(table, first, end);
            first = at;
        }
        end = at + 1;
    }
    upload(table, first, end);
    uploaded_ = table.latest;
    return {};
}

} // namespace fwgl::webgl2
