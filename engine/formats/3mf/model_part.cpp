#include "formats/3mf/model_part.hpp"

#include "scene/assets/assets.hpp"

namespace fwgl::threemf {
namespace {

/// Their local names do not clash, and exporters confuse them, so they are read as one. The last two extensions only
/// label triangles and offer other resolutions.
bool isSupported(std::string_view uri) {
    constexpr std::string_view stem = "http://schemas.microsoft.com/3dmanufacturing/";
    constexpr std::string_view endings = "core/2015/02 2013/01 material/2015/02 production/2015/06 "
                                         "trianglesets/2021/07 production/alternatives/2021/04";
    return uri.starts_with(stem) && indexOfWord(endings, uri.substr(stem.size())) >= 0;
}

/// What to call an element of another extension, if leaving it out changes the model's shape or colours.
std::string_view featureOf(std::string_view element) {
    static constexpr std::array features = {"beam lattices",   "Boolean operations", "displacement maps", "level sets",
                                            "volumetric data", "mirrored meshes",    "slice stacks"};
    const int index =
        indexOfWord("beamlattice booleanshape displacementmesh levelset volumedata mirrormesh slicestack", element);
    return index < 0 ? "" : features[static_cast<size_t>(index)];
}

Rgba bytesOf(const Color& color) {
    return {toColorByte(color.r), toColorByte(color.g), toColorByte(color.b), toColorByte(color.a)};
}

class PartReader {
public:
    PartReader(std::string_view text, ModelPart& part, Warnings& warnings)
        : xml_(text), part_(&part), warnings_(&warnings) {}

    Status read() {
        if (xml_.name() != "model") stop({"Its root is <", xml_.name().substr(0, 64), ">, not <model>."});
        checkRequiredExtensions();
        readUnit();
        while (next(1)) {
            if (xml_.name() == "resources") readResources();
            else if (xml_.name() == "build") readInstances("item", part_->build);
        }
        return xml_.finish();
    }

private:
    void stop(std::initializer_list<MessagePart> message) { xml_.stop(ErrorCode::invalidModel, message); }

    /// Moves to the next child that is not of another extension.
    bool next(size_t depth) {
        while (xml_.nextChild(depth)) {
            const std::string_view uri = xml_.elementNamespace();
            if (uri.empty() || uri.data() == supportedUri_.data()) return true;
            if (isSupported(uri)) {
                supportedUri_ = uri;
                return true;
            }
            if (const std::string_view feature = featureOf(xml_.name()); !feature.empty())
                warnOnce(*warnings_, ErrorCode::unsupportedFormat, {"It is shown without its ", feature, "."});
        }
        return false;
    }

    bool next(size_t depth, std::string_view name) {
        while (next(depth)) {
            if (xml_.name() == name) return true;
        }
        return false;
    }

    void checkRequiredExtensions() {
        std::string_view prefixes = xml_.value("requiredextensions");
        for (auto prefix = takeWord(prefixes); !prefix.empty(); prefix = takeWord(prefixes)) {
            // Some exporters write the URI itself.
            const std::string_view declared = xml_.namespaceOf(prefix);
            const std::string_view uri = declared.empty() ? prefix : declared;
            if (isSupported(uri)) continue;
            xml_.stop(ErrorCode::unsupportedFormat, {"It requires the extension ", uri.substr(0, 200),
                                                     ", which is not supported. Export the model as plain meshes."});
        }
    }

    void readUnit() {
        static constexpr std::array metres = {1e-6, 1e-3, 1e-2, 0.0254, 0.3048, 1.0};
        constexpr std::string_view units = "micron millimeter centimeter inch foot meter";
        const std::string_view unit = xml_.value("unit");
        if (const int index = indexOfWord(units, unit); index >= 0) {
            part_->metresPerUnit = metres[static_cast<size_t>(index)];
        } else if (!unit.empty()) {
            warnOnce(*warnings_, ErrorCode::invalidModel,
                     {quoted(unit), " is not a unit of 3MF, so the model is taken to be in millimetres."});
        }
    }

    template <class Resource>
    Resource& define(std::map<uint32_t, Resource>& resources) {
        const uint32_t id = xml_.index("id");
        if (resources.contains(id)) stop({"Two resources have the id ", id, "."});
        return resources[id];
    }

    void readResources() {
        for (const size_t depth = xml_.depth(); next(depth);) {
            const std::string_view name = xml_.name();
            if (name == "object") readObject(define(part_->objects));
            else if (name == "basematerials") readBaseMaterials(defineGroup(PropertyGroup::Type::materials));
            else if (name == "compositematerials") readComposites(defineGroup(PropertyGroup::Type::materials));
            else if (name == "colorgroup") readColors(defineGroup(PropertyGroup::Type::colors));
            else if (name == "texture2dgroup") readUvs(defineGroup(PropertyGroup::Type::uvs));
            else if (name == "multiproperties") readMultis(defineGroup(PropertyGroup::Type::multi));
            else if (name == "texture2d") readTexture(define(part_->textures));
            else if (name.ends_with("displayproperties")) readDisplays(define(part_->displays));
        }
    }

    void readObject(Object& object) {
        object.name = xml_.text("name");
        const uint32_t index = xml_.index("pindex", 0);
        const MeshTriangle plain{.groupId = xml_.index("pid", none), .properties = {index, index, index}};
        for (const size_t depth = xml_.depth(); next(depth);) {
            if (xml_.name() == "components") readInstances("component", object.components);
            else if (xml_.name() == "mesh") readMesh(object, plain);
        }
    }

    void readMesh(Object& object, const MeshTriangle& plain) {
        for (const size_t depth = xml_.depth(); next(depth);) {
            if (xml_.name() == "vertices") {
                while (next(depth + 1, "vertex"))
                    xml_.checkMemory(object.vertices.push(dvec3{xml_.number("x"), xml_.number("y"), xml_.number("z")}));
            } else if (xml_.name() == "triangles") {
                while (next(depth + 1, "triangle")) readTriangle(object, plain);
            }
        }
    }

    void readTriangle(Object& object, MeshTriangle triangle) {
        triangle.vertices = {xml_.index("v1"), xml_.index("v2"), xml_.index("v3")};
        if (const uint32_t last = std::ranges::max(triangle.vertices); last >= object.vertices.size())
            stop({"A triangle uses vertex ", last, ", counted from 0, but its mesh has ", object.vertices.size(), "."});
        if (xml_.attributeCount() > 3) readProperties(triangle);
        xml_.checkMemory(object.triangles.push(triangle));
    }

    void readProperties(MeshTriangle& triangle) {
        const uint32_t first = xml_.index("p1", none);
        if (first != none || triangle.groupId == none) triangle.groupId = xml_.index("pid", triangle.groupId);
        if (first != none) {
            triangle.properties = {first, xml_.index("p2", none), xml_.index("p3", none)};
            if (std::ranges::max(triangle.properties) == none) triangle.properties.fill(first);
        }
        // Bambu Studio and OrcaSlicer write the first, and PrusaSlicer the second.
        if (isPainted_ ||
            (xml_.value("paint_color").empty() && xml_.value(xml_.withPrefix("mmu_segmentation")).empty()))
            return;
        isPainted_ = true;
        warnOnce(*warnings_, ErrorCode::unsupportedFormat,
                 {"It is shown without the colours that were painted on it in a slicer."});
    }

    void readInstances(std::string_view element, std::vector<Instance>& instances) {
        for (const size_t depth = xml_.depth(); next(depth, element);)
            instances.push_back({xml_.index("objectid"), xml_.text(xml_.withPrefix("path")), readTransform()});
    }

    /// 3MF multiplies row vectors, so each of its rows is one of our columns.
    dmat4 readTransform() {
        dmat4 matrix(1);
        std::string_view words = xml_.value("transform");
        if (words.empty()) return matrix;
        int count = 0;
        for (auto word = takeWord(words); !word.empty(); word = takeWord(words), ++count) {
            if (count < 12) matrix[count / 3][count % 3] = xml_.toNumber("transform", word);
        }
        if (count != 12) stop({"A transform needs 12 numbers, not ", count, "."});
        return matrix;
    }

    PropertyGroup& defineGroup(PropertyGroup::Type type) {
        PropertyGroup& group = define(part_->groups);
        group.type = type;
        group.displayId = xml_.index(xml_.withPrefix("displaypropertiesid"), none);
        return group;
    }

    Rgba readColor(std::string_view attribute, const Rgba& otherwise = Vertex().color) {
        const std::string_view text = xml_.value(attribute);
        const std::optional<Rgba> color = parseHexColor(text);
        if (!color && !text.empty())
            warnOnce(*warnings_, ErrorCode::invalidModel, {"A colour that is not #RRGGBB or #RRGGBBAA is left out."});
        return color.value_or(otherwise);
    }

    void addColor(PropertyGroup& group, const Rgba& color) {
        xml_.checkMemory(group.colors.push(color));
        group.size = group.colors.size();
    }

    void readBaseMaterials(PropertyGroup& group) {
        for (const size_t depth = xml_.depth(); next(depth, "base");) {
            Rgba color = readColor("displaycolor");
            // No material is meant to be invisible: this is an exporter that leaves alpha unset.
            if (color[3] == 0) color[3] = UINT8_MAX;
            addColor(group, color);
            group.names.push_back(xml_.text("name"));
        }
    }

    void readColors(PropertyGroup& group) {
        for (const size_t depth = xml_.depth(); next(depth, "color");) addColor(group, readColor("color"));
    }

    void readComposites(PropertyGroup& group) {
        const auto base = part_->groups.find(xml_.index("matid"));
        Buffer<Color> constituents;
        Color sum(0);
        std::string_view indices = xml_.value("matindices");
        for (auto word = takeWord(indices); !word.empty(); word = takeWord(indices)) {
            const uint32_t index = xml_.toIndex("matindices", word);
            // The group stays empty, and its users get a warning.
            if (base == part_->groups.end() || index >= base->second.colors.size()) return;
            const Color color = colorOf(base->second.colors[index]);
            xml_.checkMemory(constituents.push(color));
            sum += color;
        }
        if (constituents.empty()) return;
        const Color evenMix = sum / static_cast<double>(constituents.size());
        for (const size_t depth = xml_.depth(); next(depth, "composite");)
            addColor(group, bytesOf(readMix(constituents).value_or(evenMix)));
    }

    /// Nothing if all the proportions are 0.
    std::optional<Color> readMix(std::span<const Color> constituents) {
        Color sum(0);
        double total = 0;
        std::string_view values = xml_.value("values");
        for (size_t i = 0; i < constituents.size() && !values.empty(); ++i) {
            const double share = std::max(xml_.toNumber("values", takeWord(values)), 0.0);
            sum += constituents[i] * share;
            total += share;
        }
        return total > 0 ? std::optional(sum / total) : std::nullopt;
    }

    void readUvs(PropertyGroup& group) {
        group.textureId = xml_.index("texid");
        for (const size_t depth = xml_.depth(); next(depth, "tex2coord");)
            xml_.checkMemory(group.uvs.push(vec2(dvec2{xml_.number("u"), xml_.number("v")})));
        group.size = group.uvs.size();
    }

    void readMultis(PropertyGroup& group) {
        std::string_view ids = xml_.value("pids");
        std::string_view methods = xml_.value("blendmethods");
        for (auto id = takeWord(ids); !id.empty() && group.layers.size() <= maxLayers; id = takeWord(ids))
            group.layers.push_back(
                {xml_.toIndex("pids", id), !group.layers.empty() && takeWord(methods) == "multiply"});
        if (group.layers.size() > maxLayers)
            xml_.stop(ErrorCode::limitExceeded, {"Multiproperties have at most ", maxLayers, " layers."});
        for (const size_t depth = xml_.depth(); next(depth, "multi"); ++group.size) {
            std::string_view indices = xml_.value("pindices");
            for (size_t i = 0; i < group.layers.size(); ++i)
                xml_.checkMemory(
                    group.layerIndices.push(indices.empty() ? 0 : xml_.toIndex("pindices", takeWord(indices))));
        }
    }

    void readTexture(TextureResource& texture) {
        texture.path = xml_.text("path");
        for (const auto& [attribute, setting] : {std::pair{"tilestyleu", "wrapU"}, std::pair{"tilestylev", "wrapV"}}) {
            const std::string_view style = xml_.value(attribute);
            texture.hasBorder |= style == "none";
            if (style == "mirror") texture.settings.add(setting, Wrap::mirror);
            else if (style == "clamp" || style == "none") texture.settings.add(setting, Wrap::clamp);
        }
        if (xml_.value("filter") == "nearest") texture.settings.add("filter", Filter::nearest);
    }

    double readFraction(std::string_view attribute, double otherwise) {
        return std::clamp(xml_.number(attribute, otherwise), 0.0, 1.0);
    }

    dvec3 readChannels(std::string_view attribute, double least) {
        dvec3 channels(least);
        std::string_view words = xml_.value(attribute);
        for (int i = 0; i < 3 && !words.empty(); ++i)
            channels[i] = std::max(xml_.toNumber(attribute, takeWord(words)), least);
        return channels;
    }

    /// The textured kinds have no children, so their lists stay empty.
    void readDisplays(std::vector<DisplayProperties>& displays) {
        for (const size_t depth = xml_.depth(); next(depth);) {
            DisplayProperties& display = displays.emplace_back();
            Settings& settings = display.settings;
            settings.add("model", ShadingModel::pbr);
            settings.add("doubleSided", xml_.name() != "translucent");
            if (xml_.name() == "pbspecular") {
                settings.add("specularColor", colorOf(readColor("specularcolor", {0x38, 0x38, 0x38, 0xFF})));
                settings.add("glossiness", readFraction("glossiness", 0));
            } else if (xml_.name() == "translucent") {
                settings.add("transmission", 1);
                settings.add("ior", readChannels("refractiveindex", 1).g);
                settings.add("roughness", readFraction("roughness", 0));
                display.attenuation = readChannels("attenuation", 0);
            } else {
                settings.add("metallic", readFraction("metallicness", 0));
                settings.add("roughness", readFraction("roughness", 1));
            }
        }
    }

    XmlReader xml_;
    ModelPart* part_;
    Warnings* warnings_;
    std::string_view supportedUri_; ///< The latest, which saves comparing it for every vertex.
    bool isPainted_ = false;
};

} // namespace

Status readModelPart(std::string_view text, ModelPart& part, Warnings& warnings) {
    return PartReader(text, part, warnings).read();
}

std::optional<Rgba> parseHexColor(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return {};
    constexpr std::string_view digits = "0123456789abcdef";
    Rgba color = Vertex().color;
    for (size_t i = 0; i < text.size() / 2; ++i) {
        const size_t high = digits.find(toLower(text[(i * 2) + 1]));
        const size_t low = digits.find(toLower(text[(i * 2) + 2]));
        if (high >= digits.size() || low >= digits.size()) return {};
        color[i] = static_cast<uint8_t>((high * 16) + low);
    }
    return color;
}

void warnOnce(Warnings& warnings, ErrorCode code, std::initializer_list<MessagePart> message) {
    const std::string text = concat(message);
    if (std::ranges::find(warnings.list(), text, &Error::message) == warnings.list().end()) warnings.add(code, {text});
}

} // namespace fwgl::threemf
