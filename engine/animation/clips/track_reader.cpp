#include "animation/clips/clip_library.hpp"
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

Result<Buffer<vec4>> readWords(const PropertyBinding& binding, std::string_view text) {
    Buffer<vec4> values;
    for (auto word = takeWord(text); !word.empty(); word = takeWord(text)) {
        FWGL_LET(value, binding.parse(word));
        if (!values.push(value)) return outOfMemory();
    }
    return values;
}

/// Reads one flat list of numbers or words, as opposed to values separated by semicolons.
Result<Buffer<vec4>> readFlatList(const PropertyBinding& binding, std::string_view text, size_t count) {
    Buffer<vec4> values;
    Buffer<double> numbers;
    const bool isColor = binding.format.type == ValueType::color;
    Status parsed = parseNumbers(text, false, numbers);
    if (!parsed && !isColor && !binding.isDiscrete()) return parsed;
    if (!parsed || binding.isDiscrete()) return readWords(binding, text);
    const size_t full = binding.trackType == TrackType::quaternion ? 4 : static_cast<size_t>(binding.format.width());
    const size_t width = numbers.size() / count;
    const bool spreads = binding.format.broadcasts && width == 1;
    const bool isShort = (isColor && width == 3) || (binding.format.padsWithZeros && width > 0 && width < full);
    if (numbers.size() % count != 0 || (width != full && !spreads && !isShort)) {
        return invalid(
            {"There are ", numbers.size(), " numbers, but ", count, " times need ", count * (isColor ? 3 : full), "."});
    }
    for (size_t i = 0; i < count; ++i) {
        Value value{spreads ? dvec4(numbers[i]) : dvec4(0, 0, 0, isColor ? 1 : 0)};
        std::copy_n(&numbers[i * width], width, &value.numbers.x);
        FWGL_TRY(checkValue(binding.format, value));
        if (!values.push(value.numbers)) return outOfMemory();
    }
    return values;
}

Result<Buffer<vec4>> readValues(const PropertyBinding& binding, std::string_view text, size_t count) {
    FWGL_LET(items, splitList(text));
    if (items.size() == 1 && count > 1) return readFlatList(binding, items[0], count);
    Buffer<vec4> values;
    for (const std::string_view item : items) {
        Result<dvec4> value = binding.parse(item);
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

Status addKeys(const PropertyBinding& binding, const Element& element, Interpolation interpolation, Curves& curves) {
    FWGL_LET(times, readTimes(element.text("times")));
    Result<Buffer<vec4>> read = readValues(binding, element.text("values"), times.size());
    if (!read) return read.status().within({"values"});
    Buffer<vec4>& values = *read;
    if (values.size() != times.size())
        return invalid({"It has ", times.size(), " times, but ", values.size(), " values."});
    for (size_t i = 0; binding.trackType == TrackType::quaternion && i < values.size(); ++i) {
        if (values[i] == vec4(0)) return invalid({"A quaternion cannot be all zeros."});
        simd::store(&values[i], normalized(simd::load(&values[i])));
        if (i > 0 && glm::dot(values[i], values[i - 1]) < 0) values[i] = -values[i];
    }
    if (interpolation != Interpolation::cubic) return curves.add({interpolation, binding.trackType}, times, values);
    FWGL_LET(keys, withTangents(times, values));
    return curves.add({interpolation, binding.trackType}, times, keys);
}

} // namespace

Result<double> endOfTrack(const Element& element) {
    Result<Buffer<float>> times = readTimes(element.text("times"));
    if (!times) return element.withLocation(times.status());
    return double{times->back()};
}

Result<PropertyBinding> readTrack(AnimationContext& context, Slot owner, const Element& element, Curves& curves,
                                  Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    uint8_t interpolation = 0;
    FWGL_TRY(readAttribute(element, schema::track::interpolation, interpolation));
    Result<Slot> node = element.has("target") ? findPart(*context.world, owner, "node", element.text("target")) : owner;
    if (!node) return element.withLocation(node.status());
    Result<PropertyBinding> binding = findPropertyBinding(context, *node, element.text("property"));
    if (!binding) return element.withLocation(binding.status());
    FWGL_TRY(element.withLocation(addKeys(
        *binding, element, binding->isDiscrete() ? Interpolation::step : Interpolation{interpolation}, curves)));
    return binding;
}

} // namespace fwgl::animation
