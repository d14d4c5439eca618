// KHR_animation_pointer, by which a clip moves materials, lights and cameras.
#pragma once

#include "formats/gltf/reader.hpp"

namespace fwgl::gltf {

/// One of the engine's properties that a pointer comes to.
struct Pointed {
    uint32_t part = 0;
    const char* name = "";
    /// Which of a key's numbers it takes, what they are multiplied by, and whether they are linear light to be encoded.
    size_t first = 0;
    size_t count = 1;
    double factor = 1;
    bool encodes = false;
    /// For a colour that takes only a key's alpha, and is otherwise white.
    bool isAlpha = false;
};

struct Pointer {
    std::string_view text; ///< Empty if the channel has none.
    /// For a node's own transform or weights.
    cgltf_node* node = nullptr;
    cgltf_animation_path_type path = cgltf_animation_path_type_invalid;
    /// For the rest.
    size_t width = 1;
    std::vector<Pointed> properties;
    bool isInert = false; ///< What it moves has no effect, as an unlit material's emissive colour has none.
};

Pointer followPointer(const File& file, const cgltf_animation_channel& channel, const Placement& placement,
                      const Document& document);

/// The keys as one property takes them.
Result<std::shared_ptr<Keys>> keysFor(const Pointed& property, const Keys& keys, size_t width);

} // namespace fwgl::gltf
