#pragma once

#include <cstdint>
#include <span>

namespace fwgl {

/// The checksum of zip and PNG. To go on from earlier bytes, pass what they gave.
uint32_t crc32(std::span<const std::byte> bytes, uint32_t before = 0);

} // namespace fwgl
