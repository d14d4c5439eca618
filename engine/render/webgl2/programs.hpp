#pragma once

#include "render/resource_cache.hpp"
#include "render/webgl2/program.hpp"
#include "scene/assets/assets.hpp"

namespace fwgl::webgl2 {

/// One context's programs, each compiled when it is first asked for.
class Programs {
public:
    explicit Programs(const Device& device) : device_(&device) {}

    /// Starts the program if it is new, and returns whether `use` would not have to wait for it. `material` is the one
    /// whose custom shader is wanted, or 0.
    Result<bool> request(const Assets& assets, const ShaderKey& key, Slot material);
    /// Makes it current. With a material's custom shader that does not compile it gives null, and a fault.
    Result<Program*> use(const Assets& assets, const ShaderKey& key, Slot material);
    void forgetRemoved(const Assets& assets) { custom_.forgetRemoved(assets.images); }

    /// What is wrong with custom shaders, each said once, until it is taken from here.
    std::vector<Error> faults;
    size_t started = 0; ///< How many programs `request` has started.

private:
    struct Set {
        std::vector<std::unique_ptr<Program>> programs;
        Program* latest = nullptr; ///< Most draws need the same one as the draw before.
        bool isBroken = false;
        bool hasBadUniform = false;
    };

    Set* setFor(const Assets& assets, Slot material);
    Result<Program*> find(Set& set, const ShaderKey& key, const ShaderCode* code) const;
    void checkUniforms(const ShaderCode& code, const Uniforms& values, Set& set);

    const Device* device_;
    Set own_;
    ResourceCache<Set> custom_;
    GLuint current_ = 0;
};

} // namespace fwgl::webgl2
