// The offsets are those of PKWARE's APPNOTE.TXT, section 4.3. Slicers write Zip64 records even in small files.
#include "formats/3mf/package.hpp"

#include <stb_image.h>

#include <climits>

#include "core/crc32.hpp"
#include "formats/binary.hpp"

namespace fwgl::threemf {
namespace {

constexpr uint32_t localSignature = 0x04034B50;
constexpr uint32_t entrySignature = 0x02014B50;
constexpr uint32_t zip64LocatorSignature = 0x07064B50;
constexpr uint32_t stored = 0;
constexpr uint32_t deflated = 8;

/// It saturates far beyond any file's size, so that sums cannot overflow.
uint64_t longAt(std::string_view bytes, uint64_t at) {
    return (uint64_t{std::min(unsignedAt(bytes, at + 4, 4), 0xFFFFU)} << 32) | unsignedAt(bytes, at, 4);
}

Status damaged() { return fail(ErrorCode::invalidModel, {"Its zip data is damaged, or has been cut short."}); }

std::string unescapedInLowerCase(std::string_view name) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string plain;
    for (size_t at = 0; at < name.size(); ++at) {
        char c = name[at];
        if (c == '%' && at + 2 < name.size()) {
            const size_t high = digits.find(toLower(name[at + 1]));
            const size_t low = digits.find(toLower(name[at + 2]));
            if (high < digits.size() && low < digits.size()) {
                c = static_cast<char>((high * 16) + low);
                at += 2;
            }
        }
        plain += c == '\\' ? '/' : toLower(c);
    }
    return plain;
}

/// With a slash before each segment, and no dot segments.
std::string normalized(std::string_view name) {
    const std::string plain = unescapedInLowerCase(name);
    std::string path;
    for (std::string_view rest = plain; !rest.empty();) {
        const std::string_view segment = takeUpTo('/', rest);
        if (segment == "..") path.resize(std::min(path.size(), path.rfind('/')));
        else if (!segment.empty() && segment != ".") path.append("/").append(segment);
    }
    return path;
}

} // namespace

Status Package::open(std::span<const std::byte> bytes) {
    zip_ = asText(bytes);
    if (!zip_.starts_with("PK")) return fail(ErrorCode::invalidModel, {"It is not a zip file, as a 3MF must be."});
    const size_t end = zip_.rfind("PK\5\6");
    if (end == std::string_view::npos || zip_.size() - end < 22) return damaged();
    const bool isZip64 = end >= 20 && unsignedAt(zip_, end - 20, 4) == zip64LocatorSignature;
    uint64_t at = isZip64 ? longAt(zip_, longAt(zip_, end - 12) + 48) : unsignedAt(zip_, end + 16, 4);
    while (unsignedAt(zip_, at, 4) == entrySignature) {
        const uint32_t nameBytes = unsignedAt(zip_, at + 28, 2);
        const uint64_t next = at + 46 + nameBytes + unsignedAt(zip_, at + 30, 2) + unsignedAt(zip_, at + 32, 2);
        if (next > end) return damaged();
        entries_[normalized(zip_.substr(static_cast<size_t>(at) + 46, nameBytes))] = entryAt(at);
        at = next;
    }
    return entries_.empty() ? damaged() : Status();
}

Package::Entry Package::entryAt(uint64_t at) const {
    Entry entry{.size = unsignedAt(zip_, at + 24, 4),
                .packedSize = unsignedAt(zip_, at + 20, 4),
                .offset = unsignedAt(zip_, at + 42, 4),
                .flags = unsignedAt(zip_, at + 8, 2),
                .method = unsignedAt(zip_, at + 10, 2),
                .checksum = unsignedAt(zip_, at + 16, 4)};
    uint64_t field = at + 46 + unsignedAt(zip_, at + 28, 2);
    const uint64_t end = field + unsignedAt(zip_, at + 30, 2);
    while (field < end && unsignedAt(zip_, field, 2) != 1) field += 4 + unsignedAt(zip_, field + 2, 2);
    // The Zip64 field has just those numbers that the entry marks as too large.
    field += 4;
    for (uint64_t* number : {&entry.size, &entry.packedSize, &entry.offset}) {
        if (*number != UINT32_MAX || field >= end) continue;
        *number = longAt(zip_, field);
        field += 8;
    }
    return entry;
}

std::string Package::resolve(std::string_view reference, std::string_view from) const {
    // Many programs leave the first slash off a full name.
    std::string name = normalized(reference);
    if (has(name) || reference.starts_with('/')) return name;
    return normalized(concat({from.substr(0, from.rfind('/') + 1), reference}));
}

Result<Buffer<std::byte>> Package::read(const std::string& name) {
    const auto found = entries_.find(name);
    if (found == entries_.end()) return fail(ErrorCode::invalidModel, {"The part ", quoted(name), " is missing."});
    const uint64_t limit = std::min(unpackedAllowance + (unpackedRatio * zip_.size()), maxUnpackedBytes);
    unpacked_ += found->second.size;
    if (unpacked_ > limit) {
        return fail(ErrorCode::limitExceeded,
                    {"It unpacks to at least ", unpacked_, " bytes, and the limit for its size is ", limit, "."});
    }
    Result<Buffer<std::byte>> bytes = unpack(found->second);
    if (!bytes) return bytes.status().within({name});
    return bytes;
}

Result<Buffer<std::byte>> Package::unpack(const Entry& entry) const {
    if ((entry.flags & 1) != 0) return fail(ErrorCode::unsupportedFormat, {"It is encrypted with a password."});
    if (entry.method != stored && entry.method != deflated) {
        return fail(ErrorCode::unsupportedFormat,
                    {"It is compressed with zip's method ", entry.method, ", but 3MF allows only Deflate."});
    }
    const uint64_t start =
        entry.offset + 30 + unsignedAt(zip_, entry.offset + 26, 2) + unsignedAt(zip_, entry.offset + 28, 2);
    if (unsignedAt(zip_, entry.offset, 4) != localSignature || start + entry.packedSize > zip_.size()) return damaged();
    Buffer<std::byte> bytes;
    if (entry.size == 0) return bytes;
    const std::string_view packed = zip_.substr(static_cast<size_t>(start), static_cast<size_t>(entry.packedSize));
    if (entry.method == stored) {
        if (!bytes.append(std::as_bytes(std::span(packed)))) return outOfMemory();
    } else {
        if (!bytes.resizeUninitialized(static_cast<size_t>(entry.size))) return outOfMemory();
        // stb stops at the end of the buffer, so a false size cannot get past the limit. It reads a little ahead.
        const size_t readable =
            std::min({packed.size() + 8, zip_.size() - static_cast<size_t>(start), size_t{INT_MAX}});
        const int size =
            stbi_zlib_decode_noheader_buffer(reinterpret_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                             zip_.data() + start, static_cast<int>(readable));
        bytes.truncate(static_cast<size_t>(std::max(size, 0)));
    }
    if (bytes.size() != entry.size || crc32(bytes) != entry.checksum) return damaged();
    return bytes;
}

} // namespace fwgl::threemf
