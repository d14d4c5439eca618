#include "render/webgl2/pass_drawer.hpp"

#include <webgl/webgl1_ext.h>

#include "render/texture_data.hpp"

namespace fwgl::webgl2 {
namespace {

/// The bits of `state_` in shaders/common.glsl.
enum StateBit : uint8_t {
    lit,
    mirrored,
    blended,
    shadowed,
    casting,
    secondUvs,
    tangents,
    encoded,
    twoSided,
    cutOut,
    faded
};

constexpr size_t fewestToSendAsOne = 4;

constexpr GLint bitIf(bool condition, StateBit bit) { return condition ? 1 << bit : 0; }

void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

bool isSameState(const BatchKey& a, BatchKey b) {
    b.mesh = a.mesh;
    return a == b;
}

bool hasScenery(const FrameUniforms& constants) {
    return constants.fog != 0 || constants.toneMapping != 0 || constants.exposure != 1 || constants.environment > 0;
}

uint32_t variantOf(const BatchKey& key, bool isTextured, bool isFace) {
    using namespace variant;
    static constexpr std::array<uint32_t, 6> ofForm = {0, 0, wideLines | seeThrough, 0, card, card | label | textured};
    static constexpr std::array<uint32_t, 4> ofFamily = {0, gouraud, pbr, stylised};
    return ofForm[static_cast<size_t>(key.drawMode)] | ofFamily[static_cast<size_t>(key.family)] |
           (isTextured ? textured : 0) | (key.alpha != AlphaClass::opaque ? seeThrough : 0) |
           (key.material ? maps : 0) | (isFace ? faces | seeThrough : 0) | (key.deformed ? deformed : 0);
}

GLenum modeOf(DrawMode form) {
    if (form == DrawMode::hairlines) return GL_LINES;
    return form == DrawMode::points ? GL_POINTS : GL_TRIANGLES;
}

} // namespace

void PassDrawer::forgetRemoved(const World& world) {
    meshes_.forgetRemoved(world);
    spaces_.forgetRemoved(world.spaces);
}

Status PassDrawer::start(const World& world, const Pass& pass, const Purpose& purpose, PassTables& tables) {
    world_ = &world;
    pass_ = &pass;
    purpose_ = purpose;
    tables_ = &tables;
    nextRun_ = 0;
    if (tables.planned < std::max(pass.listed, meshes_.changed())) FWGL_TRY(plan(world, pass, tables));
    if (hasMultiDraw_) FWGL_TRY(tables.drawsCopy.bind(drawsUnit, tables.draws.tracked(), *units_));
    return tables.rows.bind(rowsUnit, pass.rows.tracked(), *units_);
}

Status PassDrawer::plan(const World& world, const Pass& pass, PassTables& tables) {
    FWGL_TRY(meshes_.place(world, pass, tables.placed));
    const size_t count = pass.draws.size();
    tables.runs.clear();
    if (!tables.draws.grow(count) || !tables.runs.reserve(count)) return outOfMemory();
    for (Buffer<GLsizei>* list : {&tables.counts, &tables.offsets, &tables.instances}) {
        if (!list->resizeUninitialized(count)) return outOfMemory();
    }
    for (uint32_t i = 0; i < count; ++i) {
        const Draw& draw = pass.draws[i];
        const Placed& mesh = *tables.placed[i];
        // Spreading the objects evenly leaves less than one unused copy an instance.
        const uint32_t instances = (draw.count + mesh.copies - 1) / mesh.copies;
        const uint32_t copies = (draw.count + instances - 1) / instances;
        const uvec4 row(draw.first, draw.count, mesh.firstVertex, (mesh.vertices << 16) | copies);
        tables.draws.update(i, row);
        tables.counts[i] = static_cast<GLsizei>(mesh.indices * copies);
        tables.offsets[i] = static_cast<GLsizei>(mesh.firstIndex * sizeof(uint32_t));
        tables.instances[i] = static_cast<GLsizei>(instances);
        const bool joins = i > 0 && pass.draws[i - 1].space == draw.space &&
                           tables.placed[i - 1]->vertexArray == mesh.vertexArray &&
                           isSameState(pass.keyOf(pass.draws[i - 1]), pass.keyOf(draw));
        if (!joins) tables.runs.pushReserved({i, i});
        ++tables.runs.back().end;
    }
    tables.planned = nextStamp();
    return {};
}

Status PassDrawer::drawRuns(bool isBlended) {
    program_ = nullptr;
    for (; nextRun_ < tables_->runs.size(); ++nextRun_) {
        const Run& run = tables_->runs[nextRun_];
        const BatchKey& key = pass_->keyOf(pass_->draws[run.first]);
        if ((key.alpha == AlphaClass::blended) != isBlended) break;
        if (!purpose_.shadow || key.castsShadow) FWGL_TRY(drawRun(run));
    }
    return {};
}

/// A material with a texture for each face is drawn six times, and the shader keeps one face of each.
Status PassDrawer::drawRun(const Run& run) {
    const Assets& assets = world_->assets;
    const BatchKey& key = pass_->keyOf(pass_->draws[run.first]);
    if (!key.material || !Material::hasAny(assets.materials[key.material].faces()))
        return drawCoat(run, {key.image, key.sampling});
    GLint face = 0;
    for (const Slot texture : assets.materials[key.material].faces()) {
        FWGL_TRY(drawCoat(run, texture ? Coat{assets.imageOf(texture), assets.textures[texture], texture, face}
                                       : Coat{key.image, key.sampling, 0, face}));
        ++face;
    }
    return {};
}

Status PassDrawer::drawCoat(const Run& run, Coat coat) {
    const Assets& assets = world_->assets;
    const Draw& draw = pass_->draws[run.first];
    const BatchKey& key = pass_->keyOf(draw);
    const uint32_t bits = variantOf(key, key.textured || coat.mapping, coat.face >= 0) |
                          (hasMultiDraw_ ? variant::multiDraw : 0) |
                          (hasScenery(purpose_.frame->constants) ? variant::scenery : 0);
    FWGL_LET(custom, programs_->use(assets, bits, key.material));
    const int32_t copies = assets.instanceCountOf(key.material);
    if (copies >= 0 && !custom) return {};
    FWGL_LET(program, custom ? custom : programs_->use(assets, bits));
    FWGL_TRY(bindSpace(draw.space, *program));
    if (key.deformed) FWGL_TRY(bindPoses(draw));

    GLint state = stateOf(draw, *tables_->placed[run.first]);
    if (key.drawMode == DrawMode::label) coat.sampling.wrapU = coat.sampling.wrapV = Wrap::clamp;
    if ((bits & variant::textured) != 0) {
        const auto use = key.family == ShaderFamily::pbr ? GpuImages::Use::linear : GpuImages::Use::asWritten;
        FWGL_LET(isAsAsked, images_->bind(imageUnit, assets, coat.image, coat.sampling, use));
        state |= bitIf(!isAsAsked, encoded);
    }
    if (key.material) FWGL_TRY(bindMaps(key, *program));
    glUniform3i((*program)[Program::state], state, coat.face, static_cast<GLint>(coat.mapping));
    if (key.drawMode > DrawMode::hairlines)
        glUniform1f((*program)[Program::pixels], key.pixels * purpose_.frame->constants.pixelRatio);
    const bool isMirrored = (state & bitIf(true, mirrored)) != 0;
    setState(key.alpha == AlphaClass::blended && !purpose_.shadow,
             key.doubleSided || (purpose_.shadow && purpose_.shadow->drawsBacks), isMirrored != purpose_.isUpsideDown);
    submit(run, *program, copies);
    return {};
}

GLint PassDrawer::stateOf(const Draw& draw, const Placed& mesh) const {
    const BatchKey& key = pass_->keyOf(draw);
    const bool casts = purpose_.shadow != nullptr;
    return bitIf(key.drawMode == DrawMode::solid && purpose_.frame->constants.isLit != 0 && !casts, lit) |
           bitIf(key.mirrored != pass_->spaces[draw.space].mirrored, mirrored) |
           bitIf(key.alpha == AlphaClass::blended, blended) |
           bitIf(key.receivesShadow && !purpose_.frame->shadows.empty(), shadowed) | bitIf(casts, casting) |
           bitIf(mesh.hasSecondUvs, secondUvs) | bitIf(mesh.hasTangents, tangents) | bitIf(key.doubleSided, twoSided) |
           bitIf(key.isMasked, cutOut) | bitIf(key.isFaded, faded);
}

Status PassDrawer::bindSpace(uint32_t index, const Program& program) {
    const bool isNewProgram = std::exchange(program_, &program) != &program;
    if (std::exchange(space_, index) == index && !isNewProgram) return {};
    if (isNewProgram) {
        mat4 projection = pass_->projection;
        for (int i = 0; i < 4 && purpose_.isUpsideDown; ++i) projection[i].y = -projection[i].y;
        glUniformMatrix4fv(program[Program::projection], 1, GL_FALSE, &projection[0].x);
    }
    const PassSpace& shown = pass_->spaces[index];
    glUniformMatrix4fv(program[Program::toEye], 1, GL_FALSE, &shown.toEye[0].x);
    SpaceTables* tables = spaces_.of(world_->spaces.handleOf(shown.space->slot));
    if (!tables) return outOfMemory();
    FWGL_TRY(tables->matrices.bind(matricesUnit, shown.space->matrices.tracked(), *units_));
    return tables->looks.bind(looksUnit, shown.space->instances.tracked(), *units_);
}

/// After bindSpace, which has made the space's tables.
Status PassDrawer::bindPoses(const Draw& draw) {
    const Space& space = *pass_->spaces[draw.space].space;
    FWGL_TRY(
        spaces_.of(world_->spaces.handleOf(space.slot))->poses.bind(posesUnit, space.poseTable.tracked(), *units_));
    const Handle mesh = pass_->keyOf(draw).mesh;
    return meshes_.deformsOf(mesh).bind(deformsUnit, world_->meshes[mesh.slot].deformTable->texels.tracked(), *units_);
}

Status PassDrawer::bindMaps(const BatchKey& key, const Program& program) {
    const Assets& assets = world_->assets;
    const Material& material = assets.materials[key.material];
    MapRows rows = mapRowsOf(assets, material);
    for (uint32_t i = 0; firstMapUnit + i < unitCount; ++i) {
        const Slot texture = material.maps[i];
        // A unit that the shader will not read may keep what it has, if that is anything.
        if (!texture && i < rows.size() && !units_->holds(firstMapUnit + i, 0)) continue;
        const bool isLinear = key.family == ShaderFamily::pbr && holdsColor(static_cast<MaterialMap>(i));
        FWGL_LET(isAsAsked,
                 images_->bind(firstMapUnit + i, assets, assets.imageOf(texture),
                               texture ? static_cast<const SamplerState&>(assets.textures[texture]) : SamplerState(),
                               isLinear ? GpuImages::Use::linear : GpuImages::Use::asWritten));
        if (!isAsAsked) rows[i].isEncoded = 1;
    }
    glUniform4fv(program[Program::mapRows], sizeof rows / sizeof(vec4), &rows[0].mapping.x.x);
    return {};
}

void PassDrawer::resetState() { setState(false, true, false); }

void PassDrawer::setState(bool isBlended, bool doubleSided, bool clockwise) {
    if (std::exchange(switches_[0], isBlended) != isBlended) {
        enable(GL_BLEND, isBlended);
        glDepthMask(isBlended ? GL_FALSE : GL_TRUE);
    }
    if (std::exchange(switches_[1], doubleSided) != doubleSided) enable(GL_CULL_FACE, !doubleSided);
    if (std::exchange(switches_[2], clockwise) != clockwise) glFrontFace(clockwise ? GL_CW : GL_CCW);
}

void PassDrawer::submit(const Run& run, const Program& program, int32_t copies) {
    const GLenum mode = modeOf(pass_->keyOf(pass_->draws[run.first]).drawMode);
    meshes_.bind(tables_->placed[run.first]->vertexArray);
    if (hasMultiDraw_ && run.end - run.first >= fewestToSendAsOne) {
        glUniform4ui(program[Program::draw], run.first, 0, 0, 0);
        glMultiDrawElementsInstancedWEBGL(mode, &tables_->counts[run.first], GL_UNSIGNED_INT,
                                          reinterpret_cast<const void* const*>(&tables_->offsets[run.first]),
                                          &tables_->instances[run.first], static_cast<GLsizei>(run.end - run.first));
        return;
    }
    for (size_t i = run.first; i < run.end; ++i) {
        const uvec4& row = tables_->draws[i];
        // With no objects in an instance, every instance is the first object.
        glUniform4ui(program[Program::draw], row.x, row.y, row.z, copies < 0 ? row.w : 0);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer
        const auto* start = reinterpret_cast<const void*>(tables_->offsets[i]);
        glDrawElementsInstanced(mode, tables_->counts[i], GL_UNSIGNED_INT, start,
                                copies < 0 ? tables_->instances[i] : copies);
    }
}

} // namespace fwgl::webgl2
