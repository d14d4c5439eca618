// Memory management, for web/lib/graph/garbage.ts and web/lib/assets.
#include <emscripten/emmalloc.h>

#include "core/memory.hpp"
#include "handles.hpp"
#include "scene/assets/asset_lifetime.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl::bindings {
namespace {

enum class ImagePart : uint8_t { pixels, file, radiance };

Result<Slot> imageAt(double handle) { return slotIn(world.assets.images, handle, "image"); }

/// Returns the bytes in use. Counting visits every free block, so the count is cached until another MiB is allocated.
double estimateMemory() {
    constexpr size_t step = size_t{1} << 20;
    static size_t countedAt = 0;
    static size_t bytes = 0;
    if (bytesRequested() - countedAt >= step) {
        countedAt = bytesRequested();
        bytes = emmalloc_dynamic_heap_size() - emmalloc_free_dynamic_memory();
    }
    return static_cast<double>(bytes);
}

Status destroy(double handle) {
    FWGL_LET(texture, textureAt(handle));
    destroyTexture(world, texture);
    return {};
}

/// Inbox: image handles, which may be stale. Outbox: an image, a texture and a material for each holder of an idle
/// image.
Status retireImages() {
    const Inbox inbox;
    Assets& assets = world.assets;
    Buffer<Slot> images;
    for (const double handle : inbox.numbers()) {
        const Handle image = Handle::unpack(handle);
        if (assets.images.holds(image) && !images.push(image.slot)) return outOfMemory();
    }
    Outbox out;
    if (images.empty()) return out.send();
    FWGL_LET(holders, retireIdleImages(assets, images));
    for (const auto& [image, texture, material] : holders) {
        out << assets.images.handleOf(image).pack() << assets.textures.handleOf(texture).pack()
            << assets.materials.handleOf(material).pack();
    }
    return out.send();
}

/// Outbox: an empty list of warnings, and a piece for each ImagePart.
Status listImageParts(double handle) {
    FWGL_LET(slot, imageAt(handle));
    const Image& image = world.assets.images[slot];
    return (Outbox() << Warnings() << 3).point(image.pixels).point(image.file).point(image.radiance.bytes()).send();
}

Status dropImageParts(double handle) {
    FWGL_LET(slot, imageAt(handle));
    Image& image = world.assets.images[slot];
    image.pixels = {};
    image.file = {};
    image.radiance = {};
    image.environment.reset();
    return {};
}

/// Inbox: a piece that was saved from listImageParts. If a video has written newer pixels since, those are kept.
Status restoreImagePart(double handle, double part) {
    Inbox inbox;
    FWGL_LET(slot, imageAt(handle));
    Image& image = world.assets.images[slot];
    if (static_cast<ImagePart>(part) == ImagePart::radiance) {
        image.radiance.clear();
        const std::span texels(reinterpret_cast<const uint32_t*>(inbox.bytes.data()), inbox.bytes.size() / 4);
        return image.radiance.append(texels) ? Status() : outOfMemory();
    }
    Buffer<std::byte>& bytes = static_cast<ImagePart>(part) == ImagePart::file ? image.file : image.pixels;
    if (bytes.empty()) bytes = std::move(inbox.bytes);
    return {};
}

/// Returns whether the node has anything that could be evicted. Scratch: its texture, its material, its mesh's slot or
/// 0 if the mesh must stay, and how many users the mesh has.
Result<double> describeShape(double handle, double minBytes) {
    FWGL_LET(node, nodeAt(handle));
    const Shape& shape = world.graph.shapes[node];
    if (!shape.mesh || world.graph.nodes[node].isDerived) return 0.0;
    const Mesh& mesh = world.meshes[shape.mesh];
    // Deformers keep tables that are built from a skinned or morphed mesh.
    const bool deforms =
        world.graph.nodes[node].isDeformed || !mesh.data.influences.empty() || !mesh.data.morphs.empty();
    const bool mustStay = deforms || mesh.data.indices.empty() ||
                          (mesh.descriptor && !isPrimitive(world.kindOf(node))) ||
                          static_cast<double>(mesh.data.vertices.bytes().size()) < minBytes;
    scratch = {world.assets.textures.handleOf(shape.texture).pack(),
               world.assets.materials.handleOf(shape.material).pack(), mustStay ? 0.0 : shape.mesh, 1.0 * mesh.users};
    return shape.texture || shape.material || !mustStay ? 1.0 : 0.0;
}

/// Outbox: an empty list of warnings, and a piece for each of the mesh's arrays. A primitive's has none, since it can
/// be generated again.
Status listMeshParts(double handle) {
    FWGL_LET(node, nodeAt(handle));
    const Mesh& mesh = world.meshes[world.graph.shapes[node].mesh];
    Outbox out;
    if (mesh.descriptor || isProcedural(world.kindOf(node))) return (out << Warnings() << 0.0).send();
    int count = 0;
    forEachArray(mesh.data, mesh.data, [&](const auto& /*array*/, const auto& /*same*/) { ++count; });
    out << Warnings() << count;
    forEachArray(mesh.data, mesh.data, [&](const auto& array, const auto& /*same*/) { out.point(array.bytes()); });
    return out.send();
}

/// Gives the node the mesh of another, or none for the null handle.
Status shareMesh(double handle, double other) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(source, other == 0 ? Result<Slot>(Slot{0}) : nodeAt(other));
    Shape shape = world.graph.shapes[node];
    shape.mesh = source ? world.graph.shapes[source].mesh : 0;
    setShape(world, node, shape);
    return {};
}

/// Inbox: the pieces from listMeshParts. Scratch: their sizes.
Status restoreMesh(double handle) {
    const Inbox inbox;
    FWGL_LET(node, nodeAt(handle));
    if (isProcedural(world.kindOf(node))) return buildProcedural(world, node);
    if (inbox.bytes.empty()) return setDimensions(world, node, dimensionsOf(world, node));
    MeshData data;
    data.topology = topologyOf(world.kindOf(node));
    const std::byte* from = inbox.bytes.data();
    const double* size = scratch.data();
    bool fits = true;
    forEachArray(data, data, [&]<class Item>(Buffer<Item>& array, const auto& /*same*/) {
        const auto bytes = static_cast<size_t>(*size++);
        fits = fits && array.append({reinterpret_cast<const Item*>(from), bytes / sizeof(Item)});
        from += bytes;
    });
    return fits ? setMesh(world, node, std::move(data)) : outOfMemory();
}

} // namespace

EMSCRIPTEN_BINDINGS(lifetime) {
    expose<estimateMemory>("estimateMemory");
    expose<destroy>("destroyTexture");
    expose<retireImages>("retireImages");
    expose<listImageParts>("listImageParts");
    expose<dropImageParts>("dropImageParts");
    expose<restoreImagePart>("restoreImagePart");
    expose<describeShape>("describeShape");
    expose<listMeshParts>("listMeshParts");
    expose<shareMesh>("shareMesh");
    expose<restoreMesh>("restoreMesh");
}

} // namespace fwgl::bindings
