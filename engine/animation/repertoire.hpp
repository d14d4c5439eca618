// The clips that one node can play: those of its model's file, and those that were declared.
#pragma once

#include "animation/mixer.hpp"

namespace fwgl::animation {

class Repertoire {
public:
    /// A model's, and the node of each of its parts.
    std::shared_ptr<Rig> rig;
    Buffer<Handle> parts;

    /// With no name, the first. A model's clips are bound when they are first asked for, so a copy costs little.
    Result<std::shared_ptr<const BoundClip>> find(Context& context, Mixer& mixer, std::string_view name);
    /// From a <clip>. It replaces any of its name, unless it has only events, which are then added to that one.
    /// Whatever holds the old clip then has the new one, which it gives.
    Result<const BoundClip*> add(Context& context, Mixer& mixer, Slot owner, const Clause& clause, Warnings& warnings);
    [[nodiscard]] bool has(std::string_view name) const { return bound(name) != nullptr; }

    /// Calls `visit(name, duration)` for each.
    template <class Visit>
    void forEach(Visit visit) const {
        for (size_t i = 0; rig && i < rig->clips.size(); ++i) {
            const Clip& clip = rig->clips[i];
            const BoundClip* own = bound(clip.name).get();
            visit(clip.name, own ? own->duration : durationOf(clip));
        }
        for (const auto& [clip, isInModel] : clips_) {
            if (!isInModel) visit(clip->name, clip->duration);
        }
    }

private:
    static double durationOf(const Clip& clip) {
        return clip.duration > 0 && isUsable(clip.duration) ? clip.duration : 0;
    }
    [[nodiscard]] std::shared_ptr<BoundClip> bound(std::string_view name) const;
    [[nodiscard]] const Clip* inModel(std::string_view name) const;
    Result<std::shared_ptr<BoundClip>> bind(Context& context, Mixer& mixer, const Clip& clip) const;
    Status keep(std::shared_ptr<BoundClip> clip, bool isInModel);

    struct Entry {
        std::shared_ptr<BoundClip> clip;
        bool isInModel = false;
    };
    std::vector<Entry> clips_;
    HashIndex index_; ///< By name.
};

} // namespace fwgl::animation
