// A glTF file as cgltf parses it, and the bytes that it refers to.
#pragma once

#include <cgltf.h>

#include <map>
#include <memory>
#include <optional>

#include "core/buffer.hpp"
#include "core/warnings.hpp"
#include "formats/gltf/json_view.hpp"

namespace fwgl::gltf {

using Bytes = std::span<const std::byte>;

Status invalidGltf(std::initializer_list<MessagePart> message);

/// A string of the file, with its JSON escapes undone. Null is empty.
std::string textOf(const char* json);

/// A whole number below `count`.
std::optional<size_t> parseIndex(std::string_view word, size_t count);

Result<Buffer<std::byte>> decodeDataUri(std::string_view uri);

/// One of the extensions that cgltf has left as JSON.
json::View findExtension(std::span<const cgltf_extension> extensions, std::string_view name);
json::View extensionOf(const auto& owner, std::string_view name) {
    return findExtension({owner.extensions, owner.extensions_count}, name);
}

class File {
public:
    /// Text or GLB. It refuses a required extension that is not known.
    Status parse(Buffer<std::byte> bytes);

    [[nodiscard]] json::View json() const { return json::View(trim({data_->json, data_->json_size})); }
    const cgltf_data& operator*() const { return *data_; }
    const cgltf_data* operator->() const { return data_.get(); }

    /// The URIs of the buffers that are other files, by number. Each must be supplied before anything is read.
    [[nodiscard]] std::map<size_t, std::string> neededFiles() const;
    void supplyBuffer(size_t buffer, Buffer<std::byte> bytes);
    /// Gives an accessor its items, tightly packed, in place of what its buffer view has. Draco's decoder uses this.
    void supplyItems(const cgltf_accessor& accessor, Buffer<std::byte> items);
    [[nodiscard]] const Buffer<std::byte>* suppliedItems(const cgltf_accessor& accessor) const;

    /// With any meshopt compression undone.
    Result<Bytes> bytesOf(const cgltf_buffer_view& view);

    /// Charges an allocation to the file's memory budget, which is proportional to its size. This stops decompression
    /// bombs.
    Status charge(double bytes);

private:
    struct Free {
        void operator()(cgltf_data* data) const { cgltf_free(data); }
    };

    Result<Bytes> bytesOf(const cgltf_buffer& buffer, size_t offset, size_t size);

    Buffer<std::byte> bytes_;
    std::unique_ptr<cgltf_data, Free> data_;
    /// By the buffer, buffer view or accessor that they belong to.
    std::map<const void*, Buffer<std::byte>> held_;
    double budget_ = 0;
};

} // namespace fwgl::gltf
