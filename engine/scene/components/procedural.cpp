#include "scene/components/procedural.hpp"

#include "scene/world.hpp"

namespace fwgl {

Status setProcedural(World& world, Slot node, const Procedural& procedural) {
    Procedural old = std::exchange(world.procedural(node), procedural);
    Status status = old.isDraft ? Status() : buildProcedural(world, node);
    if (!status) world.procedural(node) = std::move(old);
    return status;
}

Status setPointList(World& world, Slot node, size_t index, std::string_view text) {
    Procedural procedural = world.procedural(node);
    procedural.pointLists[index] = std::make_shared<Buffer<char>>();
    return procedural.pointLists[index]->append(text) ? setProcedural(world, node, procedural) : outOfMemory();
}

Status buildProcedural(World& world, Slot node) {
    return world.shapeBuilder ? world.shapeBuilder->build(node) : Status();
}

Status followCameras(World& world, Slot root, std::optional<double> aspect) {
    return world.shapeBuilder ? world.shapeBuilder->followCameras(root, aspect) : Status();
}

} // namespace fwgl
