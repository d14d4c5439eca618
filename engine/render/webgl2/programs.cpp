#include "render/webgl2/programs.hpp"

namespace fwgl::webgl2 {

Result<const Program*> Programs::use(const Assets& assets, uint32_t variant, Slot material) {
    const ShaderCode* code = material ? assets.shaderOf(material) : nullptr;
    Set* set =
        code ? custom_.of(assets.images.handleOf(assets.imageOf(assets.materials[material].map(MaterialMap::shader))))
             : &own_;
    if (!set) return outOfMemory();
    if (set->isBroken) return {nullptr};
    auto found = std::ranges::find(set->programs, variant, &Program::variant);
    if (found == set->programs.end()) {
        if (!ensureReserve()) return outOfMemory();
        auto program = std::make_unique<Program>(variant);
        if (Status status = program->compile(code); !status) {
            if (!code) return status;
            set->isBroken = true;
            faults.push_back(status.error());
            return {nullptr};
        }
        current_ = program->name();
        set->programs.push_back(std::move(program));
        found = set->programs.end() - 1;
    }
    const Program& program = **found;
    if (std::exchange(current_, program.name()) != program.name()) glUseProgram(current_);
    if (code) {
        checkUniforms(*code, assets.materials[material].uniforms, *set);
        program.setCustomUniforms(*code, assets.materials[material].uniforms);
    }
    return &program;
}

/// A file's values come before its shader has loaded, so this is the first chance.
void Programs::checkUniforms(const ShaderCode& code, const Uniforms& values, Set& set) {
    for (const Uniform& value : values.all()) {
        if (set.hasBadUniform) return;
        const auto matched = code.match(value.name, value.count);
        set.hasBadUniform = !matched;
        if (!matched) faults.push_back(code.errorAt(0, {matched.error().message}).error());
    }
}

} // namespace fwgl::webgl2
