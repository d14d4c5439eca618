#include "formats/3mf/object_meshes.hpp"

#include "geometry/box.hpp"

namespace fwgl::threemf {
namespace {

/// Moves a colour that all vertices share to the object.
void takeUniformColor(ObjectMesh& mesh) {
    Buffer<Vertex>& vertices = mesh.mesh->owned.vertices;
    const Rgba first = vertices[0].color;
    if (mesh.texture || std::ranges::any_of(vertices, [&](const Vertex& vertex) { return vertex.color != first; }))
        return;
    for (Vertex& vertex : vertices) vertex.color = Vertex().color;
    mesh.color = first;
}

/// Light crosses a translucent object, so its material is its own, with its least extent as the thickness.
void addThickness(ObjectMesh& mesh) {
    Box bounds;
    for (const Vertex& vertex : mesh.mesh->owned.vertices) bounds.add(vertex.position);
    const dvec3 size = bounds.max - bounds.min;
    mesh.material = std::make_shared<MaterialRecord>(*mesh.material);
    mesh.material->settings.add("thickness", std::min({size.x, size.y, size.z, largestNumber}));
    // The display colour is only a stand-in for the absorption.
    if (mesh.material->settings.find("attenuationColor")) mesh.color.reset();
}

class MeshSplitter {
public:
    MeshSplitter(const ModelPart& part, const Object& object, const dvec3& origin, Appearances& appearances)
        : part_(&part), object_(&object), origin_(origin), appearances_(&appearances) {}

    Status add(const MeshTriangle& triangle, const SlicerVolume* volume) {
        if (triangle.groupId != groupId_) {
            groupId_ = triangle.groupId;
            FWGL_LET(found, appearances_->find(*part_, groupId_));
            appearance_ = found;
        }
        const auto isPresent = [&](uint32_t property) { return appearance_->has(property); };
        Appearance* appearance =
            appearance_ && std::ranges::all_of(triangle.properties, isPresent) ? appearance_ : nullptr;
        lacksProperties_ |= !appearance && groupId_ != none;
        return addTo(meshFor(appearance, triangle.properties[0], volume), triangle, appearance) ? Status()
                                                                                                : outOfMemory();
    }

    std::vector<ObjectMesh> finish(Warnings& warnings) {
        if (lacksProperties_) {
            warnOnce(warnings, ErrorCode::invalidModel,
                     {"Some triangles name a material, a colour or a texture coordinate that is not in the file."});
        }
        for (ObjectMesh& mesh : meshes_) {
            if (mesh.hasProperties) takeUniformColor(mesh);
            if (mesh.material->settings.find("transmission")) addThickness(mesh);
            mesh.mesh->pointAt(mesh.mesh->owned);
        }
        return std::move(meshes_);
    }

private:
    MeshData& meshFor(Appearance* appearance, uint32_t property, const SlicerVolume* volume) {
        ObjectMesh mesh{.material = appearance ? appearances_->materialOf(*part_, *appearance, property)
                                               : appearances_->plainMaterial(),
                        .texture = appearance ? appearance->texture : nullptr,
                        .hasProperties = appearance != nullptr,
                        .volume = volume};
        MeshData*& data = dataByKey_[{mesh.material.get(), mesh.texture.get(), volume, mesh.hasProperties}];
        if (!data) {
            mesh.mesh = std::make_shared<MeshRecord>();
            data = &mesh.mesh->owned;
            meshes_.push_back(std::move(mesh));
        }
        return *data;
    }

    [[nodiscard]] bool addTo(MeshData& mesh, const MeshTriangle& triangle, const Appearance* appearance) const {
        const auto corner = [&](size_t i) { return object_->vertices[triangle.vertices[i]] - origin_; };
        const vec3 normal = normalizeOr(areaVector(corner(0), corner(1), corner(2)), {0, 0, 1});
        for (size_t i = 0; i < 3; ++i) {
            Vertex vertex{vec3(corner(i)), normal};
            if (appearance) {
                const vec2 secondUv = appearance->apply(triangle.properties[i], vertex);
                if (appearance->textureCount() > 1 && !mesh.secondUvs.push(secondUv)) return false;
            }
            if (!mesh.indices.push(static_cast<uint32_t>(mesh.vertices.size())) || !mesh.vertices.push(vertex))
                return false;
        }
        return true;
    }

    const ModelPart* part_;
    const Object* object_;
    dvec3 origin_;
    Appearances* appearances_;
    uint32_t groupId_ = none;
    Appearance* appearance_ = nullptr; ///< Of `groupId_`.
    bool lacksProperties_ = false;
    std::vector<ObjectMesh> meshes_;
    std::map<std::tuple<const MaterialRecord*, const TextureRecord*, const SlicerVolume*, bool>, MeshData*> dataByKey_;
};

} // namespace

Result<std::vector<ObjectMesh>> meshesOf(const ModelPart& part, const Object& object, const dvec3& origin,
                                         std::span<const SlicerVolume> ranges, Appearances& appearances,
                                         Warnings& warnings) {
    FWGL_TRY(limits::checkVertexCount(uint64_t{object.triangles.size()} * 3));
    MeshSplitter splitter(part, object, origin, appearances);
    for (size_t i = 0; i < object.triangles.size(); ++i) {
        while (!ranges.empty() && ranges[0].lastTriangle < i) ranges = ranges.subspan(1);
        const bool isInRange = !ranges.empty() && ranges[0].firstTriangle <= i;
        FWGL_TRY(splitter.add(object.triangles[i], isInRange ? ranges.data() : nullptr));
    }
    return splitter.finish(warnings);
}

} // namespace fwgl::threemf
