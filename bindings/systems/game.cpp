// The cone of vision of fwgl/game. web/lib/game/vision/module.ts is the other side.
#include <vector>

#include "ai/vision/sight.hpp"
#include "exchange.hpp"

namespace fwgl::bindings {
namespace {

using namespace vision;

/// TypeScript gives out the ids, from 0 up, and uses them again.
std::vector<Blocker> blockers;
Buffer<vec3> painted;

/// The inbox has the positions as floats, and then the indices. With neither, it is emptied.
Status setBlocker(double id, double positionCount) {
    const Inbox inbox;
    const auto slot = static_cast<size_t>(id);
    const std::span positions(reinterpret_cast<const vec3*>(inbox.bytes.data()), static_cast<size_t>(positionCount));
    if (positions.size_bytes() > inbox.bytes.size()) return invalid({"A blocker has the wrong length."});
    const std::span<const std::byte> rest = inbox.bytes.bytes().subspan(positions.size_bytes());
    if (slot >= blockers.size()) blockers.resize(slot + 1);
    return blockers[slot].assign(positions,
                                 {reinterpret_cast<const uint32_t*>(rest.data()), rest.size() / sizeof(uint32_t)});
}

/// The inbox has three lists: the eight numbers of a cone, the ids of what may block it, and points.
struct Question {
    Inbox inbox;
    Cone cone;
    Buffer<const Blocker*> chosen;
    std::span<const double> points;

    Status open() {
        const std::span<const double> n = inbox.numbers();
        const auto count = static_cast<size_t>(scratch[1]);
        if (n.size() < 8 + count) return invalid({"A question about a cone has the wrong length."});
        cone = {{n[0], n[1], n[2]}, n[3], n[4], n[5], n[6], n[7]};
        if (!chosen.reserve(count)) return outOfMemory();
        for (const double id : n.subspan(8, count)) {
            if (id < static_cast<double>(blockers.size())) chosen.pushReserved(&blockers[static_cast<size_t>(id)]);
        }
        points = n.subspan(8 + count);
        return {};
    }
};

Result<double> seesAny() {
    Question question;
    FWGL_TRY(question.open());
    const std::span<const double> points = question.points;
    for (size_t i = 0; i + 2 < points.size(); i += 3) {
        if (sees(question.cone, question.chosen, {points[i], points[i + 1], points[i + 2]})) return 1.0;
    }
    return 0.0;
}

/// It gives the address of floats that last until the next call, and puts their size in bytes in the scratch array.
Result<double> paint() {
    Question question;
    FWGL_TRY(question.open());
    FWGL_TRY(paintFloor(question.cone, question.chosen, painted));
    scratch[0] = static_cast<double>(painted.bytes().size());
    return addressOf(painted.data());
}

} // namespace

EMSCRIPTEN_BINDINGS(game) {
    expose<setBlocker>("setBlocker");
    expose<seesAny>("seesAny");
    expose<paint>("paintFloor");
}

} // namespace fwgl::bindings
