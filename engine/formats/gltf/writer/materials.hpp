#pragma once

#include "formats/gltf/writer/animated_assets.hpp"
#include "formats/gltf/writer/derived_maps.hpp"

namespace fwgl::gltf {

/// For a node that has a mesh.
Workflow workflowOf(const NodeRecord& node);

class MaterialWriter {
public:
    MaterialWriter(GlbBuilder& output, AnimatedAssets& animated)
        : output_(&output), animated_(&animated), images_(output), derived_(output) {}

    /// The node's material, and those of its variants. Only nodes of one `group` share a material, since a clip may
    /// change it.
    Result<WrittenMaterial> write(const NodeRecord& node, bool hasTranslucentVertices, std::string_view group);

    /// The details of the nearest model above the nodes that are written next, whose variants they have.
    void setModel(const NodeDetails* model) { model_ = model; }

private:
    class Draft;

    Status writeVariants(const NodeRecord& node, bool hasTranslucentVertices, std::string_view group,
                         WrittenMaterial& usage);

    GlbBuilder* output_;
    AnimatedAssets* animated_;
    ImageWriter images_;
    DerivedMaps derived_;
    const NodeDetails* model_ = nullptr;
};

} // namespace fwgl::gltf
