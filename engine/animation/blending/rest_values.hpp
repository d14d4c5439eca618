// The values that properties return to when no clip drives them. Several nodes' clips may drive one property, and
// tweens and actions may change it meanwhile, so each property has one entry for the whole world.
#pragma once

#include "animation/target.hpp"
#include "core/hash_index.hpp"

namespace fwgl::animation {

class RestValues {
public:
    /// A property of a node, a material or a texture, whichever node it was reached through.
    struct Key {
        Handle owner;
        uint32_t index = 0;
        uint32_t type = 0;

        bool operator==(const Key&) const = default;
    };

    struct Rest {
        vec4 value{0};
        vec4 shown{0}; ///< What animation last wrote. While `playing` is 0, any other value is the program's edit.
        ValueSnapshot snapshot;
        Key key;
        uint32_t users = 0;   ///< The mixers that drive it. In a free entry, the next free entry.
        uint32_t playing = 0; ///< The users that are playing, rather than holding an ended clip's last pose.
        uint32_t edits = 0;   ///< Counts the program's edits, which override ended clips.
    };

    /// Entries are numbered from 1, and 0 is none.
    [[nodiscard]] uint32_t find(const World& world, const AnimationTarget& target) const;
    Rest& operator[](uint32_t number) { return rests_[number - 1]; }
    /// False once the target's node has another material or texture.
    [[nodiscard]] bool isFor(const World& world, uint32_t number, const AnimationTarget& target) const;

    /// Call before a mixer first drives the target.
    Result<uint32_t> acquire(AnimationContext& context, const AnimationTarget& target);
    /// The last user puts the rest value back, if `restores`.
    Status release(AnimationContext& context, uint32_t number, const AnimationTarget& target, bool restores);

    /// Takes what the program has set since the clips ended as the rest value.
    void adoptEdit(AnimationContext& context, uint32_t number, const AnimationTarget& target);
    /// Takes the target's present value as the rest value.
    void adopt(AnimationContext& context, uint32_t number, const AnimationTarget& target);

private:
    Buffer<Rest> rests_;
    HashIndex index_;
    uint32_t firstFree_ = 0;
    uint32_t count_ = 0;
};

} // namespace fwgl::animation
