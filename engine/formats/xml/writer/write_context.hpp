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

/// The origins of a node and of its parent, if they are recentred meshes. See formats/document/mesh_origin.hpp.
struct MeshOrigins {
    dvec3 own{0};
    dvec3 parent{0};
};

/// For a mesh that has been updated since it was read.
void dropGeometry(markup::Element& element);
/// The origin that the reader gave the element's `positions`, or 0.
Result<dvec3> meshOriginOf(markup::Element& element);

/// Makes the fewest edits to the element's attributes so that reading them gives the current properties of `slot`.
/// @param start What the attributes are applied to: a part of a model, or 0 for the kind's defaults.
Status writeProperties(World& world, markup::Markup& file, markup::Element& element, Kind kind, Slot slot,
                       Slot start = 0, const MeshOrigins& origins = {});
std::string formatNumbers(std::span<const double> numbers);

/// The node itself if it is a model with a file, or else the model that it is a part of, or 0.
Slot modelAround(const World& world, Slot node);
/// Whether the references in the model's file still resolve to the right nodes, so that the scene need not repeat the
/// component.
Result<bool> isStillInherited(WriteContext& context, Slot model, Slot node, const Component& component);
Status writeComponents(WriteContext& context, Slot node, markup::Element& element);

/// Updates the references to cameras' render targets. It must run before writeAssets.
Status writeCameraTextures(WriteContext& context, Slot scene);

/// These write the geometry and the assets of `shapes`.
Status writeGeometry(WriteContext& context);
Status writeAssets(WriteContext& context, Slot scene);

} // namespace fwgl
