#include "effects/wave/net.hpp"

#include <glm/common.hpp>

namespace fwgl::wave {
namespace {

/// A program that sets a sequence in every frame would otherwise pile them up.
constexpr size_t mostChanges = 8;

double modulo(double value, double period) {
    const double rest = value - std::floor(value / period) * period;
    return rest >= 0 && rest < period ? rest : 0;
}

/// Adds a frame to a row. One with fewer points than the row is read along its cubic curve.
void addResampled(std::span<Knot> row, const Profile& profile, size_t frame, float weight) {
    if (weight == 0) return;
    const auto last = static_cast<int>(profile.points) - 1;
    for (size_t column = 0; column < row.size(); ++column) {
        if (profile.points == row.size()) {
            row[column].add(profile.at(frame, column), weight);
            continue;
        }
        const double place = static_cast<double>(column) * last / static_cast<double>(row.size() - 1);
        const auto before = static_cast<int>(place);
        const dvec4 weights = cubicWeights(place - before);
        for (int i = 0; i < 4; ++i) {
            const auto point = static_cast<size_t>(std::clamp(before + i - 1, 0, last));
            row[column].add(profile.at(frame, point), weight * static_cast<float>(weights[i]));
        }
    }
}

} // namespace

Status Net::setProfile(size_t layer, Profile profile) {
    if (layer == 0) {
        Sequence sequence;
        if (!sequence.append(profile.sequence)) return outOfMemory();
        changes_.clear();
        if (!sequence.empty()) changes_.push_back({std::move(sequence)});
    }
    profiles_[layer] = std::move(profile);
    isStale_ = true;
    return {};
}

Status Net::setSequence(std::span<const double> numbers, double time, double fade) {
    if (changes_.empty()) return {};
    Change change{{}, time, fade};
    if (!numbers.empty()) {
        FWGL_LET(sequence, makeSequence(numbers, profiles_[0].frames));
        change.sequence = std::move(sequence);
    } else if (!change.sequence.append(profiles_[0].sequence)) return outOfMemory();
    if (std::ranges::equal(change.sequence, sequence())) return {};
    // The newest has the least weight so far, and so is the least missed.
    if (changes_.size() == mostChanges) changes_.pop_back();
    changes_.push_back(std::move(change));
    isStale_ = true;
    return {};
}

void Net::setBlend(double weight) {
    isStale_ = isStale_ || weight != blend_;
    blend_ = weight;
}

void Net::settle() {
    if (changes_.size() < 2) return;
    changes_.erase(changes_.begin(), changes_.end() - 1);
    isStale_ = true;
}

double Net::wrap(double row) const { return modulo(row - firstRow_, rows_); }

Status Net::update(double time, double firstRow, double lastRow) {
    const double span = std::ceil(lastRow - firstRow) + 5;
    if (span > longestSequence) settle();
    for (size_t i = changes_.size(); i-- > 1;) {
        if (time < changes_[i].start + changes_[i].seconds) continue;
        changes_.erase(changes_.begin(), changes_.begin() + static_cast<ptrdiff_t>(i));
        isStale_ = true;
        break;
    }
    // One sequence goes round for ever. Several of different lengths do not, so just the rows in use are made.
    const bool isChanging = changes_.size() > 1;
    const double first = isChanging ? std::floor(firstRow) - 1 : 0;
    const size_t rows = isChanging ? static_cast<size_t>(span) : sequence().size();
    if (!isStale_ && (!isChanging || (time == filledAt_ && first == firstRow_ && std::cmp_equal(rows, rows_))))
        return {};
    const size_t columns = std::max(profiles_[0].points, profiles_[1].points);
    if (!knots_.resize(rows * columns)) return outOfMemory();
    rows_ = static_cast<int>(rows);
    columns_ = static_cast<int>(columns);
    firstRow_ = first;
    fill(time);
    return {};
}

/// The other profile is as far through its own frames, between two of them if need be.
void Net::addFrame(std::span<Knot> row, size_t frame, float weight) const {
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

void Net::fill(double time) {
    std::ranges::fill(knots_, Knot{});
    const auto columns = static_cast<size_t>(columns_);
    double left = 1;
    for (size_t i = changes_.size(); i-- > 0;) {
        const auto& [sequence, start, seconds] = changes_[i];
        const double weight =
            i == 0 ? left : left * glm::smoothstep(0.0, 1.0, (time - start) / std::max(seconds, 1e-9));
        left -= weight;
        const auto first = static_cast<size_t>(modulo(firstRow_, static_cast<double>(sequence.size())));
        for (size_t row = 0; std::cmp_less(row, rows_); ++row)
            addFrame(std::span(knots_).subspan(row * columns, columns), sequence[(first + row) % sequence.size()],
                     static_cast<float>(weight));
    }
    const double blend = profiles_[1].frames > 0 && !empty() ? blend_ : 0;
    back = std::lerp(profiles_[0].back, profiles_[1].back, blend);
    front = std::lerp(profiles_[0].front, profiles_[1].front, blend);
    most = {};
    for (const Knot& knot : knots_) most = glm::max(most, glm::abs(vec3(knot.shape.x, knot.shape.y, knot.light.x)));
    filledAt_ = time;
    isStale_ = false;
    ++version;
}

} // namespace fwgl::wave
