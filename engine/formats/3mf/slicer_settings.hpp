// Slicers keep a project's names and filament colours outside the model part, along with which of its meshes are not
// for printing. No specification covers these files: they are read as PrusaSlicer, Bambu Studio and OrcaSlicer write
// them.
#pragma once

#include "formats/3mf/model_part.hpp"
#include "formats/3mf/package.hpp"

namespace fwgl::threemf {

/// A piece of an object.
struct SlicerVolume {
    /// A negative volume is cut out of the solid ones. A modifier only changes print settings or supports.
    enum class Type : uint8_t { solid, negative, modifier };

    std::string name;
    uint32_t extruder = 0; ///< From 1, or 0 for its object's.
    Type type = Type::solid;
    uint32_t objectId = none;   ///< Bambu Studio's volumes are components.
    uint32_t firstTriangle = 0; ///< PrusaSlicer's are ranges of one mesh.
    uint32_t lastTriangle = 0;
};

struct SlicerObject {
    std::string name;
    uint32_t extruder = 0;
    std::vector<SlicerVolume> components;
    std::map<uint32_t, size_t> componentByObjectId;
    std::vector<SlicerVolume> ranges; ///< In the order of their triangles.

    /// The settings of the component at this position, or null.
    [[nodiscard]] const SlicerVolume* findComponent(size_t position, uint32_t objectId) const;
};

struct SlicerSettings {
    /// By their ids in the root model part.
    std::map<uint32_t, SlicerObject> objects;
    std::vector<std::optional<Rgba>> extruderColors;

    /// Extruder 0 is the first too.
    [[nodiscard]] std::optional<Rgba> colorOfExtruder(uint32_t extruder) const;
};

/// Settings that cannot be parsed are a warning.
Result<SlicerSettings> readSlicerSettings(Package& package, Warnings& warnings);

} // namespace fwgl::threemf
