// One picture as plain data. A backend needs nothing else, and this folder knows of no backend.
#pragma once

#include <vector>

#include "scene/world.hpp"

namespace fwgl {

/// A light in the eye's coordinates, as shaders read it.
struct LightRow {
    vec3 position{0};       ///< For a directional light, the way toward it.
    float inverseRange = 0; ///< Negative for a directional light.
    vec3 diffuse{0};        ///< The colours are divided by the constant attenuation, as are the other two terms.
    float linear = 0;
    vec3 specular{0};
    float quadratic = 0;
    vec4 cone{0, 0, 0, 1}; ///< Its dot product with (way to the light, 1) goes from 0 to 1 across a spot's edge.

    bool operator==(const LightRow&) const = default;
};

struct SpaceInFrame {
    const Space* space = nullptr;
    mat4 toEye{1};
    bool mirrored = false;
};

/// One batch of one space: `count` objects, whose rows start at `first` in Frame::rows.
struct Draw {
    uint32_t space = 0;
    uint32_t batch = 0;
    uint32_t first = 0;
    uint32_t count = 0;
};

struct FrameStats {
    double drawCalls = 0;
    double triangles = 0;
    double objects = 0;
    double culled = 0;
    double failedImages = 0; ///< Draws that show the checker.
};

struct Frame {
    uint32_t width = 0;
    uint32_t height = 0;
    vec4 background{0};
    mat4 projection{1};
    bool orthographic = false;

    vec3 ambient{0};
    uint32_t lightCount = 0;
    TrackedBuffer<LightRow> lights;

    std::vector<SpaceInFrame> spaces;
    TrackedBuffer<uint32_t> rows;
    /// Opaque draws roughly near to far, then blended ones far to near.
    Buffer<Draw> draws;
    FrameStats stats;

    [[nodiscard]] const BatchKey& keyOf(const Draw& draw) const {
        return spaces[draw.space].space->batches[draw.batch].key;
    }
};

} // namespace fwgl
