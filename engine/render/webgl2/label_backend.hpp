// The share of one Renderer's work that is in the part `labels`.
#pragma once

#include "render/webgl2/gl_object.hpp"
#include "render/webgl2/program.hpp"
#include "render/webgl2/texture_units.hpp"

namespace fwgl::webgl2 {

class LabelBackend {
public:
    /// These are null until the part has registered, and so while World::labels is.
    static std::unique_ptr<LabelBackend> (*create)();
    static const char* shader;

    GlVertexArray vertexArray;

    LabelBackend() = default;
    LabelBackend(const LabelBackend&) = delete;
    LabelBackend(LabelBackend&&) = delete;
    LabelBackend& operator=(const LabelBackend&) = delete;
    LabelBackend& operator=(LabelBackend&&) = delete;
    virtual ~LabelBackend() = default;

    /// Draws a group of labels, while its program is current and `vertexArray` is bound.
    virtual Status draw(const World& world, const Pass& pass, const DrawGroup& group, const Program& program,
                        TextureUnits& units) = 0;
};

} // namespace fwgl::webgl2
