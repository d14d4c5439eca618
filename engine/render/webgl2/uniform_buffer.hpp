#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "render/webgl2/gl_object.hpp"

namespace fwgl::webgl2 {

/// The buffer of one uniform block.
class UniformBuffer {
public:
    UniformBuffer(GLuint binding, size_t capacity) : binding_(binding), capacity_(capacity) {}

    /// It does nothing if the buffer has these bytes already.
    Status upload(std::span<const std::byte> bytes) {
        if (asText(bytes) == asText(contents_)) return {};
        contents_.clear();
        if (!contents_.append(bytes)) return outOfMemory();
        const bool isNew = !buffer_.exists();
        glBindBufferBase(GL_UNIFORM_BUFFER, binding_, buffer_.name());
        if (isNew) glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr, GL_DYNAMIC_DRAW);
        glBufferSubData(GL_UNIFORM_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
        return {};
    }

private:
    GLuint binding_;
    size_t capacity_;
    GlBuffer buffer_;
    Buffer<std::byte> contents_;
};

} // namespace fwgl::webgl2
