#include "render/software/framebuffer.hpp"

namespace fwgl::software {
namespace {

std::array<uint8_t, 4> bytesOf(const vec4& color) {
    // NaN becomes 0.
    const glm::ivec4 bytes(glm::floor((glm::min(vec4(1), glm::max(vec4(0), color)) * 255.0F) + 0.5F));
    return {static_cast<uint8_t>(bytes.r), static_cast<uint8_t>(bytes.g), static_cast<uint8_t>(bytes.b),
            static_cast<uint8_t>(bytes.a)};
}

vec4 colorOf(const std::array<uint8_t, 4>& bytes) { return vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F; }

constexpr float radianceScale = 8191;

vec4 decodeRadiance(const glm::u16vec4& stored) {
    const vec4 root = vec4(stored) / radianceScale;
    return root * root;
}

} // namespace

Status Framebuffer::reset(uint32_t width, uint32_t height, bool antialias, const vec4* background) {
    count_ = antialias ? 4 : 1;
    const uint64_t total = uint64_t{width} * height * count_;
    if (total > INT32_MAX || !depths_.resizeUninitialized(static_cast<size_t>(total)) ||
        !colors_.resizeUninitialized(background ? static_cast<size_t>(total) : 0)) {
        return outOfMemory();
    }
    radiance_.clear();
    width_ = width;
    height_ = height;
    std::ranges::fill(depths_, 1.0F);
    if (background) std::ranges::fill(colors_, bytesOf({vec3(*background) * background->a, background->a}));
    return {};
}

uint32_t Framebuffer::emptyAt(size_t pixel) const {
    uint32_t empty = 0;
    for (uint32_t i = 0; i < count_; ++i) empty |= depths_[(pixel * count_) + i] >= 1 ? 1U << i : 0;
    return empty;
}

Framebuffer::Triangle Framebuffer::setUp(const std::array<dvec3, 3>& corners) const {
    Triangle triangle;
    std::array<dvec3, 3> snapped{};
    for (size_t i = 0; i < 3; ++i) {
        snapped[i] = {glm::floor((dvec2(corners[i]) * static_cast<double>(subpixels)) + 0.5), corners[i].z};
        if (!(std::abs(snapped[i].x) + std::abs(snapped[i].y) < 1e9)) return triangle;
    }
    const dvec3 normal = glm::cross(snapped[1] - snapped[0], snapped[2] - snapped[0]);
    if (normal.z == 0) return triangle;
    if (normal.z < 0) std::swap(snapped[1], snapped[2]);
    for (size_t i = 0; i < 3; ++i) {
        const glm::vec<2, int64_t> from(snapped[i]);
        const glm::vec<2, int64_t> to(snapped[(i + 1) % 3]);
        Edge& edge = triangle.edges[i] = {from.y - to.y, to.x - from.x, (from.x * to.y) - (from.y * to.x)};
        // The fill rule: a sample exactly on an edge belongs to only one of its triangles.
        if (edge.perX < 0 || (edge.perX == 0 && edge.perY > 0)) --edge.offset;
    }
    triangle.depth = {-dvec2(normal) / normal.z, glm::dot(normal, snapped[0]) / normal.z};
    const auto pixelOf = [](const dvec3& point) {
        return glm::ivec2(glm::floor(dvec2(point) / static_cast<double>(subpixels)));
    };
    triangle.low = glm::max(pixelOf(glm::min(snapped[0], glm::min(snapped[1], snapped[2]))), 0);
    triangle.high =
        glm::min(pixelOf(glm::max(snapped[0], glm::max(snapped[1], snapped[2]))), glm::ivec2(width_, height_) - 1);
    return triangle;
}

/// The first and last pixel of a row that may be covered.
glm::ivec2 Framebuffer::spanOf(const Triangle& triangle, int y) {
    dvec2 span(triangle.low.x, triangle.high.x);
    for (const Edge& edge : triangle.edges) {
        if (edge.perX == 0 || triangle.high.x - triangle.low.x < 4) continue;
        const auto best = static_cast<double>(edge.at(0, (y + (edge.perY > 0 ? 1 : 0)) * subpixels));
        const double crossing = std::floor(-best / static_cast<double>(edge.perX * subpixels));
        if (edge.perX > 0) span[0] = std::clamp(crossing, span[0], triangle.high.x + 1.0);
        else span[1] = std::clamp(crossing, -1.0, span[1]);
    }
    return span;
}

void Framebuffer::writeDepths(size_t pixel, uint32_t covered, const Depths& depths) {
    for (uint32_t i = 0; i < count_; ++i) {
        if ((covered >> i & 1U) != 0) depths_[(pixel * count_) + i] = depths[i];
    }
}

void Framebuffer::writeColor(size_t pixel, uint32_t covered, const vec4& color, bool blends) {
    const auto solid = bytesOf(color);
    for (uint32_t i = 0; i < count_; ++i) {
        auto& stored = colors_[(pixel * count_) + i];
        if ((covered >> i & 1U) != 0)
            stored = !blends || color.a >= 1 ? solid : bytesOf(color + (colorOf(stored) * (1 - color.a)));
    }
}

Status Framebuffer::addRadiance() {
    if (!radiance_.resizeUninitialized(depths_.size())) return outOfMemory();
    std::ranges::fill(radiance_, glm::u16vec4(0));
    return {};
}

void Framebuffer::writeRadiance(size_t pixel, uint32_t covered, const vec4& light, bool blends) {
    for (uint32_t i = 0; i < count_; ++i) {
        if ((covered >> i & 1U) == 0) continue;
        glm::u16vec4& stored = radiance_[(pixel * count_) + i];
        const vec4 sum = blends ? light + (decodeRadiance(stored) * (1 - light.a)) : light;
        // NaN becomes 0.
        stored = (glm::sqrt(glm::min(vec4(64), glm::max(vec4(0), sum))) * radianceScale) + 0.5F;
    }
}

vec4 Framebuffer::radianceAt(size_t pixel) const {
    vec4 sum(0);
    for (uint32_t i = 0; i < count_; ++i) sum += decodeRadiance(radiance_[(pixel * count_) + i]);
    return sum / static_cast<float>(count_);
}

Status Framebuffer::resolve(bool isPremultiplied, Buffer<std::byte>& pixels) const {
    if (!pixels.resizeUninitialized(size_t{width_} * height_ * 4)) return outOfMemory();
    for (size_t pixel = 0; pixel < pixels.size() / 4; ++pixel) {
        vec4 mean(0);
        for (uint32_t i = 0; i < count_; ++i)
            mean += colorOf(colors_[(pixel * count_) + i]) / static_cast<float>(count_);
        if (!isPremultiplied && mean.a > 0) mean = {vec3(mean) / mean.a, mean.a};
        std::memcpy(&pixels[pixel * 4], bytesOf(mean).data(), 4);
    }
    return {};
}

} // namespace fwgl::software
