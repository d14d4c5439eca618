#include "render/contact/ground.hpp"

#include "render/pipeline/physical_materials.hpp"
#include "render/view/culling.hpp"

namespace fwgl {
namespace {

/// Thickness over width: a slab may be a floor if it is much larger than what it carries, and a sheet if about as
/// large.
constexpr double slabRatio = 0.15;
constexpr double sheetRatio = 0.02;
/// As fractions of the height of what stands on the ground: the thickest rug, and the margin for rounding.
constexpr double rugThickness = 0.02;
constexpr double tolerance = 0.002;
/// How many of the lowest objects have their vertices searched for the lowest point.
constexpr size_t maxSearched = 16;

double areaOf(const Box& box) { return (box.max.x - box.min.x) * (box.max.z - box.min.z); }

bool isFlat(const Box& box, double ratio) {
    const dvec3 size = box.max - box.min;
    return size.y < ratio * std::min(size.x, size.z);
}

bool isOver(const Box& box, const dvec3& point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.z >= box.min.z && point.z <= box.max.z;
}

void extend(Box& box, const Box& other) { box = {glm::min(box.min, other.min), glm::max(box.max, other.max)}; }

const BatchKey& keyOf(const Space& space, uint32_t row) { return space.batches[space.batchOf[row]].key; }

/// The world Y of the row's lowest vertex.
Result<double> lowestVertex(const World& world, const PassSpace& passSpace, uint32_t row) {
    const Space& space = *passSpace.space;
    const dmat4 m = multiply(passSpace.toWorld, matrixOf(space.matrices[row]));
    const dvec3 up = dvec3(m[0].y, m[1].y, m[2].y) * dvec3(space.instances[row].size);
    FWGL_LET(mesh, world.shownMesh(space.rows[row].node));
    const dvec3 lengths = glm::abs(up);
    const bool isUpright =
        std::max({lengths.x, lengths.y, lengths.z}) > (lengths.x + lengths.y + lengths.z) * (1 - 1e-5);
    if (isUpright && !keyOf(space, row).deformed)
        return m[3].y + glm::dot(up, mesh->bounds.center()) - glm::dot(lengths, mesh->bounds.halfSize());
    double lowest = HUGE_VAL;
    for (const Vertex& vertex : mesh->data.vertices) lowest = std::min(lowest, glm::dot(up, dvec3(vertex.position)));
    return m[3].y + lowest;
}

} // namespace

bool castsContactShadow(const World& world, const Space& space, uint32_t row) {
    const BatchKey& key = keyOf(space, row);
    return key.castsShadow || (isGlass(world.assets, key) && world.graph.nodes[space.rows[row].node].castsShadow);
}

Box worldBoxOf(const PassSpace& passSpace, uint32_t row) {
    const RowBox box = boxOfRow(*passSpace.space, row);
    const dvec3 center = transformPoint(passSpace.toWorld, box.center);
    dvec3 extent(0);
    for (int i = 0; i < 3; ++i) extent += glm::abs(dvec3(passSpace.toWorld[i])) * static_cast<double>(box.halfSize[i]);
    return {center - extent, center + extent};
}

Result<Ground> GroundFinder::find(const World& world, std::span<const PassSpace> spaces, std::optional<double> level,
                                  bool keepsLow) {
    if (!gather(world, spaces)) return outOfMemory();
    if (const std::optional<Ground> ground = level ? groundAt(*level) : findFloor()) {
        lowestPoint_ = lowestBox_ = HUGE_VAL;
        return *ground;
    }
    FWGL_LET(lowest, lowestPoint(world, keepsLow));
    return groundAt(lowest);
}

bool GroundFinder::gather(const World& world, std::span<const PassSpace> spaces) {
    objects_.clear();
    highest_ = -HUGE_VAL;
    for (const PassSpace& passSpace : spaces) {
        const Space& space = *passSpace.space;
        if (!objects_.reserve(objects_.size() + space.endRow)) return false;
        for (uint32_t at = 0; at < space.blockCount(); ++at) {
            forEachBit(space.blocks[at].drawable, at * blockRows, [&](uint32_t row) {
                const BatchKey& key = keyOf(space, row);
                const Box box = worldBoxOf(passSpace, row);
                if (key.drawMode != DrawMode::solid || !isUsable(box.min) || !isUsable(box.max)) return;
                if (!world.layerLists.empty() && !world.layerLists.overlap(key.layers, layers.slot)) return;
                const bool casts = castsContactShadow(world, space, row);
                const bool mayBeFloor = !key.deformed && isFlat(box, slabRatio);
                if (casts) highest_ = std::max(highest_, box.max.y);
                if (casts || mayBeFloor) objects_.pushReserved({box, &passSpace, row, casts, mayBeFloor});
            });
        }
    }
    return true;
}

Ground GroundFinder::groundAt(double level) const {
    Ground ground{level, level + (tolerance * std::max(highest_ - level, 0.0))};
    for (const Object& object : objects_) {
        if (object.casts && object.box.max.y > ground.clearance) extend(ground.casters, object.box);
    }
    return ground;
}

/// The floor is the lowest of the large flat objects, with any tiles and rugs that are level with it.
std::optional<Ground> GroundFinder::findFloor() const {
    double largest = 0;
    for (const Object& object : objects_) largest = std::max(largest, object.mayBeFloor ? areaOf(object.box) : 0);
    const Object* base = nullptr;
    for (const Object& object : objects_) {
        if (object.mayBeFloor && areaOf(object.box) * 2 > largest && (!base || object.box.max.y < base->box.max.y))
            base = &object;
    }
    if (!base) return std::nullopt;

    const double height = highest_ - base->box.max.y;
    const double surface = base->box.max.y - (tolerance * height);
    Box floor;
    for (const Object& object : objects_) {
        const Box& box = object.box;
        if (object.mayBeFloor && box.max.y >= surface && box.max.y <= base->box.max.y + (rugThickness * height)) {
            extend(floor, box);
            continue;
        }
        // What has legs is a table, and what has a body is a roof.
        const bool carriesIt = box.center().y + (box.halfSize().y / 4) < base->box.min.y &&
                               box.max.y >= base->box.min.y - (rugThickness * height) &&
                               isOver(base->box, box.center());
        if (carriesIt && box.halfSize().y * 20 > std::sqrt(areaOf(base->box))) return std::nullopt;
    }
    if (floor.empty()) return std::nullopt;
    Ground ground = groundAt(floor.max.y);
    if (ground.casters.empty() || !isOver(floor, ground.casters.center()) ||
        areaOf(floor) < areaOf(ground.casters) * (isFlat(floor, sheetRatio) ? 0.5 : 2)) {
        return std::nullopt;
    }
    if (keyOf(*base->space->space, base->row).alpha == AlphaClass::opaque) ground.floor = surface;
    return ground;
}

/// The box of a rotated or skinned mesh reaches lower than the mesh does, and a shadow there would not touch it.
Result<double> GroundFinder::lowestPoint(const World& world, bool keepsLow) {
    const auto bottomOf = [](const Object& object) { return object.casts ? object.box.min.y : HUGE_VAL; };
    const std::span lowest = std::span(objects_).first(std::min(objects_.size(), maxSearched));
    std::ranges::partial_sort(objects_, objects_.begin() + lowest.size(), {}, bottomOf);
    if (!keepsLow) lowestPoint_ = lowestBox_ = HUGE_VAL;
    if (lowest.empty() || bottomOf(lowest.front()) >= lowestBox_) return lowestPoint_;
    for (const Object& object : lowest) {
        if (bottomOf(object) >= lowestPoint_) break;
        FWGL_LET(y, lowestVertex(world, *object.space, object.row));
        lowestPoint_ = std::min(lowestPoint_, y);
    }
    lowestBox_ = bottomOf(lowest.front());
    return lowestPoint_;
}

} // namespace fwgl
