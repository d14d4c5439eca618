// The control points of the breaking wave: a row for each place in the sequence, and a column for each point of the
// profile. Blends and changes of sequence are mixed into it here, so the shader reads one net whatever is going on.
#pragma once

#include <array>
#include <vector>

#include "effects/wave/profile.hpp"

namespace fwgl::wave {

class Net {
public:
    /// Layer 0 is the wave's own, whose frames the sequence names, and 1 is what it is blended with. An empty profile
    /// is none. The sequence starts again as the file's.
    Status setProfile(size_t layer, Profile profile);
    /// With no numbers, it is the file's. It takes over from `time` until `fade` seconds later.
    Status setSequence(std::span<const double> numbers, double time, double fade);
    void setBlend(double weight);
    /// Ends any change of sequence.
    void settle();

    /// Brings it up to date for a time, at least from one row to another.
    Status update(double time, double firstRow, double lastRow);

    [[nodiscard]] const Profile& profile(size_t layer) const { return profiles_[layer]; }
    [[nodiscard]] const Sequence& sequence() const {
        return changes_.empty() ? profiles_[0].sequence : changes_.back().sequence;
    }
    [[nodiscard]] bool empty() const { return knots_.empty(); }
    [[nodiscard]] const Buffer<Knot>& knots() const { return knots_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int columns() const { return columns_; }
    /// Where a row of the endless sequence lies among the net's, which go round.
    [[nodiscard]] double wrap(double row) const;
    /// Rows go round, and columns stop at the ends.
    [[nodiscard]] const Knot& at(int row, int column) const {
        return knots_[static_cast<size_t>((row + rows_) % rows_) * static_cast<size_t>(columns_) +
                      static_cast<size_t>(std::clamp(column, 0, columns_ - 1))];
    }

    /// See Profile.
    double back = 0;
    double front = 0;
    /// No knot is further from rest along z or y, or has more spray.
    vec3 most{};
    /// It goes up whenever the knots change.
    uint32_t version = 0;

private:
    struct Change {
        Sequence sequence;
        double start = 0;
        double seconds = 0;
    };

    void addFrame(std::span<Knot> row, size_t frame, float weight) const;
    void fill(double time);

    std::array<Profile, 2> profiles_;
    /// Each fades in over all before it, and the first is there in full.
    std::vector<Change> changes_;
    double blend_ = 0;
    Buffer<Knot> knots_;
    int rows_ = 0;
    int columns_ = 0;
    double firstRow_ = 0;
    double filledAt_ = 0;
    bool isStale_ = false;
};

} // namespace fwgl::wave
