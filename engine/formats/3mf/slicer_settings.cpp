#include "formats/3mf/slicer_settings.hpp"

namespace fwgl::threemf {
namespace {

constexpr size_t maxExtruders = 256;

SlicerVolume::Type volumeTypeOf(std::string_view word) {
    if (indexOfWord("negative_part NegativeVolume", word) >= 0) return SlicerVolume::Type::negative;
    constexpr std::string_view modifiers =
        "modifier_part support_blocker support_enforcer ParameterModifier SupportBlocker SupportEnforcer";
    return indexOfWord(modifiers, word) >= 0 ? SlicerVolume::Type::modifier : SlicerVolume::Type::solid;
}

void readMetadata(XmlReader& xml, SlicerVolume& volume) {
    if (xml.name() != "metadata") return;
    const std::string_view key = xml.value("key");
    if (key == "name") volume.name = xml.text("value");
    else if (key == "extruder") volume.extruder = xml.index("value", 0);
    else if (key == "volume_type") volume.type = volumeTypeOf(xml.value("value"));
    else if (key == "modifier" && xml.value("value") == "1" && volume.type == SlicerVolume::Type::solid)
        volume.type = SlicerVolume::Type::modifier;
}

SlicerVolume readVolume(XmlReader& xml) {
    SlicerVolume volume{.type = volumeTypeOf(xml.value("subtype")),
                        .objectId = xml.index("id", none),
                        .firstTriangle = xml.index("firstid", 0),
                        .lastTriangle = xml.index("lastid", 0)};
    for (const size_t depth = xml.depth(); xml.nextChild(depth);) readMetadata(xml, volume);
    return volume;
}

void readObject(XmlReader& xml, SlicerObject& object) {
    SlicerVolume whole;
    for (const size_t depth = xml.depth(); xml.nextChild(depth);) {
        if (xml.name() == "part") {
            object.components.push_back(readVolume(xml));
            object.componentByObjectId[object.components.back().objectId] = object.components.size() - 1;
        } else if (xml.name() == "volume") {
            SlicerVolume range = readVolume(xml);
            if (!object.ranges.empty() && range.firstTriangle <= object.ranges.back().lastTriangle)
                xml.stop(ErrorCode::invalidModel, {"The volumes are not in the order of their triangles."});
            object.ranges.push_back(std::move(range));
        } else {
            readMetadata(xml, whole);
        }
    }
    object.name = std::move(whole.name);
    object.extruder = whole.extruder;
}

Status readObjects(std::string_view text, SlicerSettings& settings) {
    XmlReader xml(text);
    while (xml.nextChild(1)) {
        if (xml.name() == "object") readObject(xml, settings.objects[xml.index("id")]);
    }
    return xml.finish();
}

/// Reads the list between `key` and `end`. An item with no colour leaves the extruder's as it is.
void readColors(std::string_view text, std::string_view key, char separator, char end, SlicerSettings& settings) {
    const size_t start = text.find(key);
    if (start == std::string_view::npos) return;
    text.remove_prefix(start + key.size());
    std::string_view list = takeUpTo(end, text);
    for (size_t i = 0; !list.empty() && i < maxExtruders; ++i) {
        const std::string_view item = takeUpTo(separator, list);
        if (i == settings.extruderColors.size()) settings.extruderColors.emplace_back();
        if (const auto color = parseHexColor(item.substr(std::min(item.find('#'), item.size()), 7)))
            settings.extruderColors[i] = color;
    }
}

Result<Buffer<std::byte>> readIfPresent(Package& package, const std::string& name) {
    if (!package.has(name)) return Buffer<std::byte>();
    return package.read(name);
}

} // namespace

const SlicerVolume* SlicerObject::findComponent(size_t position, uint32_t objectId) const {
    // Components that share a mesh have one id, so only their positions tell them apart.
    if (position < components.size() && components[position].objectId == objectId) return &components[position];
    const auto found = componentByObjectId.find(objectId);
    return found == componentByObjectId.end() ? nullptr : &components[found->second];
}

std::optional<Rgba> SlicerSettings::colorOfExtruder(uint32_t extruder) const {
    const size_t index = std::max(extruder, 1U) - 1;
    return index < extruderColors.size() ? extruderColors[index] : std::nullopt;
}

Result<SlicerSettings> readSlicerSettings(Package& package, Warnings& warnings) {
    SlicerSettings settings;
    for (const char* name : {"/metadata/model_settings.config", "/metadata/slic3r_pe_model.config"}) {
        FWGL_LET(bytes, readIfPresent(package, name));
        if (bytes.empty() || !settings.objects.empty()) continue;
        if (const Status status = readObjects(asText(bytes), settings); !status) {
            settings.objects.clear();
            warnings.add(ErrorCode::invalidModel,
                         {"It is shown without its slicer's settings. ", name, ": ", status.error().message});
        }
    }
    FWGL_LET(ini, readIfPresent(package, "/metadata/slic3r_pe.config"));
    for (const char* key : {"; filament_colour =", "; extruder_colour ="})
        readColors(asText(ini), key, ';', '\n', settings);
    FWGL_LET(json, readIfPresent(package, "/metadata/project_settings.config"));
    readColors(asText(json), "\"filament_colour\"", ',', ']', settings);
    return settings;
}

} // namespace fwgl::threemf
