#include "render/webgl2/program.hpp"

#include <array>

#include "generated/shaders.hpp"

namespace fwgl::webgl2 {
namespace {

GLuint attachShader(GLuint program, GLenum type, Variant variant, const char* body) {
    static constexpr std::array defines = {"", "#define TEXTURED\n", "#define TEXTURED\n#define CUT_OUT\n"};
    const std::array<const char*, 4> parts = {"#version 300 es\n", defines[static_cast<size_t>(variant)],
                                              generated::tablesShader, body};
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return shader;
}

std::string logOf(GLuint object, void (*read)(GLuint, GLsizei, GLsizei*, GLchar*)) {
    std::array<char, 1024> log{};
    read(object, log.size(), nullptr, log.data());
    return log.data();
}

} // namespace

Status Program::use(Variant variant) {
    if (!name_) return compile(variant);
    glUseProgram(name_);
    return {};
}

Status Program::compile(Variant variant) {
    const GLuint program = glCreateProgram();
    const std::array shaders = {attachShader(program, GL_VERTEX_SHADER, variant, generated::vertexShader),
                                attachShader(program, GL_FRAGMENT_SHADER, variant, generated::fragmentShader)};
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    std::string log;
    for (const GLuint shader : shaders) {
        if (!linked) log += logOf(shader, glGetShaderInfoLog);
        glDeleteShader(shader);
    }
    if (!linked) {
        log += logOf(program, glGetProgramInfoLog);
        glDeleteProgram(program);
        return fail(ErrorCode::graphicsFailed, {"The graphics driver refused the engine's shader: ", log});
    }

    name_ = program;
    glUseProgram(program);
    const auto locate = [&](const char* name) { return glGetUniformLocation(program, name); };
    uniforms_ = {locate("projection"), locate("toEye"), locate("draw"), locate("surface"), locate("lighting")};
    GLint unit = 0;
    for (const char* name : {"rows", "matrices", "looks", "lights", "materials", "mappings", "image"})
        glUniform1i(locate(name), unit++);
    return {};
}

} // namespace fwgl::webgl2
