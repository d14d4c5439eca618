// Finds where shadow casters have changed from one frame to the next, so that the rest of a shadow map can be kept.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

class CasterChanges {
public:
    /// Compares the spaces with how they were at the last call.
    [[nodiscard]] bool update(std::span<const PassSpace> spaces);

    /// The part of a shadow map of `side` texels that the changes touch. Its width is 0 if they touch none.
    [[nodiscard]] Rect damageIn(const Pass& map, uint32_t side) const;

private:
    struct Caster {
        RowBox box;
        size_t hash = 0; ///< Of all that its shadow depends on, or 0 if the row casts none.
    };
    struct Snapshot {
        const Space* space = nullptr;
        Slot anchor = 0;
        dmat4 toWorld{1};
        Buffer<Caster> casters; ///< By row.
        Buffer<bool> isKnown;   ///< By block: whether `casters` is up to date.
    };
    struct Change {
        size_t space = 0;
        RowBox box;
    };

    bool updateSpace(size_t index, const Space& space);
    void updateBlock(size_t index, const Space& space, uint32_t at);
    void add(size_t space, const Caster& caster);

    std::vector<Snapshot> snapshots_;
    std::array<Change, 64> changes_;
    size_t count_ = 0;
    bool isEverything_ = true;
    Stamp updated_ = 0;
};

} // namespace fwgl
