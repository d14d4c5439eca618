// Writes KHR_xmp_json_ld and KHR_xmp.
#pragma once

#include "formats/document/document.hpp"
#include "formats/gltf/writer/json.hpp"

namespace fwgl::gltf {

class MetadataWriter {
public:
    /// Makes the packets of a model's asset and scene those of the whole file, unless other models have different ones.
    void describeFile(const Document& document);

    /// An object's `extensions`, with references to the packets of one subject added.
    json::Object refer(json::Object extensions, const Metadata& metadata, MetadataSubject subject,
                       std::string_view clip = {});
    /// The same for a node. A model's node stands for its file, where the whole GLB cannot.
    json::Object referForNode(json::Object extensions, const Metadata& metadata);

    /// The lists of the packets that have been referred to, by extension.
    [[nodiscard]] std::map<std::string_view, json::Object> rootExtensions() const;

    json::Object ofAsset;
    json::Object ofScene;

private:
    struct PacketList {
        json::Array packets;
        std::map<std::string_view, size_t> indices;
        std::map<std::string_view, std::string_view> context;
    };

    size_t add(const XmpPacket& packet);

    std::map<std::string_view, PacketList> lists_;
    bool modelsDiffer_ = false;
};

} // namespace fwgl::gltf
