#include "scene/assets/shader_code.hpp"

#include "core/limits.hpp"
#include "core/memory.hpp"
#include "scene/assets/uniforms.hpp"

namespace fwgl {
namespace {

constexpr uint32_t maxSamplers = 2;

void blank(std::string& text, size_t start, size_t end) {
    for (size_t i = start; i < std::min(end, text.size()); ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
}

/// Removes the byte order mark, normalises line ends, and replaces comments with spaces.
std::string normalizeSource(std::string_view written) {
    written.remove_prefix(byteOrderMarkSize(written));
    std::string text;
    for (size_t i = 0; i < written.size(); ++i) {
        if (!written.substr(i).starts_with("\r\n")) text += written[i] == '\r' ? '\n' : written[i];
    }
    for (size_t i = 0; i + 1 < text.size(); ++i) {
        if (text[i] == '/' && text[i + 1] == '/') blank(text, i, text.find('\n', i));
        if (text[i] == '/' && text[i + 1] == '*') blank(text, i, std::min(text.find("*/", i + 2), text.size()) + 2);
    }
    return text;
}

} // namespace

Result<ShaderCode> ShaderCode::read(std::string_view name, std::string_view text) {
    if (text.size() > limits::shaderBytes)
        return fail(ErrorCode::limitExceeded, {"A shader has at most ", limits::shaderBytes, " bytes."});
    if (!hasRoomFor((text.size() * 3) + name.size())) return outOfMemory();
    ShaderCode code;
    code.name_ = name;
    code.text_ = normalizeSource(text);
    FWGL_TRY(code.scan());
    if (code.has(ShaderStage::vertex) || code.has(ShaderStage::surface) || code.hasPost_) return code;
    return code.errorAt(
        0,
        {"It needs void vertex(inout Vertex v), void surface(inout Surface s), or both. A post effect needs void post(inout Pixel p)."});
}

ShaderCode::TextRange ShaderCode::nextToken(size_t& next) const {
    while (next < text_.size() && isSpace(text_[next])) ++next;
    const size_t start = next;
    while (next < text_.size() && isNameCharacter(text_[next])) ++next;
    if (next == start && next < text_.size()) ++next;
    return {start, next - start};
}

Status ShaderCode::scan() {
    int depth = 0;
    TextRange previous;
    TextRange* open = nullptr;
    size_t next = 0;
    for (TextRange token = nextToken(next); token.size > 0; previous = std::exchange(token, nextToken(next))) {
        const std::string_view word = at(token);
        usesTime_ = usesTime_ || (word == "time" && at(previous) == ".");
        usesDepth_ = usesDepth_ || word == "gl_FragCoord" || word == "gl_FragDepth";
        depth += static_cast<int>(word == "{") - static_cast<int>(word == "}");
        if (depth != 0) continue;
        if (word == "uniform") FWGL_TRY(readUniforms(next));
        hasPost_ = hasPost_ || (at(previous) == "void" && word == "post");
        if (at(previous) == "void" && (word == "vertex" || word == "surface")) {
            open = &functions_[word == "vertex" ? 0 : 1];
            // Unbalanced braces are left for the GLSL compiler to report.
            *open = {previous.start, text_.size() - previous.start};
        }
        if (!open || word != "}") continue;
        open->size = next - open->start;
        open = nullptr;
    }
    return {};
}

Status ShaderCode::readUniforms(size_t& next) {
    const auto line = static_cast<size_t>(std::count(text_.data(), &text_[next], '\n')) + 1;
    std::string_view typeName = at(nextToken(next));
    if (indexOfWord("lowp mediump highp", typeName) >= 0) typeName = at(nextToken(next));
    const int type = indexOfWord(uniformTypeNames, typeName);
    if (type < 0) return errorAt(line, {"A uniform's type must be one of ", uniformTypeNames, "."});
    std::string_view after;
    do {
        if (!uniforms_.push({nextToken(next), static_cast<UniformType>(type), samplers_})) return outOfMemory();
        if (uniforms_.back().type == UniformType::sampler && ++samplers_ > maxSamplers)
            return errorAt(line, {"A shader has at most ", maxSamplers, " textures of its own."});
        after = at(nextToken(next));
    } while (after == ",");
    if (after == ";") return {};
    return errorAt(
        line, {"A semicolon must follow the uniform's name. It cannot be an array, and the material gives its value."});
}

std::string ShaderCode::textFor(ShaderStage stage) const {
    std::string text = text_;
    const TextRange other = functions_[1 - static_cast<size_t>(stage)];
    blank(text, other.start, other.start + other.size);
    return text;
}

Result<const ShaderCode::UniformDeclaration*> ShaderCode::match(std::string_view name, size_t count) const {
    static constexpr std::array<uint8_t, 9> counts = {1, 2, 3, 4, 1, 1, 9, 16, 0};
    for (const UniformDeclaration& uniform : uniforms_) {
        if (at(uniform.name) != name) continue;
        const auto type = static_cast<size_t>(uniform.type);
        // A colour has an alpha, which a vec3 leaves out.
        if (count == counts[type] || (count == 4 && uniform.type == UniformType::vec3)) return &uniform;
        const auto describe = [](size_t n) {
            return n == 0 ? "a texture" : concat({n, n == 1 ? " number" : " numbers"});
        };
        return invalid({"The uniform ", wordAt(uniformTypeNames, type), " ", name, " takes ", describe(counts[type]),
                        ", not ", describe(count), "."});
    }
    std::string names;
    for (const UniformDeclaration& uniform : uniforms_) names += concat({" ", at(uniform.name)});
    return invalid({"The shader has no uniform ", quoted(name), ". It has", names.empty() ? " none" : names, "."});
}

Status ShaderCode::errorAt(size_t line, std::initializer_list<MessagePart> message) const {
    std::string_view rest = text_;
    for (size_t i = 1; i < line; ++i) rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    const std::string_view shown = trim(rest.substr(0, std::min<size_t>(rest.find('\n'), 160)));
    return fail(ErrorCode::invalidShader,
                {name_.empty() ? "Shader" : "Shader ", name_, line > 0 ? concat({", line ", line}) : "", ": ",
                 concat(message), line > 0 ? concat({"\n    ", shown}) : ""});
}

} // namespace fwgl
