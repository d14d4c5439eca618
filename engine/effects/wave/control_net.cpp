#include "effects/wave/control_net.hpp"

#include <glm/common.hpp>

namespace fwgl::wave {
namespace {

/// A program that sets a sequence in every frame would otherwise pile them up.
constexpr size_t maxCrossfades = 8;

double modulo(double value, double period) {
    const double rest = value - std::floor(value / period) * period;
    return rest >= 0 && rest < period ? rest : 0;
}

/// Adds a weighted frame to a row. A frame with fewer points than the row is resampled along its spline.
void addResampled(std::span<ControlPoint> row, const Profile& profile, size_t frame, float weight) {
    if (weight == 0) return;
    const auto last = static_cast<int>(profile.points) - 1;
    for (size_t column = 0; column < row.size(); ++column) {
        if (profile.points == row.size()) {
            row[column].add(profile.at(frame, column), weight);
            continue;
        }
        const double place = static_cast<double>(column) * last / static_cast<double>(row.size() - 1);
        const auto before = static_cast<int>(place);
        const dvec4 weights = catmullRomWeights(place - before);
        for (int i = 0; i < 4; ++i) {
            const auto point = static_cast<size_t>(std::clamp(before + i - 1, 0, last));
            row[column].add(profile.at(frame, point), weight * static_cast<float>(weights[i]));
        }
    }
}

} // namespace

Status ControlNet::setProfile(size_t layer, Profile profile) {
    if (layer == 0) {
        Sequence sequence;
        if (!sequence.append(profile.sequence)) return outOfMemory();
        crossfades_.clear();
        if (!sequence.empty()) crossfades_.push_back({std::move(sequence)});
    }
    profiles_[layer] = std::move(profile);
    isDirty_ = true;
    return {};
}

Status ControlNet::setSequence(std::span<const double> numbers, double time, double fade) {
    if (crossfades_.empty()) return {};
    Crossfade crossfade{{}, time, fade};
    if (!numbers.empty()) {
        FWGL_LET(sequence, makeSequence(numbers, profiles_[0].frames));
        crossfade.sequence = std::move(sequence);
    } else if (!crossfade.sequence.append(profiles_[0].sequence)) return outOfMemory();
    if (std::ranges::equal(crossfade.sequence, sequence())) return {};
    // The newest has the least weight so far, so dropping it shows least.
    if (crossfades_.size() == maxCrossfades) crossfades_.pop_back();
    crossfades_.push_back(std::move(crossfade));
    isDirty_ = true;
    return {};
}

void ControlNet::setBlend(double weight) {
    isDirty_ = isDirty_ || weight != blend_;
    blend_ = weight;
}

void ControlNet::endCrossfade() {
    if (crossfades_.size() < 2) return;
    crossfades_.erase(crossfades_.begin(), crossfades_.end() - 1);
    isDirty_ = true;
}

double ControlNet::wrap(double row) const { return modulo(row - firstRow_, rows_); }

Status ControlNet::update(double time, double firstRow, double lastRow) {
    const double span = std::ceil(lastRow - firstRow) + 5;
    if (span > maxSequenceLength) endCrossfade();
    for (size_t i = crossfades_.size(); i-- > 1;) {
        if (time < crossfades_[i].start + crossfades_[i].seconds) continue;
        crossfades_.erase(crossfades_.begin(), crossfades_.begin() + static_cast<ptrdiff_t>(i));
        isDirty_ = true;
        break;
    }
    // One sequence is periodic. A mix of several with different lengths is not, so only the rows in use are computed.
    const bool isFading = crossfades_.size() > 1;
    const double first = isFading ? std::floor(firstRow) - 1 : 0;
    const size_t rows = isFading ? static_cast<size_t>(span) : sequence().size();
    if (!isDirty_ && (!isFading || (time == filledAt_ && first == firstRow_ && std::cmp_equal(rows, rows_)))) return {};
    const size_t columns = std::max(profiles_[0].points, profiles_[1].points);
    if (!controlPoints_.resize(rows * columns)) return outOfMemory();
    rows_ = static_cast<int>(rows);
    columns_ = static_cast<int>(columns);
    firstRow_ = first;
    fill(time);
    return {};
}

/// The second profile is sampled at the same fraction of its own length, interpolating between frames.
void ControlNet::addFrame(std::span<ControlPoint> row, size_t frame, float weight) const {
    const auto& [own, other] = profiles_;
    const float blend = other.frames > 0 ? static_cast<float>(blend_) : 0;
    addResampled(row, own, frame, weight * (1 - blend));
    if (blend == 0) return;
    const size_t steps = std::max<size_t>(own.frames - 1, 1);
    const size_t place = frame * (other.frames - 1);
    const float part = static_cast<float>(place % steps) / static_cast<float>(steps);
    addResampled(row, other, place / steps, weight * blend * (1 - part));
    addResampled(row, other, place / steps + 1, weight * blend * part);
}

void ControlNet::fill(double time) {
    std::ranges::fill(controlPoints_, ControlPoint{});
    const auto columns = static_cast<size_t>(columns_);
    double left = 1;
    for (size_t i = crossfades_.size(); i-- > 0;) {
        const auto& [sequence, start, seconds] = crossfades_[i];
        const double weight =
            i == 0 ? left : left * glm::smoothstep(0.0, 1.0, (time - start) / std::max(seconds, 1e-9));
        left -= weight;
        const auto first = static_cast<size_t>(modulo(firstRow_, static_cast<double>(sequence.size())));
        for (size_t row = 0; std::cmp_less(row, rows_); ++row)
            addFrame(std::span(controlPoints_).subspan(row * columns, columns),
                     sequence[(first + row) % sequence.size()], static_cast<float>(weight));
    }
    const double blend = profiles_[1].frames > 0 && !empty() ? blend_ : 0;
    back = std::lerp(profiles_[0].back, profiles_[1].back, blend);
    front = std::lerp(profiles_[0].front, profiles_[1].front, blend);
    maxValues = {};
    for (const ControlPoint& control : controlPoints_)
        maxValues = glm::max(maxValues, glm::abs(vec3(control.shape.x, control.shape.y, control.light.x)));
    filledAt_ = time;
    isDirty_ = false;
    ++version;
}

} // namespace fwgl::wave
