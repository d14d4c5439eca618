// Writes inline the skins, morph targets and model clips that no model file provides, and `movedTo` for the animated
// parts that have left their model.
#pragma once

#include "animation/rig_additions.hpp"
#include "core/name_map.hpp"
#include "formats/document/prefab.hpp"
#include "formats/xml/markup/markup.hpp"

namespace fwgl {

/// One part of one model in the scene, and its <override>.
struct WrittenPart {
    Slot node = 0; ///< 0 if it has been removed, or moved.
    markup::Element* element = nullptr;
};

/// The nodes that a rig names may come anywhere in the file, so it is written once all have their elements.
class InlineRigWriter {
public:
    InlineRigWriter(World& world, markup::Markup& file) : world_(&world), file_(&file) {}

    /// Call this for every node, and for every part that is still under its original parent.
    Status note(Slot node, markup::Element& element);
    /// Call this after `note`, for a model that refers to a file.
    /// @param originals The parts as that file has them.
    Status noteModel(const Prefab& prefab, std::span<const Slot> originals, std::span<const WrittenPart> parts);
    Status write();

private:
    struct NodeEntry {
        markup::Element* element = nullptr;
        /// Whether the node inherits these from a model's file. It may have added clips to them.
        bool isDeformationInFile = false;
        bool areClipsInFile = false;
    };
    struct Move {
        markup::Element* override = nullptr;
        Handle to;
    };

    /// 0 unless it is in the scene that is being written.
    [[nodiscard]] Slot slotOf(Handle node, Slot inScene) const;
    Status noteMoves(const Prefab& prefab, Slot original, Slot owner, std::span<const WrittenPart> parts);

    Status listRigIds();
    Result<std::string> rigIdOf(Handle node);
    Status writeDeformation(const BoundDeformation& deformation, markup::Element& mesh);
    Status writeClips(Slot node);
    Status writeClip(const Clip& clip, std::span<const Handle> parts, markup::Element& element);

    World* world_;
    markup::Markup* file_;
    Buffer<NodeEntry> entries_; ///< By slot.
    Buffer<Slot> owners_;       ///< The animated nodes, in document order.
    Buffer<Move> moves_;
    NameMap rigIds_;
    bool hasListedRigIds_ = false;
    uint32_t count_ = 0;
};

} // namespace fwgl
