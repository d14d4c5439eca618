// Reads KHR_animation_pointer, by which a clip animates materials, lights and cameras.
#pragma once

#include "formats/gltf/reader/reader.hpp"

namespace fwgl::gltf {

/// One of the engine's properties that a pointer resolves to.
struct PointerTarget {
    uint32_t part = 0;
    const char* name = "";
    /// Which of a keyframe's components it takes, their scale factor, and whether to encode them from linear to sRGB.
    size_t first = 0;
    size_t count = 1;
    double factor = 1;
    bool encodesSrgb = false;
    /// For a colour that takes only a key's alpha, and is otherwise white.
    bool isAlpha = false;
};

struct AnimationPointer {
    std::string text; ///< Empty if the channel has none.
    /// For a node's own transform or weights.
    cgltf_node* node = nullptr;
    cgltf_animation_path_type path = cgltf_animation_path_type_invalid;
    /// For any other property.
    size_t width = 1;
    std::vector<PointerTarget> properties;
    bool hasNoEffect = false; ///< The target has no visible effect, like an unlit material's emissive colour.
};

/// Empty if the channel has none.
std::string pointerIn(const cgltf_animation_channel& channel);

AnimationPointer resolvePointer(const File& file, const cgltf_animation_channel& channel, const ImportMap& importMap,
                                const Document& document);

/// Converts keyframes to the form that one property takes.
Result<std::shared_ptr<Keyframes>> keysFor(const PointerTarget& property, const Keyframes& keys, size_t width);

/// glTF interpolates colours in linear space, and the engine in sRGB. This converts the keyframes to linear
/// interpolation, and subdivides them until the two differ by under half an 8-bit step. `width` is 3, or 4 with alpha.
Status subdivideForSrgb(File& file, Keyframes& keys, size_t width);

} // namespace fwgl::gltf
