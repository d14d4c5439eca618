// What a scene or a program has added to the clips of a model's file. Added clips are part of the node's Rig, so
// archives and GLB files store them like any others. Only scene XML has to tell them apart.
#pragma once

#include "animation/rig.hpp"
#include "core/handle.hpp"
#include "scene/components/element.hpp"

namespace fwgl {

/// A `named` channel drives one morph target if its name is this, followed by the target's.
constexpr std::string_view morphPrefix = "morph.";

/// A <clips> that has been read, and the model that it names. Its clips are added when animation starts.
struct ClipRequest {
    std::shared_ptr<const component::Element> element;
    Handle model;
};

struct RigAdditions {
    struct Origin {
        /// The <clips> that added the clip, or null for a <modelClip>. While the node has that element as a component,
        /// scene XML needs no more than that.
        std::shared_ptr<const component::Element> element;
        size_t namesHash = 0; ///< Of the ids that its bones had.
    };

    /// The rig of the model's file, if any. Its parts come first, as do its clips that have not been replaced.
    std::shared_ptr<const Rig> base;
    size_t baseClipCount = 0;
    std::vector<Origin> origins; ///< For each later clip.

    /// Only in a rig that the XML reader passes to `bindClips`, which adds to the node's clips instead of setting them.
    std::vector<ClipRequest> requests;

    /// Null for a clip of the model's file.
    static const Origin* originOf(const Rig& rig, size_t clip) {
        const RigAdditions* additions = rig.additions.get();
        if (!additions || clip < additions->baseClipCount) return nullptr;
        return &additions->origins[clip - additions->baseClipCount];
    }
};

} // namespace fwgl
