// The outlines in a frame. For each colour and width, the outlined objects are drawn again into a multisampled mask,
// which the opaque objects' depths trim. A separable distance transform then dilates the mask, and what that adds is
// drawn over the finished picture. All of it is confined to a rectangle around the objects.
#pragma once

#include "render/bounds/row_bounds.hpp"

namespace fwgl {

class PassBuilder;

struct OutlineStyle {
    vec4 color{0};   ///< sRGB, premultiplied.
    float width = 0; ///< In the frame's pixels.
    Rect rect;       ///< It holds the outline, and a pixel more.
    uint32_t firstDraw = 0;
    uint32_t endDraw = 0;
    uint32_t depth = 0; ///< Of its deepest node in the graph.
};

struct OutlineList {
    Pass pass;
    /// In the order in which they are drawn, so that a node's outline covers its ancestors'.
    Buffer<OutlineStyle> styles;
    Rect rect; ///< Around all of them.

    size_t hash = 0; ///< Of the scene's outlined nodes and their settings.
    Stamp listed = 0;
};

/// See Outlines::list.
Status listOutlines(World& world, const PassBuilder& builder, std::shared_ptr<OutlineList>& list, Frame& frame);

} // namespace fwgl
