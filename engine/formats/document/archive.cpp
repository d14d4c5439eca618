#include "formats/document/archive.hpp"

#include "core/crc32.hpp"
#include "scene/assets/material.hpp"

namespace fwgl {
namespace {

/// As in PNG, the first byte and the line ending detect a transfer in text mode.
constexpr std::array<char, 8> magic = {'\x89', 'F', 'W', 'G', 'L', '\r', '\n', '\x1A'};

struct Header {
    std::array<char, 8> start = magic;
    uint32_t version = archiveVersion;
    uint32_t length = 0; ///< The length and the checksum cover all that follows the header.
    uint32_t checksum = 0;
};
static_assert(sizeof(Header) == archiveHeaderBytes);

Status damaged(std::initializer_list<MessagePart> why) {
    return fail(ErrorCode::invalidArchive, {"This .fwgl archive is damaged: ", concat(why), "."});
}

Status checkNodes(const Document& document) {
    const size_t count = document.nodes.size();
    bool isValid = document.activeCamera < count;
    for (size_t i = 1; i < count; ++i) {
        const NodeRecord& node = document.nodes[i];
        isValid = isValid && node.parent < i && (!node.mesh || node.mesh->topology <= Topology::points);
    }
    return isValid ? Status() : damaged({"its nodes do not form a scene"});
}

/// Up to version 3, a mask material's opacity counted toward its cutoff, as its tint's alpha does, and faded nothing.
void migrateMaskOpacity(Settings& settings) {
    if (!settings.is("alphaMode", AlphaMode::mask) || !settings.find("opacity")) return;
    const dvec4 tint(dvec3(settings.find("tint").value_or(white)), settings.number("opacity"));
    std::erase_if(settings, [](const Setting& each) { return each.name == "opacity" || each.name == "tint"; });
    settings.add("tint", tint);
}

} // namespace

Result<serial::Output> writeArchive(Document& document, Checksum checksum) {
    serial::Writer writer(sizeof(Header));
    document.fields(writer);
    FWGL_LET(output, writer.finish());
    Header header;
    size_t skipped = sizeof header;
    for (const serial::Bytes piece : output.pieces) {
        const serial::Bytes content = piece.subspan(std::exchange(skipped, 0));
        header.length += static_cast<uint32_t>(content.size());
        if (checksum == Checksum::used) header.checksum = crc32(content, header.checksum);
    }
    std::memcpy(output.own.data(), &header, sizeof header);
    return std::move(output);
}

Result<Document> readArchive(std::span<const std::byte> bytes, Checksum checksum, std::optional<uint32_t> crc) {
    Header header;
    if (bytes.size() < sizeof header) return damaged({"it ends inside its header"});
    std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
    bytes = bytes.subspan(sizeof header);
    if (header.start != magic) return damaged({"it does not start as one. It may have been copied or saved as text"});
    if (header.version > archiveVersion) {
        return fail(ErrorCode::unsupportedVersion,
                    {"This archive has version ", header.version, ", and this FWGL reads them up to version ",
                     archiveVersion, ". Update the fwgl package."});
    }
    if (header.version == 0) return damaged({"it has no version"});
    if (header.length != bytes.size()) {
        return damaged({"it has ", bytes.size() + sizeof header, " bytes, but was written with ",
                        uint64_t{header.length} + sizeof header});
    }
    if (checksum == Checksum::used && (crc ? *crc : crc32(bytes)) != header.checksum)
        return damaged({"its checksum does not match"});

    Document document;
    serial::Reader reader(bytes);
    document.fields(reader);
    FWGL_TRY(reader.status());
    FWGL_TRY(checkNodes(document));
    for (const NodeRecord& node : document.nodes) {
        if (header.version < 4 && node.material) migrateMaskOpacity(node.material->settings);
    }
    return document;
}

} // namespace fwgl
