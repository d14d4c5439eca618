// Puts rasterised glyphs into the atlas.
#pragma once

#include "render/labels/distance_field.hpp"
#include "render/labels/label_store.hpp"

namespace fwgl::labels {

/// Where a bitmap lies in its line.
struct GlyphMetrics {
    vec2 pen{0}; ///< In pixels from the bitmap's top left.
    float pixelsPerLine = 1;
};

/// Adds a glyph that takes its label's colour. Its quads are appended to `quads`: none, if it is blank.
Status addOutline(LabelStore& store, const Bitmap& coverage, const GlyphMetrics& metrics, Buffer<uint32_t>& quads);

/// Adds a glyph from straight RGBA pixels, drawn in white. If it has colours of its own, `inBlack` is the same drawn in
/// black, and otherwise it is empty. What differs between the two takes the label's colour.
Status addGlyph(LabelStore& store, const glm::ivec2& size, std::span<const uint8_t> inWhite,
                std::span<const uint8_t> inBlack, const GlyphMetrics& metrics, Buffer<uint32_t>& quads);

/// Makes a new atlas of just these quads, and frees the others. On failure nothing has changed.
Status repackAtlas(LabelStore& store, std::span<const bool> isUsed);

} // namespace fwgl::labels
