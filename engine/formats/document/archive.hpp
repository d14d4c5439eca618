// The .fwgl file: a header, and a Document. docs/archive.md describes it.
#pragma once

#include "core/serializer.hpp"
#include "formats/document/document.hpp"

namespace fwgl {

constexpr uint32_t archiveVersion = 6;

constexpr size_t archiveHeaderBytes = 20;

/// A Document also passes between wasm modules as an archive, where a checksum would only cost time.
enum class Checksum : uint8_t { used, skipped };

/// The output points into the document, and into whatever that points into.
Result<serial::Output> writeArchive(Document& document, Checksum checksum);

/// The document points into the bytes. It is validated: parents precede children, and each mesh has a known topology.
/// `crc` is that of the bytes after the header, if the caller has worked it out already.
Result<Document> readArchive(std::span<const std::byte> bytes, Checksum checksum, std::optional<uint32_t> crc = {});

} // namespace fwgl
