#include <emscripten/em_macros.h>

#include "handles.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::bindings {
namespace {

[[gnu::noinline, gnu::cold]] bool refuse(Status failure) {
    report(std::move(failure));
    return false;
}

[[gnu::always_inline]] inline bool isLive(Handle node) {
    return world.graph.holds(node) || refuse(disposed("node or scene"));
}

template <Status (*Change)(World&, Slot, const dvec3&)>
[[gnu::always_inline, gnu::flatten]] inline bool change(double handle, double x, double y, double z) {
    const Handle node = Handle::unpack(handle);
    if (!isLive(node)) return false;
    Status status = Change(world, node.slot, {x, y, z});
    return status || refuse(std::move(status));
}

/// 0 is the position, 1 the rotation and 2 the scale.
const dvec3& vectorOf(Slot node, int vector) {
    if (vector == 1) return anglesOf(world.graph, node);
    return vector == 0 ? world.graph.authored[node].position : world.graph.authored[node].scale;
}

Status getMatrix(double handle, double inWorld) {
    FWGL_LET(node, nodeAt(handle));
    scratch = std::bit_cast<decltype(scratch)>((inWorld != 0 ? worldMatrix : localMatrix)(world.graph, node));
    return {};
}

Status putMatrix(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return setMatrix(world, node, std::bit_cast<dmat4>(scratch));
}

Status getQuaternion(double handle) {
    FWGL_LET(node, nodeAt(handle));
    const dquat q = quaternionOf(world.graph, node);
    scratch = {q.x, q.y, q.z, q.w};
    return {};
}

Status putQuaternion(double handle, double x, double y, double z, double w) {
    FWGL_LET(node, nodeAt(handle));
    return setQuaternion(world, node, dquat::wxyz(w, x, y, z));
}

Status turnToward(double handle, double x, double y, double z) {
    FWGL_LET(node, nodeAt(handle));
    return lookAt(world, node, {x, y, z});
}

} // namespace

// A game makes these calls for each object in each frame, so they bypass embind: they are plain wasm exports, which
// JavaScript engines call directly. They return false on failure, and never allocate on success.
extern "C" {

EMSCRIPTEN_KEEPALIVE bool isAlive(double handle) { return isLive(Handle::unpack(handle)); }

// These three are large, so setComponent calls them and has no copies.
[[gnu::noinline]] EMSCRIPTEN_KEEPALIVE bool setNodePosition(double handle, double x, double y, double z) {
    return change<setPosition>(handle, x, y, z);
}
[[gnu::noinline]] EMSCRIPTEN_KEEPALIVE bool setNodeRotation(double handle, double x, double y, double z) {
    return change<setAngles>(handle, x, y, z);
}
[[gnu::noinline]] EMSCRIPTEN_KEEPALIVE bool setNodeScale(double handle, double x, double y, double z) {
    return change<setScale>(handle, x, y, z);
}
EMSCRIPTEN_KEEPALIVE bool translateNode(double handle, double x, double y, double z) {
    return change<translate>(handle, x, y, z);
}
EMSCRIPTEN_KEEPALIVE bool rotateNode(double handle, double x, double y, double z) {
    return change<rotate>(handle, x, y, z);
}
EMSCRIPTEN_KEEPALIVE bool scaleNode(double handle, double x, double y, double z) {
    return change<scale>(handle, x, y, z);
}

/// Returns NaN on failure.
EMSCRIPTEN_KEEPALIVE double getComponent(double handle, int vector, int axis) {
    const Handle node = Handle::unpack(handle);
    return isLive(node) ? vectorOf(node.slot, vector)[axis] : std::numeric_limits<double>::quiet_NaN();
}

EMSCRIPTEN_KEEPALIVE bool setComponent(double handle, int vector, int axis, double value) {
    const Handle node = Handle::unpack(handle);
    if (!isLive(node)) return false;
    dvec3 v = vectorOf(node.slot, vector);
    v[axis] = value;
    if (vector == 1) return setNodeRotation(handle, v.x, v.y, v.z);
    return vector == 0 ? setNodePosition(handle, v.x, v.y, v.z) : setNodeScale(handle, v.x, v.y, v.z);
}
}

EMSCRIPTEN_BINDINGS(transforms) {
    expose<getMatrix>("getMatrix");
    expose<putMatrix>("setMatrix");
    expose<getQuaternion>("getQuaternion");
    expose<putQuaternion>("setQuaternion");
    expose<turnToward>("lookAt");
}

} // namespace fwgl::bindings
