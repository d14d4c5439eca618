#pragma once

#include <array>
#include <string>

#include "core/buffer.hpp"
#include "core/error.hpp"

namespace fwgl {

enum class ShaderStage : uint8_t { vertex, surface };

/// In the order of `uniformTypeNames`.
enum class UniformType : uint8_t { number, vec2, vec3, vec4, integer, boolean, mat3, mat4, sampler };
constexpr std::string_view uniformTypeNames = "float vec2 vec3 vec4 int bool mat3 mat4 sampler2D";

/// A custom shader's GLSL, scanned for its two functions and its uniforms. Only the GPU driver checks that it compiles.
class ShaderCode {
public:
    struct TextRange {
        size_t start = 0;
        size_t size = 0;
    };
    struct UniformDeclaration {
        TextRange name;
        UniformType type = UniformType::number;
        uint32_t sampler = 0; ///< How many samplers come before it.
    };

    /// `name` is for messages, and may be empty.
    static Result<ShaderCode> read(std::string_view name, std::string_view text);

    [[nodiscard]] bool has(ShaderStage stage) const { return functions_[static_cast<size_t>(stage)].size > 0; }
    /// Whether it defines a post effect's function.
    [[nodiscard]] bool hasPost() const { return hasPost_; }
    /// Whether it may read the scene's time, and so look different in every frame.
    [[nodiscard]] bool usesTime() const { return usesTime_; }
    /// Whether it may read or write window depth, which must then run from 0 at the near plane to 1 at the far one.
    [[nodiscard]] bool usesDepth() const { return usesDepth_; }
    /// The text without comments or the other stage's function. Line numbers are preserved.
    [[nodiscard]] std::string textFor(ShaderStage stage) const;
    [[nodiscard]] std::span<const UniformDeclaration> uniforms() const { return uniforms_; }
    [[nodiscard]] std::string_view at(TextRange range) const {
        return std::string_view(text_).substr(range.start, range.size);
    }

    /// The uniform of this name, if `count` numbers suit it. A count of 0 is a texture.
    [[nodiscard]] Result<const UniformDeclaration*> match(std::string_view name, size_t count) const;
    /// An error that names the shader, and quotes the line unless `line` is 0.
    [[nodiscard]] Status errorAt(size_t line, std::initializer_list<MessagePart> message) const;

private:
    TextRange nextToken(size_t& next) const;
    Status readUniforms(size_t& next);
    Status scan();

    std::string name_;
    std::string text_;
    std::array<TextRange, 2> functions_{};
    Buffer<UniformDeclaration> uniforms_;
    uint32_t samplers_ = 0;
    bool hasPost_ = false;
    bool usesTime_ = false;
    bool usesDepth_ = false;
};

} // namespace fwgl
