#pragma once

#include "formats/document/model_file.hpp"

namespace fwgl::threemf {

/// Components multiply, so a small file can place a huge number of objects.
constexpr size_t maxNodes = size_t{1} << 20;
constexpr size_t maxComponentDepth = 256;

/// A 3MF's build items, with Y up. They keep the file's unit unless `inMetres` is set.
Result<ModelFile> read(std::span<const std::byte> bytes, bool inMetres);

} // namespace fwgl::threemf
