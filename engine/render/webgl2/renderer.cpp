#include "render/webgl2/renderer.hpp"

namespace fwgl::webgl2 {
namespace {

Variant variantOf(const BatchKey& key) {
    if (!key.textured) return Variant::plain;
    return key.alpha == Alpha::cutOut ? Variant::cutOut : Variant::textured;
}

void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

/// True, and remembers it, if `wanted` is not the current value.
template <class T>
bool changes(std::optional<T>& current, const T& wanted) {
    return std::exchange(current, wanted) != wanted;
}

void clear(const Frame& frame) {
    const auto width = static_cast<GLsizei>(frame.width);
    const auto height = static_cast<GLsizei>(frame.height);
    glViewport(0, 0, width, height);
    const vec3 premultiplied = vec3(frame.background) * frame.background.a;
    glClearColor(premultiplied.r, premultiplied.g, premultiplied.b, frame.background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

} // namespace

Renderer::Renderer() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    // WebGL2 promises this much; a context that has just been lost answers 0.
    units_.largestSide = static_cast<uint32_t>(std::max(side, 2048));
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::forgetRemoved(const World& world, const PoolSlots& views) {
    meshes_.forgetRemoved(world.meshes.slots());
    images_.forgetRemoved(world.assets);
    spaces_.forgetRemoved(world.spaces);
    views_.forgetRemoved(views);
}

Status Renderer::draw(const World& world, const PoolSlots& views, Handle view, const Frame& frame) {
    forgetRemoved(world, views);
    FWGL_TRY(bindTables(world, view, frame));
    setBlending(false);
    clear(frame);
    // These three name things of the last frame. The rest is still true.
    current_.variant.reset();
    current_.space.reset();
    current_.image.reset();
    for (const Draw& draw : frame.draws) {
        FWGL_TRY(bindState(world, frame, draw));
        FWGL_TRY(submit(world, frame, draw));
    }
    return {};
}

void Renderer::setBlending(bool blended) {
    if (!changes(current_.blended, blended)) return;
    enable(GL_BLEND, blended);
    glDepthMask(blended ? GL_FALSE : GL_TRUE);
}

Status Renderer::bindTables(const World& world, Handle view, const Frame& frame) {
    ViewTables* tables = views_.of(view);
    if (!tables) return outOfMemory();
    FWGL_TRY(tables->rows.bind(rowsUnit, frame.rows.tracked(), units_));
    FWGL_TRY(tables->lights.bind(lightsUnit, frame.lights.tracked(), units_));
    FWGL_TRY(materials_.bind(materialsUnit, world.assets.materialRows.tracked(), units_));
    return mappings_.bind(mappingsUnit, world.assets.textureRows.tracked(), units_);
}

Status Renderer::bindState(const World& world, const Frame& frame, const Draw& draw) {
    const BatchKey& key = frame.keyOf(draw);
    const SpaceInFrame& shown = frame.spaces[draw.space];
    const bool newProgram = changes(current_.variant, variantOf(key));
    if (newProgram) {
        Program& program = programs_[static_cast<size_t>(variantOf(key))];
        FWGL_TRY(program.use(variantOf(key)));
        current_.uniforms = &program.uniforms();
        glUniformMatrix4fv(current_.uniforms->projection, 1, GL_FALSE, &frame.projection[0].x);
        glUniform4f(current_.uniforms->lighting, frame.ambient.r, frame.ambient.g, frame.ambient.b,
                    frame.orthographic ? 0 : 1);
    }
    const bool newSpace = changes(current_.space, draw.space);
    if (newSpace) {
        SpaceTables* tables = spaces_.of(world.spaces.handleOf(shown.space->slot));
        if (!tables) return outOfMemory();
        FWGL_TRY(tables->matrices.bind(matricesUnit, shown.space->matrices.tracked(), units_));
        FWGL_TRY(tables->looks.bind(looksUnit, shown.space->looks.tracked(), units_));
    }
    if (newProgram || newSpace) glUniformMatrix4fv(current_.uniforms->toEye, 1, GL_FALSE, &shown.toEye[0].x);
    if (key.textured && changes(current_.image, {key.image, key.sampling})) {
        FWGL_TRY(images_.bind(world.assets, key.image, key.sampling, units_));
    }
    setBlending(key.alpha == Alpha::blended);
    if (changes(current_.doubleSided, key.doubleSided)) enable(GL_CULL_FACE, !key.doubleSided);
    if (const bool mirrored = key.mirrored != shown.mirrored; changes(current_.mirrored, mirrored))
        glFrontFace(mirrored ? GL_CW : GL_CCW);
    return {};
}

Status Renderer::submit(const World& world, const Frame& frame, const Draw& draw) {
    const BatchKey& key = frame.keyOf(draw);
    const MeshData& mesh = world.meshes[key.mesh.slot].data;
    GpuMesh* buffers = meshes_.of(key.mesh);
    if (!buffers) return outOfMemory();
    FWGL_LET(mostCopies, buffers->bind(mesh, draw.count));
    // Spreading the objects evenly leaves less than one unused copy an instance.
    const uint32_t instances = (draw.count + mostCopies - 1) / mostCopies;
    const uint32_t copies = (draw.count + instances - 1) / instances;
    static constexpr std::array<GLenum, 3> modes = {GL_TRIANGLES, GL_LINES, GL_POINTS};
    const bool isLit = mesh.topology == Topology::triangles;

    glUniform4ui(current_.uniforms->draw, draw.first, draw.count, mesh.vertices.size(), copies);
    glUniform3i(current_.uniforms->surface, isLit ? static_cast<GLint>(frame.lightCount) : 0,
                current_.mirrored == true ? -1 : 1, key.alpha == Alpha::blended ? 1 : 0);
    glDrawElementsInstanced(modes[static_cast<size_t>(mesh.topology)],
                            static_cast<GLsizei>(mesh.indices.size() * copies), GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances));
    return {};
}

} // namespace fwgl::webgl2
