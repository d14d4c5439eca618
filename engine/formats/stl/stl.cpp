#include "formats/stl/stl.hpp"

#include "formats/binary.hpp"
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

Status addSolid(ModelFile& file, MeshData& mesh, std::string_view name) {
    if (mesh.indices.empty()) return {};
    FWGL_TRY(limits::checkVertexCount(mesh.vertices.size()));
    std::vector<NodeRecord>& nodes = file.document.nodes;
    const uint32_t node =
        file.document.addMesh(recordOf(std::exchange(mesh, {})), name.substr(0, limits::nameBytes), 0);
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
    const uint64_t count = loadUnaligned<uint32_t>(&bytes[80]);
    const size_t present = (bytes.size() - headerBytes) / facetBytes;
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
    return addSolid(file, mesh, "");
}

constexpr std::string_view keywords = "facet outer endloop endfacet solid endsolid end color";
enum class Keyword : uint8_t { facet, outer, endLoop, endFacet, solid, endSolid, end, color };

class AsciiReader {
public:
    AsciiReader(std::string_view text, ModelFile& file) : statements_(text), file_(&file) {}

    Status read() {
        while (statements_.next()) FWGL_TRY(readStatement());
        if (corners_ > 0) return statements_.error({"The file ends inside a triangle, so it has been cut short."});
        if (isOpen_)
            file_->warnings.add(ErrorCode::invalidModel, {"It has no endsolid, so it may have been cut short."});
        statements_.warnOfDecimalCommas(file_->warnings);
        return addSolid(*file_, mesh_, name_);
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
            return corners_ == 0 ? Status() : statements_.error({"A facet must have three vertices."});
        case Keyword::solid:
            FWGL_TRY(addSolid(*file_, mesh_, name_));
            name_ = statements_.rest();
            isOpen_ = true;
            return {};
        case Keyword::endSolid: isOpen_ = false; return {};
        default: return {};
        }
    }

    Status readCorner() {
        std::array<double, 3> values{};
        FWGL_TRY(statements_.readNumbers(values, 3).status());
        triangle_[corners_] = vec3(values[0], values[1], values[2]);
        corners_ = (corners_ + 1) % 3;
        return corners_ > 0 || addFacet(mesh_, triangle_, Vertex().color) ? Status() : outOfMemory();
    }

    StatementReader statements_;
    ModelFile* file_;
    MeshData mesh_;
    std::string name_;
    Triangle triangle_{};
    size_t corners_ = 0;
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
