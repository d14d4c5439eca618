#pragma once

#include <GLES3/gl3.h>

#include <vector>

#include "render/webgl2/device.hpp"

namespace fwgl::webgl2 {

/// The binding points of the two uniform blocks.
constexpr GLuint frameBinding = 0;
constexpr GLuint shadowsBinding = 1;

class Program {
public:
    enum Uniform : uint8_t {
        modelView,
        modelViewProjection,
        draw,
        group,
        material,
        features,
        physical,
        clipPlanes,
        dashes,
        pass,
        uniformCount
    };

    /// Starts compiling and linking, and does not wait. `custom` may be null.
    Program(const ShaderKey& key, const ShaderCode* custom, const Device& device);
    Program(const Program&) = delete;
    Program(Program&&) = delete;
    Program& operator=(const Program&) = delete;
    Program& operator=(Program&&) = delete;
    ~Program();

    /// Whether `finish` would return at once, as far as the device can tell.
    [[nodiscard]] bool isReady(const Device& device) const;
    [[nodiscard]] bool isFinished() const { return !locations_.empty(); }
    /// Waits for the link, and leaves the program current.
    Status finish(const ShaderCode* custom, const Device& device);

    /// Those that the material gives no value are zero.
    void setCustomUniforms(const ShaderCode& custom, const Uniforms& values) const;
    /// These do nothing if the program has the value already.
    void setGroup(const vec4& value);
    void setMaterial(const MaterialRow& row);

    [[nodiscard]] const ShaderKey& key() const { return key_; }
    [[nodiscard]] GLuint name() const { return name_; }
    GLint operator[](Uniform uniform) const { return locations_[uniform]; }

private:
    void locate(const ShaderCode* custom);
    void deleteShaders();

    ShaderKey key_;
    GLuint name_ = 0;
    std::array<GLuint, 2> shaders_{};
    /// The engine's, and then the custom shader's.
    std::vector<GLint> locations_;
    vec4 group_{0};
    mat4 material_{0};
};

} // namespace fwgl::webgl2
