#pragma once

#include <string_view>

namespace fwgl {

/// The source of the built-in environment map's textures, and its image's address. Files name it, and do not hold it.
constexpr std::string_view studioAddress = "studio";

} // namespace fwgl
