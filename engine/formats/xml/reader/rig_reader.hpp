// Reads the skins, morph targets and models' clips that a scene file has inline, and requests the files of <clips>.
#pragma once

#include "animation/rig_additions.hpp"
#include "core/name_map.hpp"
#include "formats/document/load_result.hpp"
#include "formats/xml/dom.hpp"

namespace fwgl {

/// These elements refer to nodes anywhere in the file by `rigId`, so they are bound once all of it has been read.
class InlineRigReader {
public:
    InlineRigReader(World& world, LoadResult& loaded) : world_(&world), loaded_(&loaded) {}

    /// Call this with the element of each node, the scene first, and with each <override>.
    Status note(const xml::Element& element, Slot node);
    Status bind();

private:
    struct PendingNode {
        const xml::Element* element = nullptr;
        Slot node = 0;
    };

    /// A <clips>, by its component's origin, and the model that it names.
    struct ClipsFile {
        uint32_t origin = 0;
        Slot model = 0;
    };

    Status requestClips(const xml::Element& parent);
    Status bindRequests();

    Handle nodeNamed(const xml::Element& element, std::string_view rigId);
    Result<uint32_t> addPart(Buffer<Handle>& parts, const xml::Element& element, std::string_view rigId);
    void checkAttributes(const xml::Element& element, std::string_view known);

    Status applyMovedTo();
    Status readDeformation(const PendingNode& mesh, Rig& rig, Buffer<Handle>& parts);
    Status readSkin(const xml::Element& element, Rig& rig, Buffer<Handle>& parts);
    Status readClips(const PendingNode& owner);
    Status readClip(const xml::Element& element, Clip& clip, Buffer<Handle>& parts);
    Status readChannel(const xml::Element& element, Channel& channel, Buffer<Handle>& parts);

    World* world_;
    LoadResult* loaded_;
    NameMap nodes_;
    Buffer<PendingNode> pending_;
    Buffer<ClipsFile> clipsFiles_;
    HashIndex clipsIndex_; ///< By origin.
    const xml::Element* root_ = nullptr;
    const xml::Element* lastSkin_ = nullptr;
};

} // namespace fwgl
