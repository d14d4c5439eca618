// A model as plain data: what every model reader makes, and the only thing that the main module knows of them.
// It passes between the two wasm modules of one build as bytes, and is never stored, so it has no version.
#pragma once

#include <string>
#include <vector>

#include "geometry/mesh.hpp"
#include "scene/assets.hpp"

namespace fwgl {

struct ModelMaterial {
    Material material;
    Color color = white;
    std::string texture; ///< A path from the model's folder, or empty.
    Mapping mapping;

    void fields(auto& archive) { archive(material, color, texture, mapping); }
};

/// Numbers count from 1, and 0 is none. Parents come before their children.
struct ModelNode {
    std::string name;
    uint32_t parent = 0;
    uint32_t material = 0;
    MeshData mesh;

    void fields(auto& archive) { archive(name, parent, material, mesh.topology, mesh.vertices, mesh.indices); }
};

struct ModelData {
    std::vector<ModelMaterial> materials;
    std::vector<ModelNode> nodes;
};

/// The count of materials, each material, the count of nodes, and each node.
Result<Buffer<std::byte>> packModel(ModelData& model);

/// Reads what packModel wrote, one record at a time. After a failure it reads nothing more.
class Unpacker {
public:
    explicit Unpacker(std::span<const std::byte> bytes) : rest_(bytes) {}

    void operator()(auto&... values) { (read(values), ...); }
    Status status() const;

private:
    std::span<const std::byte> take(size_t count);
    std::span<const std::byte> takeSized();

    template <class T>
        requires std::is_trivially_copyable_v<T>
    void read(T& value) {
        if (const auto bytes = take(sizeof value); !bytes.empty())
            std::memcpy(static_cast<void*>(&value), bytes.data(), bytes.size());
    }
    template <class T>
    void read(Buffer<T>& values) {
        const auto bytes = takeSized();
        if (!values.resizeUninitialized(bytes.size() / sizeof(T))) fits_ = false;
        else if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), bytes.data(), values.bytes().size());
    }
    void read(std::string& text);

    std::span<const std::byte> rest_;
    bool complete_ = true;
    bool fits_ = true;
};

} // namespace fwgl
