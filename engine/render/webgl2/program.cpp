#include "render/webgl2/program.hpp"

#include <array>

#include "core/numbers.hpp"
#include "generated/shaders.hpp"
#include "render/webgl2/texture_units.hpp"

namespace fwgl::webgl2 {
namespace {

/// The user's lines are numbered from here, which tells them from the engine's in a driver's log.
constexpr size_t firstCustomLine = 10000;

std::string sourceOf(ShaderStage stage, uint32_t bits, const ShaderCode* custom) {
    using namespace generated;
    const bool isVertex = stage == ShaderStage::vertex;
    const bool has = custom != nullptr && custom->has(stage);
    std::string text = "#version 300 es\n";
    if (isVertex && (bits & variant::multiDraw) != 0) text += "#extension GL_ANGLE_multi_draw : require\n";
    const auto define = [&](std::string_view words) { text += concat({"#define ", words, "\n"}); };
    for (size_t bit = 0; bit < 13; ++bit) {
        if ((bits >> bit & 1U) != 0)
            define(wordAt(
                "TEXTURED SEE_THROUGH MAPS FACES GOURAUD PBR WIDE_LINES CARD LABEL MULTI_DRAW STYLISED SCENERY DEFORMED",
                bit));
    }
    define(isVertex ? "VERTEX_STAGE" : "SURFACE_STAGE");
    if ((bits & variant::backdrop) != 0) return concat({text, commonShader, backdropShader});
    define(isVertex ? "PASSED out" : "PASSED in");
    if (custom) define("CUSTOM");
    if (has) define(isVertex ? "CUSTOM_VERTEX" : "CUSTOM_SURFACE");
    return concat({text, commonShader, finishShader, !isVertex || (bits & variant::gouraud) != 0 ? lightsShader : "",
                   !isVertex && (bits & variant::maps) != 0 ? mapsShader : "", has ? customShader : "",
                   isVertex && (bits & variant::deformed) != 0 ? deformShader : "",
                   isVertex ? vertexShader : fragmentShader,
                   has ? concat({"\n#line ", firstCustomLine + 1, "\n", custom->textFor(stage)}) : ""});
}

std::string logOf(GLuint object, void (*read)(GLuint, GLsizei, GLsizei*, GLchar*)) {
    std::array<char, 1024> log{};
    read(object, log.size(), nullptr, log.data());
    return log.data();
}

/// Every browser's compiler writes "ERROR: 0:12: what is wrong". Later errors mostly follow from the first.
Status explain(std::string_view log, const ShaderCode& custom) {
    constexpr std::string_view start = "ERROR: 0:";
    const size_t found = log.find(start);
    if (found == std::string_view::npos) return custom.errorAt(0, {trim(log)});
    log.remove_prefix(found + start.size());
    const size_t colon = log.find(':');
    const auto line = static_cast<size_t>(parseNumber(log.substr(0, colon)).value_or(0));
    log.remove_prefix(colon + 1);
    return custom.errorAt(line > firstCustomLine ? line - firstCustomLine : 0, {trim(log.substr(0, log.find('\n')))});
}

} // namespace

Status Program::compile(const ShaderCode* custom) {
    const GLuint program = glCreateProgram();
    const std::array shaders = {glCreateShader(GL_VERTEX_SHADER), glCreateShader(GL_FRAGMENT_SHADER)};
    for (const ShaderStage stage : {ShaderStage::vertex, ShaderStage::surface}) {
        const GLuint shader = shaders[static_cast<size_t>(stage)];
        const std::string source = sourceOf(stage, variant_, custom);
        const char* text = source.c_str();
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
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
        if (custom) return explain(log, *custom);
        return fail(ErrorCode::graphicsFailed, {"The graphics driver refused the engine's shader: ", log});
    }
    name_ = program;
    glUseProgram(program);
    locate(custom);
    return {};
}

void Program::locate(const ShaderCode* custom) {
    const auto find = [&](std::string_view name, const char* end) {
        return glGetUniformLocation(name_, concat({name, end}).c_str());
    };
    for (size_t i = 0; i < uniformCount; ++i)
        locations_.push_back(find(wordAt("projection toEye draw state pixels mapRows", i), "_"));
    for (uint8_t unit = 0; unit < firstShaderUnit; ++unit) glUniform1i(find(wordAt(samplerNames, unit), "_"), unit);
    if (!custom) return;
    for (const ShaderCode::UniformDeclaration& uniform : custom->uniforms())
        locations_.push_back(find(custom->at(uniform.name), ""));
}

void Program::setCustomUniforms(const ShaderCode& custom, const Uniforms& values) const {
    const GLint* location = locations_.data() + uniformCount;
    for (const ShaderCode::UniformDeclaration& uniform : custom.uniforms()) {
        std::array<float, 16> v{};
        if (const auto* given = values.find(custom.at(uniform.name))) std::ranges::copy(given->numbers, v.begin());
        const GLint at = *location++;
        switch (uniform.type) {
        case UniformType::vec2: glUniform2f(at, v[0], v[1]); break;
        case UniformType::vec3: glUniform3f(at, v[0], v[1], v[2]); break;
        case UniformType::vec4: glUniform4fv(at, 1, v.data()); break;
        case UniformType::mat3: glUniformMatrix3fv(at, 1, GL_FALSE, v.data()); break;
        case UniformType::mat4: glUniformMatrix4fv(at, 1, GL_FALSE, v.data()); break;
        case UniformType::integer: glUniform1i(at, static_cast<GLint>(std::clamp(v[0], -2e9F, 2e9F))); break;
        case UniformType::sampler: glUniform1i(at, firstShaderUnit + static_cast<GLint>(uniform.sampler)); break;
        default: glUniform1f(at, v[0]);
        }
    }
}

} // namespace fwgl::webgl2
