#include "formats/fbx/takes.hpp"

#include <set>

namespace fwgl::fbx {
namespace {

bool hasKeys(const ufbx_anim_curve* curve) { return curve && curve->keyframes.count > 0; }

bool holdsRestValue(const ufbx_anim_prop& property) {
    const double unset = textOf(property.prop_name) == "Lcl Scaling" ? 1 : 0;
    dvec3 difference = vectorOf(ufbx_find_vec3_len(&property.element->props, property.prop_name.data,
                                                   property.prop_name.length, {{{unset, unset, unset}}}));
    for (int i = 0; i < 3; ++i) {
        const ufbx_anim_curve* curve = property.anim_value->curves[i];
        if (!curve || curve->keyframes.count != 1) return false;
        difference[i] -= curve->keyframes[0].value;
    }
    return glm::dot(difference, difference) < std::numeric_limits<float>::epsilon();
}

bool* flagFor(std::string_view name, AnimatedProperties& properties) {
    if (name == "Lcl Translation") return &properties.translation;
    if (name == "Lcl Rotation") return &properties.rotation;
    if (name == "Lcl Scaling") return &properties.scaling;
    const bool isPivot =
        indexOfWord("PreRotation PostRotation RotationOffset RotationPivot ScalingOffset ScalingPivot", name) >= 0;
    return isPivot ? &properties.pivots : nullptr;
}

/// Baked curves are rarely exactly 1.
void noteScale(const dvec3& scale, NodeMotion& motion) {
    constexpr double tolerance = 1e-4;
    motion.isEverScaled |= glm::distance(scale, dvec3(1)) > tolerance;
    motion.isEverScaledUnevenly |= glm::distance(scale, dvec3(scale.x)) > tolerance * std::abs(scale.x);
}

void noteScaleCurves(const ufbx_anim_value& value, NodeMotion& motion) {
    dvec3 least = vectorOf(value.default_value);
    dvec3 most = least;
    for (int i = 0; i < 3; ++i) {
        if (!hasKeys(value.curves[i])) continue;
        least[i] = value.curves[i]->min_value;
        most[i] = value.curves[i]->max_value;
    }
    noteScale(least, motion);
    noteScale(most, motion);
}

class TakeSurvey {
public:
    explicit TakeSurvey(std::vector<NodeMotion>& motions) : motions_(&motions) {}

    void add(const ufbx_anim_prop& property) {
        const auto& curves = property.anim_value->curves;
        for (const ufbx_anim_curve* curve : curves) {
            if (!hasKeys(curve)) continue;
            firstKey_ = std::min(firstKey_, curve->min_time);
            lastKey_ = std::max(lastKey_, curve->max_time);
        }
        if (property.element->type != UFBX_ELEMENT_NODE || std::ranges::none_of(curves, hasKeys)) return;
        const uint32_t node = property.element->typed_id;
        bool* flag = flagFor(textOf(property.prop_name), nodes_[node]);
        if (!flag) return;
        *flag = true;
        if (!holdsRestValue(property)) moved_.insert(node);
        if (flag == &nodes_[node].scaling) noteScaleCurves(*property.anim_value, (*motions_)[node]);
    }

    [[nodiscard]] bool hasKeyframes() const { return firstKey_ <= lastKey_; }

    Take finish(const ufbx_anim_stack& stack) {
        Take take{&stack, firstKey_, lastKey_};
        // Its own range may be unset, or far longer than its curves.
        if (stack.time_begin < stack.time_end && stack.time_begin <= lastKey_) {
            take.start = stack.time_begin;
            take.end = std::min(stack.time_end, lastKey_);
        }
        for (const uint32_t node : moved_) {
            const AnimatedProperties& own = take.nodes[node] = nodes_[node];
            AnimatedProperties& all = (*motions_)[node].animated;
            all = {all.translation || own.translation, all.rotation || own.rotation, all.scaling || own.scaling,
                   all.pivots || own.pivots};
        }
        return take;
    }

private:
    std::vector<NodeMotion>* motions_;
    std::map<uint32_t, AnimatedProperties> nodes_;
    std::set<uint32_t> moved_;
    double firstKey_ = largestNumber;
    double lastKey_ = -largestNumber;
};

} // namespace

Result<Takes> surveyTakes(File& file) {
    constexpr double bytesPerProperty = 256;
    Takes takes;
    takes.nodes.resize(file->nodes.count);
    for (const ufbx_anim_stack* stack : file->anim_stacks) {
        TakeSurvey survey(takes.nodes);
        for (const ufbx_anim_layer* layer : stack->layers) {
            FWGL_TRY(file.charge(static_cast<double>(layer->anim_props.count) * bytesPerProperty));
            for (const ufbx_anim_prop& property : layer->anim_props) survey.add(property);
        }
        if (survey.hasKeyframes()) takes.list.push_back(survey.finish(*stack));
    }
    // Parents come first.
    for (const ufbx_node* node : file->nodes) {
        NodeMotion& motion = takes.nodes[node->typed_id];
        noteScale(vectorOf(node->local_transform.scale), motion);
        if (node->inherit_mode == UFBX_INHERIT_MODE_NORMAL || !node->inherit_scale_node) continue;
        const NodeMotion& inherited = takes.nodes[node->inherit_scale_node->typed_id];
        motion.isEverScaled |= inherited.isEverScaled;
        motion.isEverScaledUnevenly |= inherited.isEverScaledUnevenly;
    }
    return takes;
}

} // namespace fwgl::fbx
