// Reads KHR_animation_pointer, by which a clip animates materials, textures, lights, cameras and visibility.
#pragma once

#include "formats/gltf/key_conversion.hpp"
#include "formats/gltf/reader/reader.hpp"

namespace fwgl::gltf {

/// One of the engine's properties that a pointer affects.
struct PointerTarget {
    uint32_t part = 0;
    std::string name;
    KeyConversion conversion;
    size_t input = 0; ///< Which of the conversion's inputs the pointer is.
    /// The property changes only if another of its inputs is animated too.
    bool isPassive = false;
};

struct AnimationPointer {
    std::string text; ///< Empty if the channel has none.
    /// For a node's own transform or weights.
    cgltf_node* node = nullptr;
    cgltf_animation_path_type path = cgltf_animation_path_type_invalid;
    /// For any other property.
    size_t width = 1;
    std::vector<PointerTarget> targets;
    bool hasNoEffect = false; ///< The target has no visible effect, like an unlit material's emissive colour.
};

/// Empty if the channel has none.
std::string pointerIn(const cgltf_animation_channel& channel);

AnimationPointer resolvePointer(const File& file, const cgltf_animation_channel& channel, const ImportMap& importMap,
                                const Document& document);

/// Collects one clip's pointers, since several may make up one property.
class PointerChannels {
public:
    void add(const AnimationPointer& pointer, const std::shared_ptr<Keyframes>& keys);
    Status addTo(Clip& clip, File& file) const;

private:
    std::map<std::string, PointerTarget> targets_;
    std::vector<std::shared_ptr<Keyframes>> keys_;
};

} // namespace fwgl::gltf
