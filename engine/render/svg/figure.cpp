#include "render/svg/figure.hpp"

#include "render/raster/primitives.hpp"

namespace fwgl::svg {
namespace {

using raster::Corner, raster::Fragment;

class Collector final : public raster::Sink {
public:
    explicit Collector(const raster::Surface& surface) : surface_(&surface) {}

    /// Two triangles in a row that share an edge and a plane are one face.
    void polygon(std::span<const Corner> corners, const std::array<const Corner*, 3>& whole,
                 const Fragment& flat) override {
        const bool joins =
            mayJoin_ && glm::dot(flat.faceNormal, flat_.faceNormal) > 0.99999F &&
            std::ranges::count_if(whole, [&](const Corner* c) { return std::ranges::count(latest_, c) > 0; }) == 2;
        if (joins) {
            sum_.add(middleOf(corners), 1);
        } else {
            sum_ = middleOf(corners);
        }
        Fragment fragment = flat_ = flat;
        fragment.at.add(sum_, joins ? 0.5F : 1);
        for (size_t i = 0; i < 2; ++i) {
            fragment.positionSteps[i] = whole[i + 1]->at.position - whole[0]->at.position;
            fragment.uvSteps[i] = whole[i + 1]->at.uvs - whole[0]->at.uvs;
        }
        const dvec3 normal = flat.faceNormal;
        Patch patch{.plane = {normal, -glm::dot(normal, dvec3(corners[0].at.position))}};
        const auto point = [&](size_t i) {
            return dvec3(dvec2(raster::screenPoint(corners[i].clip, surface_->frame().constants.size)), 0);
        };
        for (size_t i = 2; i < corners.size(); ++i)
            patch.area += std::abs(areaVector(point(0), point(i - 1), point(i)).z) / 2;
        const bool wasAdded = add(patch, corners, surface_->shade(fragment));
        if (joins && wasAdded) joinLastTwo();
        latest_ = whole;
        mayJoin_ = wasAdded && !joins;
    }

    void line(const Corner& from, const Corner& to) override {
        const BatchKey& key = surface_->key();
        const std::array ends = {from, to};
        add({.size = key.pixels}, std::span(ends).first(key.form == Form::points ? 1 : 2),
            surface_->shade({middleOf(ends)}));
    }

    bool label(const Mark& mark, const Corner& anchor, double height) override {
        const Constants& constants = surface_->frame().constants;
        const auto pixels = static_cast<float>(height * constants.lensScale.y * constants.size.y / (2 * anchor.clip.w));
        const vec4 color = anchor.at.color;
        if (std::abs(anchor.clip.z) <= anchor.clip.w)
            add({.size = pixels, .label = &mark}, {&anchor, 1}, vec4(vec3(color) * color.a, color.a));
        return true;
    }

    void startDraw() { mayJoin_ = false; }

    Figure figure;
    bool fits = true;

private:
    static raster::Varyings middleOf(std::span<const Corner> corners) {
        raster::Varyings middle;
        for (const Corner& corner : corners) middle.add(corner.at, 1.0F / static_cast<float>(corners.size()));
        return middle;
    }

    bool add(Patch patch, std::span<const Corner> corners, const std::optional<vec4>& color) {
        if (!color || !(color->a > 0)) return false;
        patch.first = static_cast<uint32_t>(figure.points.size());
        patch.count = static_cast<uint32_t>(corners.size());
        patch.color = {vec3(*color) / color->a, color->a};
        for (const Corner& corner : corners) fits = fits && figure.points.push(corner.at.position);
        fits = fits && figure.patches.push(patch);
        return fits;
    }

    /// They take one colour, and if they are whole and their outline is convex, become one polygon.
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

    const raster::Surface* surface_;
    std::array<const Corner*, 3> latest_{};
    bool mayJoin_ = false;
    Fragment flat_;
    raster::Varyings sum_;
};

} // namespace

Result<Figure> figureOf(const World& world, const Frame& frame) {
    raster::Images images;
    const raster::Lighting lighting(world.assets, frame, {});
    raster::Surface surface(world, lighting, images);
    Collector collector(surface);
    raster::Primitives primitives(world, *frame.pass, surface, collector);
    for (const Draw& draw : frame.pass->draws) {
        collector.startDraw();
        FWGL_TRY(primitives.send(draw));
    }
    if (!collector.fits) return outOfMemory();
    return std::move(collector.figure);
}

} // namespace fwgl::svg
