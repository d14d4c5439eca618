// Draco's decoder is a separate wasm module. This lists what it must decode; File::supplyItems takes the results.
#pragma once

#include <vector>

#include "formats/gltf/reader/file.hpp"

namespace fwgl::gltf {

struct DracoList {
    size_t accessor = 0;
    int attribute = -1; ///< Draco's id for it, or -1 for the indices.
    int type = 0;       ///< A cgltf_component_type.
    size_t width = 0;
};

struct DracoMesh {
    Bytes bytes;
    std::vector<DracoList> lists;
};

Result<std::vector<DracoMesh>> findDracoMeshes(File& file);

} // namespace fwgl::gltf
