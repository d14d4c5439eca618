#include "formats/gltf/reader/metadata.hpp"

namespace fwgl::gltf {
namespace {

constexpr std::array extensionNames = {"KHR_xmp_json_ld", "KHR_xmp"};

} // namespace

Status MetadataReader::open(File& file) {
    for (size_t i = 0; i < extensionNames.size(); ++i) {
        const json::View root = findExtension({file->data_extensions, file->data_extensions_count}, extensionNames[i]);
        const std::string_view context = root["@context"].text();
        for (const json::View packet : root["packets"].children()) {
            FWGL_TRY(file.charge(static_cast<double>(sizeof(XmpPacket) + context.size())));
            packets_[i].push_back(
                std::make_shared<XmpPacket>(extensionNames[i], std::string(packet.text()), std::string(context)));
        }
    }
    return {};
}

Metadata MetadataReader::find(std::span<const cgltf_extension> extensions, MetadataSubject subject) const {
    Metadata found;
    for (size_t i = 0; i < extensionNames.size(); ++i) {
        if (packets_[i].empty()) continue;
        if (const auto index = findExtension(extensions, extensionNames[i])["packet"].index(packets_[i].size()))
            found.push_back({packets_[i][*index], subject});
    }
    return found;
}

} // namespace fwgl::gltf
