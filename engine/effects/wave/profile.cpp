#include "effects/wave/profile.hpp"

#include <array>

#include "core/numbers.hpp"

namespace fwgl::wave {
namespace {

constexpr std::string_view columnNames = "x y foam spray vx vy frame";
enum Column : uint8_t { x, y, foam, spray, vx, vy, frame, columnCount };
constexpr std::string_view keywords = "version frame sequence";
enum Keyword : uint8_t { versionLine, frameLine, sequenceLine };
constexpr std::string_view cellSeparators = ", \t;\"";
constexpr double maxValue = 10000;

using Cells = Buffer<std::string_view>;

Status invalidProfile(std::initializer_list<MessagePart> message) { return fail(ErrorCode::invalidModel, message); }

/// Removes the first line from `text`, and returns it without its comment.
std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    return trim(line.substr(0, std::min(line.find('#'), line.find("//"))));
}

bool splitAt(std::string_view line, std::string_view separators, Cells& cells) {
    cells.clear();
    while (!line.empty()) {
        std::string_view cell = line.substr(0, line.find_first_of(separators));
        line.remove_prefix(std::min(cell.size() + 1, line.size()));
        while (cell.ends_with(',')) cell.remove_suffix(1);
        while (cell.starts_with(',')) cell.remove_prefix(1);
        if (!cell.empty() && !cells.push(cell)) return false;
    }
    return true;
}

bool isNumber(std::string_view cell) { return parseDecimalComma(cell).has_value(); }

/// A comma is a decimal separator if something else separates the cells, and no number has a decimal point.
bool split(std::string_view line, Cells& cells) {
    if (!splitAt(line, cellSeparators.substr(1), cells)) return false;
    const bool hasDecimalCommas = cells.size() > 1 && isNumber(cells[0]) &&
                                  (line.find('.') == std::string_view::npos || std::ranges::all_of(cells, isNumber));
    return hasDecimalCommas || line.find_first_of(";\t") != std::string_view::npos ||
           splitAt(line, cellSeparators, cells);
}

Result<double> numberIn(std::string_view cell) {
    const auto number = parseDecimalComma(cell);
    if (!number) return invalidProfile({quoted(cell), " is not a number."});
    return *number;
}

class ProfileReader {
public:
    Result<Profile> read(std::string_view text) {
        text.remove_prefix(byteOrderMarkSize(text));
        while (!text.empty()) {
            errorLine_ = ++line_;
            FWGL_TRY(withLine(readLine(takeLine(text))));
        }
        if (profile_.controlPoints.empty())
            return invalidProfile(
                {"It has no points. A profile has a line \"frame 1\", then x and y on each line, and so on."});
        FWGL_TRY(withLine(finish()));
        return std::move(profile_);
    }

private:
    [[nodiscard]] Status withLine(Status status) const { return std::move(status).within({"line ", errorLine_}); }

    Status readLine(std::string_view line) {
        if (!split(line, cells_)) return outOfMemory();
        if (cells_.empty()) return {};
        const auto has = [&](std::string_view name) {
            return std::ranges::any_of(cells_, [&](std::string_view cell) { return equalsIgnoringCase(cell, name); });
        };
        if (has("x") && has("y") && indexOfWord(columnNames, cells_[0]) >= 0) return readHeader();
        const int keyword = indexOfWord(keywords, cells_[0]);
        if (keyword >= 0 && !splitAt(line, cellSeparators, cells_)) return outOfMemory();
        const bool isTitle =
            !hasBegun_ && !std::ranges::all_of(std::span(cells_).subspan(keyword >= 0 ? 1 : 0), isNumber);
        if (isTitle) return {};
        hasBegun_ = true;
        return keyword >= 0 ? readKeyword(keyword) : readPoint();
    }

    Status readHeader() {
        hasBegun_ = true;
        columns_.clear();
        for (const std::string_view cell : cells_) {
            const int column = indexOfWord(columnNames, cell);
            if (column < 0)
                return invalidProfile({"There is no column ", quoted(cell), ". They are ", columnNames, "."});
            if (std::ranges::count(columns_, column) > 0)
                return invalidProfile({"The column ", quoted(cell), " comes twice."});
            if (!columns_.push(static_cast<uint8_t>(column))) return outOfMemory();
        }
        return {};
    }

    Status readKeyword(int keyword) {
        if (keyword == sequenceLine) return readSequence();
        if (cells_.size() > 2)
            return invalidProfile({"One number may follow ", quoted(cells_[0]), ", and nothing else."});
        if (cells_.size() == 1)
            return keyword == frameLine ? startFrame(static_cast<double>(profile_.frames + 1)) : Status();
        FWGL_LET(number, numberIn(cells_[1]));
        if (keyword == frameLine) return startFrame(number);
        if (number == 1) return {};
        return fail(ErrorCode::unsupportedVersion, {"It is version ", number, ", and this fwgl reads version 1."});
    }

    Status readSequence() {
        if (sequenceLine_ != 0) return invalidProfile({"There is a sequence already, on line ", sequenceLine_, "."});
        sequenceLine_ = line_;
        for (const std::string_view cell : std::span(cells_).subspan(1)) {
            FWGL_LET(number, numberIn(cell));
            if (!sequence_.push(number)) return outOfMemory();
        }
        return {};
    }

    Status startFrame(double number) {
        FWGL_TRY(endFrame());
        const size_t next = profile_.frames + 1;
        if (number != static_cast<double>(next))
            return invalidProfile(
                {"Frames are numbered in order from 1, so this must be ", next, ", not ", number, "."});
        if (next > maxFrames) return fail(ErrorCode::limitExceeded, {"A profile has at most ", maxFrames, " frames."});
        profile_.frames = next;
        frameLine_ = line_;
        pointsInFrame_ = 0;
        return {};
    }

    Status endFrame() {
        if (profile_.frames == 1) profile_.points = pointsInFrame_;
        if (profile_.frames == 0 || (pointsInFrame_ == profile_.points && pointsInFrame_ >= 2)) return {};
        errorLine_ = frameLine_;
        if (profile_.frames == 1)
            return invalidProfile({"A frame needs at least 2 points, and this has ", pointsInFrame_, "."});
        return invalidProfile({"Frame ", profile_.frames, " has ", pointsInFrame_, " points, but frame 1 has ",
                               profile_.points, ". Every frame needs the same number."});
    }

    /// With no header, the first point says how many of the columns there are.
    Status assumeColumns() {
        for (size_t column = x; column < std::clamp<size_t>(cells_.size(), foam, frame); ++column)
            if (!columns_.push(static_cast<uint8_t>(column))) return outOfMemory();
        return {};
    }

    Status readPoint() {
        if (columns_.empty()) FWGL_TRY(assumeColumns());
        std::array<float, columnCount> values{};
        for (size_t i = 0; i < cells_.size(); ++i) {
            FWGL_LET(number, numberIn(cells_[i]));
            if (std::abs(number) > maxValue)
                return invalidProfile({quoted(cells_[i]), " is too large. The limit is ", maxValue, "."});
            if (i < columns_.size()) values[columns_[i]] = static_cast<float>(number);
        }
        if (cells_.size() != columns_.size())
            return invalidProfile(
                {"A point takes ", columns_.size(), " numbers in this file, but this has ", cells_.size(), "."});
        if (std::min(values[foam], values[spray]) < 0 || std::max(values[foam], values[spray]) > 1)
            return invalidProfile(
                {"Foam and spray go from 0 to 1, but they are ", values[foam], " and ", values[spray], "."});
        const bool namesFrame = std::ranges::count(columns_, frame) > 0;
        if (namesFrame && (profile_.frames == 0 || values[frame] != static_cast<float>(profile_.frames)))
            FWGL_TRY(startFrame(values[frame]));
        if (profile_.frames == 0) return invalidProfile({"A line \"frame 1\" must come before the first point."});
        if (++pointsInFrame_ > maxPoints)
            return fail(ErrorCode::limitExceeded, {"A frame has at most ", maxPoints, " points."});
        const ControlPoint control = {
            {values[x], values[y], 0, values[foam]}, {values[spray], 0, 0, 0}, {values[vx], values[vy], 0, 0}};
        return profile_.controlPoints.push(control) ? Status() : outOfMemory();
    }

    Status finish() {
        FWGL_TRY(endFrame());
        for (size_t each = 1; sequenceLine_ == 0 && each <= profile_.frames; ++each)
            if (!sequence_.push(static_cast<double>(each))) return outOfMemory();
        errorLine_ = sequenceLine_;
        auto sequence = makeSequence(sequence_, profile_.frames);
        if (!sequence) return invalidProfile({sequence.error().message});
        profile_.sequence = std::move(*sequence);
        bake(profile_);
        errorLine_ = frameLine_;
        if (profile_.front - profile_.back > 1e-3) return {};
        return invalidProfile(
            {"The frames end where they start. Each must run from the sea behind the wave to that before it."});
    }

    Profile profile_;
    Cells cells_;
    Buffer<uint8_t> columns_;
    Buffer<double> sequence_;
    /// Before the first data, lines of words are skipped as titles.
    bool hasBegun_ = false;
    size_t line_ = 0;
    /// The line that an error is about.
    size_t errorLine_ = 0;
    size_t frameLine_ = 0;
    size_t sequenceLine_ = 0;
    size_t pointsInFrame_ = 0;
};

} // namespace

Result<Profile> readProfile(std::string_view text) {
    Buffer<char> plain;
    if (!plain.append(text)) return outOfMemory();
    // Text that is copied from a page has no-break spaces.
    for (size_t at = 0; (at = text.find("\xC2\xA0", at)) != std::string_view::npos; at += 2)
        plain[at] = plain[at + 1] = ' ';
    return ProfileReader().read({plain.data(), plain.size()});
}

Result<Sequence> makeSequence(std::span<const double> numbers, size_t frames) {
    if (numbers.empty() || numbers.size() > maxSequenceLength)
        return invalid({"A sequence names 1 to ", maxSequenceLength, " frames, not ", numbers.size(), "."});
    Sequence sequence;
    for (const double number : numbers) {
        if (number < 1 || number > static_cast<double>(frames) || number != std::floor(number))
            return invalid({"The sequence names frame ", number, ", but the frames are 1 to ", frames, "."});
        if (!sequence.push(static_cast<uint16_t>(number - 1))) return outOfMemory();
    }
    return sequence;
}

} // namespace fwgl::wave
