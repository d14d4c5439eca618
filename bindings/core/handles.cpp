#include "handles.hpp"

#include <emscripten/heap.h>
#include <malloc.h>

namespace fwgl::bindings {

World world;

Status disposed(const char* what) {
    return fail(ErrorCode::disposed,
                {"This ", what, " has been disposed, and can no longer be used.",
                 generation::first == 0 ? "" : " (So has all that was made before the engine was lost.)"});
}

Result<Slot> nodeAt(double handle) {
    const Handle node = Handle::unpack(handle);
    if (!world.graph.holds(node)) return disposed("node or scene");
    return node.slot;
}

Result<Slot> slotIn(const PoolSlots& pool, double handle, const char* what) {
    const Handle item = Handle::unpack(handle);
    if (item && !pool.holds(item)) return disposed(what);
    return item.slot;
}

Status sendPath(Slot top, Slot node) {
    Outbox out;
    for (; node; node = node == top ? 0 : world.graph.nodes[node].parent) out << handleOfNode(node);
    return out.send();
}

namespace {

/// `run` counts the engine's restarts, so that no handle from an earlier instance is valid in this one.
void startRun(double run) { generation::startRun(static_cast<uint32_t>(run)); }

void countMemory() {
    const auto number = [](size_t count) { return static_cast<double>(count); };
    scratch = {number(mallinfo().uordblks),
               number(emscripten_get_heap_size()),
               number(world.graph.count() - world.scenes.count()),
               number(world.meshes.slots().count()),
               number(world.assets.materials.count()),
               number(world.assets.textures.count()),
               number(world.assets.images.count())};
}

} // namespace

EMSCRIPTEN_BINDINGS(handles) {
    expose<startRun>("startRun");
    expose<countMemory>("countMemory");
}

} // namespace fwgl::bindings
