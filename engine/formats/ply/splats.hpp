// The centres and base colours of Gaussian splats, as training tools write them and as SuperSplat compresses them.
#pragma once

#include "core/buffer.hpp"
#include "formats/ply/item.hpp"

namespace fwgl::ply {

struct Splat {
    dvec3 position{0};
    dvec3 color{1};
};

class SplatReader {
public:
    static bool isSplat(const Item& vertex) {
        return vertex.has(Semantic::splatRed) || vertex.has(Semantic::packedPosition);
    }

    /// In a compressed file, each 256 splats are quantised within the ranges of a chunk.
    Status addChunk(const Item& chunk);
    [[nodiscard]] Result<Splat> read(const Item& vertex, size_t index) const;

private:
    struct Chunk {
        Splat min;
        Splat max;
    };

    Buffer<Chunk> chunks_;
};

} // namespace fwgl::ply
