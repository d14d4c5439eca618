#include "render/svg/figure.hpp"

#include "render/software/primitive_assembler.hpp"

namespace fwgl::svg {
namespace {

using software::ClipVertex, software::Fragment;

class PatchCollector final : public software::PrimitiveSink {
public:
    explicit PatchCollector(const software::SurfaceShader& surface) : surface_(&surface) {}

    /// Merges two consecutive coplanar triangles that share an edge into one face.
    void polygon(std::span<const ClipVertex> corners, const std::array<const ClipVertex*, 3>& triangle,
                 const Fragment& flat) override {
        const bool joins = mayJoin_ && glm::dot(flat.faceNormal, flat_.faceNormal) > 0.99999F &&
                           std::ranges::count_if(
                               triangle, [&](const ClipVertex* c) { return std::ranges::count(latest_, c) > 0; }) == 2;
        if (joins) {
            sum_.add(centroidOf(corners), 1);
        } else {
            sum_ = centroidOf(corners);
        }
        Fragment fragment = flat_ = flat;
        fragment.at.add(sum_, joins ? 0.5F : 1);
        for (size_t i = 0; i < 2; ++i) {
            fragment.positionDerivatives[i] = triangle[i + 1]->at.position - triangle[0]->at.position;
            fragment.uvDerivatives[i] = triangle[i + 1]->at.uvs - triangle[0]->at.uvs;
        }
        const dvec3 normal = flat.faceNormal;
        Patch patch{.plane = {normal, -glm::dot(normal, dvec3(corners[0].at.position))}};
        const auto point = [&](size_t i) {
            return dvec3(dvec2(software::toScreen(corners[i].clip, surface_->frame().constants.size)), 0);
        };
        for (size_t i = 2; i < corners.size(); ++i)
            patch.area += std::abs(areaVector(point(0), point(i - 1), point(i)).z) / 2;
        const bool wasAdded = add(patch, corners, colorOf(fragment));
        if (joins && wasAdded) joinLastTwo();
        latest_ = triangle;
        mayJoin_ = wasAdded && !joins;
    }

    void line(const ClipVertex& from, const ClipVertex& to) override {
        const BatchKey& key = surface_->key();
        const std::array ends = {from, to};
        add({.size = software::widthOf(key, from), .isDisc = key.isDisc, .dashes = surface_->dashes},
            std::span(ends).first(key.drawMode == DrawMode::points ? 1 : 2), colorOf({centroidOf(ends)}));
    }

    bool label(const DrawStyle& style, const ClipVertex& anchor, double height) override {
        const FrameUniforms& constants = surface_->frame().constants;
        const auto pixels =
            static_cast<float>(height * constants.projectionScale.y * constants.size.y / (2 * anchor.clip.w));
        const vec4 color = anchor.at.color;
        if (height != 0 && std::abs(anchor.clip.z) <= anchor.clip.w)
            add({.size = pixels, .label = &style}, {&anchor, 1}, vec4(vec3(color) * color.a, color.a));
        return true;
    }

    void startDraw() { mayJoin_ = false; }

    Figure figure;
    bool fits = true;

private:
    static software::Varyings centroidOf(std::span<const ClipVertex> corners) {
        software::Varyings centroid;
        for (const ClipVertex& corner : corners) centroid.add(corner.at, 1.0F / static_cast<float>(corners.size()));
        return centroid;
    }

    [[nodiscard]] std::optional<vec4> colorOf(const Fragment& fragment) const {
        const std::optional shaded = surface_->shade(fragment);
        return shaded ? std::optional(shaded->color) : std::nullopt;
    }

    bool add(Patch patch, std::span<const ClipVertex> corners, const std::optional<vec4>& color) {
        if (!color || !(color->a > 0)) return false;
        patch.first = static_cast<uint32_t>(figure.points.size());
        patch.isOnTop = surface_->key().onTop;
        patch.count = static_cast<uint32_t>(corners.size());
        patch.color = {vec3(*color) / color->a, color->a};
        for (const ClipVertex& corner : corners) fits = fits && figure.points.push(corner.at.position);
        fits = fits && figure.patches.push(patch);
        return fits;
    }

    /// Gives both one colour, and merges them into a quad if they are unclipped and it is convex.
    void joinLastTwo() {
        const Patch second = figure.patches.back();
        Patch& first = figure.patches[figure.patches.size() - 2];
        const auto a = figure.pointsOf(first);
        const auto b = figure.pointsOf(second);
        const auto isIn = [](std::span<const dvec3> list) {
            return [list](const dvec3& p) { return std::ranges::count(list, p) > 0; };
        };
        if (std::ranges::count_if(b, isIn(a)) < 2) return;
        first.color = second.color;
        if (a.size() != 3 || b.size() != 3 || std::ranges::count_if(b, isIn(a)) != 2) return;
        const auto own = static_cast<size_t>(std::ranges::find_if_not(a, isIn(b)) - a.begin());
        const std::array quad = {a[own % 3], a[(own + 1) % 3], *std::ranges::find_if_not(b, isIn(a)), a[(own + 2) % 3]};
        if (glm::dot(areaVector(quad[0], quad[1], quad[2]), areaVector(quad[2], quad[3], quad[0])) <= 0) return;
        figure.points.truncate(first.first);
        for (const dvec3& corner : quad) figure.points.pushReserved(corner);
        first.count = 4;
        first.area += second.area;
        figure.patches.truncate(figure.patches.size() - 1);
    }

    const software::SurfaceShader* surface_;
    std::array<const ClipVertex*, 3> latest_{};
    bool mayJoin_ = false;
    Fragment flat_;
    software::Varyings sum_;
};

} // namespace

Result<Figure> figureOf(const World& world, const Frame& frame) {
    software::TextureCache images;
    const software::Lighting lighting(world.assets, frame, {});
    software::SurfaceShader surface(world.assets, lighting, images);
    PatchCollector collector(surface);
    software::PrimitiveAssembler assembler(world, *frame.pass, surface, collector);
    for (const Draw& draw : frame.pass->draws) {
        collector.startDraw();
        FWGL_TRY(assembler.submit(draw));
    }
    if (!collector.fits) return outOfMemory();
    return std::move(collector.figure);
}

} // namespace fwgl::svg
