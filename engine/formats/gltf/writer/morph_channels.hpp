// A clip may have a channel for each morph target, whereas a glTF channel has all the weights of its mesh.
#pragma once

#include <map>

#include "animation/rig.hpp"
#include "core/error.hpp"
#include "formats/document/document.hpp"

namespace fwgl::gltf {

class MorphChannels {
public:
    explicit MorphChannels(const Document& document);

    /// A copy of the clip in which each mesh's channels are joined. The targets that have none keep their weights.
    [[nodiscard]] Result<Clip> join(const NodeDetails& model, const Clip& clip) const;

private:
    std::map<uint32_t, const Deformation*> deformations_; ///< By record.
};

} // namespace fwgl::gltf
