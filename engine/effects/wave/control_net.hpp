// The control net of the breaking wave's Catmull-Rom surface: a row for each entry of the sequence, and a column for
// each point of the profile. Profile blends and sequence crossfades are mixed in here, so the shader always reads one
// net.
#pragma once

#include <array>
#include <vector>

#include "effects/wave/profile.hpp"

namespace fwgl::wave {

class ControlNet {
public:
    /// Layer 0 is the main profile, whose frames the sequence indexes, and layer 1 is blended with it. An empty profile
    /// clears the layer. Setting layer 0 resets the sequence to its file's.
    Status setProfile(size_t layer, Profile profile);
    /// Crossfades to a sequence from `time`, over `fade` seconds. With no numbers, it is the file's sequence.
    Status setSequence(std::span<const double> numbers, double time, double fade);
    void setBlend(double weight);
    /// Jumps to the end of any crossfade.
    void endCrossfade();

    /// Updates the net for a time. At least the rows from `firstRow` to `lastRow` are valid afterward.
    Status update(double time, double firstRow, double lastRow);

    [[nodiscard]] const Profile& profile(size_t layer) const { return profiles_[layer]; }
    [[nodiscard]] const Sequence& sequence() const {
        return crossfades_.empty() ? profiles_[0].sequence : crossfades_.back().sequence;
    }
    [[nodiscard]] bool empty() const { return controlPoints_.empty(); }
    [[nodiscard]] const Buffer<ControlPoint>& controlPoints() const { return controlPoints_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int columns() const { return columns_; }
    /// Maps a row of the endlessly repeating sequence to a row of the net.
    [[nodiscard]] double wrap(double row) const;
    /// Rows wrap around, and columns are clamped.
    [[nodiscard]] const ControlPoint& at(int row, int column) const {
        return controlPoints_[static_cast<size_t>((row + rows_) % rows_) * static_cast<size_t>(columns_) +
                              static_cast<size_t>(std::clamp(column, 0, columns_ - 1))];
    }

    /// See Profile.
    double back = 0;
    double front = 0;
    /// The largest offsets from rest along z and y, and the most spray, of any control point.
    vec3 maxValues{};
    /// Incremented whenever the control points change.
    uint32_t version = 0;

private:
    struct Crossfade {
        Sequence sequence;
        double start = 0;
        double seconds = 0;
    };

    void addFrame(std::span<ControlPoint> row, size_t frame, float weight) const;
    void fill(double time);

    std::array<Profile, 2> profiles_;
    /// Each fades in over all those before it. The first has full weight.
    std::vector<Crossfade> crossfades_;
    double blend_ = 0;
    Buffer<ControlPoint> controlPoints_;
    int rows_ = 0;
    int columns_ = 0;
    double firstRow_ = 0;
    double filledAt_ = 0;
    bool isDirty_ = false;
};

} // namespace fwgl::wave
