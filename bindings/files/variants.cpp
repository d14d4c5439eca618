#include "formats/document/variants.hpp"

#include "handles.hpp"

namespace fwgl::bindings {
namespace {

/// Outbox: the chosen variant, and then all of their names.
Status listVariants(double handle) {
    FWGL_LET(model, nodeAt(handle));
    Outbox out;
    out << chosenVariant(world, model);
    for (const std::string_view name : variantsOf(world, model)) out << name;
    return out.send();
}

/// Inbox: its name, which is empty for the default.
Status choose(double handle) {
    const Inbox name;
    FWGL_LET(model, nodeAt(handle));
    return chooseVariant(world, model, name.text());
}

} // namespace

EMSCRIPTEN_BINDINGS(variants) {
    expose<listVariants>("listVariants");
    expose<choose>("chooseVariant");
}

} // namespace fwgl::bindings
