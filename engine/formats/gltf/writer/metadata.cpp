#include "formats/gltf/writer/metadata.hpp"

#include <functional>

#include "formats/gltf/json_view.hpp"

namespace fwgl::gltf {
namespace {

constexpr std::array<std::string_view, 2> extensionNames = {"KHR_xmp_json_ld", "KHR_xmp"};

/// An archive may hold anything.
bool isObject(const MetadataRecord& record) {
    return record.packet && record.packet->json.starts_with('{') && record.packet->json.ends_with('}');
}

bool isOfFile(const MetadataRecord& record) {
    return isObject(record) && (record.subject == MetadataSubject::asset || record.subject == MetadataSubject::scene);
}

bool isSamePacket(const MetadataRecord& a, const MetadataRecord& b) { return a.packet->json == b.packet->json; }

} // namespace

void MetadataWriter::describeFile(const Document& document) {
    Metadata first;
    for (const NodeRecord& node : document.nodes) {
        if (!node.details) continue;
        Metadata own = node.details->metadata;
        std::erase_if(own, std::not_fn(isOfFile));
        if (first.empty()) first = own;
        else if (!own.empty() && !std::ranges::equal(own, first, isSamePacket)) modelsDiffer_ = true;
    }
    if (modelsDiffer_) return;
    ofAsset = refer({}, first, MetadataSubject::asset);
    ofScene = refer({}, first, MetadataSubject::scene);
}

json::Object MetadataWriter::refer(json::Object extensions, const Metadata& metadata, MetadataSubject subject,
                                   std::string_view clip) {
    for (const std::string_view name : extensionNames) {
        const auto found = std::ranges::find_if(metadata, [&](const MetadataRecord& each) {
            return isObject(each) && each.packet->extension == name && each.subject == subject && each.clip == clip;
        });
        if (found != metadata.end()) extensions.add(name, json::Object().add("packet", add(*found->packet)));
    }
    return extensions;
}

json::Object MetadataWriter::referForNode(json::Object extensions, const Metadata& metadata) {
    const auto ofFile = modelsDiffer_ ? std::ranges::find_if(metadata, isOfFile) : metadata.end();
    return refer(std::move(extensions), metadata, ofFile == metadata.end() ? MetadataSubject::itself : ofFile->subject);
}

size_t MetadataWriter::add(const XmpPacket& packet) {
    PacketList& list = lists_[packet.extension];
    const auto [entry, isNew] = list.indices.try_emplace(packet.json);
    if (!isNew) return entry->second;
    const std::vector<json::View> context = json::View(packet.context).children();
    for (size_t i = 0; i + 1 < context.size(); i += 2)
        list.context.try_emplace(context[i].string(), context[i + 1].text());
    return entry->second = list.packets.add(packet.json);
}

std::map<std::string_view, json::Object> MetadataWriter::rootExtensions() const {
    std::map<std::string_view, json::Object> extensions;
    for (const auto& [name, list] : lists_) {
        json::Object context;
        for (const auto& [prefix, address] : list.context) context.add(prefix, address);
        extensions[name].add("@context", context).add("packets", list.packets);
    }
    return extensions;
}

} // namespace fwgl::gltf
