#include "formats/obj/obj.hpp"

#include <charconv>
#include <map>

#include "core/hash.hpp"
#include "formats/obj/mesh_builder.hpp"
#include "formats/statement_reader.hpp"

namespace fwgl {
namespace {

using Corner = ObjMeshBuilder::Corner;
using Rgba = std::array<uint8_t, 4>;

/// Statements that do not change how polygons look.
constexpr std::string_view harmless = "mg lod bevel c_interp d_interp shadow_obj trace_obj maplib ctech stech";
constexpr std::string_view freeForm = "vp cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con";

/// Names may hold spaces, and one statement may hold several, so each is taken to end with its ".mtl".
Status splitLibraries(std::string_view names, std::vector<std::string>& libraries) {
    while (!names.empty()) {
        size_t end = std::min<size_t>(4, names.size());
        const auto endsName = [&] {
            return isSpace(names[end]) && equalsIgnoringCase(names.substr(end - 4, 4), ".mtl");
        };
        while (end < names.size() && !endsName()) ++end;
        std::string_view name = names.substr(0, end);
        if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
        if (std::ranges::find(libraries, name) == libraries.end()) libraries.emplace_back(name);
        if (libraries.size() > limits::librariesPerModel)
            return fail(ErrorCode::limitExceeded, {"It names more than ", limits::librariesPerModel, " MTL files."});
        names = trim(names.substr(end));
    }
    return {};
}

std::optional<int32_t> takeInteger(const char*& at, const char* end) {
    const bool isNegative = *at == '-';
    const char* start = isNegative ? ++at : at;
    int64_t number = 0;
    for (; at < end && isDigit(*at) && number <= INT32_MAX; ++at) number = (number * 10) + (*at - '0');
    if (at == start || number > INT32_MAX) return {};
    return static_cast<int32_t>(isNegative ? -number : number);
}

/// ZBrush gives its vertices' colours in comments, as eight hexadecimal digits each: a mask, red, green and blue.
std::vector<Rgba> readPolypaint(std::string_view text) {
    constexpr std::string_view marker = "#MRGB ";
    std::vector<Rgba> colors;
    for (size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker)) {
        // Other comments may mention the marker.
        const bool startsLine = at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r';
        text.remove_prefix(at + marker.size());
        if (!startsLine) continue;
        for (std::string_view digits = takeWord(text); digits.size() >= 8; digits.remove_prefix(8)) {
            uint32_t bits = UINT32_MAX;
            std::from_chars(std::to_address(digits.begin()), std::to_address(digits.begin() + 8), bits, 16);
            colors.push_back({static_cast<uint8_t>(bits >> 16), static_cast<uint8_t>(bits >> 8),
                              static_cast<uint8_t>(bits), UINT8_MAX});
        }
    }
    return colors;
}

class ObjReader {
public:
    explicit ObjReader(std::string_view text) : statements_(text), polypaint_(readPolypaint(text)) {}

    Result<ObjModel> read() {
        while (statements_.next()) FWGL_TRY(readStatement(statements_.keyword()));
        if (parts_.empty()) FWGL_TRY(addPointCloud());
        statements_.warnOfDecimalCommas(obj_.warnings);
        geometry_.finish();
        FWGL_TRY(makeNodes());
        return std::move(obj_);
    }

private:
    struct Part {
        std::string object;
        std::string group;
        uint32_t material = 0;
        Topology topology = Topology::triangles;

        auto operator<=>(const Part&) const = default;
    };

    Status readStatement(std::string_view keyword) {
        if (keyword == "v") return readPoint();
        if (keyword == "f") return readElement(Topology::triangles);
        if (keyword == "vn" || keyword == "vt") return readVector(keyword == "vn");
        if (keyword == "l" || keyword == "p") return readElement(keyword == "l" ? Topology::lines : Topology::points);
        const std::string_view rest = statements_.rest();
        if (keyword == "s") {
            smoothingGroup_ = rest.empty() || rest == "0" || equalsIgnoringCase(rest, "off")
                                  ? 0
                                  : static_cast<uint32_t>(hashText(rest)) | 1U;
        } else if (keyword == "mtllib") {
            return splitLibraries(rest, obj_.libraries);
        } else if (indexOfWord("o g usemtl usemap", keyword) >= 0) {
            startPart(keyword, rest);
        } else if (indexOfWord(harmless, keyword) < 0) {
            warnOfStatement(keyword);
        }
        return {};
    }

    void startPart(std::string_view keyword, std::string_view name) {
        mesh_.reset();
        if (equalsIgnoringCase(keyword, "o")) {
            // The material carries over, but the group does not.
            current_.object = name;
            current_.group.clear();
        } else if (equalsIgnoringCase(keyword, "g")) {
            current_.group = name;
        } else {
            const bool isMap = equalsIgnoringCase(keyword, "usemap");
            const bool isNone = name.empty() || name == "(null)" || (isMap && name == "off");
            current_.material = isNone ? 0 : materialNumber(name, isMap);
        }
    }

    /// `usemap` names an image, which stands as a material of its own.
    uint32_t materialNumber(std::string_view name, bool isMap) {
        const auto [entry, isNew] =
            materials_.try_emplace(std::string(name), static_cast<uint32_t>(materials_.size() + 1));
        if (isNew) {
            obj_.materials.push_back(
                {.record = std::make_shared<MaterialRecord>(std::string(name)), .isDefined = isMap});
            maps_.push_back(isMap ? textureAt(name) : nullptr);
        }
        return entry->second;
    }

    void warnOfStatement(std::string_view keyword) {
        const bool isFreeForm = indexOfWord(freeForm, keyword) >= 0;
        if (isFreeForm && std::exchange(warnedOfFreeForm_, true)) return;
        const char* why = isFreeForm
                              ? " belongs to a free-form curve or surface, which is left out. Export it as polygons."
                              : " is not a statement that is drawn.";
        obj_.warnings.add(ErrorCode::invalidModel, {"line ", statements_.line(), ": ", quoted(keyword), why});
    }

    Status readPoint() {
        std::array<double, 6> values{};
        FWGL_LET(count, statements_.readNumbers(values, 3));
        ObjMeshBuilder::ObjPoint& point = geometry_.points.emplace_back();
        point.position = dvec3(values[0], values[1], values[2]);
        if (const size_t index = geometry_.points.size() - 2; index < polypaint_.size())
            point.color = polypaint_[index];
        if (count == 6) {
            const double scale = std::max({values[3], values[4], values[5]}) > 1.5 ? 255 : 1;
            for (size_t i = 0; i < 3; ++i) point.color[i] = toColorByte(values[3 + i] / scale);
        }
        return {};
    }

    Status readVector(bool isNormal) {
        std::array<double, 3> values{};
        Status status = statements_.readNumbers(values, isNormal ? 3 : 1).status();
        // Exporters write "nan" for the normal of a face with no area. A missing normal is made from the faces.
        if (!status && !isNormal) return status;
        if (!status) {
            obj_.warnings.add(ErrorCode::invalidModel,
                              {status.error().message, " This normal is worked out from its faces."});
            values = {};
        }
        if (isNormal) geometry_.normals.emplace_back(normalizeOr({values[0], values[1], values[2]}, dvec3(0)));
        else geometry_.uvs.emplace_back(values[0], values[1]);
        return {};
    }

    /// Takes a corner from the front of `words`: `v`, `v/vt`, `v//vn` or `v/vt/vn`. Negative numbers count back from
    /// the latest. This is most of the time that a large file takes, so it passes over the text just once.
    Status readCorner(std::string_view& words, Corner& corner) {
        const std::array counts = {geometry_.points.size(), geometry_.uvs.size(), geometry_.normals.size()};
        std::array<uint32_t, 3> found{};
        const char* at = words.data();
        const char* end = at + words.size();
        for (size_t i = 0; i < 3 && at < end && (i == 0 || *at == '/'); ++i) {
            if (i > 0) ++at;
            if (i > 0 && (at == end || *at == '/' || isSpace(*at))) continue;
            const std::optional<int32_t> number = takeInteger(at, end);
            if (!number) return notACorner(words);
            const int64_t index = *number < 0 ? static_cast<int64_t>(counts[i]) + *number : *number;
            // Some exporters number texture coordinates and normals that they never write.
            if (i > 0 && (counts[i] == 1 || number == 0)) continue;
            if (index < 1 || std::cmp_greater_equal(index, counts[i])) return noSuchItem(i, *number, counts[i] - 1);
            found[i] = static_cast<uint32_t>(index);
        }
        if (at != end && !isSpace(*at)) return notACorner(words);
        while (at != end && isSpace(*at)) ++at;
        words = {at, end};
        corner = {found[0], found[1], found[2]};
        return {};
    }

    [[gnu::noinline]] Status notACorner(std::string_view words) const {
        return statements_.error({quoted(takeWord(words)), " is not a corner such as 1, 1/2 or 1/2/3."});
    }

    [[gnu::noinline]] Status noSuchItem(size_t list, int32_t number, size_t count) const {
        static constexpr std::array names = {"vertex", "texture coordinate", "normal"};
        return statements_.error(
            {"It uses ", names[list], " ", number, ", but those so far are numbered 1 to ", count, "."});
    }

    Status readElement(Topology topology) {
        corners_.clear();
        for (std::string_view words = statements_.rest(); !words.empty() && words[0] != '#';)
            FWGL_TRY(readCorner(words, corners_.emplace_back()));
        const bool isLine = topology != Topology::triangles;
        if (corners_.size() < cornersOf(topology)) {
            obj_.warnings.add(ErrorCode::invalidModel,
                              {"line ", statements_.line(), ": It has too few corners, and is left out."});
            return {};
        }
        if (!isLine && corners_.size() > limits::faceCorners)
            return limits::checkCornerCount(corners_.size()).within({"line ", statements_.line()});
        const uint32_t mesh = meshFor(topology);
        const bool fits =
            isLine ? geometry_.addLine(mesh, corners_) : geometry_.addFace(mesh, corners_, smoothingGroup_);
        return fits ? Status() : outOfMemory();
    }

    Status addPointCloud() {
        const size_t count = geometry_.points.size() - 1;
        if (count == 0)
            return fail(ErrorCode::invalidModel, {"It has no vertices or faces, so it is empty, or not an OBJ file."});
        obj_.warnings.add(ErrorCode::invalidModel, {"It has no faces or lines, so its vertices are shown as points."});
        const uint32_t mesh = meshFor(Topology::points);
        for (uint32_t point = 1; point <= count; ++point) {
            if (!geometry_.addLine(mesh, std::array{Corner{point}})) return outOfMemory();
        }
        return {};
    }

    uint32_t meshFor(Topology topology) {
        if (mesh_ && current_.topology == topology) return *mesh_;
        current_.topology = topology;
        const auto [entry, isNew] = meshes_.try_emplace(current_, static_cast<uint32_t>(parts_.size()));
        if (isNew) {
            parts_.push_back(&entry->first);
            geometry_.addMesh(topology);
        }
        mesh_ = entry->second;
        return entry->second;
    }

    /// An object with one part is that mesh. Without `o`, each group is an object.
    Status makeNodes() {
        struct Object {
            uint32_t parts = 0;
            uint32_t node = 0;
        };
        std::map<std::string_view, Object> objects;
        const auto objectName = [](const Part& part) -> std::string_view {
            return part.object.empty() ? part.group : part.object;
        };
        for (const Part* part : parts_) ++objects[objectName(*part)].parts;

        Document& document = obj_.document;
        for (size_t i = 0; i < parts_.size(); ++i) {
            const Part& part = *parts_[i];
            std::string_view name = objectName(part);
            Object& object = objects[name];
            if (object.parts > 1) {
                if (!object.node) object.node = document.addNode("group", name, 0);
                const bool byGroup = !part.group.empty() && part.group != name;
                name = byGroup || !part.material ? part.group : obj_.materials[part.material - 1].record->name;
            }
            FWGL_TRY(limits::checkVertexCount(geometry_.meshes[i].vertices.size()));
            if (geometry_.meshes[i].indices.empty()) continue;
            const dvec3 origin = geometry_.recenter(static_cast<uint32_t>(i));
            const uint32_t node = document.addMesh(recordOf(std::move(geometry_.meshes[i])), name, object.node);
            placeRecentered(document.nodes[node], origin);
            if (!part.material) continue;
            document.nodes[node].material = obj_.materials[part.material - 1].record;
            document.nodes[node].texture = maps_[part.material - 1];
            obj_.materials[part.material - 1].users.push_back(node);
        }
        return {};
    }

    StatementReader statements_;
    std::vector<Rgba> polypaint_;
    ObjModel obj_;
    ObjMeshBuilder geometry_;
    Part current_;
    std::optional<uint32_t> mesh_;
    uint32_t smoothingGroup_ = 0;
    std::map<Part, uint32_t> meshes_;
    std::vector<const Part*> parts_;
    std::map<std::string, uint32_t> materials_;
    std::vector<std::shared_ptr<TextureRecord>> maps_;
    std::vector<Corner> corners_;
    bool warnedOfFreeForm_ = false;
};

} // namespace

Result<ObjModel> readObj(std::string_view text) {
    const std::string_view start = trim(text.substr(0, 1024));
    if (start.starts_with('<')) {
        return fail(
            ErrorCode::invalidModel,
            {"This is a web page or XML, not an OBJ file. Some servers answer with a page when a file is missing: check the address."});
    }
    return ObjReader(text).read();
}

void warnOfUndefinedMaterials(ObjModel& obj) {
    for (const ObjMaterial& material : obj.materials) {
        if (material.isDefined) continue;
        obj.warnings.add(ErrorCode::invalidModel, {"No MTL file defines the material ", quoted(material.record->name),
                                                   ", so it is plain white."});
    }
}

} // namespace fwgl
