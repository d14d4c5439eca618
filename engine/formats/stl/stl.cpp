#include "formats/stl/stl.hpp"

#include "formats/binary.hpp"
#include "formats/recenter.hpp"
#include "formats/statement_reader.hpp"

namespace fwgl {
namespace {

using Rgba = std::array<uint8_t, 4>;
using Triangle = std::array<vec3, 3>;

constexpr size_t headerBytes = 84;
constexpr size_t facetBytes = 50;

/// The normal in the file is so often zero or stale that the winding is trusted instead.
[[nodiscard]] bool addFacet(MeshData& mesh, const Triangle& corners, const Rgba& color) {
    const vec3 normal = normalizeOr(areaVector(corners[0], corners[1], corners[2]), {0, 1, 0});
    return std::ranges::all_of(corners, [&](const vec3& corner) {
        return mesh.indices.push(static_cast<uint32_t>(mesh.vertices.size())) &&
               mesh.vertices.push({corner, normal, vec2(0), color});
    });
}

Status addSolid(ModelFile& file, MeshData mesh, std::string_view name, const dvec3& origin = dvec3(0)) {
    if (mesh.indices.empty()) return {};
    FWGL_TRY(limits::checkVertexCount(mesh.vertices.size()));
    std::vector<NodeRecord>& nodes = file.document.nodes;
    const uint32_t node = file.document.addMesh(recordOf(std::move(mesh)), name.substr(0, limits::nameBytes), 0);
    placeRecentered(nodes[node], origin);
    nodes[node].material = node > 1 ? nodes[1].material : defaultScanMaterial();
    return {};
}

/// Magics gives a colour in the header, and clears the top bit for a facet's own, with red lowest. VisCAM sets the top
/// bit for a colour, with blue lowest.
Rgba colorOf(uint16_t bits, const std::optional<Rgba>& magicsColor) {
    const bool topBit = (bits >> 15) != 0;
    if (topBit == magicsColor.has_value()) return magicsColor.value_or(Vertex().color);
    const auto channel = [&](int shift) { return toColorByte(((bits >> shift) & 31) / 31.0); };
    return {channel(magicsColor ? 0 : 10), channel(5), channel(magicsColor ? 10 : 0), UINT8_MAX};
}

Status readBinary(std::span<const std::byte> bytes, ModelFile& file) {
    if (bytes.size() < headerBytes)
        return fail(ErrorCode::invalidModel, {"With ", bytes.size(), " bytes, it is too short to be an STL file."});
    uint64_t count = loadUnaligned<uint32_t>(&bytes[80]);
    const size_t present = (bytes.size() - headerBytes) / facetBytes;
    if (count < present && (bytes.size() - headerBytes) % facetBytes == 0) {
        // An exporter that streams its triangles cannot go back to count them.
        if (count == 0) count = present;
        else
            file.warnings.add(ErrorCode::invalidModel, {"Its header says that it has ", count, " triangles, so the ",
                                                        present - count, " that follow them are left out."});
    }
    if (count > present) {
        return fail(ErrorCode::invalidModel,
                    {"Its header says that it has ", count, " triangles, but there is room for only ", present,
                     ". It has been cut short, or is not an STL file."});
    }
    FWGL_TRY(limits::checkVertexCount(count * 3));
    std::optional<Rgba> magicsColor;
    if (const size_t at = asText(bytes).substr(0, 76).find("COLOR="); at != std::string_view::npos) {
        magicsColor = loadUnaligned<Rgba>(&bytes[at + 6]);
        magicsColor->back() = UINT8_MAX;
    }
    MeshData mesh;
    if (!mesh.vertices.reserve(static_cast<size_t>(count) * 3)) return outOfMemory();
    for (size_t i = 0; i < count; ++i) {
        const size_t at = headerBytes + (i * facetBytes);
        const auto corners = loadUnaligned<Triangle>(&bytes[at + 12]);
        if (!std::ranges::all_of(corners, [](const vec3& corner) { return isUsable(dvec3(corner)); })) {
            file.warnings.add(
                ErrorCode::invalidModel,
                {"Triangle ", i + 1, " has a number that is not finite or is beyond 1e30, and is left out."});
        } else if (!addFacet(mesh, corners, colorOf(loadUnaligned<uint16_t>(&bytes[at + 48]), magicsColor))) {
            return outOfMemory();
        }
    }
    return addSolid(file, std::move(mesh), "");
}

constexpr std::string_view keywords = "facet outer endloop endfacet solid endsolid end color";
enum class Keyword : uint8_t { facet, outer, endLoop, endFacet, solid, endSolid, end, color };

struct Corner {
    dvec3 position{0};
    Rgba color{};
};

class AsciiReader {
public:
    AsciiReader(std::string_view text, ModelFile& file) : statements_(text), file_(&file) {}

    Status read() {
        while (statements_.next()) FWGL_TRY(readStatement());
        if (!isBetweenFacets())
            return statements_.error({"The file ends inside a triangle, so it has been cut short."});
        if (isOpen_)
            file_->warnings.add(ErrorCode::invalidModel, {"It has no endsolid, so it may have been cut short."});
        statements_.warnOfDecimalCommas(file_->warnings);
        return finishSolid();
    }

private:
    Status readStatement() {
        const std::string_view keyword = statements_.keyword();
        if (equalsIgnoringCase(keyword, "vertex")) return readCorner();
        const int index = indexOfWord(keywords, keyword);
        if (index < 0) return statements_.error({quoted(keyword), " is not a word of STL."});
        switch (static_cast<Keyword>(index)) {
        case Keyword::endLoop:
        case Keyword::endFacet:
            return isBetweenFacets() ? Status() : statements_.error({"A facet must have three vertices."});
        case Keyword::solid:
            FWGL_TRY(finishSolid());
            name_ = statements_.rest();
            isOpen_ = true;
            return {};
        case Keyword::endSolid: isOpen_ = false; return {};
        case Keyword::color: readColor(); return {};
        default: return {};
        }
    }

    [[nodiscard]] bool isBetweenFacets() const { return corners_.size() % 3 == 0; }

    Status readCorner() {
        std::array<double, 3> values{};
        FWGL_TRY(statements_.readNumbers(values, 3).status());
        return corners_.push({{values[0], values[1], values[2]}, color_}) ? Status() : outOfMemory();
    }

    /// Not a part of the format, but some exporters colour the facets that follow with it.
    void readColor() {
        std::array<double, 3> values{};
        if (const Result<size_t> count = statements_.readNumbers(values, 3); !count) {
            file_->warnings.add(ErrorCode::invalidModel, {count.error().message, " This colour is left out."});
            return;
        }
        const double scale = std::ranges::max(values) > 1.5 ? 255 : 1;
        for (size_t i = 0; i < values.size(); ++i) color_[i] = toColorByte(values[i] / scale);
    }

    Status finishSolid() {
        Box bounds;
        for (const Corner& corner : corners_) bounds.add(corner.position);
        const dvec3 origin = recenterer_.originFor(bounds);
        MeshData mesh;
        for (size_t i = 0; i + 2 < corners_.size(); i += 3) {
            const auto at = [&](size_t k) { return vec3(corners_[i + k].position - origin); };
            if (!addFacet(mesh, {at(0), at(1), at(2)}, corners_[i].color)) return outOfMemory();
        }
        corners_.clear();
        color_ = Vertex().color;
        return addSolid(*file_, std::move(mesh), name_, origin);
    }

    StatementReader statements_;
    ModelFile* file_;
    Recenterer recenterer_;
    Buffer<Corner> corners_;
    Rgba color_ = Vertex().color;
    std::string name_;
    bool isOpen_ = false;
};

/// Binary files may start with "solid" too, so the size is checked first.
bool isText(std::span<const std::byte> bytes) {
    if (bytes.size() >= headerBytes &&
        bytes.size() == headerBytes + (uint64_t{loadUnaligned<uint32_t>(&bytes[80])} * facetBytes))
        return false;
    const std::string_view start = asText(bytes).substr(0, 512);
    StatementReader first(start);
    return start.find('\0') == std::string_view::npos && first.next() &&
           equalsIgnoringCase(first.keyword().substr(0, 5), "solid");
}

} // namespace

Result<ModelFile> readStl(std::span<const std::byte> bytes) {
    ModelFile file;
    FWGL_TRY(isText(bytes) ? AsciiReader(asText(bytes), file).read() : readBinary(bytes, file));
    if (file.document.nodes.size() == 1) return fail(ErrorCode::invalidModel, {"It has no triangles."});
    return file;
}

} // namespace fwgl
