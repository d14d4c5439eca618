#include "effects/particles/emitter.hpp"

namespace fwgl::effects {
namespace {

/// Sums of sixtieths miss whole numbers by a little, which must not move a birth into another frame.
constexpr double slack = 1e-7;

Status checkList(const char* name, std::span<const double> numbers) {
    if (numbers.size() % 3 != 0)
        return invalid({name, " must have x, y and z for each particle, but has ", numbers.size(), " numbers."});
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (!isUsable(numbers[i])) return invalid({name, "[", i, "] must be a finite number", ofUsableSize, "."});
    }
    return {};
}

dvec3 tripleAt(std::span<const double> numbers, size_t at) { return {numbers[at], numbers[at + 1], numbers[at + 2]}; }

} // namespace

void Emitter::set(EmitterSettings settings) {
    Table& table = records();
    settings.limit = std::max(settings.limit, 1U);
    while (table.size() > settings.limit) table.dropOldest();
    for (uint32_t i = 0; settings.forces != settings_.forces && i < table.size(); ++i) {
        vec4* record = table.edit(i);
        const State state = stateOf(record);
        record[0] = vec4(state.position, now());
        record[1] = vec4(state.velocity, record[1].w);
    }
    settings_ = std::move(settings);
    const bool hasDirection = settings_.direction != dvec3(0);
    aim_ = basisAlong(directionOr(settings_.direction, {0, 1, 0}), {0, 0, 1});
    leastZ_ = hasDirection ? sinCosDegrees(settings_.spread).cos : -1;

    show(settings_);
    table.header[ownAt] = vec4(settings_.forces.gravity, settings_.forces.drag);
    table.header[ownAt + 1] = vec4(settings_.turbulence, settings_.stretch, settings_.sizeVariation,
                                   settings_.hueVariation * radiansPerDegree);
    table.header[ownAt + 2] = vec4(glm::floor(settings_.sheet), settings_.look, settings_.isLocal);
}

void Emitter::seed(uint32_t seed) {
    seeded_ = Random(seed);
    plays_ = madeByHand_ = 0;
}

void Emitter::start() {
    ++plays_;
    played_ = timeTotal_ = 0;
    // So that one that stands still makes none.
    distanceTotal_ = 0.5;
}

Status Emitter::step(double seconds) {
    dropDead();
    const dvec3 moved = transformPoint(place(), settings_.offset) - transformPoint(before(), settings_.offset);
    nodeVelocity_ = moved / seconds;
    if (!isPlaying()) return {};

    const Stretch stretch{seconds, std::clamp(settings_.duration - played_, 0.0, seconds)};
    const double travelled = glm::length(nodeVelocity_) * stretch.seconds;
    FWGL_TRY(flow(byTime, timeTotal_, settings_.rate * stretch.seconds, stretch));
    FWGL_TRY(flow(byDistance, distanceTotal_, std::min(settings_.perUnit * travelled, 1e9), stretch));
    for (size_t i = 0; i < settings_.bursts.size(); ++i) FWGL_TRY(fire(i, stretch));
    played_ += seconds;
    if (hasFinished()) stop();
    dropDead();
    return {};
}

/// Those that would be dead by now, or past the limit, are never made, so a long step costs no more than a full table.
Status Emitter::flow(Source source, double& total, double added, const Stretch& stretch) {
    if (!(added > 0)) return {};
    const double start = std::exchange(total, total + added);
    const double secondsEach = stretch.seconds / added;
    const double oldest = start + (std::max(stretch.step - longestLife(), 0.0) / secondsEach);
    const double end = std::ceil(total - slack);
    const auto count = static_cast<uint32_t>(std::clamp(end - std::ceil(oldest - slack), 0.0, 1.0 * settings_.limit));
    if (!records().reserve(count, settings_.limit)) return outOfMemory();
    const Random runs = seeded_.branch(source).branch(plays_);
    for (uint32_t left = count; left > 0; --left) {
        const double number = end - left;
        const double time = std::clamp((number - start) * secondsEach, 0.0, stretch.step);
        Random random = runs.branch(static_cast<uint64_t>(number));
        add(random, launch(random, placeAfter(time / stretch.step)), stretch.step - time);
    }
    return {};
}

Status Emitter::fire(size_t index, const Stretch& stretch) {
    const Burst& burst = settings_.bursts[index];
    if (burst.count == 0) return {};
    const auto firedBy = [&](double time) {
        return std::max(std::ceil((played_ + time - burst.time - slack) / burst.every), 0.0);
    };
    const double end = firedBy(stretch.seconds);
    const double due = end - firedBy(std::max(stretch.step - longestLife(), 0.0));
    const auto times = static_cast<uint32_t>(std::clamp(due, 0.0, std::ceil(1.0 * settings_.limit / burst.count)));
    if (!records().reserve(times * burst.count, settings_.limit)) return outOfMemory();
    for (uint32_t left = times; left > 0; --left) {
        const double number = end - left;
        const double time = std::clamp(burst.time + (number * burst.every) - played_, 0.0, stretch.step);
        const dmat4 then = placeAfter(time / stretch.step);
        const Random runs = seeded_.branch(firstBurst + index).branch(plays_).branch(static_cast<uint64_t>(number));
        for (uint32_t i = 0; i < burst.count; ++i) {
            Random random = runs.branch(i);
            add(random, launch(random, then), stretch.step - time);
        }
    }
    return {};
}

bool Emitter::hasFinished() const {
    if (played_ + slack >= settings_.duration) return true;
    const auto isOver = [&](const Burst& burst) { return burst.every >= never && played_ - burst.time - slack > 0; };
    return settings_.rate == 0 && settings_.perUnit == 0 && !settings_.bursts.empty() &&
           std::ranges::all_of(settings_.bursts, isOver);
}

Status Emitter::emit(uint32_t count) {
    if (!records().reserve(count, settings_.limit)) return outOfMemory();
    const Random runs = seeded_.branch(byHand);
    const dmat4 here = placeAfter(1);
    for (uint32_t i = 0; i < count; ++i) {
        Random random = runs.branch(madeByHand_++);
        add(random, launch(random, here), 0);
    }
    return {};
}

Status Emitter::emitAt(std::span<const double> positions, std::span<const double> velocities) {
    FWGL_TRY(checkList("positions", positions));
    FWGL_TRY(checkList("velocities", velocities));
    if (!velocities.empty() && velocities.size() != positions.size())
        return invalid({"There are ", positions.size() / 3, " positions but ", velocities.size() / 3, " velocities."});
    if (!records().reserve(static_cast<uint32_t>(positions.size() / 3), settings_.limit)) return outOfMemory();
    const Random runs = seeded_.branch(byHand);
    const dmat4 here = placeAfter(1);
    for (size_t at = 0; at < positions.size(); at += 3) {
        Random random = runs.branch(madeByHand_++);
        const dvec3 velocity = velocities.empty() ? launch(random, here).velocity : tripleAt(velocities, at);
        add(random, {tripleAt(positions, at), velocity}, 0);
    }
    return {};
}

dmat4 Emitter::placeAfter(double part) const {
    return settings_.isLocal ? dmat4(1) : before() + ((place() - before()) * part);
}

State Emitter::launch(Random& random, const dmat4& place) const {
    const dmat3 axes(place);
    const dvec3 inShape = pointIn(settings_.shape, random) * settings_.shapeSize;
    const dvec3 ownWay = aim_ * wayWithin(leastZ_, random);
    const dvec3 way = directionOr(axes * ownWay, ownWay);
    dvec3 velocity = way * random.within(settings_.speed);
    if (settings_.outward != 0) velocity += directionOr(axes * inShape, way) * settings_.outward;
    if (!settings_.isLocal) velocity += nodeVelocity_ * settings_.inherit;
    return {dvec3(place[3]) + (axes * (settings_.offset + inShape)), velocity};
}

void Emitter::add(Random& random, const State& state, double age) {
    vec4* record = records().push(settings_.limit);
    record[0] = vec4(state.position, now() - age);
    record[1] = vec4(state.velocity, now() - age);
    record[2] = vec4{random.within(settings_.life), random.next(), random.within(settings_.rotation) * radiansPerDegree,
                     random.within(settings_.spin) * radiansPerDegree};
}

/// Those that die before an older one wait for it, and the shader passes over them.
void Emitter::dropDead() {
    while (table().size() > 0 && !isAlive(table()[0])) records().dropOldest();
}

bool Emitter::isAlive(const vec4* record) const { return static_cast<float>(now()) - record[1].w < record[2].x; }

State Emitter::stateOf(const vec4* record) const {
    return after({dvec3(record[0]), dvec3(record[1])}, settings_.forces, now() - record[0].w);
}

Result<Buffer<vec3>> Emitter::positions() const {
    Buffer<vec3> found;
    if (!found.reserve(table().size())) return outOfMemory();
    for (uint32_t i = 0; i < table().size(); ++i) {
        const vec4* record = table()[i];
        if (!isAlive(record)) continue;
        const dvec3 wander = wanderOf(record[2].y, now() - record[1].w);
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
