// A node's local transform, T Rz Ry Rx S, and its world matrix. A call that fails changes nothing.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

Status setPosition(World& world, Slot node, const dvec3& position);
Status setAngles(World& world, Slot node, const dvec3& degrees);
Status setScale(World& world, Slot node, const dvec3& scale);
Status setQuaternion(World& world, Slot node, const dquat& rotation);
/// Keeps any shear, and a joint's angles.
Status setMatrix(World& world, Slot node, dmat4 matrix);

/// Translates along the parent's axes.
Status translate(World& world, Slot node, const dvec3& offset);
/// Rotates about the node's own axes.
Status rotate(World& world, Slot node, const dvec3& degrees);
Status scale(World& world, Slot node, const dvec3& factors);

/// Points a camera's or light's -Z, or another node's +Z, at a point in world space.
Status lookAt(World& world, Slot node, const dvec3& point);
/// For a camera or a light.
void setAim(World& world, Slot node, const Aim& aim);

const dvec3& anglesOf(Graph& graph, Slot node);
dquat quaternionOf(const Graph& graph, Slot node);

/// These are computed in doubles from the graph, so they are always up to date.
dmat4 localMatrix(const Graph& graph, Slot node);
dmat4 worldMatrix(const Graph& graph, Slot node);
/// The local matrix, with a joint's angles left out.
dmat4 localMatrixWithoutDofs(const Graph& graph, Slot node);

} // namespace fwgl
