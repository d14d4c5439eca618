#include "effects/particles/emitter.hpp"

namespace fwgl::effects {
namespace {

/// Summed time steps miss whole numbers by a rounding error, which must not move a spawn into another frame.
constexpr double epsilon = 1e-7;

Status checkList(const char* name, std::span<const double> numbers) {
    if (numbers.size() % 3 != 0)
        return invalid({name, " must have x, y and z for each particle, but has ", numbers.size(), " numbers."});
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (!isUsable(numbers[i])) return invalid({name, "[", i, "] must be a finite number", usableRangeText, "."});
    }
    return {};
}

dvec3 tripleAt(std::span<const double> numbers, size_t at) { return {numbers[at], numbers[at + 1], numbers[at + 2]}; }

} // namespace

void Emitter::set(EmitterSettings settings) {
    RecordRing& table = records();
    settings.limit = std::max(settings.limit, 1U);
    while (table.size() > settings.limit) table.dropOldest();
    for (uint32_t i = 0; settings.forces != settings_.forces && i < table.size(); ++i) {
        vec4* record = table.edit(i);
        const ParticleState state = stateOf(record);
        record[0] = vec4(state.position, now());
        record[1] = vec4(state.velocity, record[1].w);
    }
    settings_ = std::move(settings);
    const bool hasDirection = settings_.direction != dvec3(0);
    directionBasis_ = basisAlong(normalizeOr(settings_.direction, {0, 1, 0}), {0, 0, 1});
    minCosine_ = hasDirection ? sinCosDegrees(settings_.spread).cos : -1;

    setAppearance(settings_);
    table.header[parametersTexel] = vec4(settings_.forces.gravity, settings_.forces.drag);
    table.header[parametersTexel + 1] = vec4(settings_.turbulence, settings_.stretch, settings_.sizeVariation,
                                             settings_.hueVariation * radiansPerDegree);
    table.header[parametersTexel + 2] = vec4(glm::floor(settings_.sheet), settings_.look, settings_.isLocal);
}

void Emitter::seed(uint32_t seed) {
    seeded_ = RandomStream(seed);
    plays_ = manualCount_ = 0;
}

void Emitter::start() {
    ++plays_;
    played_ = timeTotal_ = 0;
    // Between two whole numbers, so that a stationary emitter spawns nothing by distance.
    distanceTotal_ = 0.5;
}

Status Emitter::step(double seconds) {
    dropDead();
    const dvec3 moved =
        transformPoint(transform(), settings_.offset) - transformPoint(previousTransform(), settings_.offset);
    nodeVelocity_ = moved / seconds;
    if (!isPlaying()) return {};

    const ActiveTime stretch{seconds, std::clamp(settings_.duration - played_, 0.0, seconds)};
    const double travelled = glm::length(nodeVelocity_) * stretch.seconds;
    FWGL_TRY(spawnContinuous(byTime, timeTotal_, settings_.rate * stretch.seconds, stretch));
    FWGL_TRY(spawnContinuous(byDistance, distanceTotal_, std::min(settings_.perUnit * travelled, 1e9), stretch));
    for (size_t i = 0; i < settings_.bursts.size(); ++i) FWGL_TRY(spawnBursts(i, stretch));
    played_ += seconds;
    if (hasFinished()) stop();
    dropDead();
    return {};
}

/// Particles that would be dead by now, or over the limit, are skipped, so a long step costs at most one full ring.
Status Emitter::spawnContinuous(SpawnSource source, double& total, double added, const ActiveTime& stretch) {
    if (!(added > 0)) return {};
    const double start = std::exchange(total, total + added);
    const double secondsEach = stretch.seconds / added;
    const double oldest = start + (std::max(stretch.step - maxLifetime(), 0.0) / secondsEach);
    const double end = std::ceil(total - epsilon);
    const auto count = static_cast<uint32_t>(std::clamp(end - std::ceil(oldest - epsilon), 0.0, 1.0 * settings_.limit));
    if (!records().reserve(count, settings_.limit)) return outOfMemory();
    const RandomStream streams = seeded_.fork(source).fork(plays_);
    for (uint32_t left = count; left > 0; --left) {
        const double number = end - left;
        const double time = std::clamp((number - start) * secondsEach, 0.0, stretch.step);
        RandomStream random = streams.fork(static_cast<uint64_t>(number));
        add(random, initialState(random, transformAt(time / stretch.step)), stretch.step - time);
    }
    return {};
}

Status Emitter::spawnBursts(size_t index, const ActiveTime& stretch) {
    const Burst& burst = settings_.bursts[index];
    if (burst.count == 0) return {};
    const auto firedBy = [&](double time) {
        return std::max(std::ceil((played_ + time - burst.time - epsilon) / burst.every), 0.0);
    };
    const double end = firedBy(stretch.seconds);
    const double due = end - firedBy(std::max(stretch.step - maxLifetime(), 0.0));
    const auto times = static_cast<uint32_t>(std::clamp(due, 0.0, std::ceil(1.0 * settings_.limit / burst.count)));
    if (!records().reserve(times * burst.count, settings_.limit)) return outOfMemory();
    for (uint32_t left = times; left > 0; --left) {
        const double number = end - left;
        const double time = std::clamp(burst.time + (number * burst.every) - played_, 0.0, stretch.step);
        const dmat4 then = transformAt(time / stretch.step);
        const RandomStream streams = seeded_.fork(firstBurst + index).fork(plays_).fork(static_cast<uint64_t>(number));
        for (uint32_t i = 0; i < burst.count; ++i) {
            RandomStream random = streams.fork(i);
            add(random, initialState(random, then), stretch.step - time);
        }
    }
    return {};
}

bool Emitter::hasFinished() const {
    if (played_ + epsilon >= settings_.duration) return true;
    const auto isOver = [&](const Burst& burst) { return burst.every >= never && played_ - burst.time - epsilon > 0; };
    return settings_.rate == 0 && settings_.perUnit == 0 && !settings_.bursts.empty() &&
           std::ranges::all_of(settings_.bursts, isOver);
}

Status Emitter::emit(uint32_t count) {
    if (!records().reserve(count, settings_.limit)) return outOfMemory();
    const RandomStream streams = seeded_.fork(manual);
    const dmat4 here = transformAt(1);
    for (uint32_t i = 0; i < count; ++i) {
        RandomStream random = streams.fork(manualCount_++);
        add(random, initialState(random, here), 0);
    }
    return {};
}

Status Emitter::emitAt(std::span<const double> positions, std::span<const double> velocities) {
    FWGL_TRY(checkList("positions", positions));
    FWGL_TRY(checkList("velocities", velocities));
    if (!velocities.empty() && velocities.size() != positions.size())
        return invalid({"There are ", positions.size() / 3, " positions but ", velocities.size() / 3, " velocities."});
    if (!records().reserve(static_cast<uint32_t>(positions.size() / 3), settings_.limit)) return outOfMemory();
    const RandomStream streams = seeded_.fork(manual);
    const dmat4 here = transformAt(1);
    for (size_t at = 0; at < positions.size(); at += 3) {
        RandomStream random = streams.fork(manualCount_++);
        const dvec3 velocity = velocities.empty() ? initialState(random, here).velocity : tripleAt(velocities, at);
        add(random, {tripleAt(positions, at), velocity}, 0);
    }
    return {};
}

dmat4 Emitter::transformAt(double fraction) const {
    return settings_.isLocal ? dmat4(1) : previousTransform() + ((transform() - previousTransform()) * fraction);
}

ParticleState Emitter::initialState(RandomStream& random, const dmat4& transform) const {
    const dmat3 axes(transform);
    const dvec3 inShape = samplePoint(settings_.shape, random) * settings_.shapeSize;
    const dvec3 localDirection = directionBasis_ * sampleCone(minCosine_, random);
    const dvec3 direction = normalizeOr(axes * localDirection, localDirection);
    dvec3 velocity = direction * random.uniform(settings_.speed);
    if (settings_.outward != 0) velocity += normalizeOr(axes * inShape, direction) * settings_.outward;
    if (!settings_.isLocal) velocity += nodeVelocity_ * settings_.inherit;
    return {dvec3(transform[3]) + (axes * (settings_.offset + inShape)), velocity};
}

void Emitter::add(RandomStream& random, const ParticleState& state, double age) {
    vec4* record = records().push(settings_.limit);
    record[0] = vec4(state.position, now() - age);
    record[1] = vec4(state.velocity, now() - age);
    record[2] =
        vec4{random.uniform(settings_.life), random.next(), random.uniform(settings_.rotation) * radiansPerDegree,
             random.uniform(settings_.spin) * radiansPerDegree};
}

/// Records leave oldest first, so a dead particle stays until the older ones die. The shader skips it.
void Emitter::dropDead() {
    while (table().size() > 0 && !isAlive(table()[0])) records().dropOldest();
}

bool Emitter::isAlive(const vec4* record) const { return static_cast<float>(now()) - record[1].w < record[2].x; }

ParticleState Emitter::stateOf(const vec4* record) const {
    return integrate({dvec3(record[0]), dvec3(record[1])}, settings_.forces, now() - record[0].w);
}

Result<Buffer<vec3>> Emitter::positions() const {
    Buffer<vec3> found;
    if (!found.reserve(table().size())) return outOfMemory();
    for (uint32_t i = 0; i < table().size(); ++i) {
        const vec4* record = table()[i];
        if (!isAlive(record)) continue;
        const dvec3 wander = turbulenceOffset(record[2].y, now() - record[1].w);
        found.pushReserved(stateOf(record).position + (wander * settings_.turbulence));
    }
    return found;
}

uint32_t Emitter::count() const {
    uint32_t alive = 0;
    for (uint32_t i = 0; i < table().size(); ++i) alive += isAlive(table()[i]) ? 1 : 0;
    return alive;
}

} // namespace fwgl::effects
