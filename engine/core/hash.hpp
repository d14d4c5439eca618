#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/text.hpp"

namespace fwgl {

/// For hash tables only: the value differs between standard libraries.
inline size_t hashText(std::string_view text) { return std::hash<std::string_view>{}(text); }

inline size_t hashBytes(std::span<const std::byte> bytes) { return hashText(asText(bytes)); }

/// `value` must have no padding.
template <class T>
size_t hashValue(const T& value) {
    return hashBytes(std::as_bytes(std::span(&value, 1)));
}

} // namespace fwgl
