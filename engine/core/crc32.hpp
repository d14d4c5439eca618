#pragma once

#include <cstdint>
#include <span>

namespace fwgl {

/// The CRC-32 of zip and PNG. To continue a checksum, pass the result for the preceding bytes as `before`.
uint32_t crc32(std::span<const std::byte> bytes, uint32_t before = 0);

} // namespace fwgl
