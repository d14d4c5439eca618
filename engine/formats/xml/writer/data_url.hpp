#pragma once

#include <span>
#include <string>

#include "core/error.hpp"

namespace fwgl {

Result<std::string> dataUrlOf(std::span<const std::byte> bytes, std::string_view type = "application/octet-stream");

} // namespace fwgl
