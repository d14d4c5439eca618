#pragma once

#include "render/resource_cache.hpp"
#include "render/webgl2/program.hpp"
#include "scene/assets/assets.hpp"

namespace fwgl::webgl2 {

/// One context's shaders, each compiled when it is first needed.
class Programs {
public:
    /// Makes it current. With a material's custom shader that does not compile it gives null, and a fault.
    Result<const Program*> use(const Assets& assets, uint32_t variant, Slot material = 0);
    void forgetRemoved(const Assets& assets) { custom_.forgetRemoved(assets.images); }

    /// What is wrong with custom shaders, each said once, until it is taken from here.
    std::vector<Error> faults;

private:
    struct Set {
        std::vector<std::unique_ptr<Program>> programs;
        bool isBroken = false;
        bool hasBadUniform = false;
    };

    void checkUniforms(const ShaderCode& code, const Uniforms& values, Set& set);

    Set own_;
    ResourceCache<Set> custom_;
    GLuint current_ = 0;
};

} // namespace fwgl::webgl2
