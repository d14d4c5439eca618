// What the parts of the scene writer share.
#pragma once

#include "formats/xml/markup/markup.hpp"
#include "formats/xml/writer/scene_writer.hpp"

namespace fwgl {

/// A node with a shape, and the element that stands for it.
struct WrittenShape {
    Slot node = 0;
    markup::Element* element = nullptr;
    /// For a part of a model: that part as the model's file has it, and the model.
    Slot original = 0;
    Slot model = 0;
};

struct WriteContext {
    World* world = nullptr;
    const UrlResolver* urls = nullptr;
    Warnings* warnings = nullptr;
    uint32_t firstOrigin = 0;
    markup::Markup file;
    /// In the order that the reader meets them.
    Buffer<WrittenShape> shapes;

    /// The element that something was read from, or null.
    [[nodiscard]] markup::Element* elementOf(uint32_t origin) {
        return origin && firstOrigin ? file.elementAt(origin - firstOrigin) : nullptr;
    }
    /// Rebases the URL in an attribute, if the element has it.
    void rebaseUrl(markup::Element& element, std::string_view attribute) {
        if (const auto written = element.value(attribute)) file.set(element, attribute, urls->rebase(*written));
    }
};

Status writeComponents(WriteContext& context, Slot node, markup::Element& element);

/// These write the geometry and the assets of `shapes`.
Status writeGeometry(WriteContext& context);
Status writeAssets(WriteContext& context, Slot scene);

} // namespace fwgl
