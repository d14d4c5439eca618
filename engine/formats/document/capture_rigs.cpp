#include "core/hash.hpp"
#include "core/memory.hpp"
#include "formats/document/capture.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

/// Numbers objects from 1, by their addresses.
class AddressIndex {
public:
    /// 0 if it has none.
    [[nodiscard]] uint32_t find(const void* object) const {
        return index_.find(hashValue(object), [&](uint32_t number) { return objects_[number - 1] == object; });
    }
    Result<uint32_t> add(const void* object) {
        const auto number = static_cast<uint32_t>(objects_.size() + 1);
        if (!objects_.push(object) || !index_.add(hashValue(object), number)) return outOfMemory();
        return number;
    }

private:
    Buffer<const void*> objects_;
    HashIndex index_;
};

Status copyClips(const Rig& from, Rig& to) {
    size_t bytes = 0;
    for (const Clip& clip : from.clips) {
        bytes += sizeof clip + clip.name.size();
        for (const Channel& channel : clip.channels) bytes += sizeof channel + channel.name.size();
    }
    if (!hasRoomFor(bytes)) return outOfMemory();
    to.clips = from.clips;
    return {};
}

class RigCapture {
public:
    RigCapture(World& world, Slot top, Document& document)
        : world_(&world), graph_(&world.graph), top_(top), document_(&document) {}

    Status run(std::span<const Slot> nodes) {
        const auto hasAnimation = [&](Slot node) { return node != 0 && graph_->nodes[node].hasAnimation; };
        if (std::ranges::none_of(nodes, hasAnimation)) return {};
        if (!records_.resize(graph_->nodes.size())) return outOfMemory();
        for (uint32_t number = 1; number < nodes.size(); ++number) records_[nodes[number]] = number;

        const BoundRig ofScene = nodes[0] ? world_->animation->clipsOf(nodes[0]) : BoundRig();
        if (ofScene.rig) FWGL_TRY(copyClips(*ofScene.rig, *rootRig_));
        if (!rootParts_.append(ofScene.parts)) return outOfMemory();
        for (const Slot node : nodes.subspan(1)) FWGL_TRY(addDeformation(node));
        FWGL_TRY(addOutsideBones());
        if (ofScene.rig || !rootRig_->deformations.empty()) FWGL_TRY(describe(0, rootRig_, rootParts_));
        for (uint32_t number = 1; number < nodes.size(); ++number) FWGL_TRY(addClips(number, nodes[number]));
        return {};
    }

private:
    /// In `records_`, marks a bone that still needs a record.
    static constexpr uint32_t wanted = UINT32_MAX;

    Status describe(uint32_t record, std::shared_ptr<Rig> rig, std::span<const Handle> parts) {
        if (!ensureReserve()) return outOfMemory();
        NodeDetails& details = document_->nodes[record].addDetails();
        details.rig = std::move(rig);
        if (!details.parts.reserve(parts.size())) return outOfMemory();
        for (const Handle part : parts) details.parts.pushReserved(graph_->holds(part) ? records_[part.slot] : 0);
        return {};
    }

    /// Copies of a model share one record of its clips.
    Status addClips(uint32_t record, Slot node) {
        const BoundRig bound = world_->animation->clipsOf(node);
        if (!bound.rig) return {};
        if (!clipNumbers_.find(bound.rig.get())) {
            if (!hasRoomFor(growthOf(clips_))) return outOfMemory();
            FWGL_TRY(clipNumbers_.add(bound.rig.get()).status());
            FWGL_TRY(copyClips(*bound.rig, *clips_.emplace_back(std::make_shared<Rig>())));
        }
        return describe(record, clips_[clipNumbers_.find(bound.rig.get()) - 1], bound.parts);
    }

    Result<uint32_t> addPart(Handle node) {
        if (!rootParts_.push(node)) return outOfMemory();
        return static_cast<uint32_t>(rootParts_.size() - 1);
    }

    Status addDeformation(Slot node) {
        const BoundDeformation bound = world_->animation->deformationOf(node);
        if (!bound.source) return {};
        size_t bytes = growthOf(rootRig_->deformations);
        for (const std::string& name : bound.source->morphNames) bytes += sizeof(std::string) + name.size();
        FWGL_LET(part, addPart(graph_->handleOf(node)));
        FWGL_LET(skin, bound.skin ? skinFor(bound) : 0U);
        if (!hasRoomFor(bytes)) return outOfMemory();
        Deformation& deformation = rootRig_->deformations.emplace_back(part, skin);
        deformation.morphNames = bound.source->morphNames;
        return deformation.morphWeights.append(bound.weights) ? Status() : outOfMemory();
    }

    Result<uint32_t> skinFor(const BoundDeformation& bound) {
        if (const uint32_t known = skinNumbers_.find(bound.joints.data())) return known;
        if (!hasRoomFor(growthOf(rootRig_->skins) + bound.skin->name.size())) return outOfMemory();
        Skin& skin = rootRig_->skins.emplace_back(bound.skin->name);
        if (!skin.inverseBinds.append(std::span(bound.skin->inverseBinds).first(bound.joints.size())))
            return outOfMemory();
        for (const Handle joint : bound.joints) {
            FWGL_LET(part, addPart(joint));
            if (!skin.joints.push(part)) return outOfMemory();
            if (!graph_->holds(joint) || records_[joint.slot] || graph_->rootOf(joint.slot) != graph_->rootOf(top_))
                continue;
            records_[joint.slot] = wanted;
            lacksBones_ = true;
        }
        return skinNumbers_.add(bound.joints.data());
    }

    /// Adds the bones outside `top_`. Each goes under its nearest ancestor among them, and keeps its transform relative
    /// to the parent of `top_`.
    Status addOutsideBones() {
        if (!lacksBones_) return {};
        Buffer<Slot> above;
        for (Traversal walk(*graph_, graph_->rootOf(top_)); walk; walk.step()) {
            above.truncate(walk.depth());
            const Slot parent = above.empty() ? 0 : above.back();
            const bool isWanted = records_[walk.node()] == wanted;
            if (!above.push(isWanted ? walk.node() : parent)) return outOfMemory();
            if (isWanted) FWGL_TRY(addBone(walk.node(), parent));
        }
        return {};
    }

    Status addBone(Slot bone, Slot parent) {
        if (!hasRoomFor(growthOf(document_->nodes))) return outOfMemory();
        records_[bone] = document_->addNode("group", nameOf(*world_, bone), parent ? records_[parent] : 0);
        const Slot frame = parent ? parent : graph_->nodes[top_].parent;
        const dmat4 matrix = frame == graph_->nodes[bone].parent
                                 ? localMatrix(*graph_, bone)
                                 : multiply(affineInverse(worldMatrix(*graph_, frame)), worldMatrix(*graph_, bone));
        // Under a zero scale, the matrix is not finite.
        if (std::all_of(&matrix[0].x, &matrix[3].w, [](double number) { return isUsable(number); }))
            document_->nodes.back().setMatrix(matrix);
        return {};
    }

    World* world_;
    const Graph* graph_;
    Slot top_;
    Document* document_;
    Buffer<uint32_t> records_; ///< By slot.
    std::shared_ptr<Rig> rootRig_ = std::make_shared<Rig>();
    Buffer<Handle> rootParts_;
    AddressIndex skinNumbers_;
    AddressIndex clipNumbers_;
    std::vector<std::shared_ptr<Rig>> clips_;
    bool lacksBones_ = false;
};

} // namespace

Status captureRigs(World& world, Slot top, std::span<const Slot> nodes, Document& document) {
    return RigCapture(world, top, document).run(nodes);
}

} // namespace fwgl
