#pragma once

#include <GLES3/gl3.h>

#include <utility>

#include "core/memory.hpp"
#include "core/pool.hpp"

namespace fwgl::webgl2 {

/// Owns one GL object of the current context, made on first use.
template <void (*Generate)(GLsizei, GLuint*), void (*Delete)(GLsizei, const GLuint*)>
class GlObject {
public:
    GlObject() = default;
    GlObject(const GlObject&) = delete;
    GlObject(GlObject&&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    GlObject& operator=(GlObject&&) = delete;
    ~GlObject() { reset(); }

    [[nodiscard]] bool exists() const { return name_ != 0; }
    GLuint name() {
        if (!name_) Generate(1, &name_);
        return name_;
    }
    void reset() {
        if (name_) Delete(1, &name_);
        name_ = 0;
    }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlSampler = GlObject<glGenSamplers, glDeleteSamplers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

/// One context's copies of the items of a pool, by slot. A copy goes when its item has.
template <class Copy>
class Mirror {
public:
    Mirror() = default;
    Mirror(const Mirror&) = delete;
    Mirror(Mirror&&) = delete;
    Mirror& operator=(const Mirror&) = delete;
    Mirror& operator=(Mirror&&) = delete;
    ~Mirror() {
        for (const Entry& entry : entries_) delete entry.copy;
    }

    /// Must come before `of` whenever items may have been removed.
    void forgetRemoved(const PoolSlots& pool) {
        if (std::exchange(removals_, pool.removals()) == pool.removals()) return;
        for (Entry& entry : entries_) {
            if (entry.copy && !pool.holds(entry.item)) delete std::exchange(entry.copy, nullptr);
        }
    }

    /// The item's copy, which is empty at first. Null if memory has run out.
    Copy* of(Handle item) {
        if (item.slot < entries_.size() && entries_[item.slot].copy) return entries_[item.slot].copy;
        if (!holdReserve() || !entries_.resize(std::max<size_t>(entries_.size(), item.slot + 1))) return nullptr;
        entries_[item.slot] = {item, new Copy()};
        return entries_[item.slot].copy;
    }

private:
    struct Entry {
        Handle item;
        Copy* copy = nullptr;
    };
    Buffer<Entry> entries_;
    uint32_t removals_ = 0;
};

} // namespace fwgl::webgl2
