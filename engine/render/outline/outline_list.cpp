#include "render/outline/outline_list.hpp"

#include <tuple>

#include "core/hash.hpp"
#include "core/memory.hpp"
#include "render/view/pass_builder.hpp"

namespace fwgl {
namespace {

/// shaders/outline/outline-stroke.glsl keeps a distance in a byte.
constexpr double maxWidth = 128;
constexpr uint32_t maxCountedDepth = 64;

struct Entry {
    vec4 color{0};
    float width = 0;
    Slot node = 0;

    [[nodiscard]] auto style() const { return std::tuple(color.r, color.g, color.b, color.a, width); }
};

Entry entryOf(const Outline& outline, const Frame& frame) {
    const vec4 color(outline.color.value_or(Color(0)));
    return {vec4(vec3(color) * color.a, color.a),
            static_cast<float>(std::min(outline.width * frame.constants.pixelRatio, maxWidth)), outline.node};
}

class Lister {
public:
    Lister(const World& world, const PassBuilder& builder, const Frame& frame, OutlineList& list)
        : world_(&world), builder_(&builder), frame_(&frame), list_(&list) {}

    /// The entries are sorted by style.
    bool run(std::span<const Entry> entries) {
        Pass& pass = list_->pass;
        if (!ensureReserve()) return false;
        pass.projection = frame_->pass->projection;
        pass.spaces = frame_->pass->spaces;
        pass.draws.clear();
        list_->styles.clear();
        while (!entries.empty()) {
            size_t count = 1;
            while (count < entries.size() && entries[count].style() == entries[0].style()) ++count;
            if (!addStyle(entries.first(count))) return false;
            entries = entries.subspan(count);
        }
        std::ranges::sort(list_->styles, {},
                          [](const OutlineStyle& style) { return std::pair(style.depth, style.firstDraw); });
        list_->rect = all_.pixels(*frame_, 0);
        pass.listed = nextStamp();
        return true;
    }

private:
    bool addStyle(std::span<const Entry> entries) {
        Pass& pass = list_->pass;
        OutlineStyle style{entries[0].color, entries[0].width};
        keys_.clear();
        for (const Entry& entry : entries) {
            if (!findRows(entry)) return false;
            uint32_t depth = 0;
            for (Slot up = entry.node; up && depth < maxCountedDepth; up = world_->graph.nodes[up].parent) ++depth;
            style.depth = std::max(style.depth, depth);
        }
        if (keys_.empty()) return true;
        std::ranges::sort(keys_);
        if (!pass.rows.grow(rowCount_ + keys_.size())) return false;

        ScreenBox box;
        style.firstDraw = static_cast<uint32_t>(pass.draws.size());
        for (size_t i = 0; i < keys_.size(); ++i) {
            const auto space = static_cast<uint32_t>(keys_[i] >> 56);
            const auto row = static_cast<uint32_t>(keys_[i]) & Transform::rowMask;
            Draw draw{space, pass.spaces[space].space->batchOf[row], rowCount_};
            draw.run = static_cast<uint8_t>(list_->styles.size());
            if ((i == 0 || keys_[i] >> 24 != keys_[i - 1] >> 24) && !pass.draws.push(draw)) return false;
            ++pass.draws.back().count;
            pass.rows.update(rowCount_++, row);
            // A box that fills the picture cannot grow.
            if (box.low != vec2(0) || box.high != frame_->constants.size)
                box.add(boundsOfRow(world_->assets, *frame_, space, row).onScreen);
        }
        style.endDraw = static_cast<uint32_t>(pass.draws.size());
        const float margin = style.width + 2;
        style.rect = box.pixels(*frame_, margin);
        all_.add({box.low - margin, box.high + margin});
        return list_->styles.push(style);
    }

    /// Adds a key for each visible row in the entry's subtree.
    bool findRows(const Entry& entry) {
        const Graph& graph = world_->graph;
        const std::vector<PassSpace>& spaces = frame_->pass->spaces;
        for (Traversal walk(graph, entry.node); walk; walk.step()) {
            const Slot node = walk.node();
            const Outline* own = node != entry.node ? world_->outlines.find(node) : nullptr;
            const Space* space = graph.spaceOf[node];
            if (!space || (own && entryOf(*own, *frame_).style() == entry.style())) {
                walk.skipChildren();
                continue;
            }
            const auto index =
                static_cast<size_t>(std::ranges::find(spaces, space, &PassSpace::space) - spaces.begin());
            const uint32_t row = graph.transforms[node].row();
            if ((builder_->visibilityOf(index).rowsIn(row / blockRows) & bitOf(row)) == 0) continue;
            if (!keys_.push((uint64_t{index} << 56) | (uint64_t{space->batchOf[row]} << 24) | row)) return false;
        }
        return true;
    }

    const World* world_;
    const PassBuilder* builder_;
    const Frame* frame_;
    OutlineList* list_;
    /// | space: 8 | batch: 32 | row: 24 |
    Buffer<uint64_t> keys_;
    uint32_t rowCount_ = 0;
    ScreenBox all_;
};

} // namespace

Status listOutlines(World& world, const PassBuilder& builder, std::shared_ptr<OutlineList>& list, Frame& frame) {
    frame.outlines = nullptr;
    const Slot scene = frame.pass->spaces[0].space->scene;
    Buffer<Entry> entries;
    FWGL_TRY(world.outlines.forEach([&](const Outline& outline) {
        const Space* space = world.graph.spaceOf[outline.node];
        const Entry entry = entryOf(outline, frame);
        const bool shows = space != nullptr && space->scene == scene && entry.color.a > 0 && entry.width > 0;
        return !shows || entries.push(entry) ? Status() : outOfMemory();
    }));
    if (entries.empty()) {
        if (list) frame.changed = nextStamp();
        list.reset();
        return {};
    }
    if (!ensureReserve()) return outOfMemory();
    if (!list) list = std::make_shared<OutlineList>();
    std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(entry.style(), entry.node); });
    if (const size_t hash = hashBytes(entries.bytes()); std::exchange(list->hash, hash) != hash)
        frame.changed = nextStamp();
    if (list->listed < std::max(frame.changed, frame.pass->listed)) {
        if (!Lister(world, builder, frame, *list).run(entries)) return outOfMemory();
        list->listed = nextStamp();
    }
    if (!list->styles.empty()) frame.outlines = list.get();
    return {};
}

} // namespace fwgl
