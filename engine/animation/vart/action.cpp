#include "animation/vart/action.hpp"

#include "animation/blending/blend.hpp"
#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/memory.hpp"
#include "scene/components/encoding.hpp"

namespace fwgl::animation {
namespace {

using Segment = Action::Segment;

/// The duration given to a zero-length segment, in seconds, so that it needs no special case.
constexpr double minDuration = 1e-9;

/// A deterministic value from -0.5 to 0.5, by MurmurHash3's finaliser.
double hashNoise(uint32_t seed, double knot) {
    uint32_t bits = (seed * 0x9E3779B9U) + static_cast<uint32_t>(knot);
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
    return ((bits ^ (bits >> 16)) / 0x1p32) - 0.5;
}

double noiseAt(const Segment& segment, double time, uint32_t seed) {
    if (segment.noise == 0 || segment.noiseLength <= 0) return 0;
    const double span = segment.end - segment.start;
    const double length = std::max(segment.noiseLength, span / 1e6);
    // The last knot is at the segment's end, and replaces one that would fall just before it.
    const double last = std::max(std::nearbyint(span / length), 1.0);
    const double knot = std::min(std::floor((time - segment.start) / length), last - 1);
    const double t = (time - segment.start - (knot * length)) / (knot + 1 == last ? span - (knot * length) : length);
    const auto height = [&](double at) { return at == 0 || at == last ? 0 : hashNoise(seed, at) * segment.noise; };
    return std::lerp(height(knot), height(knot + 1), easeInOutSine(t));
}

/// The format's first version has the curve as an attribute. The second has an element, which may give all segments an
/// overshoot and an offset.
Status readCurve(const Element& movement, Segment& common, Warnings& warnings) {
    const Element* curve = movement.child("interpolation");
    const std::string_view type = curve ? curve->text("type") : movement.text("interpolation");
    const int index = indexOfWord("linear ease-in_ease-out range_sine", type);
    common.eases = index != 0;
    if (index < 0 && !type.empty()) {
        warnings.add(ErrorCode::unknownName,
                     {"line ", movement.line, ": The interpolation ", quoted(type),
                      " is not linear, ease-in_ease-out or range_sine, so it is taken as ease-in_ease-out."});
    }
    if (!curve) return {};
    FWGL_TRY(checkElement(*curve, warnings));
    if (const Element* overshoot = curve->child("overshoot"))
        FWGL_TRY(readAttribute(*overshoot, schema::overshoot::value, common.overshoot));
    if (const Element* offset = curve->child("offset"))
        FWGL_TRY(readAttribute(*offset, schema::offset::value, common.target));
    return {};
}

/// `segment` arrives with its <joint_movement>'s defaults, and with the offset in `target`.
Status readSegment(const Element& element, double duration, Segment& segment, Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    uint8_t dof = 0;
    double position = 0;
    FWGL_TRY(readAttribute(element, schema::dof_movement::dofID, dof));
    FWGL_TRY(readAttribute(element, schema::dof_movement::initialTime, segment.start));
    FWGL_TRY(readAttribute(element, schema::dof_movement::finalTime, segment.end));
    FWGL_TRY(readAttribute(element, schema::dof_movement::finalPosition, position));
    if (segment.end < segment.start)
        return element.withLocation(
            invalid({"Its finalTime (", segment.end, ") is before its initialTime (", segment.start, ")."}));
    if (const Element* noise = element.child("noise")) {
        FWGL_TRY(checkElement(*noise, warnings));
        FWGL_TRY(readAttribute(*noise, schema::noise::amplitude, segment.noise));
        FWGL_TRY(readAttribute(*noise, schema::noise::length, segment.noiseLength));
    }
    if (const Element* error = element.child("error")) {
        FWGL_TRY(checkElement(*error, warnings));
        FWGL_TRY(readAttribute(*error, schema::error::overshoot, segment.overshoot));
        FWGL_TRY(readAttribute(*error, schema::error::offset, segment.target));
        FWGL_TRY(readAttribute(*error, schema::error::peak_time, segment.peak));
    }
    segment.dof = dof / 2U;
    segment.line = element.line;
    segment.target += position;
    segment.noiseLength *= duration;
    segment.start *= duration;
    segment.end = std::max(segment.end * duration, segment.start + (minDuration * std::max(duration, 1.0)));
    return {};
}

Status readMovement(const Element& element, double speed, Action& action, Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    double duration = 0;
    FWGL_TRY(readAttribute(element, schema::joint_movement::duration, duration));
    Segment common{.movement = static_cast<uint32_t>(action.movements.size())};
    FWGL_TRY(readCurve(element, common, warnings));
    if (!ensureReserve()) return outOfMemory();
    action.movements.push_back({std::string(element.text("joint_name").substr(0, limits::nameBytes)), element.line});
    action.duration = std::max(action.duration, duration / speed);
    for (const Element& child : element.children) {
        if (!child.is("dof_movement")) continue;
        Segment segment = common;
        FWGL_TRY(readSegment(child, duration / speed, segment, warnings));
        if (!action.segments.push(segment) || !action.breakpoints.append(std::array{segment.start, segment.end}))
            return outOfMemory();
    }
    return {};
}

} // namespace

double Segment::positionAt(double time, double from, uint32_t seed) const {
    const double t = (time - start) / (end - start);
    if (t >= 1) return target;
    const auto curve = [&](double u) { return eases ? easeInOutSine(u) : u; };
    double progress = curve(t);
    if (overshoot > 0.001)
        progress =
            t < peak ? curve(t / peak) * (1 + overshoot) : 1 + (overshoot * (1 - curve((t - peak) / (1 - peak))));
    return from + (progress * (target - from)) + noiseAt(*this, time, seed);
}

Result<std::shared_ptr<const Action>> Action::read(const Element& element, Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    const auto action = std::make_shared<Action>(std::string(element.text("action_name").substr(0, limits::nameBytes)));
    double speed = 0;
    FWGL_TRY(readAttribute(element, schema::action::speed, speed));
    FWGL_TRY(readAttribute(element, schema::action::cycle, action->cycles));
    if (!hasRoomFor(element.children.size() * sizeof(Movement))) return outOfMemory();
    action->movements.reserve(element.children.size());
    for (const Element& movement : element.children) {
        if (movement.is("joint_movement")) FWGL_TRY(readMovement(movement, speed, *action, warnings));
    }
    if (action->segments.empty())
        return element.withLocation(invalid({"It needs a <joint_movement> with a <dof_movement>."}));
    if (action->segments.size() > limits::segmentsPerAction) {
        return element.withLocation(fail(ErrorCode::limitExceeded, {"An action has at most ", limits::segmentsPerAction,
                                                                    " <dof_movement> elements."}));
    }
    action->authoredDuration = action->duration;
    FWGL_LET(encoded, component::encode(element));
    action->contentHash = hashText(encoded);
    if (action->duration == 0) action->cycles = false;
    Buffer<double>& breakpoints = action->breakpoints;
    if (!breakpoints.push(action->duration)) return outOfMemory();
    // The standard library has a compiled sort for doubles, which the main module would have to hold.
    std::ranges::make_heap(breakpoints);
    std::ranges::sort_heap(breakpoints);
    breakpoints.truncate(breakpoints.size() - std::ranges::unique(breakpoints).size());
    action->duration = breakpoints.back();
    return std::shared_ptr<const Action>(action);
}

} // namespace fwgl::animation
