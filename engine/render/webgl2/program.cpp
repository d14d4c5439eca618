#include "render/webgl2/program.hpp"

#include "core/numbers.hpp"
#include "render/pipeline/material_features.hpp"
#include "render/webgl2/shader_source.hpp"
#include "render/webgl2/texture_units.hpp"

namespace fwgl::webgl2 {
namespace {

constexpr GLenum completionStatus = 0x91B1; // Of KHR_parallel_shader_compile.

constexpr std::array<std::pair<Program::Uniform, const char*>, Program::uniformCount> uniformNames = {{
    {Program::modelView, "modelView_"},
    {Program::modelViewProjection, "modelViewProjection_"},
    {Program::draw, "draw_"},
    {Program::group, "group_"},
    {Program::material, "sharedMaterial_"},
    {Program::features, "features_"},
    {Program::physical, "physical_"},
    {Program::dashes, "dashes_"},
    {Program::clipPlanes, "clipPlanes_"},
    {Program::pass, "pass_"},
}};

constexpr auto samplerNames = std::to_array<std::pair<Unit, const char*>>({
    {rowsUnit, "rows_"},
    {drawsUnit, "draws_"},
    {matricesUnit, "matrices_"},
    {instancesUnit, "instances_"},
    {posesUnit, "poses_"},
    {deformsUnit, "deforms_"},
    {materialsUnit, "materials_"},
    {uvTransformsUnit, "uvTransforms_"},
    {lightsUnit, "lights_"},
    {clustersUnit, "clusters_"},
    {shadowAtlasUnit, "shadowAtlas_"},
    {environmentUnit, "environment_"},
    {baseTextureUnit, "baseTexture_"},
    {backdropUnit, "backdrop_"},
    {backdropUnit, "occlusion_"}, // Only opaque surfaces read this, and only glass the backdrop.
    {mapArrayUnit, "mapArray_"},
});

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

Program::Program(const ShaderKey& key, const ShaderCode* custom, const Device& device) : key_(key) {
    // A lost context gives null for objects and logs, on which Emscripten's GL layer throws.
    if (device.isContextLost()) return;
    name_ = glCreateProgram();
    for (const ShaderStage stage : {ShaderStage::vertex, ShaderStage::surface}) {
        const GLuint shader = glCreateShader(stage == ShaderStage::vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        shaders_[static_cast<size_t>(stage)] = shader;
        const std::string source = shaderSource(stage, key, custom, device.hasMultiDraw);
        const char* text = source.c_str();
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(name_, shader);
        if (device.isContextLost()) return;
    }
    glLinkProgram(name_);
}

Program::~Program() {
    deleteShaders();
    glDeleteProgram(name_);
}

void Program::deleteShaders() {
    for (GLuint& shader : shaders_) glDeleteShader(std::exchange(shader, 0));
}

bool Program::isReady(const Device& device) const {
    GLint isComplete = 1;
    if (!isFinished() && name_ && device.linksInParallel) glGetProgramiv(name_, completionStatus, &isComplete);
    return isComplete != 0;
}

Status Program::finish(const ShaderCode* custom, const Device& device) {
    GLint isLinked = 0;
    if (name_) glGetProgramiv(name_, GL_LINK_STATUS, &isLinked);
    if (device.isContextLost() || !name_) return fail(ErrorCode::graphicsFailed, {"The WebGL context was lost."});
    if (!isLinked) {
        std::string log;
        for (const GLuint shader : shaders_) log += logOf(shader, glGetShaderInfoLog);
        log += logOf(name_, glGetProgramInfoLog);
        if (custom) return explain(log, *custom);
        return fail(ErrorCode::graphicsFailed, {"The graphics driver refused the engine's shader: ", log});
    }
    deleteShaders();
    glUseProgram(name_);
    locate(custom);
    return {};
}

void Program::locate(const ShaderCode* custom) {
    const auto find = [&](const std::string& name) { return glGetUniformLocation(name_, name.c_str()); };
    locations_.resize(uniformCount);
    for (const auto& [uniform, name] : uniformNames) locations_[uniform] = find(name);
    const auto setUnit = [&](const std::string& name, uint32_t unit) {
        if (const GLint location = find(name); location >= 0) glUniform1i(location, static_cast<GLint>(unit));
    };
    for (const auto& [unit, name] : samplerNames) setUnit(name, unit);
    if (key_.surface.role != Role::none) setUnit("depthLayers_", backdropUnit);
    forEachMap(key_.surface, [&](MaterialMap map, uint32_t n) { setUnit(samplerNameOf(map), firstMapUnit + n); });
    // A block is bound to point 0 until it is told otherwise.
    static_assert(frameBinding == 0);
    if (const GLuint block = key_.lighting.hasShadows() ? glGetUniformBlockIndex(name_, "Shadows_") : GL_INVALID_INDEX;
        block != GL_INVALID_INDEX)
        glUniformBlockBinding(name_, block, shadowsBinding);
    if (!custom) return;
    for (const ShaderCode::UniformDeclaration& uniform : custom->uniforms())
        locations_.push_back(find(std::string(custom->at(uniform.name))));
}

void Program::setGroup(const vec4& value) {
    if (std::exchange(group_, value) != value) glUniform4fv(locations_[group], 1, &value.x);
}

void Program::setMaterial(const MaterialRow& row) {
    const auto value = std::bit_cast<mat4>(row);
    if (std::exchange(material_, value) != value) glUniform4fv(locations_[material], 4, &value[0].x);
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
        case UniformType::sampler: glUniform1i(at, firstCustomUnit + static_cast<GLint>(uniform.sampler)); break;
        default: glUniform1f(at, v[0]);
        }
    }
}

} // namespace fwgl::webgl2
