// What the properties of a PLY element mean, whatever exporters call them.
#pragma once

#include <array>

#include "core/math.hpp"
#include "formats/ply/value_reader.hpp"

namespace fwgl::ply {

/// What a property is for. Those from `corners` on are lists.
enum class Semantic : uint8_t {
    x,
    y,
    z,
    nx,
    ny,
    nz,
    u,
    v,
    red,
    green,
    blue,
    alpha,
    from,
    to,
    textureNumber,
    splatRed,
    splatGreen,
    splatBlue,
    packedPosition,
    packedColor,
    minX,
    minY,
    minZ,
    maxX,
    maxY,
    maxZ,
    minRed,
    minGreen,
    minBlue,
    maxRed,
    maxGreen,
    maxBlue,
    corners,
    uvs,
    none,
};

/// One item of an element. Colours are from 0 to 1.
class Item {
public:
    explicit Item(const Element& element);

    /// Becomes the next item of `element`.
    void read(const Element& element, ValueReader& reader);

    double operator[](Semantic semantic) const { return values_[static_cast<size_t>(semantic)]; }
    [[nodiscard]] bool has(Semantic semantic) const { return present_[static_cast<size_t>(semantic)]; }
    [[nodiscard]] dvec3 triple(Semantic first) const {
        const auto at = static_cast<size_t>(first);
        return {values_[at], values_[at + 1], values_[at + 2]};
    }

    std::vector<double> corners;
    std::vector<double> uvs;

private:
    static constexpr size_t count = static_cast<size_t>(Semantic::none) + 1;

    std::vector<Semantic> semantics_;
    std::array<double, count> values_{};
    std::array<bool, count> present_{};
    std::vector<double> skipped_;
};

} // namespace fwgl::ply
