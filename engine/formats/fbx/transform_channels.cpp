#include <glm/gtc/quaternion.hpp>

#include "formats/fbx/clips.hpp"

namespace fwgl::fbx {
namespace {

dvec3 product(const dvec3& a, const dvec3& b) { return a * b; }

class TransformChannels {
public:
    explicit TransformChannels(Baking& baking) : baking_(&baking), file_(baking.file) {}

    Status add() {
        const std::vector<NodeRecords>& nodes = baking_->imported->nodes;
        FWGL_TRY(file_->charge(static_cast<double>(nodes.size())));
        if (std::ranges::any_of(nodes, [](const NodeRecords& each) { return each.compensation != 0; }))
            FWGL_TRY(findInheritedScales());
        for (const ufbx_node* node : (*file_)->nodes) {
            const NodeRecords& records = nodes[node->typed_id];
            if (!records.node || node->is_root) continue;
            FWGL_TRY(addPosition(*node, records));
            FWGL_TRY(addRotation(*node, records));
            if (animatedOf(*node).scaling || records.compensation) FWGL_TRY(addScale(*node, records));
            if (records.compensation) FWGL_TRY(addCompensation(*node, records));
        }
        return {};
    }

private:
    [[nodiscard]] const ufbx_baked_node* bakedOf(const ufbx_node& node) const {
        return ufbx_find_baked_node_by_typed_id(baking_->baked, node.typed_id);
    }

    [[nodiscard]] AnimatedProperties animatedOf(const ufbx_node& node) const {
        const auto found = baking_->take->nodes.find(node.typed_id);
        const ufbx_baked_node* baked = found == baking_->take->nodes.end() ? nullptr : bakedOf(node);
        const bool hasKeys =
            baked && baked->translation_keys.count > 0 && baked->rotation_keys.count > 0 && baked->scale_keys.count > 0;
        return hasKeys ? found->second : AnimatedProperties();
    }

    [[nodiscard]] Track scaleOf(const ufbx_node& node) const {
        return animatedOf(node).scaling ? Track::of(bakedOf(node)->scale_keys)
                                        : Track::still(vectorOf(node.local_transform.scale));
    }

    /// Null unless the node multiplies its scale by an ancestor's, axis by axis.
    [[nodiscard]] const Track* scaleFromAbove(const ufbx_node& node) const {
        const bool inherits = node.inherit_mode != UFBX_INHERIT_MODE_NORMAL && node.inherit_scale_node;
        const size_t index = inherits ? node.inherit_scale_node->typed_id : inheritedScales_.size();
        return index < inheritedScales_.size() ? &inheritedScales_[index] : nullptr;
    }

    /// ufbx_node::inherit_scale through time. Parents come first.
    Status findInheritedScales() {
        for (const ufbx_node* node : (*file_)->nodes) {
            const Track* above = scaleFromAbove(*node);
            FWGL_LET(scale, combine(*file_, scaleOf(*node), above ? *above : Track::still(dvec3(1)), product));
            inheritedScales_.push_back(std::move(scale));
        }
        return {};
    }

    Status addPosition(const ufbx_node& node, const NodeRecords& records) {
        const AnimatedProperties animated = animatedOf(node);
        const uint32_t part = records.at(records.keys.position);
        if (records.keys.isByProperty) {
            const ufbx_baked_prop* own =
                animated.translation ? baking_->find(node.element, "Lcl Translation") : nullptr;
            return own ? baking_->add(part, AnimatedProperty::position, Track::of(own->keys)) : Status();
        }
        if (!animated.translation && !animated.pivots) return {};
        const Trs& above = records.keys.above;
        const auto relative = [&](const dvec4& position) {
            return dvec4(glm::conjugate(above.rotation) * (dvec3(position) - above.position) / above.scale, 0);
        };
        return baking_->add(part, AnimatedProperty::position,
                            Track::of(bakedOf(node)->translation_keys).change(relative));
    }

    Status addRotation(const ufbx_node& node, const NodeRecords& records) {
        const AnimatedProperties animated = animatedOf(node);
        const KeyTargets& keys = records.keys;
        if (!animated.rotation && (!animated.pivots || keys.isByProperty)) return {};
        const auto relative = [&](const dvec4& rotation) {
            return numbersOf(
                glm::normalize(glm::conjugate(keys.above.rotation) * quaternionFrom(rotation) * keys.after));
        };
        return baking_->add(records.at(keys.rotation), AnimatedProperty::quaternion,
                            Track::of(bakedOf(node)->rotation_keys).change(relative));
    }

    Status addScale(const ufbx_node& node, const NodeRecords& records) {
        Track own = scaleOf(node);
        own.change([&](const dvec4& scale) { return dvec4(dvec3(scale) / records.keys.above.scale, 0); });
        const uint32_t part = records.at(records.keys.scale);
        const Track* above = records.compensation ? scaleFromAbove(node) : nullptr;
        if (above && part == records.node) {
            FWGL_LET(whole, combine(*file_, own, *above, product));
            own = std::move(whole);
        } else if (above && above->isAnimated) {
            FWGL_TRY(baking_->add(records.node, AnimatedProperty::scale, *above));
        }
        return own.isAnimated ? baking_->add(part, AnimatedProperty::scale, own) : Status();
    }

    Status addCompensation(const ufbx_node& node, const NodeRecords& records) {
        const Track& parentScale = inheritedScales_[node.parent->typed_id];
        const Track position = animatedOf(node).any() ? Track::of(bakedOf(node)->translation_keys)
                                                      : Track::still(vectorOf(node.local_transform.translation));
        FWGL_LET(offset, combine(*file_, position, parentScale, [](const dvec3& at, const dvec3& scale) {
                     return scaleCompensation(at, scale).position;
                 }));
        if (offset.isAnimated) FWGL_TRY(baking_->add(records.compensation, AnimatedProperty::position, offset));
        if (!parentScale.isAnimated) return {};
        FWGL_LET(inverse, combine(*file_, position, parentScale, [](const dvec3& at, const dvec3& scale) {
                     return scaleCompensation(at, scale).scale;
                 }));
        return baking_->add(records.compensation, AnimatedProperty::scale, inverse);
    }

    Baking* baking_;
    File* file_;
    std::vector<Track> inheritedScales_;
};

} // namespace

Status addTransformChannels(Baking& baking) { return TransformChannels(baking).add(); }

} // namespace fwgl::fbx
