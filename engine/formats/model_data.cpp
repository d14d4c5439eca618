#include "formats/model_data.hpp"

#include "core/memory.hpp"

namespace fwgl {
namespace {

struct Packer {
    Buffer<std::byte> bytes;
    bool fits = true;

    void operator()(const auto&... values) { (write(values), ...); }

    void writeSized(std::span<const std::byte> content) {
        write(static_cast<uint32_t>(content.size()));
        fits = fits && bytes.append(content);
    }
    template <class T>
        requires std::is_trivially_copyable_v<T>
    void write(const T& value) {
        fits = fits && bytes.append(std::as_bytes(std::span(&value, 1)));
    }
    template <class T>
    void write(const Buffer<T>& values) {
        writeSized(values.bytes());
    }
    void write(const std::string& text) { writeSized(std::as_bytes(std::span(text))); }
};

} // namespace

Result<Buffer<std::byte>> packModel(ModelData& model) {
    Packer packer;
    packer(static_cast<uint32_t>(model.materials.size()));
    for (ModelMaterial& material : model.materials) material.fields(packer);
    packer(static_cast<uint32_t>(model.nodes.size()));
    for (ModelNode& node : model.nodes) node.fields(packer);
    if (!packer.fits) return outOfMemory();
    return std::move(packer.bytes);
}

Status Unpacker::status() const {
    if (!fits_) return outOfMemory();
    if (complete_) return {};
    return fail(ErrorCode::invalidModel,
                {"fwgl.wasm and fwgl-formats.wasm are not of the same version. Clear any cache that holds them."});
}

std::span<const std::byte> Unpacker::take(size_t count) {
    complete_ = complete_ && count <= rest_.size();
    if (!complete_) return {};
    return std::exchange(rest_, rest_.subspan(count)).first(count);
}

std::span<const std::byte> Unpacker::takeSized() {
    uint32_t size = 0;
    read(size);
    return take(size);
}

void Unpacker::read(std::string& text) {
    const auto bytes = takeSized();
    if (!hasRoomFor(bytes.size())) fits_ = false;
    else text.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

} // namespace fwgl
