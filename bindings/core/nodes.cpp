#include "scene/graph/nodes.hpp"

#include "core/limits.hpp"
#include "handles.hpp"
#include "scene/graph/queries.hpp"
#include "scene/transform/joints.hpp"

namespace fwgl::bindings {
namespace {

Result<double> create(double kind) {
    FWGL_LET(node, createNode(world, static_cast<Kind>(kind)));
    return handleOfNode(node);
}

Result<double> clone(double handle) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(copy, cloneAtRest(world, node));
    return handleOfNode(copy);
}

void destroy(double handle) {
    if (Result<Slot> node = nodeAt(handle)) destroyNode(world, *node);
}

/// Implements `node.dispose()`. Returns whether there are warnings. Outbox: the warnings, if so.
double dispose(double handle) {
    Warnings warnings;
    if (Result<Slot> node = nodeAt(handle)) deleteNode(world, *node, warnings);
    return !warnings.list().empty() && (Outbox() << warnings).send() ? 1 : 0;
}

/// Frees a node whose JavaScript object has been garbage-collected. One that has a parent is freed with its parent.
void collect(double handle) {
    Warnings ignored;
    if (Result<Slot> node = nodeAt(handle); node && !world.graph.nodes[*node].parent) deleteNode(world, *node, ignored);
}

Status attachTo(double parentHandle, double childHandle) {
    FWGL_LET(parent, nodeAt(parentHandle));
    FWGL_LET(child, nodeAt(childHandle));
    return attach(world, parent, child);
}

Status detachFromParent(double handle) {
    FWGL_LET(node, nodeAt(handle));
    detach(world, node);
    return {};
}

/// Outbox: the handle, kind and depth of each node, parents first, and whether it has a cursor.
Status listTree(double handle) {
    FWGL_LET(top, nodeAt(handle));
    Outbox out;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (world.graph.nodes[walk.node()].isOfHelper) continue;
        out << handleOfNode(walk.node()) << static_cast<double>(world.kindOf(walk.node())) << walk.depth();
        const Annotations* annotations = world.annotations.find(walk.node());
        out << (annotations && !annotations->cursor.empty() ? 1.0 : 0.0);
    }
    return out.send();
}

Status find(double handle) {
    const Inbox name;
    FWGL_LET(top, nodeAt(handle));
    return sendPath(top, findNode(world, top, name.text()));
}

Status listAncestors(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return sendPath(0, node);
}

Status findActiveCamera(double handle) {
    FWGL_LET(scene, nodeAt(handle));
    return sendPath(scene, activeCamera(world, scene));
}

Status setActiveCamera(double sceneHandle, double cameraHandle) {
    FWGL_LET(scene, nodeAt(sceneHandle));
    FWGL_LET(camera, nodeAt(cameraHandle));
    if (world.graph.rootOf(camera) != scene)
        return invalid({"The active camera must be in the scene: call addCamera first."});
    world.scene(scene).activeCamera = world.graph.handleOf(camera);
    return {};
}

Status getId(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return (Outbox() << nameOf(world, node)).send();
}

Status setId(double handle) {
    const Inbox name;
    FWGL_LET(node, nodeAt(handle));
    return renameNode(world, node, name.text());
}

/// Outbox: the owner, element, attribute and target of each reference into the subtree.
Status listReferrers(double handle) {
    FWGL_LET(top, nodeAt(handle));
    FWGL_LET(referrers, referrersOf(world, top));
    Outbox out;
    for (const auto& [owner, target, reference] : referrers) {
        if (world.graph.rootOf(owner) != world.graph.rootOf(top)) continue;
        out << handleOfNode(owner) << reference->type->element << reference->type->attribute << handleOfNode(target);
    }
    return out.send();
}

Status getModelSource(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return (Outbox() << world.model(node).source).send();
}

/// Outbox: the pivot, axis, minimum, maximum and rest angle of each of a joint's degrees of freedom.
Status getDofs(double handle) {
    FWGL_LET(node, nodeAt(handle));
    const Joint& joint = world.joint(node);
    Outbox out;
    for (const Dof& dof : std::span(joint.dofs).first(joint.count)) {
        for (const dvec3& v : {dof.pivot, dof.axis, dvec3(dof.min, dof.max, dof.rest)}) out << v.x << v.y << v.z;
    }
    return out.send();
}

/// Scratch: the degree of freedom, laid out as in getDofs.
Status appendDof(double handle) {
    FWGL_LET(node, nodeAt(handle));
    Dof dof;
    std::copy_n(scratch.begin(), sizeof dof / sizeof(double), &dof.pivot.x);
    return addDof(world, node, dof);
}

Status measureTree(double handle, double withArea) {
    FWGL_LET(top, nodeAt(handle));
    FWGL_TRY(followCameras(world, world.graph.rootOf(top)));
    FWGL_LET(found, measure(world, top, withArea != 0));
    const auto& [min, max] = found.bounds;
    scratch = {min.x, min.y, min.z, max.x, max.y, max.z, found.nodes, found.triangles, found.area};
    return {};
}

Status listVertices(double handle) {
    FWGL_LET(node, nodeAt(handle));
    Outbox out;
    if (const Shape& shape = world.graph.shapes[node]; shape.mesh) {
        FWGL_LET(mesh, world.shownMesh(node));
        for (const Vertex& vertex : mesh->data.vertices) {
            for (int i = 0; i < 3; ++i) out << vertex.position[i] * shape.size[i];
        }
    }
    return out.send();
}

Status listImages(double handle) {
    FWGL_LET(top, nodeAt(handle));
    FWGL_LET(images, imagesInUse(world, top));
    Outbox out;
    for (const Slot image : images) out << world.assets.images.handleOf(image).pack();
    return out.send();
}

} // namespace

EMSCRIPTEN_BINDINGS(nodes) {
    expose<create>("createNode");
    expose<clone>("cloneNode");
    expose<destroy>("destroyNode");
    expose<dispose>("disposeNode");
    expose<collect>("collectNode");
    expose<attachTo>("attach");
    expose<detachFromParent>("detach");
    expose<listTree>("listTree");
    expose<find>("findNode");
    expose<listAncestors>("listAncestors");
    expose<findActiveCamera>("findActiveCamera");
    expose<setActiveCamera>("setActiveCamera");
    expose<getId>("getId");
    expose<setId>("setId");
    expose<listReferrers>("listReferrers");
    expose<getModelSource>("getModelSource");
    expose<getDofs>("getDofs");
    expose<appendDof>("addDof");
    expose<measureTree>("measure");
    expose<listVertices>("listVertices");
    expose<listImages>("listImages");
    expose<limits::checkNodeCount>("checkNodeCount");
}

} // namespace fwgl::bindings
