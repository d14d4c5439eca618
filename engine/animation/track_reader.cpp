#include "animation/track_reader.hpp"

#include "core/numbers.hpp"

namespace fwgl::animation {
namespace {

Result<Buffer<float>> readTimes(std::string_view text) {
    Buffer<double> numbers;
    FWGL_TRY(parseNumbers(text, false, numbers).within({"times"}));
    Buffer<float> times;
    if (numbers.empty()) return invalid({"It needs at least one time."});
    if (!times.reserve(numbers.size())) return outOfMemory();
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (numbers[i] < 0) return invalid({"Its times cannot be negative, but one is ", numbers[i], "."});
        times.pushReserved(static_cast<float>(numbers[i]));
        if (i > 0 && times[i] <= times[i - 1]) {
            return invalid({"Its times must rise, but ", numbers[i], " comes after ", numbers[i - 1], ".",
                            numbers[i] == numbers[i - 1] ? " For a jump, use step interpolation." : ""});
        }
    }
    return times;
}

Result<Buffer<vec4>> readWords(const Aspect& aspect, std::string_view text) {
    Buffer<vec4> values;
    for (auto word = takeWord(text); !word.empty(); word = takeWord(text)) {
        FWGL_LET(value, aspect.parse(word));
        if (!values.push(value)) return outOfMemory();
    }
    return values;
}

/// Reads one flat list of numbers or words, as opposed to values separated by semicolons.
Result<Buffer<vec4>> readFlatList(const Aspect& aspect, std::string_view text, size_t count) {
    Buffer<vec4> values;
    Buffer<double> numbers;
    const bool isColor = aspect.format.type == ValueType::color;
    Status parsed = parseNumbers(text, false, numbers);
    if (!parsed && !isColor && !aspect.isDiscrete()) return parsed;
    if (!parsed || aspect.isDiscrete()) return readWords(aspect, text);
    const size_t full = aspect.trackType == TrackType::quaternion ? 4 : static_cast<size_t>(aspect.format.width());
    const size_t width = numbers.size() / count;
    const bool spreads = aspect.format.spreads && width == 1;
    const bool isShort = (isColor && width == 3) || (aspect.format.pads && width > 0 && width < full);
    if (numbers.size() % count != 0 || (width != full && !spreads && !isShort)) {
        return invalid(
            {"There are ", numbers.size(), " numbers, but ", count, " times need ", count * (isColor ? 3 : full), "."});
    }
    for (size_t i = 0; i < count; ++i) {
        Value value{spreads ? dvec4(numbers[i]) : dvec4(0, 0, 0, isColor ? 1 : 0)};
        std::copy_n(&numbers[i * width], width, &value.numbers.x);
        FWGL_TRY(checkValue(aspect.format, value));
        if (!values.push(value.numbers)) return outOfMemory();
    }
    return values;
}

Result<Buffer<vec4>> readValues(const Aspect& aspect, std::string_view text, size_t count) {
    FWGL_LET(items, splitList(text));
    if (items.size() == 1 && count > 1) return readFlatList(aspect, items[0], count);
    Buffer<vec4> values;
    for (const std::string_view item : items) {
        Result<dvec4> value = aspect.parse(item);
        if (!value) return value.status().within({quoted(item)});
        if (!values.push(*value)) return outOfMemory();
    }
    return values;
}

/// Adds Catmull-Rom tangents. The end tangents are zero, unless the track is closed, when they wrap around.
Result<Buffer<vec4>> withTangents(std::span<const float> times, std::span<const vec4> values) {
    Buffer<vec4> keys;
    if (!keys.reserve(values.size() * 3)) return outOfMemory();
    const size_t last = values.size() - 1;
    const bool isClosed = last > 1 && values[0] == values[last];
    for (size_t i = 0; i <= last; ++i) {
        dvec4 slope(0);
        if (i > 0 && i < last) slope = dvec4(values[i + 1] - values[i - 1]) / (double{times[i + 1]} - times[i - 1]);
        else if (isClosed)
            slope = dvec4(values[1] - values[last - 1]) / (double{times[1]} - times[0] + times[last] - times[last - 1]);
        const vec4 tangent = glm::clamp(slope, -largestNumber, largestNumber);
        for (const vec4& each : {tangent, values[i], tangent}) keys.pushReserved(each);
    }
    return keys;
}

Status addKeys(const Aspect& aspect, const Clause& clause, Interpolation interpolation, Curves& curves) {
    FWGL_LET(times, readTimes(clause.text("times")));
    Result<Buffer<vec4>> read = readValues(aspect, clause.text("values"), times.size());
    if (!read) return read.status().within({"values"});
    Buffer<vec4>& values = *read;
    if (values.size() != times.size())
        return invalid({"It has ", times.size(), " times, but ", values.size(), " values."});
    for (size_t i = 0; aspect.trackType == TrackType::quaternion && i < values.size(); ++i) {
        if (values[i] == vec4(0)) return invalid({"A quaternion cannot be all zeros."});
        simd::store(&values[i], normalized(simd::load(&values[i])));
        if (i > 0 && glm::dot(values[i], values[i - 1]) < 0) values[i] = -values[i];
    }
    if (interpolation != Interpolation::cubic) return curves.add({interpolation, aspect.trackType}, times, values);
    FWGL_LET(keys, withTangents(times, values));
    return curves.add({interpolation, aspect.trackType}, times, keys);
}

} // namespace

Result<double> endOfTrack(const Clause& clause) {
    Result<Buffer<float>> times = readTimes(clause.text("times"));
    if (!times) return clause.at(times.status());
    return double{times->back()};
}

Result<Aspect> readTrack(Context& context, Slot owner, const Clause& clause, Curves& curves, Warnings& warnings) {
    FWGL_TRY(clause.check(warnings));
    FWGL_TRY(clause.require("property times values"));
    uint8_t interpolation = 0;
    FWGL_TRY(clause.read("interpolation", "linear step cubic", interpolation));
    Result<Slot> node = clause.has("target") ? findPart(*context.world, owner, "node", clause.text("target")) : owner;
    if (!node) return clause.at(node.status());
    Result<Aspect> aspect = findAspect(context, *node, clause.text("property"));
    if (!aspect) return clause.at(aspect.status());
    FWGL_TRY(clause.at(
        addKeys(*aspect, clause, aspect->isDiscrete() ? Interpolation::step : Interpolation{interpolation}, curves)));
    return aspect;
}

} // namespace fwgl::animation
