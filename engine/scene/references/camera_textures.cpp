#include "scene/references/camera_textures.hpp"

#include "scene/assets/maps.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl {
namespace {

bool showsCamera(const Assets& assets, Slot texture) {
    const Slot image = assets.imageOf(texture);
    return image != 0 && assets.images[image].pixelSource == PixelSource::camera;
}

/// Gives nodes copies of their camera textures, bound to other cameras. Nodes that shared an asset share its copy.
class CameraTextureRebinder {
public:
    /// @param areParts Whether the nodes are a model's parts. The copies then still count as the model's own assets.
    CameraTextureRebinder(World& world, bool areParts) : world_(&world), assets_(&world.assets), areParts_(areParts) {}

    Status apply(Slot node, Slot texture, Slot camera) {
        if (!hasShape(world_->kindOf(node))) return {};
        FWGL_LET(copy, copyOf(texture, camera));
        const Shape shape = world_->graph.shapes[node];
        if (shape.texture == texture) setTexture(*world_, node, copy);
        const std::span maps = mapsUsedBy(*world_, node);
        if (std::ranges::find(maps, texture) == maps.end()) return {};
        FWGL_LET(material, copyOf(shape.material));
        for (size_t i = 0; i < materialMapCount; ++i) {
            if (assets_->materials[material].maps[i] == texture) setMap(*world_, Kind::material, material, i, copy);
        }
        setMaterial(*world_, node, material);
        return {};
    }

    CameraTextureRebinder(const CameraTextureRebinder&) = delete;
    CameraTextureRebinder& operator=(const CameraTextureRebinder&) = delete;
    ~CameraTextureRebinder() {
        for (const Copy& each : materials_) {
            for (const Slot material : {each.original, each.copy}) assets_->releaseMaterial(material);
        }
        for (const Copy& each : textures_) {
            for (const Slot texture : {each.original, each.copy}) assets_->releaseTexture(texture);
        }
    }

private:
    /// Both are retained, so that neither slot is reused meanwhile.
    struct Copy {
        Slot original = 0;
        Slot copy = 0;
    };

    static Slot findCopy(const Buffer<Copy>& copies, Slot asset) {
        const Copy* found = std::ranges::find_if(
            copies, [&](const Copy& each) { return each.original == asset || each.copy == asset; });
        return found == copies.end() ? 0 : found->copy;
    }

    Result<Slot> copyOf(Slot texture, Slot camera) {
        if (const Slot copy = findCopy(textures_, texture)) return copy;
        if (!textures_.reserve(textures_.size() + 1)) return outOfMemory();
        const std::string address = assets_->images[assets_->imageOf(texture)].address;
        FWGL_LET(copy, assets_->addTexture(address));
        assets_->retainTexture(texture);
        textures_.pushReserved({texture, copy});
        assets_->updateTexture(copy, assets_->textures[texture]);
        assets_->textures[copy].origin = areParts_ ? assets_->textures[texture].origin : 0;
        Reference& reference = cameraReferenceOf(*world_, copy);
        reference.node = world_->graph.handleOf(camera);
        reference.isPinned = cameraReferenceOf(*world_, texture).isPinned;
        reference.isToPart = areParts_ && camera != 0;
        return copy;
    }

    Result<Slot> copyOf(Slot material) {
        if (const Slot copy = findCopy(materials_, material)) return copy;
        if (!materials_.reserve(materials_.size() + 1)) return outOfMemory();
        Material start = assets_->materials[material];
        if (!areParts_) start.origin = 0;
        FWGL_LET(copy, assets_->addMaterial(start));
        assets_->retainMaterial(material);
        materials_.pushReserved({material, copy});
        return copy;
    }

    World* world_;
    Assets* assets_;
    bool areParts_;
    Buffer<Copy> textures_;
    Buffer<Copy> materials_;
};

} // namespace

Result<Buffer<TextureUse>> cameraTexturesIn(const World& world, Slot top) {
    Buffer<TextureUse> uses;
    for (Traversal walk(world.graph, top); walk && world.assets.hasCameraImages(); walk.step()) {
        const Slot node = walk.node();
        const auto note = [&](Slot texture) {
            return !showsCamera(world.assets, texture) || uses.push({node, texture});
        };
        const Shape& shape = world.graph.shapes[node];
        if (!note(shape.texture) || !std::ranges::all_of(mapsUsedBy(world, node), note)) return outOfMemory();
    }
    return uses;
}

Reference& cameraReferenceOf(World& world, Slot texture) {
    return world.assets.images[world.assets.imageOf(texture)].camera;
}

Status bindCameraTextures(World& world, Slot top) {
    FWGL_LET(uses, cameraTexturesIn(world, top));
    for (const TextureUse& use : uses) FWGL_TRY(resolve(world, top, cameraReferenceOf(world, use.texture)).status());
    return {};
}

Status bindCameraParts(World& world, NodeFinder& parts, Slot firstPart) {
    CameraTextureRebinder rebinder(world, true);
    for (Slot part = firstPart; part; part = world.graph.nodes[part].next) {
        FWGL_LET(uses, cameraTexturesIn(world, part));
        for (const auto& [node, texture] : uses) {
            const Reference& reference = cameraReferenceOf(world, texture);
            FWGL_TRY(rebinder.apply(node, texture, parts.find(*reference.type, node, reference.text)));
        }
    }
    return {};
}

Status copyCameraTextures(World& world, Slot original, Slot copy, const NodeCopies& copies) {
    CameraTextureRebinder rebinder(world, false);
    FWGL_LET(uses, cameraTexturesIn(world, copy));
    for (const auto& [node, texture] : uses) {
        FWGL_LET(camera, resolve(world, original, cameraReferenceOf(world, texture)));
        if (const Slot own = copies.of(camera)) FWGL_TRY(rebinder.apply(node, texture, own));
    }
    return {};
}

Status formatCameraSources(World& world, Slot top, Warnings& warnings) {
    FWGL_LET(uses, cameraTexturesIn(world, top));
    for (const auto& [node, texture] : uses) {
        FWGL_LET(text, formatReference(world, top, node, cameraReferenceOf(world, texture), warnings));
        world.assets.textures[texture].source = concat({cameraPrefix, text});
    }
    return {};
}

} // namespace fwgl
