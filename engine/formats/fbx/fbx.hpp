// Reads FBX, with ufbx, into a Document. docs/models.md says how each feature is mapped.
#pragma once

#include "formats/document/model_file.hpp"
#include "formats/fbx/file.hpp"

namespace fwgl::fbx {

/// The paths of the external images that have to be packed with others. Give each to File::supplyImage before `read`.
Result<std::vector<std::string>> listImagesToPack(File& file);

/// The records point into the file.
Result<ModelFile> read(File& file, bool inMetres);

} // namespace fwgl::fbx
