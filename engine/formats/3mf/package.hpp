// A 3MF file's container: a zip file of parts, by the Open Packaging Conventions (ECMA-376, part 2).
#pragma once

#include <map>

#include "core/buffer.hpp"
#include "core/error.hpp"

namespace fwgl::threemf {

/// All that is read of a package may unpack to the allowance plus the ratio times its own size, up to the maximum.
constexpr uint64_t unpackedAllowance = uint64_t{1} << 24;
constexpr uint64_t unpackedRatio = 200;
constexpr uint64_t maxUnpackedBytes = uint64_t{1} << 30;

class Package {
public:
    /// Reads the zip's directory. The bytes are not copied.
    Status open(std::span<const std::byte> bytes);

    /// The full name of the part that `reference` names from the part `from`. Letter case and percent escapes make no
    /// difference. If there is no such part, `has` is false for the result.
    [[nodiscard]] std::string resolve(std::string_view reference, std::string_view from = "") const;
    [[nodiscard]] bool has(const std::string& name) const { return entries_.contains(name); }
    /// @param name From `resolve`.
    Result<Buffer<std::byte>> read(const std::string& name);

private:
    struct Entry {
        uint64_t size = 0;
        uint64_t packedSize = 0;
        uint64_t offset = 0;
        uint32_t flags = 0;
        uint32_t method = 0;
        uint32_t checksum = 0;
    };

    [[nodiscard]] Entry entryAt(uint64_t at) const;
    [[nodiscard]] Result<Buffer<std::byte>> unpack(const Entry& entry) const;

    std::string_view zip_;
    std::map<std::string, Entry> entries_;
    uint64_t unpacked_ = 0;
};

} // namespace fwgl::threemf
