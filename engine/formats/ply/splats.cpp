#include "formats/ply/splats.hpp"

#include <glm/common.hpp>

namespace fwgl::ply {
namespace {

constexpr size_t splatsPerChunk = 256;
/// The spherical harmonic of degree 0, which is 1 / (2 sqrt(pi)).
constexpr double constantHarmonic = std::numbers::inv_sqrtpi / 2;

/// A bit field of a 32-bit number, as a fraction of its largest value.
double unpack(double packed, int shift, int bits) {
    const uint32_t largest = (1U << bits) - 1;
    const uint32_t word = packed >= 0 && packed <= UINT32_MAX ? static_cast<uint32_t>(packed) : 0;
    return static_cast<double>((word >> shift) & largest) / largest;
}

} // namespace

Status SplatReader::addChunk(const Item& chunk) {
    using enum Semantic;
    const Chunk ranges{{chunk.triple(minX), chunk.triple(minRed)},
                       {chunk.triple(maxX), chunk.has(maxRed) ? chunk.triple(maxRed) : dvec3(1)}};
    return chunks_.push(ranges) ? Status() : outOfMemory();
}

Result<Splat> SplatReader::read(const Item& vertex, size_t index) const {
    using enum Semantic;
    if (!vertex.has(packedPosition)) return Splat{vertex.triple(x), 0.5 + (vertex.triple(splatRed) * constantHarmonic)};
    if (index / splatsPerChunk >= chunks_.size())
        return fail(ErrorCode::invalidModel, {"it is a compressed splat, but there is no chunk for it."});
    const auto& [min, max] = chunks_[index / splatsPerChunk];
    const double position = vertex[packedPosition];
    const double color = vertex[packedColor];
    return Splat{
        glm::mix(min.position, max.position,
                 dvec3(unpack(position, 21, 11), unpack(position, 11, 10), unpack(position, 0, 11))),
        glm::mix(min.color, max.color, dvec3(unpack(color, 24, 8), unpack(color, 16, 8), unpack(color, 8, 8)))};
}

} // namespace fwgl::ply
