#include "render/webgl2/pass_drawer.hpp"

#include <webgl/webgl1_ext.h>

#include "render/pipeline/material_features.hpp"
#include "render/view/clipping.hpp"
#include "render/view/dashes.hpp"

namespace fwgl::webgl2 {
namespace {

GLenum primitiveOf(DrawMode mode) {
    if (mode == DrawMode::hairlines) return GL_LINES;
    return mode == DrawMode::points ? GL_POINTS : GL_TRIANGLES;
}

bool drawsColor(const SurfaceKey& key) { return !key.isDepthOnly && key.role != Role::mask; }

/// Alpha-to-coverage must leave the picture's alpha alone, which is right only where that is 1 already.
bool smoothsDiscs(const SurfaceKey& key, const Frame& frame) {
    return key.isDisc && !key.isBlended && drawsColor(key) && frame.antialias && frame.background.a == 1;
}

void setAlphaToCoverage(bool isOn) {
    isOn ? glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE) : glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, isOn ? GL_FALSE : GL_TRUE);
}

void setMatrix(GLint location, const mat4& matrix) {
    if (location >= 0) glUniformMatrix4fv(location, 1, GL_FALSE, &matrix[0].x);
}

} // namespace

std::unique_ptr<LabelBackend> (*LabelBackend::create)() = nullptr;
const char* LabelBackend::shader = nullptr;

void PassDrawer::forgetRemoved(const World& world) {
    meshes_.forgetRemoved(world);
    spaces_.forgetRemoved(world.spaces);
}

Status PassDrawer::draw(const World& world, const Picture& picture, const RenderPass& pass, GpuDrawList& list,
                        bool submits) {
    if (pass.groups.empty()) return {};
    world_ = &world;
    picture_ = &picture;
    pass_ = &pass;
    list_ = &list;
    program_ = nullptr;
    dashRows_ = 0;
    UploadBudget unlimited;
    if (list.updated < std::max({pass.pass->listed, meshes_.changed(), world.meshes.updated()}))
        FWGL_TRY(updateList(unlimited));
    FWGL_TRY(list.rows.bind(rowsUnit, pass.pass->rows.tracked(), *units_));
    for (const DrawGroup& group : pass.groups) {
        const BatchKey& batch = pass.pass->keyOf(pass.pass->draws[group.first]);
        if (submits && batch.onTop && drawsColor(group.key)) FWGL_TRY(putOnTop(group));
        FWGL_LET(program, bindGroup(group));
        if (!program || !submits) continue;
        const bool isSmooth = smoothsDiscs(group.key, *picture.frame);
        if (isSmooth) {
            program->setGroup(vec4(1, batch.pixels * picture.frame->constants.pixelRatio, -1, 0));
            setAlphaToCoverage(true);
        }
        if (group.key.drawMode == DrawMode::label) FWGL_TRY(submitLabels(group, *program));
        else submit(group, *program);
        if (isSmooth) setAlphaToCoverage(false);
    }
    return {};
}

/// Makes a group that is on top pass the depth test against all that is not.
Status PassDrawer::putOnTop(const DrawGroup& group) {
    const FrameEffects& effects = picture_->frame->effects;
    const bool isDepthRead = effects.aperture > 0 || effects.custom[0] != 0;
    if (isDepthRead) state_->setDepthTest(!group.key.isBlended);
    if (!pass_->pass->draws[group.first].clearsDepth || group.texture.face != 0) return {};
    if (!isDepthRead) {
        state_->setBlended(false);
        glClear(GL_DEPTH_BUFFER_BIT);
        return {};
    }
    // Post-processing needs the scene's depth, so it is cleared only where an opaque object on top will replace it.
    const float far = pass_->clip.isReversed ? 0 : 1;
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthFunc(GL_ALWAYS);
    glDepthRangef(far, far);
    Status status;
    for (const DrawGroup* each = &group; status && each != std::to_address(pass_->groups.end()) && !each->key.isBlended;
         ++each) {
        Result<Program*> program = bindGroup(*each);
        if (!program) status = program.status();
        else if (*program) submit(*each, **program);
    }
    glDepthRangef(0, 1);
    glDepthFunc(pass_->clip.isReversed ? GL_GEQUAL : GL_LEQUAL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return status;
}

Status PassDrawer::updateList(UploadBudget& budget) {
    const Pass& pass = *pass_->pass;
    GpuDrawList& list = *list_;
    FWGL_TRY(meshes_.makeResident(*world_, pass, list.ranges, budget));
    if (budget.isShort) return {};
    const size_t count = pass.draws.size();
    if (!list.draws.grow(count)) return outOfMemory();
    for (Buffer<GLsizei>* numbers : {&list.counts, &list.offsets, &list.instances}) {
        if (!numbers->resizeUninitialized(count)) return outOfMemory();
    }
    for (uint32_t i = 0; i < count; ++i) {
        const Draw& draw = pass.draws[i];
        const MeshRange& mesh = *list.ranges[i];
        // Spreading the objects evenly leaves less than one unused copy an instance.
        const uint32_t instances = (draw.count + mesh.copies - 1) / mesh.copies;
        const uint32_t copies = (draw.count + instances - 1) / instances;
        list.draws.update(i, {draw.first, draw.count, mesh.firstVertex, (mesh.vertices << 16) | copies});
        list.counts[i] = static_cast<GLsizei>(mesh.indices * copies);
        list.offsets[i] =
            static_cast<GLsizei>(mesh.firstIndex * (mesh.hasShortIndices ? sizeof(uint16_t) : sizeof(uint32_t)));
        list.instances[i] = static_cast<GLsizei>(instances);
    }
    list.updated = nextStamp();
    return {};
}

/// Null if there is nothing to draw.
Result<Program*> PassDrawer::bindGroup(const DrawGroup& group) {
    const Assets& assets = world_->assets;
    const Draw& draw = pass_->pass->draws[group.first];
    const BatchKey& batch = pass_->pass->keyOf(draw);
    const ShaderKey key = shaderKeyOf(group.key, picture_->lighting);
    FWGL_LET(custom, group.key.isCustom ? programs_->use(assets, key, group.material) : Result<Program*>(nullptr));
    // Only a custom shader can position a material's instances.
    if (!custom && assets.instanceCountOf(batch.material) >= 0) return {nullptr};
    FWGL_LET(program, custom ? custom : programs_->use(assets, key, 0));
    FWGL_TRY(bindSpace(draw, *program));
    FWGL_TRY(bindTextures(group, *program));

    const bool isMirrored = batch.mirrored != pass_->pass->spaces[draw.space].mirrored;
    program->setGroup(vec4(isMirrored ? -1 : 1, batch.pixels * picture_->frame->constants.pixelRatio,
                           group.texture.face, group.texture.transform));
    if (!group.key.hasManyMaterials)
        program->setMaterial(group.material ? assets.materialRows[group.material] : MaterialRow());
    if (group.key.isDashed) FWGL_TRY(bindDashes(draw, *program));
    if (batch.clipper) {
        const ClipEquations planes = clipEquationsOf(*world_, *picture_->frame->pass, batch);
        glUniform4fv((*program)[Program::clipPlanes], batch.clipPlaneCount, &planes[0].x);
    }
    const ShadowPass* shadow = pass_->shadow;
    if (const GLint at = (*program)[Program::pass]; at >= 0) {
        const vec4 values(pass_->step, picture_->frame->peeling.layers, picture_->frame->antialias, 0);
        glUniform4fv(at, 1, &values.x);
    }
    // A mask must not write depth.
    state_->setBlended((group.key.isBlended && !group.key.isDepthOnly) || group.key.role == Role::mask);
    const bool culls = group.key.isGlass || draw.order == DrawOrder::backsFirst ||
                       (!batch.doubleSided && !(shadow && shadow->drawsBacks));
    state_->setCulling(culls, isMirrored != pass_->clip.flipsY, pass_->drawsBackFaces);
    if (group.key.isPhysical) physical->bindGroup(assets, *picture_->frame, group, *program);
    return program;
}

Status PassDrawer::bindSpace(const Draw& draw, const Program& program) {
    const PassSpace& shown = pass_->pass->spaces[draw.space];
    const Space& space = *shown.space;
    SpaceTables* tables = spaces_.of(world_->spaces.handleOf(space.slot));
    if (!tables) return outOfMemory();
    if (program.key().surface.isSkinned || program.key().surface.isMorphed) {
        const Handle mesh = pass_->pass->keyOf(draw).mesh;
        FWGL_TRY(tables->poses.bind(posesUnit, space.poseTable.tracked(), *units_));
        FWGL_TRY(meshes_.deformsOf(mesh).bind(deformsUnit, world_->meshes[mesh.slot].deformTable->texels.tracked(),
                                              *units_));
    }
    const bool isNewProgram = std::exchange(program_, &program) != &program;
    if (std::exchange(space_, draw.space) == draw.space && !isNewProgram) return {};

    // Shading is in the camera's eye space in every pass. A repair of a shadow map only culls with its own projection.
    const Frame& frame = *picture_->frame;
    const dmat4& projection = pass_->shadow ? pass_->shadow->pass->projection : frame.fittedProjection;
    setMatrix(program[Program::modelView], frame.pass->spaces[draw.space].toEye);
    setMatrix(program[Program::modelViewProjection], multiply(pass_->clip.apply(projection), shown.toEye));
    FWGL_TRY(tables->matrices.bind(matricesUnit, space.matrices.tracked(), *units_));
    return tables->instances.bind(instancesUnit, space.instances.tracked(), *units_);
}

Status PassDrawer::bindTextures(const DrawGroup& group, const Program& program) {
    const Assets& assets = world_->assets;
    const SurfaceKey& key = group.key;
    const auto colorUse = key.has(ShadingModel::pbr) ? GpuImages::Use::linear : GpuImages::Use::encoded;
    if (key.isMultiDraw && device_->hasMultiDraw)
        FWGL_TRY(list_->drawsCopy.bind(drawsUnit, list_->draws.tracked(), *units_));
    if (key.hasManyMaterials) FWGL_TRY(materials_.bind(materialsUnit, assets.materialRows.tracked(), *units_));
    if (key.isTextured) {
        FWGL_TRY(uvTransforms_.bind(uvTransformsUnit, assets.textureRows.tracked(), *units_));
        FWGL_TRY(images_->bind(baseTextureUnit, assets, group.texture.image, group.texture.sampling, colorUse));
    }
    if (key.features == 0 && !key.isCustom) return {};

    const Material& material = assets.materials[group.material];
    Status status;
    const auto bindMap = [&](MaterialMap map, uint32_t unit) {
        const Slot texture = material.map(map);
        if (status)
            status =
                images_->bind(unit, assets, assets.imageOf(texture),
                              texture ? static_cast<const SamplerState&>(assets.textures[texture]) : SamplerState(),
                              holdsColor(map) ? colorUse : GpuImages::Use::encoded);
    };
    forEachMap(key, [&](MaterialMap map, uint32_t n) {
        if ((key.packedMaps & bitOf(map)) == 0) bindMap(map, firstMapUnit + n);
    });
    if (key.isCustom) {
        bindMap(MaterialMap::shaderMap1, firstCustomUnit);
        bindMap(MaterialMap::shaderMap2, secondCustomUnit);
    }
    if (!listFeatureUniforms(assets, material, key, featureUniforms_)) return outOfMemory();
    if (!featureUniforms_.empty())
        glUniform4fv(program[Program::features], static_cast<GLsizei>(featureUniforms_.size()), &featureUniforms_[0].x);
    return status;
}

/// Wide lines share no buffers, so their group has one draw, and the unit of a multi-draw's table is free.
Status PassDrawer::bindDashes(const Draw& draw, const Program& program) {
    const uint32_t first = dashRows_;
    FWGL_TRY(listDashes(*world_, *picture_->frame, *pass_->pass, draw, dashes_, dashRows_));
    glUniform4ui(program[Program::dashes], first, (dashRows_ - first) / draw.count / 2, 0, 0);
    return dashesCopy_.bind(drawsUnit, dashes_.tracked(), *units_);
}

Status PassDrawer::submitLabels(const DrawGroup& group, const Program& program) {
    if (!labels_ && !ensureReserve()) return outOfMemory();
    if (!labels_) labels_ = LabelBackend::create();
    meshes_.bind(labels_->vertexArray.name());
    return labels_->draw(*world_, *pass_->pass, group, program, *units_);
}

void PassDrawer::submit(const DrawGroup& group, const Program& program) {
    const GpuDrawList& list = *list_;
    const GLenum primitive = primitiveOf(group.key.drawMode);
    const MeshRange& mesh = *list.ranges[group.first];
    const GLenum indexType = mesh.hasShortIndices ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const int32_t instances = world_->assets.instanceCountOf(customMaterialOf(group));
    meshes_.bind(mesh.vertexArray);
    if (device_->hasMultiDraw && group.key.isMultiDraw) {
        glUniform4ui(program[Program::draw], group.first, 0, 0, 0);
        glMultiDrawElementsInstancedWEBGL(primitive, &list.counts[group.first], indexType,
                                          reinterpret_cast<const void* const*>(&list.offsets[group.first]),
                                          &list.instances[group.first], static_cast<GLsizei>(group.end - group.first));
        return;
    }
    for (size_t i = group.first; i < group.end; ++i) {
        const uvec4& row = list.draws[i];
        // With no objects in an instance, every instance is the first object.
        glUniform4ui(program[Program::draw], row.x, row.y, row.z, instances < 0 ? row.w : 0);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer
        const auto* start = reinterpret_cast<const void*>(list.offsets[i]);
        glDrawElementsInstanced(primitive, list.counts[i], indexType, start,
                                instances < 0 ? list.instances[i] : instances);
    }
}

} // namespace fwgl::webgl2
