// Wavefront MTL, as far as Phong's model with one texture goes.
#include <map>

#include "formats/obj.hpp"
#include "formats/statements.hpp"

namespace fwgl {
namespace {

struct Definition {
    std::optional<Color> ambient;
    Color diffuse = white;
    Color specular = black;
    Color emissive = black;
    double shininess = Material().shininess;
    std::optional<double> dissolve;
    double transparency = 0;
    double illumination = 2;
    std::string texture;
    Mapping mapping;
};

ModelMaterial toMaterial(const Definition& mtl) {
    ModelMaterial result{.color = mtl.diffuse, .texture = mtl.texture, .mapping = mtl.mapping};
    Material& material = result.material;
    const bool textured = !mtl.texture.empty();
    if (textured) {
        // Kd multiplies the map, but exporters that mean the map alone write black.
        result.color = white;
        if (mtl.diffuse != black) material.tint = mtl.diffuse;
    }
    // Exporters write white or black to mean nothing in particular; taken at its word, either ruins the model.
    if (!textured && mtl.ambient != white && mtl.ambient != black && mtl.ambient != mtl.diffuse)
        material.ambient = mtl.ambient;
    // Models 0 and 1 have no highlight.
    material.specular = mtl.illumination < 2 ? black : mtl.specular;
    material.emissive = mtl.emissive;
    material.shininess = std::max(mtl.shininess, 1.0);
    // Tr is 1 - d, but some exporters write Tr 1 for a solid material.
    material.opacity = std::clamp(mtl.dissolve.value_or(mtl.transparency < 1 ? 1 - mtl.transparency : 1), 0.0, 1.0);
    return result;
}

/// Takes up to `most` numbers from the front of `words`.
size_t takeNumbers(std::string_view& words, size_t most, dvec3& values) {
    size_t count = 0;
    for (; count < most; ++count) {
        std::string_view rest = words;
        const auto number = parseDecimalComma(takeWord(rest));
        if (!number) break;
        values[static_cast<int>(count)] = *number;
        words = rest;
    }
    return count;
}

/// Options may stand before or after the file's name, which may hold spaces.
std::string_view readMap(std::string_view words, Mapping& mapping) {
    constexpr std::string_view options =
        "-s -o -t -mm -clamp -blendu -blendv -bm -boost -cc -imfchan -texres -type -colorspace";
    const char* first = nullptr;
    const char* last = nullptr;
    for (auto word = takeWord(words); !word.empty(); word = takeWord(words)) {
        const int option = indexOfWord(options, word);
        dvec3 values(option == 0 ? 1 : 0);
        if (option < 0) {
            if (!first) first = word.data();
            last = word.data() + word.size();
        } else if (option <= 3) {
            takeNumbers(words, option == 3 ? 2 : 3, values);
            if (option == 0) mapping.tiling = values;
            if (option == 1) mapping.offset = values;
        } else if (equalsIgnoringCase(takeWord(words), "on") && option == 4) {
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

Status readStatement(Statements& statements, std::string_view path, Definition& mtl) {
    const int keyword = indexOfWord("Ka Kd Ks Ke Ns d Tr illum map_Kd", statements.keyword());
    if (keyword < 0) return {};
    if (keyword == 8) {
        mtl.texture = besideLibrary(path, readMap(statements.rest(), mtl.mapping));
        return {};
    }
    std::array<double, 3> values{};
    FWGL_LET(count, statements.readNumbers(values, 1));
    const dvec3 channels = count < 3 ? dvec3(values[0]) : dvec3(values[0], values[1], values[2]);
    const Color color(glm::clamp(channels, 0.0, 1.0), 1);
    switch (keyword) {
    case 0: mtl.ambient = color; break;
    case 1: mtl.diffuse = color; break;
    case 2: mtl.specular = color; break;
    case 3: mtl.emissive = color; break;
    case 4: mtl.shininess = values[0]; break;
    case 5: mtl.dissolve = values[0]; break;
    case 6: mtl.transparency = values[0]; break;
    default: mtl.illumination = values[0];
    }
    return {};
}

} // namespace

void readMtl(std::string_view text, std::string_view path, ObjModel& obj) {
    std::map<std::string, Definition> definitions;
    Definition* current = nullptr;
    for (Statements statements(text); statements.next();) {
        if (equalsIgnoringCase(statements.keyword(), "newmtl")) {
            current = &(definitions[std::string(statements.rest())] = {});
        } else if (const Status status = current ? readStatement(statements, path, *current) : Status(); !status) {
            obj.warnings.add(ErrorCode::invalidModel, {path, ", ", status.error().message});
        }
    }
    for (size_t i = 0; i < obj.materialNames.size(); ++i) {
        const auto found = definitions.find(obj.materialNames[i]);
        // The first library that has a name defines it.
        if (obj.defined[i] || found == definitions.end()) continue;
        obj.model.materials[i] = toMaterial(found->second);
        obj.defined[i] = true;
    }
}

} // namespace fwgl
