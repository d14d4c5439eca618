// What the parts of the scene writer share.
#pragma once

#include "formats/xml_writer/markup.hpp"
#include "formats/xml_writer/scene_writer.hpp"

namespace fwgl {

/// A node with a shape, and the element that stands for it.
struct WrittenShape {
    Slot node = 0;
    markup::Element* element = nullptr;
    /// For a part of a model: that part as the model's file has it, and the model.
    Slot original = 0;
    Slot model = 0;
};

struct Writing {
    World* world = nullptr;
    const Addresses* addresses = nullptr;
    Warnings* warnings = nullptr;
    uint32_t firstOrigin = 0;
    markup::Markup file;
    /// In the order that the reader meets them.
    Buffer<WrittenShape> shapes;

    /// The element that something was read from, or null.
    [[nodiscard]] markup::Element* elementOf(uint32_t origin) {
        return origin && firstOrigin ? file.elementAt(origin - firstOrigin) : nullptr;
    }
    /// Mends an address that the element has, if the file is going elsewhere.
    void moveAddress(markup::Element& element, std::string_view attribute) {
        if (const auto written = element.value(attribute)) file.set(element, attribute, addresses->moved(*written));
    }
};

/// The world must have its Motion.
Status writeDeclarations(Writing& writing, Slot node, markup::Element& element);

/// These go through `shapes`.
Status writeGeometry(Writing& writing);
Status writeAssets(Writing& writing, Slot scene);

} // namespace fwgl
