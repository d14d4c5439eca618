// Wavefront OBJ. Each `o` is a node; under it, each pairing of a `g` and a material is a mesh.
#pragma once

#include "formats/model_data.hpp"
#include "formats/warnings.hpp"

namespace fwgl {

struct ObjModel {
    ModelData model;
    /// The names of `model.materials`, which are plain until a library defines them.
    std::vector<std::string> materialNames;
    std::vector<bool> defined;
    /// Paths of the MTL files that it names.
    std::vector<std::string> libraries;
    Warnings warnings;
};

Result<ObjModel> readObj(std::string_view text);

/// Defines the model's materials from the MTL file at `path`. A statement that cannot be read is a warning.
void readMtl(std::string_view text, std::string_view path, ObjModel& obj);

/// After the last library.
void warnOfUndefinedMaterials(ObjModel& obj);

} // namespace fwgl
