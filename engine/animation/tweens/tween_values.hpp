// Reads a tween's end values. A program may start thousands in a frame, so property names are interned and resolved
// once, and numeric values never pass through text.
#pragma once

#include <vector>

#include "animation/target.hpp"

namespace fwgl::animation {

class TweenValues {
public:
    struct EndValue {
        dvec4 value{0};
        AnimationTarget target;
        bool isDiscrete = false;
    };

    /// Interns a property's name as `number`, which is either in use already or the next free one.
    Status setName(size_t number, std::string_view name);

    /// False unless the numbers are a valid value of the property. `addText` then parses them, or reports the error.
    Result<bool> addNumbers(AnimationContext& context, Slot node, size_t name, std::span<const double> numbers);
    Status addText(AnimationContext& context, Slot node, size_t name, std::string_view text);

    /// Everything added so far.
    Buffer<EndValue> endValues;

private:
    struct Name {
        std::string text;
        PropertyBinding binding; ///< Cached from the last lookup.
        uint32_t kinds = 0;      ///< A bit for each kind of node for which the cached binding is valid.
    };

    /// Resolves the name against this node, into `name.binding`.
    static Status lookUp(AnimationContext& context, Slot node, Name& name);
    Status add(const PropertyBinding& binding, dvec4 value);

    std::vector<Name> names_;
};

} // namespace fwgl::animation
