#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// Says which lights can reach each of 64 x 64 x 64 cells of the view, without visiting the cells. A light's box is a
/// run of columns, of rows and of depths, so each of the three has a set of lights, and a cell's are those in all of
/// its three.
class Clusters {
public:
    [[nodiscard]] bool fill(Frame& frame);

private:
    /// A light's bit is set here where its run starts, and again just after its end.
    Buffer<uvec4> edges_;
};

} // namespace fwgl
