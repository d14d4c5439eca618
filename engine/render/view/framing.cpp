#include "render/view/framing.hpp"

#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

/// Gathers the bounding box, and then in a second pass the fit about its centre.
class Fitter {
public:
    explicit Fitter(const FramingRequest& request)
        : request_(&request), toEye_(glm::transpose(basisAlong(request.back, request.up))) {}

    Result<Framing> fit(const World& world, Slot top) {
        FWGL_TRY(visit(world, top));
        framing_.center = box_.empty() ? dvec3(worldMatrix(world.graph, top)[3]) : box_.center();
        hasCenter_ = true;
        FWGL_TRY(visit(world, top));
        if (box_.empty()) return framing_;
        const bool recenters = request_->recenter && !request_->turntable;
        const dvec2 reach = recenters ? (high_ + low_) / 2.0 : glm::max(high_, low_);
        const dvec2 shift = (high_ - low_) / 2.0 * (request_->isOrthographic ? dvec2(1) : request_->tanHalf);
        if (recenters) framing_.center += dvec3(shift, 0) * toEye_;
        framing_.halfSize = reach;
        // Something thin that points at the camera would otherwise touch it.
        framing_.distance = std::max({reach.x, reach.y, front_ + (framing_.radius / 4)});
        return framing_;
    }

private:
    Status visit(const World& world, Slot top) {
        const Graph& graph = world.graph;
        Buffer<dmat4> path;
        for (Traversal walk(graph, top); walk; walk.step()) {
            const Slot node = walk.node();
            if (node != top && (!graph.nodes[node].visible || node == request_->camera)) {
                walk.skipChildren();
                continue;
            }
            path.truncate(walk.depth());
            dmat4 matrix = path.empty() ? worldMatrix(graph, top) : multiply(path.back(), localMatrix(graph, node));
            if (!path.push(matrix)) return outOfMemory();
            const Shape& shape = graph.shapes[node];
            if (!shape.mesh || graph.nodes[node].isDerived) continue;
            for (int i = 0; i < 3; ++i) matrix[i] *= shape.size[i];
            FWGL_LET(shown, world.shownMesh(node));
            for (const Vertex& vertex : shown->data.vertices) add(transformPoint(matrix, vertex.position));
        }
        for (int i = 0; i < 8 && !request_->extra.empty(); ++i) add(request_->extra.corner(i));
        return {};
    }

    void add(const dvec3& point) {
        if (!hasCenter_) {
            box_.add(point);
            return;
        }
        const dvec3 offset = point - framing_.center;
        framing_.radius = std::max(framing_.radius, glm::length(offset));
        if (request_->turntable) addCircle(offset);
        else addInEyeSpace(toEye_ * offset);
    }

    /// A point is in view when `|x| <= (distance - z) * tanHalf.x`, and likewise for y.
    void addInEyeSpace(const dvec3& point) {
        const dvec2 across = request_->isOrthographic ? dvec2(point) : dvec2(point) / request_->tanHalf;
        const double depth = request_->isOrthographic ? 0 : point.z;
        high_ = glm::max(high_, depth + across);
        low_ = glm::max(low_, depth - across);
        front_ = std::max(front_, point.z);
    }

    /// The point sweeps a circle about the up vector. Its nearest and farthest points are the ones that touch the top
    /// and bottom of the frustum, and the sides are touched at the angle whose cosine is `1 / hypot(1, slope)`.
    void addCircle(const dvec3& offset) {
        const dvec3 axis = toEye_ * request_->up;
        const double height = glm::dot(offset, request_->up);
        const double radius = glm::length(offset - (request_->up * height));
        const dvec3 middle = axis * height;
        const dvec3 towards = dvec3(0, -axis.z, axis.y) * radius;
        const double slope = request_->isOrthographic ? 0 : axis.y * request_->tanHalf.x;
        addInEyeSpace(middle + towards);
        addInEyeSpace(middle - towards);
        addInEyeSpace(middle + ((dvec3(radius, 0, 0) + (towards * slope)) / std::sqrt(1 + (slope * slope))));
    }

    const FramingRequest* request_;
    dmat3 toEye_;
    Box box_;
    Framing framing_;
    /// What the right and top sides of the view need, and the left and bottom: a distance, or an orthographic half
    /// size.
    dvec2 high_{std::numeric_limits<double>::lowest()};
    dvec2 low_{std::numeric_limits<double>::lowest()};
    double front_ = 0;
    bool hasCenter_ = false;
};

} // namespace

Result<Framing> frameSubtree(const World& world, Slot top, const FramingRequest& request) {
    return Fitter(request).fit(world, top);
}

} // namespace fwgl
