#include "render/software/contact_shadow.hpp"

namespace fwgl::software {
namespace {

/// Four layers for each texel, top row first.
class Layers {
public:
    [[nodiscard]] bool resize(const glm::ivec2& size) {
        size_ = size;
        return texels_.resizeUninitialized(static_cast<size_t>(size.x) * static_cast<size_t>(size.y));
    }

    vec4& operator[](const glm::ivec2& texel) { return texels_[indexOf(texel)]; }
    /// Clamped to the edge.
    [[nodiscard]] const vec4& at(const glm::ivec2& texel) const {
        return texels_[indexOf(glm::clamp(texel, glm::ivec2(0), size_ - 1))];
    }
    /// Bilinear, with the first texel's centre at 0.
    [[nodiscard]] float firstLayerAt(const vec2& point) const {
        const glm::ivec2 corner(glm::floor(point));
        const vec2 t = point - vec2(corner);
        const auto row = [&](int y) { return glm::mix(at({corner.x, y}).x, at({corner.x + 1, y}).x, t.x); };
        return glm::mix(row(corner.y), row(corner.y + 1), t.y);
    }

    template <class Value>
    void fill(Value valueAt) {
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) texels_[indexOf({x, y})] = valueAt(glm::ivec2(x, y));
        }
    }

private:
    [[nodiscard]] size_t indexOf(const glm::ivec2& texel) const {
        return (static_cast<size_t>(texel.y) * static_cast<size_t>(size_.x)) + static_cast<size_t>(texel.x);
    }

    glm::ivec2 size_{0};
    Buffer<vec4> texels_;
};

/// The mean of `valueOf(index)` over a texel's samples in the depth maps.
template <class Value>
vec4 meanOver(const Framebuffer& map, const glm::uvec2& texel, Value valueOf) {
    static_assert(ContactShadow::supersampling == 2);
    const size_t first = 2 * ((size_t{texel.y} * map.width()) + texel.x);
    return (valueOf(first) + valueOf(first + 1) + valueOf(first + map.width()) + valueOf(first + map.width() + 1)) /
           4.0F;
}

/// Blurs the layers for which `blurred` is 1.
void binomialBlur(const Layers& from, const glm::ivec2& axis, float spacing, const vec4& blurred, Layers& to) {
    constexpr std::array<float, 4> weights = {56, 28, 8, 1};
    to.fill([&](const glm::ivec2& texel) {
        vec4 sum = from.at(texel) * 70.0F;
        for (size_t i = 0; i < weights.size(); ++i) {
            const float distance = spacing * static_cast<float>(i + 1);
            const auto whole = static_cast<int>(distance);
            const auto pairAt = [&](int n) { return from.at(texel - (axis * n)) + from.at(texel + (axis * n)); };
            sum += glm::mix(pairAt(whole), pairAt(whole + 1), distance - static_cast<float>(whole)) * weights[i];
        }
        return glm::mix(from.at(texel), sum / 256.0F, blurred);
    });
}

/// Leaves the shadow in the first layer.
bool drawTexture(const ContactShadow& shadow, const Framebuffer& undersides, const Framebuffer& tops, Layers& layers) {
    Layers across;
    if (!layers.resize(shadow.size) || !across.resize(shadow.size)) return false;
    layers.fill([&](const glm::ivec2& texel) {
        return meanOver(tops, texel, [&](size_t i) {
            const vec4 gap = std::max(undersides.depthAt(i) - shadow.ground, 0.0F) / shadow.reaches;
            const vec4 falloff = 1.0F / (1.0F + (gap * gap));
            return falloff * falloff *
                   glm::clamp((1 - tops.depthAt(i) - shadow.ground) / shadow.fullHeights, 0.0F, 1.0F);
        });
    });
    vec4 blurred(1);
    for (int layer = 0; layer < 4; ++layer) {
        binomialBlur(layers, {1, 0}, shadow.tapSpacings[layer], blurred, across);
        binomialBlur(across, {0, 1}, shadow.tapSpacings[layer], blurred, layers);
        blurred[layer] = 0;
    }
    layers.fill([&](const glm::ivec2& texel) {
        const vec4 clear = 1.0F - (std::bit_cast<vec4>(ContactShadow::layerOpacities) * layers[texel]);
        return (1 - (clear.x * clear.y * clear.z * clear.w)) *
               meanOver(tops, texel, [&](size_t i) { return vec4(1 - tops.depthAt(i) >= shadow.floor ? 1 : 0); });
    });
    return true;
}

} // namespace

Status drawContactShadow(const Lighting& lighting, const Framebuffer& undersides, const Framebuffer& tops,
                         Framebuffer& picture) {
    const Frame& frame = lighting.frame();
    const ContactShadow& shadow = *frame.contactShadow;
    Layers layers;
    if (!drawTexture(shadow, undersides, tops, layers)) return outOfMemory();

    // The ground is a plane, so a homography takes a pixel to (u, v, 1) / w, and depth is linear on the screen.
    const dmat4 toClip = multiply(frame.pass->projection, shadow.toEye);
    const auto toPixels = [&](const dvec4& clip) {
        return dvec3((clip.w + clip.x) * frame.width / 2, (clip.w - clip.y) * frame.height / 2, clip.w);
    };
    const dmat3 toGround = glm::inverse(dmat3(toPixels(toClip[0]), toPixels(toClip[1]), toPixels(toClip[3])));
    const dvec3 depthPlane = dvec3(toClip[0].z, toClip[1].z, toClip[3].z) * toGround / 2.0;
    const auto shade = [&](uint32_t x, uint32_t y, uint32_t covered, const Framebuffer::Depths& depths) {
        const dvec3 point = toGround * dvec3(x + 0.5, y + 0.5, 1);
        const dvec2 uv = dvec2(point) / point.z;
        const bool isOnGround = point.z > 0 && std::min(uv.x, uv.y) > 0 && std::max(uv.x, uv.y) < 1;
        if (!isOnGround || std::ranges::min(depths) < 0) return;
        const float alpha = layers.firstLayerAt((vec2(uv.x, 1 - uv.y) * vec2(shadow.size)) - 0.5F) * shadow.opacity *
                            (1 - lighting.fogFactor(transformPoint(shadow.toEye, dvec3(uv, 0))));
        const size_t pixel = (size_t{y} * frame.width) + x;
        picture.writeColor(pixel, covered, {0, 0, 0, alpha}, true);
        if (!picture.hasRadiance()) return;
        const vec3 passed = toLinear(vec3(1 - (alpha * ContactShadow::seenThroughGlass)));
        picture.writeRadiance(pixel, covered, {0, 0, 0, 1 - passed.x}, true);
    };
    const auto corner = [&](double x, double y) { return dvec3(x, y, glm::dot(depthPlane, dvec3(x, y, 1)) + 0.5); };
    picture.rasterize({corner(0, 0), corner(2.0 * frame.width, 0), corner(0, 2.0 * frame.height)}, shade);
    return {};
}

} // namespace fwgl::software
