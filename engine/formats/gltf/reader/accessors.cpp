#include "formats/gltf/reader/accessors.hpp"

#include <array>
#include <limits>

#include "formats/binary.hpp"

namespace fwgl::gltf {
namespace {

/// What an accessor with no buffer view has, for every item.
constexpr std::array<std::byte, 64> zeros{};

void forEachItem(const AccessorView& items, const ItemRange& selection, void* out, size_t outStride, auto copy) {
    // Copied to locals, which the writes cannot alias.
    const auto [first, count, remap] = selection;
    const std::byte* data = items.data;
    const size_t stride = items.stride;
    auto* to = static_cast<std::byte*>(out);
    for (size_t i = first; i < first + count; ++i, to += outStride) copy(data + ((remap ? remap[i] : i) * stride), to);
}

template <size_t Width>
void copyFloats(const AccessorView& items, const ItemRange& selection, void* out, size_t outStride) {
    forEachItem(items, selection, out, outStride,
                [](const std::byte* from, std::byte* to) { std::memcpy(to, from, Width * sizeof(float)); });
}

template <class T>
void convert(const AccessorView& items, const ItemRange& selection, void* out, size_t outStride) {
    const bool scales = items.normalized && std::is_integral_v<T>;
    const float largest = scales ? static_cast<float>(std::numeric_limits<T>::max()) : 1;
    forEachItem(items, selection, out, outStride, [&, width = items.width](const std::byte* from, std::byte* to) {
        for (size_t k = 0; k < width; ++k) {
            float value = static_cast<float>(loadUnaligned<T>(from + (k * sizeof(T)))) / largest;
            if (scales) value = std::max(value, -1.0F);
            std::memcpy(to + (k * sizeof value), &value, sizeof value);
        }
    });
}

Status bindView(File& file, AccessorView& items, const cgltf_buffer_view& view, size_t offset) {
    FWGL_LET(bytes, file.bytesOf(view));
    const size_t itemBytes = items.width * cgltf_component_size(items.type);
    const double needed = static_cast<double>(offset + itemBytes) +
                          (static_cast<double>(items.count - 1) * static_cast<double>(items.stride));
    if (offset > bytes.size() || items.stride < itemBytes || needed > static_cast<double>(bytes.size())) {
        return invalidGltf(
            {"it claims ", items.count, " items, which its buffer view of ", bytes.size(), " bytes has no room for."});
    }
    items.data = &bytes[offset];
    return {};
}

bool isIndexType(cgltf_component_type type) {
    return type == cgltf_component_type_r_8u || type == cgltf_component_type_r_16u ||
           type == cgltf_component_type_r_32u;
}

Result<Buffer<std::byte>> applySparse(File& file, const AccessorView& base, const cgltf_accessor_sparse& sparse) {
    const size_t itemBytes = base.width * cgltf_component_size(base.type);
    if (!isIndexType(sparse.indices_component_type)) return invalidGltf({"its sparse indices are not unsigned."});
    AccessorView indices{.data = zeros.data(),
                         .stride = cgltf_component_size(sparse.indices_component_type),
                         .count = sparse.count,
                         .width = 1,
                         .type = sparse.indices_component_type};
    AccessorView values{
        .data = zeros.data(), .stride = itemBytes, .count = sparse.count, .width = base.width, .type = base.type};
    FWGL_TRY(bindView(file, indices, *sparse.indices_buffer_view, sparse.indices_byte_offset));
    FWGL_TRY(bindView(file, values, *sparse.values_buffer_view, sparse.values_byte_offset));
    FWGL_TRY(file.charge(static_cast<double>(base.count) * static_cast<double>(itemBytes)));
    Buffer<std::byte> dense;
    if (!dense.resizeUninitialized(base.count * itemBytes)) return outOfMemory();
    for (size_t i = 0; i < base.count; ++i)
        std::memcpy(&dense[i * itemBytes], base.data + (i * base.stride), itemBytes);
    for (size_t i = 0; i < sparse.count; ++i) {
        if (indices.index(i) >= base.count)
            return invalidGltf({"a sparse index is ", indices.index(i), ", past its ", base.count, " items."});
        std::memcpy(&dense[indices.index(i) * itemBytes], values.data + (i * itemBytes), itemBytes);
    }
    return dense;
}

Status open(File& file, const cgltf_accessor& accessor, AccessorView& items) {
    const size_t itemBytes = items.width * cgltf_component_size(items.type);
    if (itemBytes == 0 || accessor.type == cgltf_type_invalid) return invalidGltf({"its type is not one of glTF's."});
    if (!file.suppliedItems(accessor)) {
        if (accessor.buffer_view && items.count > 0) {
            items.stride = accessor.stride;
            FWGL_TRY(bindView(file, items, *accessor.buffer_view, accessor.offset));
        }
        if (!accessor.is_sparse || accessor.sparse.count == 0) return {};
        FWGL_LET(dense, applySparse(file, items, accessor.sparse));
        file.supplyItems(accessor, std::move(dense));
    }
    const Buffer<std::byte>& supplied = *file.suppliedItems(accessor);
    items.count = supplied.size() / itemBytes;
    items.stride = itemBytes;
    if (items.count > 0) items.data = supplied.data();
    return {};
}

} // namespace

void AccessorView::read(const ItemRange& selection, void* out, size_t outStride) const {
    auto* reader = convert<float>;
    if (type == cgltf_component_type_r_8) reader = convert<int8_t>;
    else if (type == cgltf_component_type_r_8u) reader = convert<uint8_t>;
    else if (type == cgltf_component_type_r_16) reader = convert<int16_t>;
    else if (type == cgltf_component_type_r_16u) reader = convert<uint16_t>;
    else if (type == cgltf_component_type_r_32u) reader = convert<uint32_t>;
    else if (width == 2) reader = copyFloats<2>;
    else if (width == 3) reader = copyFloats<3>;
    reader(*this, selection, out, outStride);
}

uint32_t AccessorView::index(size_t item) const {
    const std::byte* at = data + (item * stride);
    if (type == cgltf_component_type_r_32u) return loadUnaligned<uint32_t>(at);
    // glTF allows no signed indices, but where a file has them, they mean the same.
    const bool isShort = type == cgltf_component_type_r_16u || type == cgltf_component_type_r_16;
    return isShort ? loadUnaligned<uint16_t>(at) : loadUnaligned<uint8_t>(at);
}

Result<AccessorView> openAccessor(File& file, const cgltf_accessor* accessor, size_t fewest, size_t most) {
    if (!accessor) return AccessorView();
    AccessorView items{zeros.data(),
                       0,
                       accessor->count,
                       cgltf_num_components(accessor->type),
                       accessor->component_type,
                       accessor->normalized != 0};
    Status status = items.width >= fewest && items.width <= most
                        ? open(file, *accessor, items)
                        : invalidGltf({"its items have ", items.width, " numbers, where ", fewest, " are needed."});
    if (!status) return std::move(status).within({"Accessor ", accessor - file->accessors});
    return items;
}

Result<Buffer<float>> readFloats(File& file, const cgltf_accessor* accessor, size_t width) {
    FWGL_LET(items, openAccessor(file, accessor, width, width));
    FWGL_TRY(file.charge(static_cast<double>(items.count) * static_cast<double>(width * sizeof(float))));
    Buffer<float> numbers;
    if (!numbers.resizeUninitialized(items.count * width)) return outOfMemory();
    items.read({0, items.count}, numbers.data(), width * sizeof(float));
    return numbers;
}

const cgltf_accessor* findAttribute(const cgltf_attribute* attributes, size_t count, std::string_view name) {
    for (const cgltf_attribute& attribute : std::span(attributes, count)) {
        if (attribute.name == name) return attribute.data;
    }
    return nullptr;
}

} // namespace fwgl::gltf
