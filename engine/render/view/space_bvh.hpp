// A bounding volume hierarchy (BVH) over the objects of one space, which only rays pay for.
//
// A row whose box has changed is `loose`: rays test it by itself. Once that has cost about as much as a build would,
// the loose rows that have kept still meanwhile get a tree. A new tree takes in those of up to twice its size, so there
// are few trees, and a row is rebuilt only a logarithmic number of times (Bentley and Saxe, "Decomposable searching
// problems I", 1980). Trees are never refitted, so they never degrade, and objects that keep moving are never in one.
#pragma once

#include "geometry/mesh_store.hpp"
#include "scene/spaces/space.hpp"

namespace fwgl {

class SpaceBvh {
public:
    explicit SpaceBvh(const MeshStore& meshes) : meshes_(&meshes) {}

    /// Must come before `traverse`, once the space is up to date.
    Status update(const Space& space);
    /// Visits each billboard, and each other drawable row whose box the beam meets, perhaps more than once. `visit` may
    /// shorten the beam.
    void traverse(const Space& space, const Beam& beam, Visitor visit);

    /// The width in pixels of the widest lines or points that the space has had, or 0 if it has had none.
    [[nodiscard]] float widestMark() const { return widestMark_; }
    /// Whether it has had an object that is `onTop`.
    [[nodiscard]] bool hasObjectsOnTop() const { return hasObjectsOnTop_; }

private:
    struct BlockState {
        Stamp checked = 0;
        uint64_t loose = 0;
        uint64_t restless = 0; ///< Rows that have moved since the last chance of a build.
        uint64_t boxless = 0;  ///< Billboards, whose size depends on the camera, and rows whose box has overflowed.
    };

    [[nodiscard]] bool isStale(const Space& space, uint32_t at) const {
        return space.blocks[at].changed > blocks_[at].checked;
    }
    void noteBatches(const Space& space);
    void check(const Space& space, uint32_t at);
    Status settle(const Space& space);
    void loosen(const Space& space, const Bvh& tree);

    const MeshStore* meshes_;
    Buffer<Extent> extents_; ///< By row, as of its block's last check.
    Buffer<BlockState> blocks_;
    /// The largest is first. They may still list rows that have since moved or gone.
    std::array<Bvh, 24> trees_;
    size_t treeCount_ = 0;

    Buffer<uint32_t> pending_; ///< The blocks that the trees do not cover.
    size_t pendingRows_ = 0;
    Stamp listed_ = 0;
    size_t boxTests_ = 0; ///< Those spent on `pending_` since the last chance of a build.
    float widestMark_ = 0;
    bool hasObjectsOnTop_ = false;
};

} // namespace fwgl
