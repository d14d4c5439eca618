#include <numeric>

#include "core/color_space.hpp"
#include "core/simd.hpp"
#include "formats/bone_weights.hpp"
#include "formats/gltf/reader/accessors.hpp"
#include "formats/gltf/reader/reader.hpp"
#include "formats/tangents.hpp"

namespace fwgl::gltf {
namespace {

/// Attributes are interleaved this many vertices at a time, so that a block stays in the cache until it is complete.
constexpr size_t blockSize = 512;
constexpr size_t maxWeightSets = 64;

Topology topologyOf(cgltf_primitive_type mode) {
    if (mode == cgltf_primitive_type_points) return Topology::points;
    return mode <= cgltf_primitive_type_line_strip ? Topology::lines : Topology::triangles;
}

/// Converts a strip, loop or fan to a list of triangles or lines.
Result<Buffer<uint32_t>> toList(cgltf_primitive_type mode, std::span<const uint32_t> run) {
    Buffer<uint32_t> list;
    if (!list.reserve(run.size() * 3)) return outOfMemory();
    const auto add = [&](std::initializer_list<size_t> corners) {
        for (const size_t corner : corners) list.pushReserved(run[corner]);
    };
    for (size_t i = 1; i < run.size(); ++i) {
        if (topologyOf(mode) == Topology::lines) add({i - 1, i});
        else if (i >= 2 && mode == cgltf_primitive_type_triangle_fan) add({i - 1, i, 0});
        else if (i >= 2) add({i - 2, i - 1 + (i % 2), i - (i % 2)});
    }
    if (mode == cgltf_primitive_type_line_loop && run.size() > 1) add({run.size() - 1, 0});
    return list;
}

void zeroUnusable(std::span<float> numbers) {
    for (float& number : numbers) number = isUsable(number) ? number : 0;
}

} // namespace

class MeshReader::Primitive {
public:
    Primitive(MeshReader& reader, const cgltf_primitive& primitive, const MaterialBinding& binding)
        : reader_(&reader), file_(reader.file_), primitive_(&primitive), binding_(&binding) {}

    Result<std::shared_ptr<MeshRecord>> read() {
        std::shared_ptr<MeshRecord> record;
        if (primitive_->type == cgltf_primitive_type_invalid) return invalidGltf({"Its mode is not one of glTF's."});
        mesh_.topology = topologyOf(primitive_->type);
        FWGL_LET(positions, openAccessor(*file_, attribute("POSITION"), 3, 3));
        sourceCount_ = positions.count;
        if (sourceCount_ == 0) return record;
        FWGL_TRY(limits::checkVertexCount(sourceCount_));
        FWGL_TRY(readIndices());
        if (indices_.empty()) return record;

        const bool isFlat = mesh_.topology == Topology::triangles && !attribute("NORMAL");
        FWGL_TRY(isFlat ? unweld() : dropUnusedVertices());
        count_ = remap_.empty() ? sourceCount_ : remap_.size();
        FWGL_TRY(readVertices(positions));
        if (lacksNormals_ && mesh_.topology == Topology::triangles) FWGL_TRY(fillNormals(mesh_.vertices, indices_));
        if (!isFlat) FWGL_TRY(readTangents());
        FWGL_TRY(readSecondUvs());
        FWGL_TRY(readInfluences());
        FWGL_TRY(readMorphs());
        if (isFlat) flattenMorphs();
        record = recordOf(std::move(mesh_));
        record->indices = indices_;
        if (!record->tangents.empty()) return record;
        FWGL_TRY(generateTangents(*record, *binding_->material));
        FWGL_TRY(file_->charge(static_cast<double>(record->tangents.size_bytes())));
        return record;
    }

private:
    [[nodiscard]] const cgltf_accessor* attribute(std::string_view name) const {
        return findAttribute(primitive_->attributes, primitive_->attributes_count, name);
    }

    Result<AccessorView> open(const cgltf_accessor* accessor, size_t fewest, size_t most) {
        FWGL_LET(items, openAccessor(*file_, accessor, fewest, most));
        if (items && items.count < sourceCount_)
            return invalidGltf(
                {"An attribute has ", items.count, " items, but there are ", sourceCount_, " positions."});
        return items;
    }

    [[nodiscard]] ItemRange select(size_t first, size_t count) const {
        return {first, count, remap_.empty() ? nullptr : remap_.data()};
    }

    template <class T>
    Status allocate(Buffer<T>& list, uint64_t count) {
        FWGL_TRY(file_->charge(static_cast<double>(count) * sizeof(T)));
        return list.resizeUninitialized(static_cast<size_t>(count)) ? Status() : outOfMemory();
    }

    void useOwnIndices() { indices_ = mesh_.indices; }

    Status readIndices() {
        FWGL_LET(given, openAccessor(*file_, primitive_->indices, 1, 1));
        if (given && given.type == cgltf_component_type_r_32f)
            return invalidGltf({"Its indices are not whole numbers."});
        const bool isUsableInPlace = given.type == cgltf_component_type_r_32u && given.stride == sizeof(uint32_t) &&
                                     reinterpret_cast<uintptr_t>(given.data) % alignof(uint32_t) == 0;
        if (isUsableInPlace) {
            FWGL_TRY(file_->charge(static_cast<double>(given.count * sizeof(uint32_t))));
            indices_ = {reinterpret_cast<const uint32_t*>(given.data), given.count};
        } else {
            FWGL_TRY(allocate(mesh_.indices, given ? given.count : sourceCount_));
            for (uint32_t i = 0; i < mesh_.indices.size(); ++i) mesh_.indices[i] = given ? given.index(i) : i;
            useOwnIndices();
        }
        uint32_t highest = 0;
        for (const uint32_t index : indices_) highest = std::max(highest, index);
        if (highest >= sourceCount_)
            return invalidGltf({"It uses vertex ", highest, ", but they are numbered 0 to ", sourceCount_ - 1, "."});

        const cgltf_primitive_type mode = primitive_->type;
        if (mode != cgltf_primitive_type_points && mode != cgltf_primitive_type_lines &&
            mode != cgltf_primitive_type_triangles) {
            FWGL_LET(list, toList(mode, indices_));
            mesh_.indices = std::move(list);
            useOwnIndices();
        }
        indices_ = indices_.first(indices_.size() - (indices_.size() % cornersOf(mesh_.topology)));
        return {};
    }

    /// Without normals, glTF asks for flat shading.
    Status unweld() {
        FWGL_TRY(limits::checkVertexCount(indices_.size()));
        Buffer<uint32_t> inOrder;
        if (!remap_.append(indices_) || !inOrder.resizeUninitialized(indices_.size())) return outOfMemory();
        std::iota(inOrder.begin(), inOrder.end(), 0U);
        mesh_.indices = std::move(inOrder);
        useOwnIndices();
        return {};
    }

    /// Primitives often share one long list of vertices, and each uses a part of it.
    Status dropUnusedVertices() {
        if (indices_.size() >= sourceCount_) return {};
        Buffer<uint32_t>& renumbered = reader_->renumbered_;
        Buffer<uint32_t> indices;
        if (renumbered.size() < sourceCount_)
            FWGL_TRY(file_->charge(static_cast<double>(sourceCount_ * sizeof(uint32_t))));
        if (!renumbered.resize(std::max(renumbered.size(), sourceCount_)) || !indices.reserve(indices_.size()) ||
            !remap_.reserve(indices_.size()))
            return outOfMemory();
        for (const uint32_t index : indices_) {
            if (!renumbered[index]) {
                remap_.pushReserved(index);
                renumbered[index] = static_cast<uint32_t>(remap_.size());
            }
            indices.pushReserved(renumbered[index] - 1);
        }
        for (const uint32_t index : remap_) renumbered[index] = 0;
        mesh_.indices = std::move(indices);
        useOwnIndices();
        return {};
    }

    Status readVertices(const AccessorView& positions) {
        FWGL_LET(normals, open(attribute("NORMAL"), 3, 3));
        FWGL_LET(uvs, open(attribute(concat({"TEXCOORD_", binding_->uvSets[0]})), 2, 2));
        FWGL_LET(colors, open(attribute("COLOR_0"), 3, 4));
        FWGL_TRY(allocate(mesh_.vertices, count_));
        bool isFinite = true;
        for (size_t first = 0; first < count_; first += blockSize) {
            const auto block = std::span(mesh_.vertices).subspan(first, std::min(blockSize, count_ - first));
            const ItemRange selection = select(first, block.size());
            // The default v is 1, which is flipped to 0 below.
            std::ranges::fill(block, Vertex{.uv = {0, 1}});
            positions.read(selection, &block[0].position, sizeof(Vertex));
            if (normals) normals.read(selection, &block[0].normal, sizeof(Vertex));
            if (uvs) uvs.read(selection, &block[0].uv, sizeof(Vertex));
            if (colors) readColors(colors, selection, block);
            isFinite &= finish(block);
        }
        if (!isFinite)
            reader_->warnings_->add(
                ErrorCode::invalidModel,
                {"A mesh has positions that are not finite or are beyond 1e30, which are read as 0."});
        return {};
    }

    /// Flips v, and zeroes numbers that are not finite. False if a position was among them.
    bool finish(std::span<Vertex> block) {
        using namespace simd;
        const Float4 largest = splat(static_cast<float>(largestNumber));
        Int4 usable = ~Int4{};
        bool lacksNormals = false;
        for (Vertex& vertex : block) {
            usable &= (abs(load(&vertex.position)) <= largest) & (abs(load(&vertex.normal.y)) <= largest);
            vertex.uv.y = 1 - vertex.uv.y;
            lacksNormals |= vertex.normal == vec3(0);
        }
        lacksNormals_ |= lacksNormals || any(~usable);
        if (!any(~usable)) return true;
        const bool isFinite =
            std::ranges::all_of(block, [](const Vertex& vertex) { return isUsable(dvec3(vertex.position)); });
        for (Vertex& vertex : block) {
            zeroUnusable({&vertex.position.x, 3});
            zeroUnusable({&vertex.normal.x, 3});
            zeroUnusable({&vertex.uv.x, 2});
        }
        return isFinite;
    }

    void readColors(const AccessorView& colors, const ItemRange& selection, std::span<Vertex> block) const {
        std::array<vec4, blockSize> read{};
        read.fill(vec4(1));
        colors.read(selection, read.data(), sizeof(vec4));
        for (size_t i = 0; i < block.size(); ++i) {
            zeroUnusable({&read[i].x, 4});
            for (int k = 0; k < 4; ++k) {
                const bool isLinear = k < 3 && !reader_->options_->isImported;
                block[i].color[static_cast<size_t>(k)] = toColorByte(isLinear ? toSrgb(read[i][k]) : read[i][k]);
            }
        }
    }

    Status readTangents() {
        FWGL_LET(tangents, open(attribute("TANGENT"), 3, 4));
        if (tangents.width != 4) return {};
        FWGL_TRY(allocate(mesh_.tangents, count_));
        tangents.read(select(0, count_), mesh_.tangents.data(), sizeof(vec4));
        for (vec4& tangent : mesh_.tangents) {
            zeroUnusable({&tangent.x, 4});
            tangent = vec4(normalizeOr(dvec3(tangent), {1, 0, 0}), tangent.w < 0 ? -1 : 1);
        }
        return {};
    }

    Status readSecondUvs() {
        FWGL_LET(uvs, open(attribute(concat({"TEXCOORD_", binding_->uvSets[1]})), 2, 2));
        if (!uvs) return {};
        FWGL_TRY(allocate(mesh_.secondUvs, count_));
        uvs.read(select(0, count_), mesh_.secondUvs.data(), sizeof(vec2));
        for (vec2& uv : mesh_.secondUvs) {
            zeroUnusable({&uv.x, 2});
            uv.y = 1 - uv.y;
        }
        return {};
    }

    Status readInfluences() {
        std::vector<std::pair<AccessorView, AccessorView>> sets;
        while (true) {
            FWGL_LET(joints, open(attribute(concat({"JOINTS_", sets.size()})), 4, 4));
            FWGL_LET(weights, open(attribute(concat({"WEIGHTS_", sets.size()})), 4, 4));
            if (!joints || !weights) break;
            if (sets.size() == maxWeightSets)
                return fail(ErrorCode::limitExceeded, {"A mesh has at most ", maxWeightSets, " sets of joints."});
            FWGL_TRY(file_->charge(static_cast<double>(count_) * sizeof(Influence)));
            sets.emplace_back(joints, weights);
        }
        std::vector<BoneWeight> all(sets.size() * 4);
        float dropped = 0;
        for (size_t i = 0; i < count_ && !sets.empty(); ++i) {
            for (size_t set = 0; set < sets.size(); ++set) {
                std::array<float, 4> joints{};
                std::array<float, 4> weights{};
                sets[set].first.read(select(i, 1), joints.data(), 0);
                sets[set].second.read(select(i, 1), weights.data(), 0);
                for (size_t k = 0; k < 4; ++k) {
                    const bool isJoint = joints[k] >= 0 && joints[k] <= UINT16_MAX;
                    all[(set * 4) + k] =
                        isJoint ? BoneWeight{static_cast<uint16_t>(joints[k]), weights[k]} : BoneWeight();
                }
            }
            const VertexWeights kept = heaviestWeights(all);
            dropped = std::max(dropped, kept.dropped);
            FWGL_TRY(setWeights(mesh_, i, kept));
        }
        warnOfDroppedWeights(dropped, *reader_->warnings_);
        return {};
    }

    Status readMorphs() {
        FWGL_TRY(allocate(mesh_.morphs, uint64_t{count_} * primitive_->targets_count));
        std::ranges::fill(mesh_.morphs, MorphDelta());
        for (size_t i = 0; i < primitive_->targets_count; ++i) {
            const cgltf_morph_target& target = primitive_->targets[i];
            FWGL_LET(positions, open(findAttribute(target.attributes, target.attributes_count, "POSITION"), 3, 3));
            FWGL_LET(normals, open(findAttribute(target.attributes, target.attributes_count, "NORMAL"), 3, 3));
            if (positions) positions.read(select(0, count_), &mesh_.morphs[i * count_].position, sizeof(MorphDelta));
            if (normals) normals.read(select(0, count_), &mesh_.morphs[i * count_].normal, sizeof(MorphDelta));
        }
        for (MorphDelta& each : mesh_.morphs) {
            zeroUnusable({&each.position.x, 3});
            zeroUnusable({&each.normal.x, 3});
        }
        return {};
    }

    /// Without normals, glTF asks for flat ones for each morph target too. The triangles share no vertices by this
    /// point.
    void flattenMorphs() {
        for (size_t first = 0; first < mesh_.morphs.size(); first += 3) {
            const Vertex* corners = &mesh_.vertices[first % count_];
            const std::span<MorphDelta> moves(&mesh_.morphs[first], 3);
            const auto moved = [&](size_t i) { return dvec3(corners[i].position) + dvec3(moves[i].position); };
            const vec3 normal = normalizeOr(glm::cross(moved(1) - moved(0), moved(2) - moved(0)), corners[0].normal);
            for (MorphDelta& move : moves) move.normal = normal - corners[0].normal;
        }
    }

    MeshReader* reader_;
    File* file_;
    const cgltf_primitive* primitive_;
    const MaterialBinding* binding_;
    MeshData mesh_;
    /// Points into the mesh, or straight into the file.
    std::span<const uint32_t> indices_;
    /// The file's vertex index for each of the mesh's vertices. Empty if they are the same.
    Buffer<uint32_t> remap_;
    size_t sourceCount_ = 0;
    size_t count_ = 0;
    bool lacksNormals_ = false;
};

Result<std::shared_ptr<MeshRecord>> MeshReader::read(const cgltf_primitive& primitive, const MaterialBinding& binding) {
    return Primitive(*this, primitive, binding).read();
}

} // namespace fwgl::gltf
