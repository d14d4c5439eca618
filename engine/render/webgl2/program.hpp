#pragma once

#include <GLES3/gl3.h>

#include "core/error.hpp"

namespace fwgl::webgl2 {

/// Everything else about an object is data, so these are the only shaders that there are.
enum class Variant : uint8_t { plain, textured, cutOut };

class Program {
public:
    struct Uniforms {
        GLint projection = -1;
        GLint toEye = -1;
        GLint draw = -1;
        GLint surface = -1;
        GLint lighting = -1;
    };

    Program() = default;
    Program(const Program&) = delete;
    Program(Program&&) = delete;
    Program& operator=(const Program&) = delete;
    Program& operator=(Program&&) = delete;
    ~Program() { glDeleteProgram(name_); }

    /// Makes it current, compiling it the first time.
    Status use(Variant variant);
    [[nodiscard]] const Uniforms& uniforms() const { return uniforms_; }

private:
    Status compile(Variant variant);

    GLuint name_ = 0;
    Uniforms uniforms_;
};

} // namespace fwgl::webgl2
