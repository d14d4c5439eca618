// Wavefront MTL.
#include <map>

#include "formats/obj/obj.hpp"
#include "formats/statement_reader.hpp"

namespace fwgl {
namespace {

struct MtlMaterial {
    std::optional<Color> ambient;
    Color diffuse = white;
    Color specular = black;
    Color emissive = black;
    double shininess = Material().shininess;
    std::optional<double> dissolve;
    double transparency = 0;
    double illumination = 2;
    std::shared_ptr<TextureRecord> texture;
    std::shared_ptr<TextureRecord> alphaMap;
    std::vector<std::shared_ptr<TextureRecord>> maps{gltfMapCount};
};

void define(ObjModel& obj, ObjMaterial& material, const MtlMaterial& mtl) {
    Settings& settings = material.record->settings;
    // Kd and Ke multiply their maps, but exporters that mean the map alone write black.
    if (mtl.texture && mtl.diffuse != black) settings.add("tint", mtl.diffuse);
    // Exporters write a white or black Ka as a placeholder. Used literally, either ruins the model.
    if (const Color ambient = mtl.ambient.value_or(black);
        !mtl.texture && ambient != white && ambient != black && ambient != mtl.diffuse)
        settings.add("ambient", ambient);
    // Illumination models 0 and 1 have no specular term.
    settings.add("specular", mtl.illumination < 2 ? black : mtl.specular);
    settings.add("emissive",
                 mtl.maps[static_cast<size_t>(MaterialMap::emissive)] && mtl.emissive == black ? white : mtl.emissive);
    settings.add("shininess", std::max(mtl.shininess, 1.0));
    // Tr is 1 - d, but some exporters write Tr 1 for a solid material.
    settings.add("opacity",
                 std::clamp(mtl.dissolve.value_or(mtl.transparency < 1 ? 1 - mtl.transparency : 1), 0.0, 1.0));
    material.record->maps = mtl.maps;
    material.isDefined = true;
    for (const uint32_t user : material.users) {
        NodeRecord& node = obj.document.nodes[user];
        node.texture = mtl.texture;
        if (!mtl.texture) node.settings.add("color", mtl.diffuse);
    }
    if (mtl.alphaMap && (!mtl.texture || mtl.texture->image->source != mtl.alphaMap->image->source)) {
        obj.warnings.add(ErrorCode::unsupportedFormat,
                         {"The material ", quoted(material.record->name), " is shown without its map_d. ",
                          "Put that transparency in the alpha of its map_Kd."});
    }
}

/// Takes up to `most` numbers from the front of `words`.
void takeNumbers(std::string_view& words, int most, dvec3& values) {
    for (int i = 0; i < most; ++i) {
        std::string_view rest = words;
        const auto number = parseDecimalComma(takeWord(rest));
        if (!number) break;
        values[i] = *number;
        words = rest;
    }
}

constexpr std::string_view optionNames =
    "-s -o -t -mm -clamp -blendu -blendv -bm -boost -cc -imfchan -texres -type -colorspace";
/// The first five of `optionNames`. The rest take one word, which is skipped.
enum class Option : uint8_t { scale, offset, turbulence, range, clamp };

/// Options may stand before or after the file's name, which may hold spaces.
std::string_view readMap(std::string_view words, TextureSettings& mapping) {
    const char* first = nullptr;
    const char* last = nullptr;
    for (auto word = takeWord(words); !word.empty(); word = takeWord(words)) {
        const int index = indexOfWord(optionNames, word);
        if (index < 0) {
            if (!first) first = word.data();
            last = word.data() + word.size();
            continue;
        }
        const auto option = static_cast<Option>(index);
        if (option <= Option::range) {
            dvec3 values(option == Option::scale ? 1 : 0);
            takeNumbers(words, option == Option::range ? 2 : 3, values);
            if (option == Option::scale) mapping.tiling = values;
            if (option == Option::offset) mapping.offset = values;
        } else if (equalsIgnoringCase(takeWord(words), "on") && option == Option::clamp) {
            mapping.wrapU = mapping.wrapV = Wrap::clamp;
        }
    }
    const std::string_view name(first, last);
    return name.size() > 2 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2) : name;
}

std::string besideLibrary(std::string_view library, std::string_view name) {
    const bool isAbsolute = name.starts_with('/') || name.starts_with('\\') || name.find(':') != std::string_view::npos;
    return name.empty() || isAbsolute ? std::string(name)
                                      : concat({library.substr(0, library.find_last_of("/\\") + 1), name});
}

std::shared_ptr<TextureRecord> readTexture(std::string_view words, std::string_view library) {
    TextureSettings mapping;
    const std::string path = besideLibrary(library, readMap(words, mapping));
    // Blender writes a dot for an image that was never saved.
    if (path.empty() || path == "." || path.ends_with("/.")) return nullptr;
    std::shared_ptr<TextureRecord> texture = textureAt(path);
    texture->settings.add("wrap", mapping.wrapU);
    texture->settings.add("tiling", mapping.tiling);
    texture->settings.add("offset", mapping.offset);
    return texture;
}

constexpr std::string_view keywords = "Ka Kd Ks Ke Ns d Tr illum";
enum class Keyword : uint8_t { ambient, diffuse, specular, emissive, shininess, dissolve, transparency, illumination };

Status readStatement(StatementReader& statements, std::string_view path, MtlMaterial& mtl) {
    if (const int map = indexOfWord("map_Kd map_d norm map_Ke", statements.keyword()); map >= 0) {
        const std::array targets = {&mtl.texture, &mtl.alphaMap, &mtl.maps[static_cast<size_t>(MaterialMap::normal)],
                                    &mtl.maps[static_cast<size_t>(MaterialMap::emissive)]};
        *targets[static_cast<size_t>(map)] = readTexture(statements.rest(), path);
        return {};
    }
    const int keyword = indexOfWord(keywords, statements.keyword());
    if (keyword < 0) return {};
    // A colour in CIE XYZ is near enough to one in RGB, and a halo is near enough to a plain dissolve.
    statements.skipWord("xyz -halo");
    std::array<double, 3> values{};
    FWGL_LET(count, statements.readNumbers(values, 1));
    const dvec3 channels = count < 3 ? dvec3(values[0]) : dvec3(values[0], values[1], values[2]);
    const Color color(glm::clamp(channels, 0.0, 1.0), 1);
    switch (static_cast<Keyword>(keyword)) {
    case Keyword::ambient: mtl.ambient = color; break;
    case Keyword::diffuse: mtl.diffuse = color; break;
    case Keyword::specular: mtl.specular = color; break;
    case Keyword::emissive: mtl.emissive = color; break;
    case Keyword::shininess: mtl.shininess = values[0]; break;
    case Keyword::dissolve: mtl.dissolve = values[0]; break;
    case Keyword::transparency: mtl.transparency = values[0]; break;
    case Keyword::illumination: mtl.illumination = values[0]; break;
    }
    return {};
}

} // namespace

void readMtl(std::string_view text, std::string_view path, ObjModel& obj) {
    std::map<std::string, MtlMaterial> definitions;
    MtlMaterial* current = nullptr;
    for (StatementReader statements(text); statements.next();) {
        if (equalsIgnoringCase(statements.keyword(), "newmtl")) {
            current = &(definitions[std::string(statements.rest())] = {});
        } else if (const Status status = current ? readStatement(statements, path, *current) : Status(); !status) {
            obj.warnings.add(ErrorCode::invalidModel, {path, ", ", status.error().message});
        }
    }
    for (ObjMaterial& material : obj.materials) {
        const auto found = definitions.find(material.record->name);
        // The first library that has a name defines it.
        if (!material.isDefined && found != definitions.end()) define(obj, material, found->second);
    }
}

} // namespace fwgl
