#pragma once

#include <GLES3/gl3.h>

#include <optional>
#include <utility>

#include "render/frame.hpp"

namespace fwgl::webgl2 {

/// Sets GL's fixed-function state, skipping the calls that would change nothing.
class RenderState {
public:
    /// Blended draws write no depth, so it must be off for a clear.
    void setBlended(bool isBlended) {
        if (enable(GL_BLEND, isBlended_, isBlended)) glDepthMask(isBlended ? GL_FALSE : GL_TRUE);
    }
    void setCulling(bool cullsBackFaces, bool isClockwise = false, bool cullsFrontInstead = false) {
        enable(GL_CULL_FACE, culls_, cullsBackFaces);
        if (changes(isClockwise_, isClockwise)) glFrontFace(isClockwise ? GL_CW : GL_CCW);
        if (std::exchange(cullsFront_, cullsFrontInstead) != cullsFrontInstead)
            glCullFace(cullsFront_ ? GL_FRONT : GL_BACK);
    }
    void setDepthTest(bool testsDepth) { enable(GL_DEPTH_TEST, testsDepth_, testsDepth); }
    /// Sets the depth that a clear gives too.
    void setReversedDepth(bool isReversed) {
        if (!changes(isReversed_, isReversed)) return;
        glDepthFunc(isReversed ? GL_GEQUAL : GL_LEQUAL);
        glClearDepthf(isReversed ? 0 : 1);
    }
    void setClearColor(const vec4& color) {
        if (changes(clearColor_, color)) glClearColor(color.r, color.g, color.b, color.a);
    }
    void setViewport(const Rect& rect) {
        if (changes(viewport_, rect)) setRect(glViewport, rect);
    }
    /// Null turns the test off.
    void setScissor(const Rect* rect) {
        enable(GL_SCISSOR_TEST, scissors_, rect != nullptr);
        if (rect) setRect(glScissor, *rect);
    }

private:
    template <class T>
    static bool changes(std::optional<T>& known, const T& value) {
        return std::exchange(known, value) != value;
    }
    static bool enable(GLenum capability, std::optional<bool>& known, bool on) {
        if (!changes(known, on)) return false;
        on ? glEnable(capability) : glDisable(capability);
        return true;
    }
    static void setRect(void (*set)(GLint, GLint, GLsizei, GLsizei), const Rect& rect) {
        const glm::ivec4 numbers(rect.x, rect.y, rect.width, rect.height);
        set(numbers.x, numbers.y, numbers.z, numbers.w);
    }

    std::optional<bool> isBlended_;
    std::optional<bool> culls_;
    std::optional<bool> isClockwise_;
    bool cullsFront_ = false;
    std::optional<bool> testsDepth_;
    std::optional<bool> isReversed_;
    std::optional<bool> scissors_;
    std::optional<vec4> clearColor_;
    std::optional<Rect> viewport_;
};

} // namespace fwgl::webgl2
