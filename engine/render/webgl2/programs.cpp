#include "render/webgl2/programs.hpp"

namespace fwgl::webgl2 {

Programs::Set* Programs::setFor(const Assets& assets, Slot material) {
    if (!material) return &own_;
    return custom_.of(assets.images.handleOf(assets.imageOf(assets.materials[material].map(MaterialMap::shader))));
}

Result<Program*> Programs::find(Set& set, const ShaderKey& key, const ShaderCode* code) const {
    if (set.latest && set.latest->key() == key) return set.latest;
    auto found = std::ranges::find(set.programs, key, &Program::key);
    if (found == set.programs.end()) {
        if (!ensureReserve()) return outOfMemory();
        found = set.programs.insert(found, std::make_unique<Program>(key, code, *device_));
    }
    set.latest = found->get();
    return set.latest;
}

Result<bool> Programs::request(const Assets& assets, const ShaderKey& key, Slot material) {
    Set* set = setFor(assets, material);
    if (!set) return outOfMemory();
    if (set->isBroken) set = &own_;
    const size_t known = set->programs.size();
    FWGL_LET(program, find(*set, key, set == &own_ ? nullptr : assets.shaderOf(material)));
    started += set->programs.size() - known;
    return program->isReady(*device_);
}

Result<Program*> Programs::use(const Assets& assets, const ShaderKey& key, Slot material) {
    const ShaderCode* code = material ? assets.shaderOf(material) : nullptr;
    Set* set = setFor(assets, material);
    if (!set) return outOfMemory();
    if (set->isBroken) return {nullptr};
    FWGL_LET(program, find(*set, key, code));
    if (!program->isFinished()) {
        if (Status status = program->finish(code, *device_); !status) {
            if (!code || status.error().code == ErrorCode::graphicsFailed) return status;
            set->isBroken = true;
            faults.push_back(status.error());
            return {nullptr};
        }
        current_ = program->name();
    }
    if (std::exchange(current_, program->name()) != program->name()) glUseProgram(current_);
    if (code) {
        checkUniforms(*code, assets.materials[material].uniforms, *set);
        program->setCustomUniforms(*code, assets.materials[material].uniforms);
    }
    return program;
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
