// Bindings of fwgl/game's vision cones, called from web/lib/game/vision.
#include <vector>

#include "ai/vision/view_cone.hpp"
#include "exchange.hpp"

namespace fwgl::bindings {
namespace {

using namespace vision;

/// Indexed by id. TypeScript assigns the ids, from 0 up, and reuses them.
std::vector<Occluder> occluders;
Buffer<vec3> visibleFloor;

/// Inbox: the positions as floats, and then the indices. An empty inbox clears the occluder.
Status setBlocker(double id, double positionCount) {
    const Inbox inbox;
    const auto slot = static_cast<size_t>(id);
    const std::span positions(reinterpret_cast<const vec3*>(inbox.bytes.data()), static_cast<size_t>(positionCount));
    if (positions.size_bytes() > inbox.bytes.size()) return invalid({"A blocker has the wrong length."});
    const std::span<const std::byte> rest = inbox.bytes.bytes().subspan(positions.size_bytes());
    if (slot >= occluders.size()) occluders.resize(slot + 1);
    return occluders[slot].assign(positions,
                                  {reinterpret_cast<const uint32_t*>(rest.data()), rest.size() / sizeof(uint32_t)});
}

/// Inbox: the eight numbers of a cone, the ids of its occluders, and the points to test.
struct ConeQuery {
    Inbox inbox;
    ViewCone cone;
    Buffer<const Occluder*> chosen;
    std::span<const double> points;

    Status open() {
        const std::span<const double> n = inbox.numbers();
        const auto count = static_cast<size_t>(scratch[1]);
        if (n.size() < 8 + count) return invalid({"A cone query has the wrong length."});
        cone = {{n[0], n[1], n[2]}, n[3], n[4], n[5], n[6], n[7]};
        if (!chosen.reserve(count)) return outOfMemory();
        for (const double id : n.subspan(8, count)) {
            if (id < static_cast<double>(occluders.size())) chosen.pushReserved(&occluders[static_cast<size_t>(id)]);
        }
        points = n.subspan(8 + count);
        return {};
    }
};

Result<double> seesAny() {
    ConeQuery query;
    FWGL_TRY(query.open());
    const std::span<const double> points = query.points;
    for (size_t i = 0; i + 2 < points.size(); i += 3) {
        if (isVisible(query.cone, query.chosen, {points[i], points[i + 1], points[i + 2]})) return 1.0;
    }
    return 0.0;
}

/// Returns the address of the visible floor's vertices, valid until the next call. Scratch: their size in bytes.
Result<double> trace() {
    ConeQuery query;
    FWGL_TRY(query.open());
    FWGL_TRY(traceVisibleFloor(query.cone, query.chosen, visibleFloor));
    scratch[0] = static_cast<double>(visibleFloor.bytes().size());
    return addressOf(visibleFloor.data());
}

} // namespace

EMSCRIPTEN_BINDINGS(game) {
    expose<setBlocker>("setBlocker");
    expose<seesAny>("seesAny");
    expose<trace>("traceFloor");
}

} // namespace fwgl::bindings
