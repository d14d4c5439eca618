// Reads accessors. cgltf's own functions check no bounds, and take a call for each item.
#pragma once

#include "formats/gltf/reader/file.hpp"

namespace fwgl::gltf {

/// Which items to read: `count` of them from `first`, indexed through `remap` if there is one.
struct ItemRange {
    size_t first = 0;
    size_t count = 0;
    const uint32_t* remap = nullptr;
};

/// An accessor's items, bounds-checked, and with any sparse values applied.
struct AccessorView {
    const std::byte* data = nullptr;
    size_t stride = 0;
    size_t count = 0;
    size_t width = 0;
    cgltf_component_type type = cgltf_component_type_r_32f;
    bool normalized = false;

    explicit operator bool() const { return data != nullptr; }

    /// Writes `width` floats for each item, `outStride` bytes apart.
    void read(const ItemRange& selection, void* out, size_t outStride) const;
    [[nodiscard]] uint32_t index(size_t item) const;
};

/// A null accessor gives an empty view. Otherwise each item must have from `fewest` to `most` components.
Result<AccessorView> openAccessor(File& file, const cgltf_accessor* accessor, size_t fewest, size_t most);

Result<Buffer<float>> readFloats(File& file, const cgltf_accessor* accessor, size_t width);

const cgltf_accessor* findAttribute(const cgltf_attribute* attributes, size_t count, std::string_view name);

} // namespace fwgl::gltf
