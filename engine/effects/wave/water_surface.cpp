#include "effects/wave/water_surface.hpp"

#include <glm/common.hpp>

namespace fwgl::wave {
namespace {

constexpr double twoPi = 2 * std::numbers::pi;
constexpr double gravity = 9.81;

/// The profile at one x, as the z offset of each point from rest.
class CrossSection {
public:
    /// The z of the curve at a fractional column, relative to column 0 at rest.
    [[nodiscard]] double zAt(double place) const {
        const double before = std::floor(place);
        const dvec4 weights = catmullRomWeights(place - before);
        double z = place * gap;
        for (int i = 0; i < 4; ++i)
            z += weights[i] * offsets[static_cast<size_t>(std::clamp(static_cast<int>(before) + i - 1, 0, last))];
        return z;
    }

    /// The first column before `from` where the curve crosses `z`: facing up if `isUpright`, or else as an overhang.
    /// Found by stepping, and then bisection.
    [[nodiscard]] std::optional<double> crossing(double z, double from, bool isUpright) const {
        constexpr double stride = 0.25;
        const auto isPast = [&](double place) { return (zAt(place) <= z) == isUpright; };
        for (auto step = static_cast<int>(std::ceil(from / stride)) - 1; step * stride >= -1; --step) {
            double past = step * stride;
            if (!isPast(past)) continue;
            double before = std::min(past + stride, from);
            for (int i = 0; i < 30; ++i) (isPast((past + before) / 2) ? past : before) = (past + before) / 2;
            return past;
        }
        return {};
    }

    /// Beyond the profile's ends the sea is level.
    [[nodiscard]] double uprightCrossing(double z, double from) const {
        if (from > last && z >= zAt(from)) return (z - offsets[static_cast<size_t>(last)]) / gap;
        if (const auto place = crossing(z, from, true)) return *place;
        return (z - offsets[0]) / gap;
    }

    std::array<double, maxPoints> offsets{};
    int last = 0;
    double gap = 1;
};

} // namespace

/// The four rows of the net that contribute at one x.
struct WaterSurface::RowWeights {
    int row = 0;
    /// These three include the crest's taper.
    dvec4 weights{};
    dvec4 perMetre{};
    dvec4 perSecond{};
};

/// The swell's displacement at one position, and its derivatives.
struct WaterSurface::SwellDisplacement {
    dvec3 offset{};
    dvec3 alongX{};
    dvec3 alongZ{};
    dvec3 velocity{};
};

Status WaterSurface::setSwells(std::span<const double> numbers) {
    if (numbers.size() % 4 != 0 || numbers.size() > maxSwells * 4)
        return invalid({"swell takes four numbers for each of up to ", maxSwells,
                        " waves (height, wavelength, direction and steepness), but has ", numbers.size(), "."});
    std::array<Swell, maxSwells> swells{};
    double steepness = 0;
    for (size_t i = 0; i * 4 < numbers.size(); ++i) {
        const dvec4 given(numbers[i * 4], numbers[i * 4 + 1], numbers[i * 4 + 2], numbers[i * 4 + 3]);
        if (given.x < 0 || given.y < 1e-3 || given.w < 0 || given.w > 1)
            return invalid(
                {"Wave ", i + 1,
                 " of the swell needs a height of 0 or more, a wavelength above 0 and a steepness from 0 to 1, not ",
                 given.x, ", ", given.y, " and ", given.w, "."});
        const auto [sin, cos] = sinCosDegrees(given.z);
        // The dispersion relation of deep water gives the frequency.
        swells[i] = {dvec2(sin, cos) / given.y, given.x / 2, given.x / 2 * given.w,
                     std::sqrt(gravity / twoPi / given.y)};
        steepness += twoPi * swells[i].horizontalAmplitude / given.y;
    }
    if (steepness >= 1)
        return invalid({"The swell is so steep that its crests would loop. Make it lower, longer or less steep."});
    swells_ = swells;
    swellCount_ = numbers.size() / 4;
    return {};
}

Status WaterSurface::moveTo(double time, double row) {
    const double half = std::min(length, size.x) / 2 / spacing;
    FWGL_TRY(net.update(time, row - half, row + half));
    row_ = row;
    for (size_t i = 0; i < swellCount_; ++i) {
        const double cycles = -time * swells_[i].cyclesPerSecond;
        swells_[i].phase = cycles - std::floor(cycles);
    }
    return {};
}

dvec3 WaterSurface::maxDisplacement() const {
    // A bicubic patch overshoots its control points by less than this factor.
    dvec3 maxDisplacement = dvec3(0, net.maxValues.y, net.maxValues.x) * 1.57;
    for (const Swell& swell : swells())
        maxDisplacement += dvec3(swell.horizontalAmplitude, swell.amplitude, swell.horizontalAmplitude);
    return maxDisplacement;
}

WaterSurface::RowWeights WaterSurface::rowWeightsAt(double x) const {
    const double taper = length / 6;
    const double inside = std::clamp((length / 2 - std::abs(x)) / taper, 0.0, 1.0);
    const double strength = glm::smoothstep(0.0, 1.0, inside);
    const double growth = 6 * inside * (1 - inside) / (x < 0 ? taper : -taper);
    const double row = net.wrap(row_ - x / spacing);
    const dvec4 weights = catmullRomWeights(row - std::floor(row));
    const dvec4 slopes = catmullRomDerivatives(row - std::floor(row)) * strength / spacing;
    return {static_cast<int>(row) - 1, weights * strength, weights * growth - slopes, slopes * speed};
}

double WaterSurface::columnAt(double z) const {
    return std::clamp((z - net.back) / (net.front - net.back) * (net.columns() - 1), -1.0, 1.0 * net.columns());
}

WaterSurface::SwellDisplacement WaterSurface::swellAt(dvec2 place) const {
    SwellDisplacement sum;
    for (const Swell& swell : swells()) {
        const double angle = twoPi * (glm::dot(swell.cyclesPerMetre, place) + swell.phase);
        const double sin = std::sin(angle);
        const double cos = std::cos(angle);
        const dvec2 horizontal = glm::normalize(swell.cyclesPerMetre) * swell.horizontalAmplitude;
        const dvec3 perCycle = -twoPi * dvec3(horizontal.x * cos, swell.amplitude * sin, horizontal.y * cos);
        sum.offset += dvec3(-horizontal.x * sin, swell.amplitude * cos, -horizontal.y * sin);
        sum.alongX += perCycle * swell.cyclesPerMetre.x;
        sum.alongZ += perCycle * swell.cyclesPerMetre.y;
        sum.velocity -= perCycle * swell.cyclesPerSecond;
    }
    return sum;
}

SurfacePoint WaterSurface::pointAt(dvec2 rest) const {
    SurfacePoint point;
    dvec3 place(rest.x, 0, rest.y);
    dvec3 along(1, 0, 0);
    dvec3 across(0, 0, 1);
    dvec3 motion(0);
    if (!net.empty()) {
        const RowWeights rows = rowWeightsAt(rest.x);
        const double column = columnAt(rest.y);
        const double before = std::floor(column);
        const dvec4 weights = catmullRomWeights(column - before);
        const dvec4 slopes = catmullRomDerivatives(column - before) * (net.columns() - 1.0) / (net.front - net.back);
        for (int i = 0; i < 4; ++i) {
            for (int j = 0; j < 4; ++j) {
                const ControlPoint& control = net.at(rows.row + i, static_cast<int>(before) + j - 1);
                const dvec3 offset(0, control.shape.y, control.shape.x);
                const double weight = rows.weights[i] * weights[j];
                place += offset * weight;
                along += offset * (rows.perMetre[i] * weights[j]);
                across += offset * (rows.weights[i] * slopes[j]);
                motion += offset * (rows.perSecond[i] * weights[j]);
                point.velocity += dvec3(0, control.flow.y, control.flow.x) * weight;
                point.foam += control.shape.w * weight;
                point.spray += control.light.x * weight;
            }
        }
    }
    // The swell moves the broken wave as a whole, so it cannot push a lip through itself.
    const SwellDisplacement swell = swellAt({place.x, place.z});
    const auto displaced = [&](const dvec3& direction) {
        return direction + swell.alongX * direction.x + swell.alongZ * direction.z;
    };
    return {place + swell.offset, normalizeOr(glm::cross(displaced(across), displaced(along)), {0, 1, 0}),
            point.velocity + displaced(motion) + swell.velocity, std::clamp(point.foam, 0.0, 1.0),
            std::clamp(point.spray, 0.0, 1.0)};
}

double WaterSurface::sprayAt(dvec2 rest) const {
    if (net.empty()) return 0;
    const RowWeights rows = rowWeightsAt(rest.x);
    const auto column = static_cast<int>(std::lround(columnAt(rest.y)));
    double spray = 0;
    for (int i = 0; i < 4; ++i) spray += rows.weights[i] * net.at(rows.row + i, column).light.x;
    return spray;
}

std::optional<WaterSample> WaterSurface::sample(dvec2 place, double y) const {
    if (std::abs(place.x) > size.x / 2 || std::abs(place.y) > size.y / 2) return {};
    // Newton's method inverts the swell's horizontal displacement.
    dvec2 from = place;
    for (int i = 0; i < 24; ++i) {
        const auto [offset, alongX, alongZ, velocity] = swellAt(from);
        const dvec2 residual = from + dvec2(offset.x, offset.z) - place;
        if (glm::dot(residual, residual) < 1e-18) break;
        const double determinant = (1 + alongX.x) * (1 + alongZ.z) - alongZ.x * alongX.z;
        const dvec2 step((1 + alongZ.z) * residual.x - alongZ.x * residual.y,
                         (1 + alongX.x) * residual.y - alongX.z * residual.x);
        // Near a sharp crest a full step would overshoot.
        from -= step / (i < 4 ? std::max(determinant, 0.5) : determinant);
    }
    if (net.empty()) return WaterSample{pointAt(from)};

    const RowWeights rows = rowWeightsAt(from.x);
    CrossSection curve{{}, net.columns() - 1, (net.front - net.back) / (net.columns() - 1)};
    for (int column = 0; column <= curve.last; ++column)
        for (int i = 0; i < 4; ++i)
            curve.offsets[static_cast<size_t>(column)] += rows.weights[i] * net.at(rows.row + i, column).shape.x;
    const double z = from.y - net.back;
    const auto pointOf = [&](double column) { return pointAt({from.x, net.back + column * curve.gap}); };

    // Coming from the shore, the curve passes over a place as the face, then as the lip's underside, then as its top.
    double column = curve.uprightCrossing(z, curve.last + 1);
    WaterSample found{pointOf(column)};
    while (const auto underside = curve.crossing(z, std::min(column, curve.last + 1.0), false)) {
        const SurfacePoint lip = pointOf(*underside);
        if (lip.position.y > std::max(y, found.position.y)) return WaterSample{found, lip.position.y, lip.normal};
        column = curve.uprightCrossing(z, *underside);
        // A lip that has plunged in may be wholly under the face.
        if (const SurfacePoint top = pointOf(column); top.position.y > found.position.y) found = {top};
    }
    return found;
}

} // namespace fwgl::wave
