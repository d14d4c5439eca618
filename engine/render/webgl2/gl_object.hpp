#pragma once

#include <GLES3/gl3.h>

#include <utility>

namespace fwgl::webgl2 {

/// Owns one GL object of the current context, made on first use.
template <void (*Generate)(GLsizei, GLuint*), void (*Delete)(GLsizei, const GLuint*)>
class GlObject {
public:
    GlObject() = default;
    GlObject(const GlObject&) = delete;
    GlObject(GlObject&&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    GlObject& operator=(GlObject&&) = delete;
    ~GlObject() { reset(); }

    [[nodiscard]] bool exists() const { return name_ != 0; }
    GLuint name() {
        if (!name_) Generate(1, &name_);
        return name_;
    }
    void reset() {
        if (name_) Delete(1, &name_);
        name_ = 0;
    }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;
using GlSampler = GlObject<glGenSamplers, glDeleteSamplers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

} // namespace fwgl::webgl2
