// Reads KHR_xmp_json_ld and KHR_xmp. The packets are kept as they are, to be saved again.
#pragma once

#include "formats/document/document.hpp"
#include "formats/gltf/reader/file.hpp"

namespace fwgl::gltf {

class MetadataReader {
public:
    Status open(File& file);

    /// The packets that one of cgltf's objects refers to.
    [[nodiscard]] Metadata of(const auto& owner, MetadataSubject subject = MetadataSubject::itself) const {
        return find({owner.extensions, owner.extensions_count}, subject);
    }

private:
    [[nodiscard]] Metadata find(std::span<const cgltf_extension> extensions, MetadataSubject subject) const;

    /// By extension.
    std::array<std::vector<std::shared_ptr<XmpPacket>>, 2> packets_;
};

} // namespace fwgl::gltf
