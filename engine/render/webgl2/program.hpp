#pragma once

#include <GLES3/gl3.h>

#include <vector>

#include "scene/assets/shader_code.hpp"
#include "scene/assets/uniforms.hpp"

namespace fwgl::webgl2 {

/// What a shader is compiled for, as bits. Lights, their shadows and all of a material's numbers are data, and so are
/// not here.
namespace variant {
constexpr uint32_t textured = 1;
constexpr uint32_t seeThrough = 2;
constexpr uint32_t maps = 4;
constexpr uint32_t faces = 8;
constexpr uint32_t gouraud = 16;
constexpr uint32_t pbr = 32;
constexpr uint32_t wideLines = 64;
constexpr uint32_t card = 128;
constexpr uint32_t label = 256;
constexpr uint32_t multiDraw = 512;
constexpr uint32_t stylised = 1024;
/// Fog, exposure, tone mapping or an environment.
constexpr uint32_t scenery = 2048;
constexpr uint32_t deformed = 4096;
constexpr uint32_t backdrop = 8192;
} // namespace variant

class Program {
public:
    /// In the order that they are looked up.
    enum Uniform : uint8_t { projection, toEye, draw, state, pixels, mapRows, uniformCount };

    explicit Program(uint32_t variant) : variant_(variant) {}
    Program(const Program&) = delete;
    Program(Program&&) = delete;
    Program& operator=(const Program&) = delete;
    Program& operator=(Program&&) = delete;
    ~Program() { glDeleteProgram(name_); }

    /// Leaves it current. `custom` may be null.
    Status compile(const ShaderCode* custom);
    /// Those that the material gives no value are zero.
    void setCustomUniforms(const ShaderCode& custom, const Uniforms& values) const;

    [[nodiscard]] uint32_t variant() const { return variant_; }
    /// 0 if it did not compile.
    [[nodiscard]] GLuint name() const { return name_; }
    GLint operator[](Uniform uniform) const { return locations_[uniform]; }

private:
    void locate(const ShaderCode* custom);

    uint32_t variant_;
    GLuint name_ = 0;
    /// The engine's, and then the custom shader's.
    std::vector<GLint> locations_;
};

} // namespace fwgl::webgl2
