// Wavefront MTL.
#include "formats/obj/mtl_material.hpp"
#include "formats/statement_reader.hpp"
#include "formats/tangents.hpp"

namespace fwgl {
namespace {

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
    "-s -o -t -mm -bm -clamp -imfchan -blendu -blendv -boost -cc -texres -type -colorspace";
/// The first seven of `optionNames`. Those from `clamp` on take one word, and the rest of the names' are skipped.
enum class Option : uint8_t { scale, offset, turbulence, range, bumpMultiplier, clamp, channel };

/// Takes an option's arguments from the front of `words`.
void readOption(Option option, std::string_view& words, bool isBump, TextureSettings& mapping, MtlMap& map) {
    bool isIgnored = false;
    if (option <= Option::turbulence) {
        dvec3 values(option == Option::scale ? 1 : 0);
        takeNumbers(words, 3, values);
        if (option == Option::scale) mapping.tiling = values;
        if (option == Option::offset) mapping.offset = values;
        isIgnored = option == Option::turbulence && values != dvec3(0);
    } else if (option == Option::range) {
        // A base and a gain. Only the slopes of heights show, so their base does not matter.
        dvec3 values(0, 1, 0);
        takeNumbers(words, 2, values);
        if (isBump) map.bumpMultiplier *= values.y;
        isIgnored = !isBump && values != dvec3(0, 1, 0);
    } else if (option == Option::bumpMultiplier) {
        dvec3 values(1);
        takeNumbers(words, 1, values);
        map.bumpMultiplier *= values.x;
    } else {
        const std::string_view value = takeWord(words);
        if (option == Option::clamp && equalsIgnoringCase(value, "on")) mapping.wrapU = mapping.wrapV = Wrap::clamp;
        isIgnored = option == Option::channel && isBump && indexOfWord("r l", value) < 0;
    }
    map.bumpMultiplier = std::clamp(map.bumpMultiplier, -largestNumber, largestNumber);
    if (isIgnored) map.ignoredOption = wordAt(optionNames, static_cast<size_t>(option));
}

/// Returns the file's name, which may hold spaces. Options may stand before or after it.
std::string_view readOptions(std::string_view words, bool isBump, TextureSettings& mapping, MtlMap& map) {
    const char* first = nullptr;
    const char* last = nullptr;
    for (auto word = takeWord(words); !word.empty(); word = takeWord(words)) {
        if (const int index = indexOfWord(optionNames, word); index >= 0) {
            readOption(static_cast<Option>(index), words, isBump, mapping, map);
            continue;
        }
        if (!first) first = word.data();
        last = word.data() + word.size();
    }
    const std::string_view name(first, last);
    return name.size() > 2 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2) : name;
}

std::string besideLibrary(std::string_view library, std::string_view name) {
    const bool isAbsolute = name.starts_with('/') || name.starts_with('\\') || name.find(':') != std::string_view::npos;
    return name.empty() || isAbsolute ? std::string(name)
                                      : concat({library.substr(0, library.find_last_of("/\\") + 1), name});
}

/// The usual spelling of a map's keyword. Empty if the statement is not a map.
std::string_view mapKeywordOf(std::string_view keyword) {
    if (indexOfWord("bump map_bump", keyword) >= 0) return "bump";
    if (indexOfWord("norm map_norm map_normal map_Kn", keyword) >= 0) return "norm";
    if (equalsIgnoringCase(keyword, "map_emissive")) return "map_Ke";
    constexpr std::string_view known = "map_Ka map_Kd map_Ks map_Ke map_Ns map_d map_Tr map_Pr map_Pm map_Ps map_Pc "
                                       "map_Pcr map_ORM disp decal refl";
    if (const int index = indexOfWord(known, keyword); index >= 0) return wordAt(known, static_cast<size_t>(index));
    // map_aat is a switch for antialiasing.
    return equalsIgnoringCase(keyword.substr(0, 4), "map_") && !equalsIgnoringCase(keyword, "map_aat") ? keyword : "";
}

void readMap(std::string_view keyword, std::string_view words, std::string_view library, MtlMaterial& mtl) {
    TextureSettings mapping;
    MtlMap map;
    const std::string path = besideLibrary(library, readOptions(words, keyword == "bump", mapping, map));
    // Blender writes a dot for an image that was never saved.
    if (path.empty() || path == "." || path.ends_with("/.")) return;
    map.texture = textureAt(path);
    map.texture->settings.add("wrap", mapping.wrapU);
    map.texture->settings.add("tiling", mapping.tiling);
    map.texture->settings.add("offset", mapping.offset);
    mtl.maps[std::string(keyword.substr(0, 64))] = map;
}

Status readStatement(StatementReader& statements, std::string_view path, MtlMaterial& mtl) {
    if (const std::string_view map = mapKeywordOf(statements.keyword()); !map.empty()) {
        readMap(map, statements.rest(), path, mtl);
        return {};
    }
    const int key = indexOfWord(MtlMaterial::keywords, statements.keyword());
    if (key < 0) return {};
    // A colour in CIE XYZ is near enough to one in RGB, and a halo is near enough to a plain dissolve.
    statements.skipWord("xyz -halo");
    std::array<double, 3> values{};
    FWGL_LET(count, statements.readNumbers(values, 1));
    mtl.values[static_cast<size_t>(key)] = count < 3 ? dvec3(values[0]) : dvec3(values[0], values[1], values[2]);
    return {};
}

/// The materials that something is left out of.
struct Omission {
    std::string_view first;
    size_t count = 0;
};

void warnOfOmission(const std::string& what, const Omission& omission, Warnings& warnings) {
    const bool isOne = omission.count == 1;
    warnings.add(
        ErrorCode::unsupportedFormat,
        {"The material ", quoted(omission.first),
         isOne ? " is shown without its " : concat({" and ", omission.count - 1, " more are shown without their "}),
         what, what == "map_d" ? ". Put that transparency in the alpha of its map_Kd." : "."});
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
    std::map<std::string, Omission> omissions;
    for (ObjMaterial& material : obj.materials) {
        const auto found = definitions.find(material.record->name);
        // The first library that has a name defines it.
        if (material.isDefined || found == definitions.end()) continue;
        material.isDefined = true;
        for (const std::string& what : defineMaterial(std::move(found->second), material, obj.document))
            ++omissions.try_emplace(what, Omission{material.record->name}).first->second.count;
        for (const uint32_t user : material.users) {
            // The renderers derive tangents for a mesh that has none, so the model can do without them.
            if (const Status status = generateTangents(*obj.document.nodes[user].mesh, *material.record); !status)
                obj.warnings.add(status.error().code, {"A mesh gets no tangents. ", status.error().message});
        }
    }
    for (const auto& [what, omission] : omissions) warnOfOmission(what, omission, obj.warnings);
}

} // namespace fwgl
