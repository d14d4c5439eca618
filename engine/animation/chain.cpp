#include "animation/chain.hpp"

#include "scene/joints.hpp"
#include "scene/transform.hpp"

namespace fwgl::animation {
namespace {

constexpr int mostSteps = 100;
constexpr int nearStarts = 4;
constexpr int farStarts = 28;

/// One that can turn right round has no ends.
double limited(const Dof& dof, double angle) {
    if (dof.max - dof.min >= 360 && (angle < dof.min || angle > dof.max))
        angle -= 360 * std::floor((angle - dof.min) / 360);
    return std::clamp(angle, dof.min, dof.max);
}

} // namespace

Status Chain::build(World& world, Slot node, const dvec3& point, Handle outermost) {
    const Graph& graph = world.graph;
    point_ = point;
    bool isFree = true;
    for (; node; node = graph.nodes[node].parent) {
        const bool bends = isFree && world.kindOf(node) == Kind::joint;
        for (uint32_t i = bends ? world.joint(node).count : 0; i-- > 0;) {
            const Joint& joint = world.joint(node);
            const int number = static_cast<int>(i);
            if (!links_.push({node, number, joint.dofs[i], dmat4(1), limited(joint.dofs[i], joint.angles[number])}))
                return outOfMemory();
        }
        const dmat4 fixed = bends ? unbentMatrix(graph, node) : localMatrix(graph, node);
        if (links_.empty()) point_ = transformPoint(fixed, point_);
        else links_.back().fromLast = multiply(fixed, links_.back().fromLast);
        isFree = isFree && graph.handleOf(node) != outermost;
    }
    std::ranges::reverse(links_);
    return {};
}

dvec3 Chain::endAt(double Link::* angle) const {
    dvec3 point = point_;
    for (size_t i = links_.size(); i-- > 0;) {
        const Link& link = links_[i];
        point = transformPoint(link.fromLast, transformPoint(turnAbout(link.dof, link.*angle), point));
    }
    return point;
}

/// In each link's own coordinates first, which keeps it exact under any scale.
void Chain::findSways() {
    dvec3 point = point_;
    for (size_t i = links_.size(); i-- > 0;) {
        Link& link = links_[i];
        point = transformPoint(turnAbout(link.dof, link.angle), point);
        link.sway = glm::cross(directionOr(link.dof.axis, {0, 0, 1}), point - link.dof.pivot) * radiansPerDegree;
        point = transformPoint(link.fromLast, point);
    }
    dmat4 toWorld(1);
    for (Link& link : links_) {
        toWorld = multiply(toWorld, link.fromLast);
        link.sway = transformDirection(toWorld, link.sway);
        toWorld = multiply(toWorld, turnAbout(link.dof, link.angle));
    }
}

/// A link that is at an end of its range and would go past it is left out, and the others make up for it.
void Chain::tryStep(const dvec3& error, double damping) {
    for (bool isBlocked = true; std::exchange(isBlocked, false);) {
        dmat3 normal(damping * damping);
        for (const Link& link : links_) normal += glm::outerProduct(link.sway, link.sway);
        const dvec3 pull = glm::inverse(normal) * error;
        for (Link& link : links_) {
            const double turn = isUsable(pull) ? glm::dot(link.sway, pull) : 0;
            link.tried = limited(link.dof, link.angle + turn);
            if (link.tried != link.angle || std::abs(turn) < 1e-9) continue;
            link.sway = dvec3(0);
            isBlocked = true;
        }
    }
}

double Chain::descend(const dvec3& goal, double tolerance) {
    dvec3 error = goal - endAt(&Link::angle);
    double caution = 1;
    for (int step = 0; step < mostSteps && glm::length(error) > tolerance && caution < 1e3; ++step) {
        const double distance = glm::length(error);
        findSways();
        tryStep(error, ((distance * caution) + tolerance) * radiansPerDegree);
        const dvec3 after = goal - endAt(&Link::tried);
        const bool isNearer = glm::length(after) < distance;
        caution = isNearer ? std::max(caution / 2, 0.25) : caution * 4;
        if (!isNearer) continue;
        for (Link& link : links_) link.angle = link.tried;
        error = after;
        if (distance - glm::length(error) < distance * 1e-9) break;
    }
    return glm::length(error);
}

double Chain::solve(const dvec3& goal) {
    findSways();
    double size = 0;
    for (const Link& link : links_) size = std::max(size, glm::length(link.sway) / radiansPerDegree);
    const double tolerance = std::max(size, glm::distance(goal, endAt(&Link::angle))) * 1e-9;
    double least = descend(goal, tolerance);
    for (Link& link : links_) link.best = link.angle;
    // A straight arm, or one against its limits, may have no way downhill. Other starts are tried, near ones first.
    double spread = 0;
    for (int start = 0; start < nearStarts + farStarts && least > tolerance * 1e3; ++start) {
        for (Link& link : links_) {
            // The squares of the steps of the golden ratio lie evenly, and with no pattern from one link to the next.
            ++spread;
            const double part = std::fmod(spread * spread * std::numbers::phi, 1);
            const double near = link.best + ((part - 0.5) * 20 * (start + 1));
            link.angle = limited(link.dof, start < nearStarts ? near : std::lerp(link.dof.min, link.dof.max, part));
        }
        const double distance = descend(goal, tolerance);
        // Only what is plainly better, or an arm that cannot reach would jump between poses that are as good.
        if (distance > tolerance * 1e3 && distance > least - (size * 0.01)) continue;
        least = distance;
        for (Link& link : links_) link.best = link.angle;
    }
    for (Link& link : links_) link.angle = link.best;
    return least;
}

} // namespace fwgl::animation
