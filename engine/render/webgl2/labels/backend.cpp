// Labels have no vertex buffers. An instance is a run of one label's glyphs, whose vertices the shader works out from
// data textures, so any number of labels with any texts are one draw.
#include "render/webgl2/labels/backend.hpp"

#include "generated/shaders.hpp"
#include "render/labels/label_store.hpp"
#include "render/webgl2/data_texture.hpp"
#include "render/webgl2/label_backend.hpp"

namespace fwgl::webgl2 {
namespace {

constexpr uint32_t quadsPerRun = 8;

/// Labels use none of what these units usually hold, all of which is bound again by each draw that does.
constexpr Unit runsUnit = uvTransformsUnit;
constexpr Unit placementsUnit = posesUnit;
constexpr Unit quadsUnit = deformsUnit;
constexpr Unit atlasUnit = mapArrayUnit;

/// shaders/labels/label.glsl has the same layout.
struct GlyphRun {
    float row = 0;
    float first = 0; ///< In LabelStore::placements.
    float count = 0;
    float haloWidth = 0; ///< Above 0, it draws the glyphs' halos, and not the glyphs.
    vec2 topLeft{0};     ///< From the anchor, in heights of the label, with y up.
    float haloColor = 0; ///< 0xRRGGBB.
    float haloAlpha = 0;
};

class Backend final : public LabelBackend {
public:
    Status draw(const World& world, const Pass& pass, const DrawGroup& group, const Program& program,
                TextureUnits& units) override {
        const LabelStore& store = *world.labels;
        if (!indices_.exists()) makeIndices();
        if (!setUnits(program) || !listRuns(world, pass)) return outOfMemory();
        const uint32_t first = firstRuns_[group.first];
        const uint32_t count = firstRuns_[group.end] - first;
        if (count == 0) return {};
        FWGL_TRY(runsCopy_.bind(runsUnit, runs_.tracked(), units));
        FWGL_TRY(placements_.bind(placementsUnit, store.placements.tracked(), units));
        FWGL_TRY(quads_.bind(quadsUnit, store.quads.tracked(), units));
        bindAtlas(store.atlas, units);
        glUniform4ui(program[Program::draw], first, 0, 0, 0);
        glDrawElementsInstanced(GL_TRIANGLES, quadsPerRun * 6, GL_UNSIGNED_SHORT, nullptr, static_cast<GLsizei>(count));
        return {};
    }

private:
    void makeIndices() {
        std::array<uint16_t, size_t{quadsPerRun} * 6> list{};
        for (size_t i = 0; i < list.size(); ++i) list[i] = static_cast<uint16_t>((i / 6 * 4) + (i % 3) + (i % 6 / 3));
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof list, list.data(), GL_STATIC_DRAW);
    }

    bool setUnits(const Program& program) {
        if (std::ranges::find(programs_, program.name()) != programs_.end()) return true;
        glUniform1i(glGetUniformLocation(program.name(), "glyphRuns_"), runsUnit);
        glUniform1i(glGetUniformLocation(program.name(), "placements_"), placementsUnit);
        glUniform1i(glGetUniformLocation(program.name(), "glyphQuads_"), quadsUnit);
        glUniform1i(glGetUniformLocation(program.name(), "glyphAtlas_"), atlasUnit);
        return programs_.push(program.name());
    }

    /// Lists the runs of all the pass's labels at once, in the order that they are drawn.
    bool listRuns(const World& world, const Pass& pass) {
        Stamp changed = std::max(pass.listed, world.labels->placements.latest());
        for (const PassSpace& shown : pass.spaces) changed = std::max(changed, shown.space->instances.latest());
        if (pass_ == &pass && listed_ > changed) return true;
        pass_ = nullptr;
        runCount_ = 0;
        firstRuns_.clear();
        if (!firstRuns_.reserve(pass.draws.size() + 1)) return false;
        for (const Draw& draw : pass.draws) {
            firstRuns_.pushReserved(runCount_);
            if (pass.keyOf(draw).drawMode != DrawMode::label) continue;
            for (uint32_t at = draw.first; at < draw.first + draw.count; ++at) {
                const Slot node = pass.spaces[draw.space].space->rows[pass.rows[at]].node;
                if (!addRuns(world.drawStyles[world.dataSlotOf(node)], pass.rows[at])) return false;
            }
        }
        firstRuns_.pushReserved(runCount_);
        pass_ = &pass;
        listed_ = nextStamp();
        return true;
    }

    /// All of a label's halos come first, or each would cover a part of the letter before it.
    bool addRuns(const DrawStyle& label, uint32_t row) {
        const LabelLayout& layout = label.layout;
        GlyphRun run{.row = static_cast<float>(row),
                     .topLeft = vec2(-label.anchor.x * layout.aspect, 1 - label.anchor.y)};
        if (label.halo && label.haloWidth > 0) {
            const dvec3 bytes = glm::floor((dvec3(*label.halo) * 255.0) + 0.5);
            run.haloWidth = static_cast<float>(label.haloWidth);
            run.haloColor = static_cast<float>(glm::dot(bytes, dvec3(65536, 256, 1)));
            run.haloAlpha = static_cast<float>(label.halo->a);
            if (!addRuns(layout, run)) return false;
        }
        run.haloWidth = 0;
        return addRuns(layout, run);
    }

    bool addRuns(const LabelLayout& layout, GlyphRun run) {
        if (!runs_.grow(runCount_ + (layout.count / quadsPerRun) + 1)) return false;
        for (uint32_t done = 0; done < layout.count; done += quadsPerRun) {
            run.first = static_cast<float>(layout.first + done);
            run.count = static_cast<float>(std::min(layout.count - done, quadsPerRun));
            runs_.update(runCount_++, run);
        }
        return true;
    }

    /// Uploads the rows that have changed.
    void bindAtlas(const GlyphAtlas& atlas, TextureUnits& units) {
        const uint32_t pages = (atlas.rowCount + atlasSide - 1) / atlasSide;
        const bool isResized = pages > pages_ || pages * 2 < pages_;
        if (isResized) atlas_.reset();
        units.select(atlasUnit, atlas_.name());
        units.setSampler(atlasUnit, 0);
        if (isResized) {
            pages_ = std::min(pages + (pages / 4), maxAtlasPages);
            uploaded_ = 0;
            glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_R8, atlasSide, atlasSide, static_cast<GLsizei>(pages_));
            glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        }
        const TrackedBytes texels = atlas.texels.tracked();
        for (uint32_t row = 0; texels.latest > uploaded_ && row < atlas.rowCount; row += blockRows) {
            if (texels.blockStamps[row / blockRows] <= uploaded_) continue;
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, static_cast<GLint>(row % atlasSide),
                            static_cast<GLint>(row / atlasSide), atlasSide, blockRows, 1, GL_RED, GL_UNSIGNED_BYTE,
                            atlas.texels[row].data());
        }
        uploaded_ = texels.latest;
    }

    GlBuffer indices_;
    Buffer<GLuint> programs_; ///< Those whose samplers have been given their units.

    const Pass* pass_ = nullptr;
    Stamp listed_ = 0;
    TrackedBuffer<GlyphRun> runs_;
    uint32_t runCount_ = 0;
    Buffer<uint32_t> firstRuns_; ///< By draw, and then the end.

    DataTexture runsCopy_;
    DataTexture placements_;
    DataTexture quads_;
    GlTexture atlas_;
    uint32_t pages_ = 0;
    Stamp uploaded_ = 0;
};

} // namespace

void registerLabelBackend() {
    LabelBackend::create = []() -> std::unique_ptr<LabelBackend> { return std::make_unique<Backend>(); };
    LabelBackend::shader = generated::labelShader;
}

} // namespace fwgl::webgl2
