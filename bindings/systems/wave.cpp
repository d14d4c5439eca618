// Bindings of fwgl/wave, called from web/lib/wave.
#include "effects/wave/bounds.hpp"
#include "effects/wave/lod_quadtree.hpp"
#include "effects/wave/raycast.hpp"
#include "effects/wave/spray.hpp"
#include "exchange.hpp"

namespace fwgl::bindings {
namespace {

using namespace wave;

struct Sea {
    WaterSurface surface;
    LodQuadtree patches;
    Spray spray;
};

std::vector<std::unique_ptr<Sea>> seas;
Buffer<SurfacePoint> points;

Sea& seaOf(double id) { return *seas[static_cast<size_t>(id)]; }

double createSea() {
    auto free = std::ranges::find_if(seas, [](const auto& sea) { return !sea; });
    if (free == seas.end()) free = seas.emplace(free);
    *free = std::make_unique<Sea>();
    return static_cast<double>(free - seas.begin());
}

void destroySea(double id) { seas[static_cast<size_t>(id)].reset(); }

/// Inbox: the text of a wave profile file.
Status setProfile(double id, double layer) {
    FWGL_LET(profile, readProfile(Inbox().text()));
    return seaOf(id).surface.net.setProfile(static_cast<size_t>(layer), std::move(profile));
}

Status clearProfile(double id, double layer) {
    return seaOf(id).surface.net.setProfile(static_cast<size_t>(layer), {});
}

Status setSequence(double id, double time, double fade) {
    return seaOf(id).surface.net.setSequence(Inbox().numbers(), time, fade);
}

void endFade(double id) { seaOf(id).surface.net.endCrossfade(); }

double frameCount(double id) { return static_cast<double>(seaOf(id).surface.net.profile(0).frames); }

Status setSwell(double id) { return seaOf(id).surface.setSwells(Inbox().numbers()); }

void configure(double id) {
    Sea& sea = seaOf(id);
    sea.surface.size = {scratch[0], scratch[1]};
    sea.surface.length = scratch[2];
    sea.surface.spacing = scratch[3];
    sea.surface.speed = scratch[4];
    sea.surface.net.setBlend(scratch[5]);
    sea.patches.cellSize = scratch[6];
    sea.patches.detail = scratch[7];
}

/// Returns the size of the control net in bytes.
Result<double> moveTo(double id, double time, double row) {
    FWGL_TRY(seaOf(id).surface.moveTo(time, row));
    return static_cast<double>(seaOf(id).surface.net.controlPoints().size() * sizeof(ControlPoint));
}

/// Writes the point to the scratch array.
void sendPoint(const SurfacePoint& point, double ceiling = 0) {
    const auto& [position, normal, velocity, foam, spray] = point;
    scratch = {position.x, position.y, position.z, normal.x, normal.y, normal.z,
               velocity.x, velocity.y, velocity.z, foam,     spray,    ceiling};
}

void pointAt(double id, double x, double z) { sendPoint(seaOf(id).surface.pointAt({x, z})); }

/// Returns 0 outside the sea, 1 on open water, and 2 under a breaking wave's lip.
double sample(double id, double x, double y, double z) {
    const auto found = seaOf(id).surface.sample({x, z}, y);
    if (!found) return 0;
    sendPoint(*found, found->ceiling.value_or(0));
    return found->ceiling ? 2 : 1;
}

/// Returns whether the ray hits. Scratch: on entry, a Segment; on return, a WaterHit.
double castRay(double id) {
    const Segment ray{
        {scratch[0], scratch[1], scratch[2]}, {scratch[3], scratch[4], scratch[5]}, scratch[6], scratch[7]};
    const auto hit = raycast(seaOf(id).surface, ray, seaOf(id).patches.cellSize / profileDensity);
    if (hit) scratch = {hit->t, hit->normal.x, hit->normal.y, hit->normal.z};
    return hit ? 1 : 0;
}

/// Writes the bounding box's minimum and maximum to the scratch array.
void measure(double id) {
    const auto [min, max] = boundsOf(seaOf(id).surface);
    scratch = {min.x, min.y, min.z, max.x, max.y, max.z};
}

/// Returns the address of `points`. Scratch: their count.
double sendPoints() {
    scratch[0] = static_cast<double>(points.size());
    return addressOf(points.data());
}

Result<double> traceProfile(double id, double x, double count) {
    const WaterSurface& surface = seaOf(id).surface;
    points.clear();
    for (int i = 0; i < count && !surface.net.empty(); ++i)
        if (!points.push(surface.pointAt({x, std::lerp(surface.net.back, surface.net.front, i / (count - 1))})))
            return outOfMemory();
    return sendPoints();
}

Result<double> tracePatches(double id) {
    FWGL_TRY(seaOf(id).patches.tessellate(seaOf(id).surface, points));
    return sendPoints();
}

Result<double> castSpray(double id, double x, double density) {
    FWGL_TRY(seaOf(id).spray.cast(seaOf(id).surface, x, density, points));
    return sendPoints();
}

/// Scratch: on entry, the eye and the normals of the frustum's four side planes; on return, the shader's inputs.
Status choosePatches(double id) {
    auto& [surface, patches, spray] = seaOf(id);
    const auto at = [](size_t i) { return dvec3(scratch[i * 3], scratch[i * 3 + 1], scratch[i * 3 + 2]); };
    FWGL_TRY(patches.select(surface, {at(0), {at(1), at(2), at(3), at(4)}}));
    const ControlNet& net = surface.net;
    scratch = {addressOf(patches.list().data()),
               static_cast<double>(patches.list().size()),
               1.0 * patches.side(),
               1.0 * patches.coarsestLevel(),
               addressOf(net.controlPoints().data()),
               1.0 * net.rows(),
               1.0 * net.columns(),
               1.0 * net.version,
               net.back,
               net.front,
               surface.row()};
    return {};
}

/// Returns the swells' address, and puts their count in the scratch array.
double openSwells(double id) {
    scratch[0] = static_cast<double>(seaOf(id).surface.swells().size());
    return addressOf(seaOf(id).surface.swells().data());
}

} // namespace

EMSCRIPTEN_BINDINGS(wave) {
    expose<createSea>("createSea");
    expose<destroySea>("destroySea");
    expose<setProfile>("setProfile");
    expose<clearProfile>("clearProfile");
    expose<setSequence>("setSequence");
    expose<endFade>("endFade");
    expose<frameCount>("frameCount");
    expose<setSwell>("setSwell");
    expose<configure>("configure");
    expose<moveTo>("moveTo");
    expose<pointAt>("pointAt");
    expose<sample>("sample");
    expose<castRay>("castRay");
    expose<measure>("measure");
    expose<traceProfile>("traceProfile");
    expose<tracePatches>("tracePatches");
    expose<castSpray>("castSpray");
    expose<choosePatches>("choosePatches");
    expose<openSwells>("openSwells");
}

} // namespace fwgl::bindings
