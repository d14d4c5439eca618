#pragma once

#include "geometry/mesh.hpp"
#include "render/webgl2/gl_object.hpp"

namespace fwgl::webgl2 {

/// A mesh's buffers. GPUs spend a fixed cost on each instance, which dwarfs the 24 vertices of a cube, so a
/// small mesh that is drawn many times is stored several times over, and one instance draws several objects.
class GpuMesh {
public:
    /// Binds it, uploading it first if need be. Returns how many copies an instance can draw.
    Result<uint32_t> bind(const MeshData& mesh, uint32_t objects);

private:
    bool upload(const MeshData& mesh, uint32_t copies);

    GlVertexArray vertexArray_;
    GlBuffer vertices_;
    GlBuffer indices_;
    uint32_t copies_ = 0;
};

} // namespace fwgl::webgl2
