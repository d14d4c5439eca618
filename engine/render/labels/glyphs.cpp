#include "render/labels/glyphs.hpp"

namespace fwgl::labels {
namespace {

using glm::ivec2, glm::uvec2;

/// Returns the first texel of a free rectangle, which is no larger than a page.
Result<uvec2> allocate(GlyphAtlas& atlas, const uvec2& size) {
    const uint32_t steps = (size.y + GlyphAtlas::shelfStep - 1) / GlyphAtlas::shelfStep;
    const uint32_t height = steps * GlyphAtlas::shelfStep;
    uvec2& shelf = atlas.shelves[steps];
    if (shelf.x == 0 || shelf.x + size.x > atlasSide) {
        const uint32_t leftInPage = atlasSide - (atlas.rowCount % atlasSide);
        const uint32_t row = atlas.rowCount + (height > leftInPage ? leftInPage : 0);
        if (row + height > maxAtlasPages * atlasSide) {
            return fail(ErrorCode::limitExceeded,
                        {"The labels have too many different letters and words for their atlas of ", maxAtlasPages,
                         " MiB. Dispose of those that are not shown."});
        }
        if (!atlas.texels.grow(row + height)) return outOfMemory();
        atlas.rowCount = row + height;
        shelf = {0, row};
    }
    for (uint32_t block = shelf.y / blockRows; block < blocksFor(shelf.y + size.y); ++block) atlas.texels.touch(block);
    return std::exchange(shelf, shelf + uvec2(size.x, 0));
}

Status addQuad(LabelStore& store, const GlyphQuad& quad, Buffer<uint32_t>& quads) {
    if (!store.quads.grow(store.quadCount + 1) ||
        !quads.push(store.freeQuads.empty() ? store.quadCount : store.freeQuads.back()))
        return outOfMemory();
    if (store.freeQuads.empty()) ++store.quadCount;
    else store.freeQuads.truncate(store.freeQuads.size() - 1);
    store.quads.set(quads.back(), quad);
    return {};
}

/// The planes are at half the resolution of `metrics`, and start at its pixel `first`. Slices share a column.
Status addPlanes(LabelStore& store, std::span<const Bitmap> planes, const ivec2& first, const GlyphMetrics& metrics,
                 Buffer<uint32_t>& quads) {
    const ivec2 size = planes[0].size;
    const auto count = static_cast<int>(planes.size());
    const int widest = static_cast<int>(atlasSide) / count;
    for (int left = 0; left + 1 < size.x; left += widest - 1) {
        const int width = std::min(widest, size.x - left);
        FWGL_LET(start, allocate(store.atlas, uvec2(width * count, size.y)));
        for (int y = 0; y < size.y; ++y) {
            uint8_t* to = &store.atlas.texels[start.y + static_cast<uint32_t>(y)][start.x];
            for (const Bitmap& plane : planes) to = std::copy_n(&plane.pixels[plane.indexOf({left, y})], width, to);
        }
        const vec2 corner = (vec2(first + ivec2(left * 2, 0) + 1) - metrics.pen) / metrics.pixelsPerLine;
        FWGL_TRY(addQuad(
            store, {start, vec2(width, size.y), corner, 2 / metrics.pixelsPerLine, static_cast<float>(count)}, quads));
    }
    return {};
}

/// The first pixel, and the size at half the resolution, of what is at least `threshold` and a margin around it.
std::pair<ivec2, ivec2> extentOf(const Bitmap& bitmap, uint8_t threshold, int margin) {
    ivec2 low = bitmap.size;
    ivec2 high(-1);
    for (ivec2 pixel(0); pixel.y < bitmap.size.y; ++pixel.y) {
        for (pixel.x = 0; pixel.x < bitmap.size.x; ++pixel.x) {
            if (bitmap.pixels[bitmap.indexOf(pixel)] < threshold) continue;
            low = glm::min(low, pixel);
            high = glm::max(high, pixel);
        }
    }
    return {low - margin, high.x < 0 ? ivec2(0) : ((high - low) / 2) + margin + 1};
}

/// From four planes of premultiplied colour.
Status addColors(LabelStore& store, std::span<const Bitmap, 4> colors, const GlyphMetrics& metrics,
                 Buffer<uint32_t>& quads) {
    const auto [first, size] = extentOf(colors[3], 4, 4);
    std::array<Bitmap, 4> halved;
    for (size_t i = 0; i < halved.size(); ++i) {
        if (!halved[i].resize(size)) return outOfMemory();
        for (ivec2 texel(0); texel.y < size.y; ++texel.y) {
            for (texel.x = 0; texel.x < size.x; ++texel.x)
                halved[i].pixels[halved[i].indexOf(texel)] = colors[i].meanAt(first + (texel * 2));
        }
    }
    return addPlanes(store, halved, first, metrics, quads);
}

} // namespace

Status addOutline(LabelStore& store, const Bitmap& coverage, const GlyphMetrics& metrics, Buffer<uint32_t>& quads) {
    const float reach = fieldReach * metrics.pixelsPerLine;
    const auto [first, size] = extentOf(coverage, 128, static_cast<int>(reach) + 2);
    if (size.x == 0) return {};
    FWGL_LET(field, distanceFieldOf(coverage, first, size, reach));
    return addPlanes(store, {&field, 1}, first, metrics, quads);
}

Status addGlyph(LabelStore& store, const ivec2& size, std::span<const uint8_t> inWhite,
                std::span<const uint8_t> inBlack, const GlyphMetrics& metrics, Buffer<uint32_t>& quads) {
    Bitmap coverage;
    if (!coverage.resize(size)) return outOfMemory();
    for (size_t i = 0; i < coverage.pixels.size(); ++i) coverage.pixels[i] = inWhite[(i * 4) + 3];
    if (inBlack.empty()) return addOutline(store, coverage, metrics, quads);

    std::array<Bitmap, 4> colors;
    if (!std::ranges::all_of(colors, [&](Bitmap& plane) { return plane.resize(size); })) return outOfMemory();
    for (size_t i = 0; i < coverage.pixels.size(); ++i) {
        const int alpha = coverage.pixels[i];
        const int inked = std::max(inWhite[i * 4] - inBlack[i * 4], 0) * alpha / 255;
        coverage.pixels[i] = static_cast<uint8_t>(inked);
        for (size_t k = 0; k < 3; ++k) colors[k].pixels[i] = static_cast<uint8_t>(inBlack[(i * 4) + k] * alpha / 255);
        colors[3].pixels[i] = static_cast<uint8_t>(alpha - inked);
    }
    FWGL_TRY(addColors(store, colors, metrics, quads));
    return addOutline(store, coverage, metrics, quads);
}

Status repackAtlas(LabelStore& store, std::span<const bool> isUsed) {
    GlyphAtlas atlas;
    TrackedBuffer<GlyphQuad> quads;
    Buffer<uint32_t> free;
    if (!quads.grow(store.quadCount) || !free.reserve(store.quadCount)) return outOfMemory();
    for (uint32_t i = 0; i < store.quadCount; ++i) {
        if (!isUsed[i]) {
            free.pushReserved(i);
            continue;
        }
        GlyphQuad quad = store.quads[i];
        const uvec2 from = quad.start;
        const uvec2 size = quad.size * vec2(quad.planes, 1);
        FWGL_LET(to, allocate(atlas, size));
        for (uint32_t y = 0; y < size.y; ++y)
            std::copy_n(&store.atlas.texels[from.y + y][from.x], size.x, &atlas.texels[to.y + y][to.x]);
        quad.start = to;
        quads.set(i, quad);
    }
    store.atlas = std::move(atlas);
    store.quads = std::move(quads);
    store.freeQuads = std::move(free);
    return {};
}

} // namespace fwgl::labels
