// The clips that one node can play: those of its model's file, those added from other files, and those declared.
#pragma once

#include "animation/blending/mixer.hpp"
#include "animation/clips/added_clips.hpp"

namespace fwgl::animation {

class ClipLibrary {
public:
    /// The model's rig, with any clips added from other files, and the node for each of its parts.
    std::shared_ptr<Rig> rig;
    Buffer<Handle> parts;

    /// An empty name means the first clip. A model's clips are bound on first use, which keeps cloning cheap.
    Result<std::shared_ptr<const BoundClip>> find(AnimationContext& context, Mixer& mixer, std::string_view name);
    /// Reads a <clip>, which replaces any clip of that name in place, so that its holders see the new one. A <clip>
    /// with only events adds them to the existing clip.
    Result<const BoundClip*> add(AnimationContext& context, Mixer& mixer, Slot owner, const Element& element,
                                 Warnings& warnings);
    /// Adds clips to the rig. They too replace any of their names in place. On failure nothing has changed.
    Status extend(AnimationContext& context, Mixer& mixer, const ClipBatch& batch);
    [[nodiscard]] bool empty() const { return !rig && clips_.empty(); }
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

    /// Calls `visit` with each clip whose tracks are those of a <clip>, until it fails.
    template <class Visit>
    Status forEachDeclared(Visit visit) const {
        for (const Entry& entry : clips_) {
            if (entry.clip->isDeclared) FWGL_TRY(visit(*entry.clip));
        }
        return {};
    }

    /// @param nodes The node for each part that its channels name.
    static Result<std::shared_ptr<BoundClip>> bind(AnimationContext& context, Mixer& mixer, const Clip& clip,
                                                   std::span<const Handle> nodes);

private:
    static double durationOf(const Clip& clip) {
        return clip.duration > 0 && isUsable(clip.duration) ? clip.duration : 0;
    }
    /// Of its entry, from 1, or 0 if it has not been bound.
    [[nodiscard]] uint32_t numberOf(std::string_view name) const;
    [[nodiscard]] std::shared_ptr<BoundClip> bound(std::string_view name) const;
    [[nodiscard]] const Clip* inModel(std::string_view name) const;
    Status keep(std::shared_ptr<BoundClip> clip, bool isInModel);

    struct Entry {
        std::shared_ptr<BoundClip> clip;
        bool isInModel = false;
    };
    std::vector<Entry> clips_;
    HashIndex index_; ///< By name.
};

/// Adds a <track> to the curves, and returns the property that it drives.
Result<PropertyBinding> readTrack(AnimationContext& context, Slot owner, const Element& element, Curves& curves,
                                  Warnings& warnings);
/// The time of a <track>'s last key.
Result<double> endOfTrack(const Element& element);

/// Removes each <clip> that a later one from code has replaced, and moves the later one into its position. It visits
/// every component, so callers batch it. On failure nothing has changed.
Status dropReplacedClips(std::vector<Component>& components);

} // namespace fwgl::animation
