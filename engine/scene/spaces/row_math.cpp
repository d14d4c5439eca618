#include "scene/spaces/row_math.hpp"

#include "core/simd.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

using namespace simd;

struct Rows3 {
    Float4 x, y, z;
};

struct Constants {
    Rows3 signs{{1, -1, 1, 0}, {1, 1, -1, 0}, {-1, 1, 1, 0}};
    Float4 lastOne{0, 0, 0, 1};
    Int4 firstThree{-1, -1, -1, 0};
};
constexpr Constants constants;

/// T R S, with R = 2 v v' + 2 w [v]x + (2 w w - 1) I for the unit quaternion (v, w).
[[gnu::always_inline]] inline Rows3 compose(const Transform& transform, const Constants& k) {
    const Float4 q = load(&transform.rotation);
    // The last lane holds flags, which as a float would be a slow denormal.
    const Float4 scale = mask(load(&transform.scale), k.firstThree);
    const Float4 twice = q + q;
    const Float4 w = lane<3>(twice) * q - k.lastOne;
    Rows3 rows{(lane<0>(twice) * q + shuffle<3, 2, 1, 0>(w) * k.signs.x) * scale,
               (lane<1>(twice) * q + shuffle<2, 3, 0, 1>(w) * k.signs.y) * scale,
               (lane<2>(twice) * q + shuffle<1, 0, 3, 2>(w) * k.signs.z) * scale};
    rows.x[3] = transform.position.x;
    rows.y[3] = transform.position.y;
    rows.z[3] = transform.position.z;
    return rows;
}

[[gnu::always_inline]] inline void multiply(const Affine& parent, const Rows3& local, Affine& product,
                                            const Constants& k) {
    const auto row = [&](const vec4& parentRow) {
        const Float4 p = load(&parentRow);
        return (lane<0>(p) * local.x + lane<1>(p) * local.y) + (lane<2>(p) * local.z + p * k.lastOne);
    };
    store(product.rows.data(), row(parent.rows[0]));
    store(&product.rows[1], row(parent.rows[1]));
    store(&product.rows[2], row(parent.rows[2]));
}

/// Consecutive rows with plain TRS transforms. A call inside this loop would spill its registers.
[[gnu::noinline]] void computeRun(const Transform* transforms, const Affine* matrices, std::span<const Row> rows,
                                  Affine* product) {
    const Constants k = opaque(constants);
    for (const Row& row : rows) multiply(matrices[row.parent], compose(transforms[row.node], k), *product++, k);
}

[[gnu::noinline, gnu::cold]] void computeNonTrs(const Graph& graph, Space& space, uint32_t row) {
    const dmat4 rows = glm::transpose(localMatrix(graph, space.rows[row].node));
    const Affine local{{vec4(rows[0]), vec4(rows[1]), vec4(rows[2])}};
    multiply(space.matrices[space.rows[row].parent], std::bit_cast<Rows3>(local), space.matrices[row], constants);
}

/// Where a node is much nearer the floating origin than its parent is, two large floats have cancelled, and left only
/// their rounding errors. Its position is then worked out again in doubles.
[[gnu::noinline, gnu::cold]] void refinePosition(const Graph& graph, Space& space, uint32_t row) {
    const auto distanceOf = [&](uint32_t n) {
        const auto& [x, y, z] = space.matrices[n].rows;
        return std::abs(x.w) + std::abs(y.w) + std::abs(z.w);
    };
    if (distanceOf(space.rows[row].parent) < std::max(2 * distanceOf(row), 256.0F)) return;
    const Slot node = space.rows[row].node;
    dvec3 position = graph.transforms[node].has(Transform::hasDofMatrix) ? dvec3(localMatrix(graph, node)[3])
                                                                         : graph.authored[node].position;
    for (Slot above = graph.nodes[node].parent; above != space.anchor; above = graph.nodes[above].parent)
        position = transformPoint(localMatrix(graph, above), position);
    for (int i = 0; i < 3; ++i)
        space.matrices[row].rows[static_cast<size_t>(i)].w = static_cast<float>(position[i] - space.origin[i]);
}

} // namespace

void computeMatrices(const Graph& graph, Space& space, uint32_t block, uint64_t rows) {
    const uint32_t base = block * blockRows;
    const bool hasFloatingOrigin = space.origin != dvec3(0);
    uint64_t nonTrs = 0;
    forEachBit(graph.hasNonTrsNodes() ? rows : 0, base, [&](uint32_t row) {
        if (graph.transforms[space.rows[row].node].has(Transform::isSheared | Transform::hasDofMatrix))
            nonTrs |= bitOf(row);
    });
    while (rows) {
        const int first = std::countr_zero(rows);
        const int count = hasFloatingOrigin ? 1 : std::max(std::countr_one((rows & ~nonTrs) >> first), 1);
        const uint32_t row = base + first;
        if (nonTrs & bitOf(row)) computeNonTrs(graph, space, row);
        else
            computeRun(graph.transforms.data(), space.matrices.data(), std::span(space.rows).subspan(row, count),
                       &space.matrices[row]);
        if (hasFloatingOrigin) refinePosition(graph, space, row);
        rows &= ~((UINT64_MAX >> (wordBits - count)) << first);
    }
}

void updateBox(Space& space, uint32_t block) {
    Block& box = space.blocks[block];
    box.changed = nextStamp();
    if (!box.drawable) return;

    // The extremes of each matrix entry bound both where the origins are and how far a shape is stretched.
    const Affine* matrices = &space.matrices[size_t{block} * blockRows];
    auto low = std::bit_cast<Rows3>(matrices[std::countr_zero(box.drawable)]);
    Rows3 high = low;
    const auto include = [&](uint32_t row) {
        const Rows3 m{load(matrices[row].rows.data()), load(&matrices[row].rows[1]), load(&matrices[row].rows[2])};
        low = {min(m.x, low.x), min(m.y, low.y), min(m.z, low.z)};
        high = {max(m.x, high.x), max(m.y, high.y), max(m.z, high.z)};
    };
    if (box.drawable == UINT64_MAX) {
        for (uint32_t row = 1; row < blockRows; ++row) include(row);
    } else {
        forEachBit(box.drawable, 0, include);
    }

    const Float4 extent{box.maxExtent.x, box.maxExtent.y, box.maxExtent.z, 0};
    const auto bound = [&](int axis, Float4 least, Float4 most) {
        box.center[axis] = (least[3] + most[3]) / 2;
        box.halfSize[axis] = ((most[3] - least[3]) / 2) + sum(max(abs(least), abs(most)) * extent)[0];
    };
    bound(0, low.x, high.x);
    bound(1, low.y, high.y);
    bound(2, low.z, high.z);
}

} // namespace fwgl
