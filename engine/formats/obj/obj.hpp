// Wavefront OBJ. Each `o` is a node; under it, each pairing of a `g` and a material is a mesh.
#pragma once

#include "formats/document/model_file.hpp"

namespace fwgl {

/// It keeps the default values until an MTL file defines it.
struct ObjMaterial {
    std::shared_ptr<MaterialRecord> record;
    std::vector<uint32_t> users;
    bool isDefined = false;
};

struct ObjModel : ModelFile {
    std::vector<ObjMaterial> materials;
    /// Paths of the MTL files that it names.
    std::vector<std::string> libraries;
};

Result<ObjModel> readObj(std::string_view text);

/// Defines the model's materials from the MTL file at `path`. A statement that cannot be read is a warning.
void readMtl(std::string_view text, std::string_view path, ObjModel& obj);

/// Call this after the last MTL file.
void warnOfUndefinedMaterials(ObjModel& obj);

} // namespace fwgl
