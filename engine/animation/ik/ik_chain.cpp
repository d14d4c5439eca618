#include "animation/ik/ik_chain.hpp"

#include "scene/transform/joints.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::animation {
namespace {

constexpr int maxSteps = 100;
constexpr int nearRestarts = 4;
constexpr int farRestarts = 28;

/// A range of 360 degrees or more wraps around instead of clamping.
double applyLimits(const Dof& dof, double angle) {
    if (dof.max - dof.min >= 360 && (angle < dof.min || angle > dof.max))
        angle -= 360 * std::floor((angle - dof.min) / 360);
    return std::clamp(angle, dof.min, dof.max);
}

} // namespace

Status IkChain::build(World& world, Slot node, const dvec3& point, Handle outermost) {
    const Graph& graph = world.graph;
    effector_ = point;
    bool isFree = true;
    for (; node; node = graph.nodes[node].parent) {
        const bool rotates = isFree && world.kindOf(node) == Kind::joint;
        for (uint32_t i = rotates ? world.joint(node).count : 0; i-- > 0;) {
            const Joint& joint = world.joint(node);
            const int dofIndex = static_cast<int>(i);
            if (!links_.push(
                    {node, dofIndex, joint.dofs[i], dmat4(1), applyLimits(joint.dofs[i], joint.angles[dofIndex])}))
                return outOfMemory();
        }
        const dmat4 fixed = rotates ? localMatrixWithoutDofs(graph, node) : localMatrix(graph, node);
        if (links_.empty()) effector_ = transformPoint(fixed, effector_);
        else links_.back().toPrevious = multiply(fixed, links_.back().toPrevious);
        isFree = isFree && graph.handleOf(node) != outermost;
    }
    std::ranges::reverse(links_);
    return {};
}

dvec3 IkChain::effectorAt(double Link::* angle) const {
    dvec3 point = effector_;
    for (size_t i = links_.size(); i-- > 0;) {
        const Link& link = links_[i];
        point = transformPoint(link.toPrevious, transformPoint(dofRotation(link.dof, link.*angle), point));
    }
    return point;
}

/// Each column is computed in its link's local space first, which keeps it exact under any scale.
void IkChain::updateJacobian() {
    dvec3 point = effector_;
    for (size_t i = links_.size(); i-- > 0;) {
        Link& link = links_[i];
        point = transformPoint(dofRotation(link.dof, link.angle), point);
        link.jacobian = glm::cross(normalizeOr(link.dof.axis, {0, 0, 1}), point - link.dof.pivot) * radiansPerDegree;
        point = transformPoint(link.toPrevious, point);
    }
    dmat4 toWorld(1);
    for (Link& link : links_) {
        toWorld = multiply(toWorld, link.toPrevious);
        link.jacobian = transformDirection(toWorld, link.jacobian);
        toWorld = multiply(toWorld, dofRotation(link.dof, link.angle));
    }
}

/// One damped least-squares step. A link that would push past its limit is locked, and the step is solved again.
void IkChain::tryStep(const dvec3& error, double damping) {
    for (bool isBlocked = true; std::exchange(isBlocked, false);) {
        dmat3 normal(damping * damping);
        for (const Link& link : links_) normal += glm::outerProduct(link.jacobian, link.jacobian);
        const dvec3 force = glm::inverse(normal) * error;
        for (Link& link : links_) {
            const double delta = isUsable(force) ? glm::dot(link.jacobian, force) : 0;
            link.trialAngle = applyLimits(link.dof, link.angle + delta);
            if (link.trialAngle != link.angle || std::abs(delta) < 1e-9) continue;
            link.jacobian = dvec3(0);
            isBlocked = true;
        }
    }
}

double IkChain::descend(const dvec3& goal, double tolerance) {
    dvec3 error = goal - effectorAt(&Link::angle);
    double dampingScale = 1;
    for (int step = 0; step < maxSteps && glm::length(error) > tolerance && dampingScale < 1e3; ++step) {
        const double distance = glm::length(error);
        updateJacobian();
        tryStep(error, ((distance * dampingScale) + tolerance) * radiansPerDegree);
        const dvec3 after = goal - effectorAt(&Link::trialAngle);
        const bool isNearer = glm::length(after) < distance;
        dampingScale = isNearer ? std::max(dampingScale / 2, 0.25) : dampingScale * 4;
        if (!isNearer) continue;
        for (Link& link : links_) link.angle = link.trialAngle;
        error = after;
        if (distance - glm::length(error) < distance * 1e-9) break;
    }
    return glm::length(error);
}

double IkChain::solve(const dvec3& goal) {
    updateJacobian();
    double size = 0;
    for (const Link& link : links_) size = std::max(size, glm::length(link.jacobian) / radiansPerDegree);
    const double tolerance = std::max(size, glm::distance(goal, effectorAt(&Link::angle))) * 1e-9;
    double bestDistance = descend(goal, tolerance);
    for (Link& link : links_) link.bestAngle = link.angle;
    // A straight arm (a singularity) or one at its limits may be stuck in a local minimum. Restart from other poses,
    // nearby ones first.
    double sequence = 0;
    for (int start = 0; start < nearRestarts + farRestarts && bestDistance > tolerance * 1e3; ++start) {
        for (Link& link : links_) {
            // n^2 times the golden ratio, modulo 1, is equidistributed and uncorrelated between links.
            ++sequence;
            const double t = std::fmod(sequence * sequence * std::numbers::phi, 1);
            const double near = link.bestAngle + ((t - 0.5) * 20 * (start + 1));
            link.angle = applyLimits(link.dof, start < nearRestarts ? near : std::lerp(link.dof.min, link.dof.max, t));
        }
        const double distance = descend(goal, tolerance);
        // Require a clear improvement, or an arm that cannot reach would pop between equally good poses.
        if (distance > tolerance * 1e3 && distance > bestDistance - (size * 0.01)) continue;
        bestDistance = distance;
        for (Link& link : links_) link.bestAngle = link.angle;
    }
    for (Link& link : links_) link.angle = link.bestAngle;
    return bestDistance;
}

} // namespace fwgl::animation
