// Reads accessors. cgltf's own functions check no bounds, and take a call for each item.
#pragma once

#include "formats/gltf/file.hpp"

namespace fwgl::gltf {

/// Which items to read: `count` of them from `first`, or those that `picks` has there.
struct Selection {
    size_t first = 0;
    size_t count = 0;
    const uint32_t* picks = nullptr;
};

/// An accessor's items, known to lie inside their bytes, and with any sparse values in place.
struct Items {
    const std::byte* data = nullptr;
    size_t stride = 0;
    size_t count = 0;
    size_t width = 0;
    cgltf_component_type type = cgltf_component_type_r_32f;
    bool normalized = false;

    explicit operator bool() const { return data != nullptr; }

    /// Writes `width` floats for each item, `outStride` bytes apart.
    void read(const Selection& selection, void* out, size_t outStride) const;
    [[nodiscard]] uint32_t index(size_t item) const;
};

/// Null gives no items. Otherwise each must have from `fewest` to `most` numbers.
Result<Items> openAccessor(File& file, const cgltf_accessor* accessor, size_t fewest, size_t most);

Result<Buffer<float>> readFloats(File& file, const cgltf_accessor* accessor, size_t width);

const cgltf_accessor* findAttribute(const cgltf_attribute* attributes, size_t count, std::string_view name);

} // namespace fwgl::gltf
