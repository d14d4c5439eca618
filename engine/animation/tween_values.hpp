// Reads what a tween is to go to. A program may start thousands in a frame, so names come as numbers and are looked up
// once, and values that are numbers never pass through text.
#pragma once

#include <vector>

#include "animation/target.hpp"

namespace fwgl::animation {

class TweenValues {
public:
    struct Goal {
        dvec4 value{0};
        Target target;
        bool isDiscrete = false;
    };

    /// Makes `number` stand for a property's name. It is one that is in use, or the next.
    Status setName(size_t number, std::string_view name);

    /// False unless the numbers are plainly a value of the property. `addText` then reads them, or says what is wrong.
    Result<bool> addNumbers(Context& context, Slot node, size_t name, std::span<const double> numbers);
    Status addText(Context& context, Slot node, size_t name, std::string_view text);

    /// All that has been added.
    Buffer<Goal> goals;

private:
    struct Name {
        std::string text;
        Aspect aspect;      ///< As it was last found.
        uint32_t kinds = 0; ///< A bit for each kind of node that is known to have that aspect.
    };

    /// Leaves the name's aspect as it is for this node.
    static Status lookUp(Context& context, Slot node, Name& name);
    Status add(const Aspect& aspect, dvec4 value);

    std::vector<Name> names_;
};

} // namespace fwgl::animation
