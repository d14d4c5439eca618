// A custom shader's uniforms. For each of these functions, the inbox starts with the uniform's name.
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

/// The value is `count` numbers in the scratch array or, if `count` is 0, the inbox's next string.
Status setUniform(double handle, double count) {
    Inbox inbox;
    FWGL_LET(material, materialAt(handle));
    const std::string_view name = inbox.nextText();
    Uniforms given;
    FWGL_TRY(count == 0 ? given.setFromText(name, inbox.nextText())
                        : given.set(name, std::span(scratch).first(static_cast<size_t>(count))));
    const Uniform& value = given.all()[0];
    if (const ShaderCode* code = world.assets.shaderOf(material)) FWGL_TRY(code->match(name, value.count).status());
    return world.assets.materials[material].uniforms.set(name, std::span(value.numbers).first(value.count));
}

/// Returns the number of components, or 0 if the uniform is not set. Scratch: the components.
Result<double> getUniform(double handle) {
    const Inbox name;
    FWGL_LET(material, materialAt(handle));
    const Uniform* value = world.assets.materials[material].uniforms.find(name.text());
    if (value) scratch = value->numbers;
    return value ? static_cast<double>(value->count) : 0;
}

/// Returns the sampler's index among the shader's textures.
Result<double> findSampler(double handle) {
    const Inbox name;
    FWGL_LET(material, materialAt(handle));
    const ShaderCode* code = world.assets.shaderOf(material);
    if (!code)
        return invalid({"A texture needs the material's shader first. If that is loading, await scene.ready()."});
    FWGL_LET(uniform, code->match(name.text(), 0));
    return uniform->sampler;
}

} // namespace

EMSCRIPTEN_BINDINGS(uniforms) {
    expose<setUniform>("setUniform");
    expose<getUniform>("getUniform");
    expose<findSampler>("findSampler");
}

} // namespace fwgl::bindings
