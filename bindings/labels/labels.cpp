// The engine's side of web/lib/renderer/text, which has the browser shape and rasterise text.
#include "handles.hpp"
#include "render/labels/glyphs.hpp"
#include "render/labels/layout.hpp"
#include "render/labels/stroke_font.hpp"
#include "render/webgl2/labels/backend.hpp"

namespace fwgl::bindings {
namespace {

/// Returns whether any quads have been freed. Outbox: their numbers, if so.
Result<double> collectGlyphs() {
    FWGL_LET(hasFreed, labels::collectGarbage(world, true));
    if (!hasFreed) return 0.0;
    Outbox outbox;
    for (const uint32_t quad : world.labels->freeQuads) outbox << static_cast<double>(quad);
    FWGL_TRY(outbox.send());
    return 1.0;
}

/// Returns the number of the next label after this one that has yet to be laid out, or 0. Outbox: its font and its
/// text.
Result<double> nextPendingLabel(double after) {
    const Slot slot = labels::nextPending(world, static_cast<Slot>(after));
    if (slot) FWGL_TRY((Outbox() << world.drawStyles[slot].font << world.drawStyles[slot].text).send());
    return static_cast<double>(slot);
}

/// Inbox: the pixels that labels::addGlyph takes, one image after the other. Outbox: the glyph's quads.
Status addGlyph(double width, double height, double penX, double penY, double pixelsPerLine) {
    const Inbox inbox;
    const std::span bytes(reinterpret_cast<const uint8_t*>(inbox.bytes.data()), inbox.bytes.size());
    const auto size = static_cast<size_t>(width * height * 4);
    FWGL_LET(store, labels::storeOf(world));
    Buffer<uint32_t> quads;
    FWGL_TRY(labels::addGlyph(*store, glm::ivec2(width, height), bytes.first(size), bytes.subspan(size),
                              {vec2(penX, penY), static_cast<float>(pixelsPerLine)}, quads));
    Outbox outbox;
    for (const uint32_t quad : quads) outbox << static_cast<double>(quad);
    return outbox.send();
}

/// `label` is from nextPendingLabel. Inbox: for each quad, its number and its pen's x and y.
Status setLabelLayout(double label, double width) {
    const Inbox inbox;
    const std::span numbers = inbox.numbers();
    Buffer<Placement> placements;
    if (!placements.reserve(numbers.size() / 3)) return outOfMemory();
    for (size_t i = 0; i < numbers.size(); i += 3)
        placements.pushReserved({.pen = vec2(numbers[i + 1], numbers[i + 2]), .quad = static_cast<float>(numbers[i])});
    return labels::setLayout(world, world.drawStyles[static_cast<Slot>(label)], placements, static_cast<float>(width));
}

void forgetLabelLayouts() { labels::forgetLayouts(world); }

Status typesetInStrokes() { return labels::typesetInStrokes(world); }

} // namespace

EMSCRIPTEN_BINDINGS(labels) {
    webgl2::registerLabelBackend();
    expose<collectGlyphs>("collectGlyphs");
    expose<nextPendingLabel>("nextPendingLabel");
    expose<addGlyph>("addGlyph");
    expose<setLabelLayout>("setLabelLayout");
    expose<forgetLabelLayouts>("forgetLabelLayouts");
    expose<typesetInStrokes>("typesetInStrokes");
}

} // namespace fwgl::bindings
