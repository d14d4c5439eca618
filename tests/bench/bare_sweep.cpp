// The least that a frame of the tree can cost: no graph, no calls for each cube, no checks and no culling.
#include <array>
#include <cstdint>

#include "core/simd.hpp"

using namespace fwgl::simd;

/// The top three rows of a matrix.
using Rows = std::array<Float4, 3>;

namespace {

Rows multiply(const Rows& a, const Rows& b, Int4 lastLane) {
    const auto row = [&](Float4 p) {
        return (lane<0>(p) * b[0] + lane<1>(p) * b[1]) + (lane<2>(p) * b[2] + mask(p, lastLane));
    };
    return {row(a[0]), row(a[1]), row(a[2])};
}

} // namespace

/// Turns the first `turning` of the cubes. Parents come first, and count from 1: `worlds` starts with the identity.
extern "C" void sweep(uint32_t count, uint32_t turning, const Rows* turns, const uint32_t* parents, Rows* locals,
                      Rows* worlds) {
    // Not a constant, which V8 would build again at each use.
    const Int4 lastLane = Int4{0, 0, 0, -1} & -static_cast<int32_t>(count > 0);
    for (uint32_t i = 0; i < count; ++i) {
        if (i < turning) locals[i] = multiply(locals[i], turns[i], lastLane);
        worlds[i + 1] = multiply(worlds[parents[i]], locals[i], lastLane);
    }
}
