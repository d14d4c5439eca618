#pragma once

#include <string_view>

namespace fwgl {

namespace limits {
/// Of a node's `data`. docs/limits.md lists them too.
constexpr size_t dataBytes = size_t{1} << 24;
constexpr size_t jsonDepth = 256;
} // namespace limits

/// Whether the text is one JSON object, by RFC 8259, nested no deeper than limits::jsonDepth.
bool isJsonObject(std::string_view text);

} // namespace fwgl
