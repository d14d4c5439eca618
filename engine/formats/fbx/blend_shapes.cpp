#include "formats/fbx/blend_shapes.hpp"

namespace fwgl::fbx {
namespace {

/// Moves each control point, and its normal, for one shape at a time.
class ShapeDeltas {
public:
    explicit ShapeDeltas(const ufbx_mesh& mesh) : mesh_(&mesh) {}

    Status prepare() {
        if (!deltas_.resize(mesh_->num_vertices) || !normals_.resize(mesh_->num_vertices)) return outOfMemory();
        smoothNormals();
        return restNormals_.append(normals_) ? Status() : outOfMemory();
    }

    std::span<const MorphDelta> of(const ufbx_blend_shape& shape) {
        std::ranges::fill(deltas_, MorphDelta());
        bool hasNormals = false;
        for (size_t i = 0; i < shape.num_offsets; ++i) {
            if (shape.offset_vertices[i] >= deltas_.size()) continue;
            MorphDelta& delta = deltas_[shape.offset_vertices[i]];
            const double weight = i < shape.offset_weights.count ? shape.offset_weights[i] : 1;
            delta.position = clamped(vectorOf(shape.position_offsets[i]) * weight);
            if (i < shape.normal_offsets.count) delta.normal = clamped(vectorOf(shape.normal_offsets[i]) * weight);
            hasNormals |= delta.normal != vec3(0);
        }
        // Most exporters write none, or zeros.
        if (!hasNormals) {
            smoothNormals();
            for (size_t i = 0; i < deltas_.size(); ++i) deltas_[i].normal = normals_[i] - restNormals_[i];
        }
        return deltas_;
    }

private:
    void smoothNormals() {
        std::ranges::fill(normals_, dvec3(0));
        for (const ufbx_face face : mesh_->faces) {
            const std::span points(mesh_->vertex_indices.data + face.index_begin, face.num_indices);
            const auto corner = [&](size_t i) {
                return vectorOf(mesh_->vertices[points[i]]) + dvec3(deltas_[points[i]].position);
            };
            dvec3 area(0);
            for (size_t i = 2; i < points.size(); ++i) area += areaVector(corner(0), corner(i - 1), corner(i));
            for (const uint32_t point : points) normals_[point] += area;
        }
        for (dvec3& normal : normals_) normal = normalizeOr(normal, dvec3(0));
    }

    const ufbx_mesh* mesh_;
    Buffer<MorphDelta> deltas_;
    Buffer<dvec3> normals_;
    Buffer<dvec3> restNormals_;
};

} // namespace

std::vector<const ufbx_blend_channel*> blendChannelsOf(const ufbx_mesh& mesh) {
    std::vector<const ufbx_blend_channel*> channels;
    for (const ufbx_blend_deformer* deformer : mesh.blend_deformers) {
        for (const ufbx_blend_channel* channel : deformer->channels) {
            if (channel->keyframes.count > 0) channels.push_back(channel);
        }
    }
    return channels;
}

Status addMorphTargets(File& file, const ufbx_mesh& mesh, std::span<MeshPart> parts) {
    const auto channels = blendChannelsOf(mesh);
    if (channels.empty()) return {};
    double targets = 0;
    for (const ufbx_blend_channel* channel : channels) targets += static_cast<double>(channel->keyframes.count);
    // The work of finding their normals.
    FWGL_TRY(file.charge(targets * static_cast<double>(mesh.num_vertices + mesh.num_indices)));
    for (MeshPart& part : parts) {
        const double count = targets * static_cast<double>(part.points.size());
        FWGL_TRY(file.charge(count * sizeof(MorphDelta)));
        if (count > UINT32_MAX || !part.data.morphs.reserve(static_cast<size_t>(count))) return outOfMemory();
    }
    ShapeDeltas shapes(mesh);
    FWGL_TRY(shapes.prepare());
    for (const ufbx_blend_channel* channel : channels) {
        for (const ufbx_blend_keyframe& key : channel->keyframes) {
            const std::span<const MorphDelta> deltas = shapes.of(*key.shape);
            for (MeshPart& part : parts) {
                for (const uint32_t point : part.points) part.data.morphs.pushReserved(deltas[point]);
            }
        }
    }
    return {};
}

Status describeMorphTargets(File& file, std::span<const ufbx_blend_channel* const> channels, Deformation& deformation) {
    for (const ufbx_blend_channel* channel : channels) {
        for (const ufbx_blend_keyframe& key : channel->keyframes) {
            std::string name = idOf(channel->name);
            if (&key + 1 != channel->keyframes.end()) name += concat({" ", std::round(key.target_weight * 100), "%"});
            FWGL_TRY(file.charge(static_cast<double>(sizeof(std::string) + name.size())));
            deformation.morphNames.push_back(std::move(name));
        }
        FWGL_TRY(appendShapeWeights(*channel, channel->weight, deformation.morphWeights));
    }
    return {};
}

Status appendShapeWeights(const ufbx_blend_channel& channel, double weight, Buffer<float>& weights) {
    const size_t first = weights.size();
    const size_t count = channel.keyframes.count;
    if (!weights.resize(first + count)) return outOfMemory();
    // The shapes ascend, and the mesh itself is one more, at 0. Beyond the ends, the nearest two are extrapolated.
    const auto zero = static_cast<size_t>(
        std::ranges::count_if(channel.keyframes, [](const ufbx_blend_keyframe& key) { return key.target_weight < 0; }));
    const auto shapeAt = [&](size_t stop) { return stop > zero ? stop - 1 : stop; };
    const auto weightAt = [&](size_t stop) {
        return stop == zero ? 0 : channel.keyframes[shapeAt(stop)].target_weight;
    };
    size_t high = 1;
    while (high < count && weightAt(high) < weight) ++high;
    const double gap = weightAt(high) - weightAt(high - 1);
    const double way = gap == 0 ? weight : (weight - weightAt(high - 1)) / gap;
    if (high != zero) weights[first + shapeAt(high)] = static_cast<float>(clamped(way));
    if (high - 1 != zero) weights[first + shapeAt(high - 1)] = static_cast<float>(clamped(1 - way));
    return {};
}

} // namespace fwgl::fbx
