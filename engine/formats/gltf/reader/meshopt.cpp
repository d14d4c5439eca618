#include "formats/gltf/reader/meshopt.hpp"

#include <meshoptimizer.h>

namespace fwgl::gltf {
namespace {

/// The filter after the last that cgltf knows.
constexpr auto colorFilter = cgltf_meshopt_compression_filter_max_enum;

/// meshoptimizer asserts these, rather than checking them.
bool isDecodable(const cgltf_meshopt_compression& how) {
    if (how.mode != cgltf_meshopt_compression_mode_attributes) {
        const bool isWhole = how.mode == cgltf_meshopt_compression_mode_indices || how.count % 3 == 0;
        return isWhole && (how.stride == 2 || how.stride == 4) && how.filter == cgltf_meshopt_compression_filter_none;
    }
    if (how.filter == cgltf_meshopt_compression_filter_octahedral || how.filter == colorFilter)
        return how.stride == 4 || how.stride == 8;
    if (how.filter == cgltf_meshopt_compression_filter_quaternion) return how.stride == 8;
    return how.stride > 0 && how.stride <= 256 && how.stride % 4 == 0;
}

} // namespace

void readKhrMeshopt(cgltf_data& data) {
    for (cgltf_buffer_view& view : std::span(data.buffer_views, data.buffer_views_count)) {
        const json::View given = extensionOf(view, "KHR_meshopt_compression");
        if (!given) continue;
        const auto buffer = given["buffer"].index(data.buffers_count);
        const int mode = indexOfWord("ATTRIBUTES TRIANGLES INDICES", given["mode"].string());
        const int filter =
            given["filter"] ? indexOfWord("NONE OCTAHEDRAL QUATERNION EXPONENTIAL COLOR", given["filter"].string()) : 0;
        view.has_meshopt_compression = 1;
        view.meshopt_compression = {buffer && filter >= 0 ? &data.buffers[*buffer] : nullptr,
                                    given["byteOffset"].index().value_or(0),
                                    given["byteLength"].index().value_or(0),
                                    given["byteStride"].index().value_or(0),
                                    given["count"].index().value_or(0),
                                    static_cast<cgltf_meshopt_compression_mode>(mode + 1),
                                    static_cast<cgltf_meshopt_compression_filter>(std::max(filter, 0))};
    }
}

Status checkMeshopt(const cgltf_meshopt_compression& compression) {
    if (compression.buffer && isDecodable(compression)) return {};
    return invalidGltf({"Its meshopt compression has settings that are not allowed."});
}

Result<Buffer<std::byte>> decodeMeshopt(const cgltf_meshopt_compression& compression, Bytes source) {
    const auto& [buffer, offset, size, stride, count, mode, filter] = compression;
    Buffer<std::byte> bytes;
    if (!bytes.resizeUninitialized(std::max<size_t>(count * stride, 1))) return outOfMemory();
    auto* decode = mode == cgltf_meshopt_compression_mode_attributes ? meshopt_decodeVertexBuffer : nullptr;
    if (mode == cgltf_meshopt_compression_mode_triangles) decode = meshopt_decodeIndexBuffer;
    if (mode == cgltf_meshopt_compression_mode_indices) decode = meshopt_decodeIndexSequence;
    if (!decode ||
        decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size()) != 0)
        return invalidGltf({"Its meshopt compression is damaged, or of a later version than glTF has."});
    if (filter == cgltf_meshopt_compression_filter_octahedral) meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == cgltf_meshopt_compression_filter_quaternion) meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == cgltf_meshopt_compression_filter_exponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
    if (filter == colorFilter) meshopt_decodeFilterColor(bytes.data(), count, stride);
    return bytes;
}

} // namespace fwgl::gltf
