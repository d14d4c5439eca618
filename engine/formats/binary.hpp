// Reads numbers from binary files, which may put them at any address.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace fwgl {

/// In the machine's byte order, which is little-endian. The caller checks the bounds.
template <class T>
T loadUnaligned(const void* at) {
    T value;
    std::memcpy(static_cast<void*>(&value), at, sizeof value);
    return value;
}

/// An integer of up to four bytes, or 0 if it runs past the end.
inline uint32_t unsignedAt(std::string_view bytes, uint64_t at, size_t size, bool isBigEndian = false) {
    if (at + size > bytes.size()) return 0;
    const std::string_view digits = bytes.substr(static_cast<size_t>(at), size);
    uint32_t number = 0;
    for (size_t i = 0; i < size; ++i)
        number = (number << 8) | static_cast<uint8_t>(digits[isBigEndian ? i : size - 1 - i]);
    return number;
}

} // namespace fwgl
