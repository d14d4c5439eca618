#include "render/transparency/draw_order.hpp"

#include "render/pipeline/physical_materials.hpp"
#include "render/view/custom_shaders.hpp"

namespace fwgl {
namespace {

/// More blended surfaces than this are a crowd, in which pairs are not compared.
constexpr uint32_t crowdSize = 256;
constexpr uint32_t maxPeeledInCrowd = 16;
/// Peeling needs one of a shader's 16 samplers.
constexpr ptrdiff_t maxPeeledMaps = 9;

constexpr uint32_t maxLayers = 8;
/// Each layer draws its objects twice. These limit the layers by what that costs, in primitives and in screens filled.
constexpr uint32_t maxLayersOfLargeMeshes = 5;
constexpr double smallMeshPrimitives = 512;
constexpr double primitiveBudget = 1e6;
constexpr double fillBudget = 48;

/// Whether a plane separates the boxes so that `first` cannot be in front of `second`. By the separating axis theorem,
/// without the axes of pairs of edges, so a false result is not certain.
bool isBehind(const RowBounds& first, const RowBounds& second, bool isPerspective) {
    const float tolerance = 1e-5F * glm::length(first.center);
    const auto isBehindAlong = [&](vec3 axis) {
        axis = glm::normalize(axis);
        if (glm::dot(axis, second.center - first.center) < 0) axis = -axis;
        const auto reach = [&](const RowBounds& box) { return glm::dot(glm::abs(axis * box.axes), box.halfSize); };
        const float top = glm::dot(axis, first.center) + reach(first);
        const float bottom = glm::dot(axis, second.center) - reach(second);
        const bool areCoplanar =
            glm::dot(axis, second.center - first.center) + reach(first) + reach(second) < tolerance;
        return areCoplanar || (bottom >= top - tolerance && (isPerspective ? top <= 0 : axis.z >= 0));
    };
    if (isBehindAlong({0, 0, 1})) return true;
    for (const RowBounds* box : {&first, &second}) {
        for (int i = 0; i < 3; ++i) {
            if (isBehindAlong(glm::cross(box->axes[i], box->axes[(i + 1) % 3]))) return true;
        }
    }
    return false;
}

/// Counts how many layers may cover each cell of a coarse grid over the picture.
class DepthComplexity {
public:
    explicit DepthComplexity(const vec2& size) : scale_(static_cast<float>(side) / size) {}

    /// Returns the most that any of the box's cells had before.
    uint32_t add(const ScreenBox& box, uint32_t layers) {
        const auto cellOf = [&](const vec2& pixel) { return glm::min(glm::uvec2(pixel * scale_), side - 1); };
        const glm::uvec2 first = cellOf(box.low);
        const glm::uvec2 last = cellOf(box.high);
        uint32_t most = 0;
        for (uint32_t y = first.y; y <= last.y; ++y) {
            for (uint32_t x = first.x; x <= last.x; ++x) {
                uint8_t& cell = cells_[(y * side) + x];
                most = std::max<uint32_t>(most, cell);
                cell = static_cast<uint8_t>(std::min(cell + layers, maxLayers));
            }
        }
        return most;
    }
    void clear() { cells_ = {}; }

private:
    static constexpr uint32_t side = 32;

    vec2 scale_;
    std::array<uint8_t, size_t{side} * side> cells_{};
};

} // namespace

Status DrawOrderer::order(const World& world, Pass& pass, Frame& frame) {
    world_ = &world;
    frame_ = &frame;
    frame.peeling = {};
    const auto isSorted = [&](const BatchKey& key) {
        return key.alpha == AlphaClass::blended || key.onTop || isGlass(world.assets, key);
    };
    size_t first = pass.draws.size();
    while (first > 0 && isSorted(pass.keyOf(pass.draws[first - 1]))) --first;
    shapes_.forgetRemoved(world.meshes.slots());
    listed_.clear();
    counts_ = {};
    for (const Draw& draw : std::span(pass.draws).subspan(first)) {
        FWGL_LET(form, formOf(pass.keyOf(draw)));
        if (!listed_.push({draw, form})) return outOfMemory();
        counts_[static_cast<size_t>(form)] += draw.count;
    }
    if (surfaceCount() == 0 || (surfaceCount() > crowdSize && surfaceCount() == countOf(Form::sheet))) return {};

    orders_.clear();
    if (!orders_.resize(surfaceCount() + countOf(Form::thin) + countOf(Form::fixed)) || !peelCrossings())
        return outOfMemory();
    peelTangles();
    chooseLayers(frame.peeling);
    pass.draws.truncate(first);
    if (!rewriteDraws(pass.draws)) return outOfMemory();
    frame.peeling.hasOrders = std::ranges::any_of(std::span(pass.draws).subspan(first),
                                                  [](const Draw& draw) { return draw.order != DrawOrder::asListed; });
    return {};
}

Result<DrawOrderer::Form> DrawOrderer::formOf(const BatchKey& key) {
    const Assets& assets = world_->assets;
    if (key.onTop || isGlass(assets, key)) return Form::fixed;
    const ShaderCode* code = customShaderOf(assets, key);
    if (assets.instanceCountOf(key.material) >= 0 || (code && code->usesDepth())) return Form::fixed;
    if (key.drawMode != DrawMode::solid) return Form::thin;

    const Mesh& mesh = world_->meshes[key.mesh.slot];
    KnownShape* known = shapes_.of(key.mesh);
    if (!known) return outOfMemory();
    if (!known->shape || known->changed != mesh.data.changes.latest) *known = {shapeOf(mesh), mesh.data.changes.latest};
    const bool isRigid = !key.deformed && !(code && code->has(ShaderStage::vertex));
    const bool isShell = known->shape == MeshShape::convex && key.doubleSided;
    const auto isUsed = [](Slot texture) { return texture != 0; };
    if (key.material && std::ranges::count_if(assets.materials[key.material].maps, isUsed) > maxPeeledMaps)
        return Form::fixed;
    if (!isRigid || known->shape == MeshShape::other) return Form::tangle;
    return isShell ? Form::shell : Form::sheet;
}

bool DrawOrderer::peelCrossings() {
    if (surfaceCount() > crowdSize) return true;
    const bool comparesThin = countOf(Form::thin) <= crowdSize;
    items_.clear();
    uint32_t section = 0;
    for (const auto& [draw, form] : listed_) {
        if (form == Form::fixed) ++section;
        if (form == Form::fixed || (form == Form::thin && !comparesThin)) continue;
        for (uint32_t at = draw.first; at < draw.first + draw.count; ++at) {
            if (!items_.push({boundsAt(draw, at), at, section, form == Form::thin})) return false;
        }
    }
    const bool isPerspective = frame_->constants.perspective > 0;
    size_t reach = 0;
    for (size_t i = 0; i < items_.size(); ++i) {
        const Item& item = items_[i];
        for (size_t k = items_.size() - 1; k > std::max(i, reach); --k) {
            const Item& later = items_[k];
            if (later.section != item.section || (later.isThin && item.isThin) || later.at - item.at > 4 * crowdSize ||
                !item.bounds.onScreen.overlaps(later.bounds.onScreen) ||
                isBehind(item.bounds, later.bounds, isPerspective))
                continue;
            std::fill(&orderAt(item.at), &orderAt(later.at) + 1, DrawOrder::peeled);
            reach = k;
        }
    }
    return true;
}

/// In a crowd, only the nearest.
void DrawOrderer::peelTangles() {
    const bool isCrowd = surfaceCount() > crowdSize;
    uint32_t left = countOf(Form::tangle);
    for (const auto& [draw, form] : listed_) {
        for (uint32_t i = 0; form == Form::tangle && i < draw.count; ++i) {
            if (--left < maxPeeledInCrowd || !isCrowd) orderAt(draw.first + i) = DrawOrder::peeled;
        }
    }
}

void DrawOrderer::chooseLayers(Frame::Peeling& peeling) {
    const vec2& size = frame_->constants.size;
    DepthComplexity complexity(size);
    ScreenBox covered;
    uint32_t needed = 0;
    double primitives = 0;
    double screens = 0;
    for (const auto& [draw, form] : listed_) {
        const MeshData& mesh = world_->meshes[frame_->pass->keyOf(draw).mesh.slot].data;
        const size_t count = mesh.indices.size() / cornersOf(mesh.topology);
        const uint32_t ofSimple = form == Form::shell ? 2 : 1;
        const bool isSimple = form == Form::sheet || form == Form::shell;
        const uint32_t layers = isSimple ? ofSimple : static_cast<uint32_t>(std::min<size_t>(count, maxLayers));
        for (uint32_t at = draw.first; at < draw.first + draw.count; ++at) {
            if (orderAt(at) != DrawOrder::peeled) continue;
            const ScreenBox box = boundsAt(draw, at).onScreen;
            const vec2 fraction = (box.high - box.low) / size;
            covered.add(box);
            needed = std::max(needed, complexity.add(box, layers) + layers);
            primitives += static_cast<double>(count);
            screens += fraction.x * fraction.y;
        }
    }
    if (needed == 0) return;
    const double most = primitives <= smallMeshPrimitives ? maxLayers : maxLayersOfLargeMeshes;
    const double affordable = std::min({most, (primitiveBudget / primitives) - 1, std::max(fillBudget / screens, 3.0)});
    peeling.rect = covered.pixels(*frame_, 2);
    peeling.layers = affordable >= 2 ? std::min(needed, static_cast<uint32_t>(affordable)) : 0;
    if (peeling.layers == 0) std::ranges::fill(orders_, DrawOrder::asListed);
}

/// Neighbouring shells share a run, and so two draws, until one covers another. A crowd has longer runs regardless.
bool DrawOrderer::rewriteDraws(Buffer<Draw>& draws) {
    const uint32_t shortestRun = countOf(Form::shell) / crowdSize;
    const bool looksForOverlaps = shortestRun < 16;
    DepthComplexity shells(frame_->constants.size);
    uint8_t run = 0;
    uint32_t runLength = 0;
    const auto continueRun = [&](const Draw& draw, uint32_t at) {
        const ScreenBox box = looksForOverlaps ? boundsAt(draw, at).onScreen : ScreenBox{vec2(0), vec2(0)};
        if (shells.add(box, 1) > 0 && runLength > shortestRun) {
            shells.clear();
            shells.add(box, 1);
            runLength = 0;
            ++run;
        }
        ++runLength;
        return run;
    };
    for (const auto& [whole, form] : listed_) {
        for (uint32_t at = whole.first; at < whole.first + whole.count; ++at) {
            Draw draw = whole;
            draw.order = orderAt(at);
            if (draw.order == DrawOrder::asListed && form == Form::tangle) draw.order = DrawOrder::solidTexelsFirst;
            if (draw.order == DrawOrder::asListed && form == Form::shell) {
                draw.order = DrawOrder::backsFirst;
                draw.run = continueRun(whole, at);
            }
            if (at > whole.first && draws.back().order == draw.order && draws.back().run == draw.run) {
                ++draws.back().count;
                continue;
            }
            draw.first = at;
            draw.count = 1;
            if (!draws.push(draw)) return false;
        }
    }
    return true;
}

} // namespace fwgl
