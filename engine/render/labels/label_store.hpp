// Laid-out text, as the renderers read it. The part `labels` writes it.
//
// A glyph is whatever is rasterised as one piece: a letter, an emoji, or a word of a script whose letters join. It is
// stored once in the atlas, as a signed distance field (SDF; Green, "Improved Alpha-Tested Magnification for Vector
// Textures and Special Effects", 2007). A glyph in colour is stored as four planes side by side instead.
//
//     DrawStyle::layout -> placements -> quads -> texels
//
// Lengths are in line heights, and y runs down. shaders/labels/label.glsl has the same layouts and constants.
#pragma once

#include <array>
#include <optional>

#include "core/tracked_buffer.hpp"

namespace fwgl {

/// The atlas is a stack of square pages, of a byte a texel.
constexpr uint32_t atlasSide = 1024;
/// The layers that WebGL2 promises an array texture.
constexpr uint32_t maxAtlasPages = 256;

/// A texel of a distance field runs from 0, this far outside the outline, through `fieldEdge` on it, to 1 inside.
constexpr float fieldReach = 0.2F;
constexpr float fieldEdge = 0.75F;
constexpr float fieldPerLine = fieldEdge / fieldReach;

/// A rectangle of the atlas: a glyph, or a slice of one that is too wide for a page. It is drawn between the centres of
/// its outermost texels.
struct GlyphQuad {
    vec2 start{0};  ///< Its first texel. Rows count on from page to page.
    vec2 size{0};   ///< In texels, of one plane. It is 0 while the quad is free.
    vec2 corner{0}; ///< From the pen to the centre of the first texel.
    float texelSize = 0;
    float planes = 1; ///< 4 for premultiplied red, green, blue and alpha.
};

/// One quad in one label.
struct Placement {
    vec2 pen{0};     ///< From the label's top left.
    float scale = 1; ///< One over the label's number of lines.
    float quad = 0;
};

using AtlasRow = std::array<uint8_t, atlasSide>;

/// Glyphs are packed in shelves, whose heights are multiples of `shelfStep`.
struct GlyphAtlas {
    static constexpr uint32_t shelfStep = 8;

    TrackedBuffer<AtlasRow> texels;
    uint32_t rowCount = 0;
    /// By height: the next free texel of the shelf that is being filled. An x of 0 means that there is none.
    std::array<glm::uvec2, (atlasSide / shelfStep) + 1> shelves{};
};

struct LabelStore {
    GlyphAtlas atlas;
    TrackedBuffer<GlyphQuad> quads;
    uint32_t quadCount = 0;
    Buffer<uint32_t> freeQuads;
    TrackedBuffer<Placement> placements;
    uint32_t placementCount = 0;

    /// As they were after the last garbage collection.
    uint32_t keptPlacements = 0;
    uint32_t keptRows = 0;
    uint32_t removals = 0;

    /// The built-in font's glyphs by character code, made on first use. The last is for any other character.
    struct StrokeGlyph {
        float advance = 0;
        std::optional<uint32_t> quad;
    };
    std::array<StrokeGlyph, 257> strokeGlyphs{};
};

} // namespace fwgl
