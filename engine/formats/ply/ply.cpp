#include "formats/ply/ply.hpp"

#include "formats/ply/value_reader.hpp"
#include "formats/triangulate.hpp"

namespace fwgl {
namespace {

using Rgba = std::array<uint8_t, 4>;

/// What a property is for. Each has the spellings at its position in `spellings`.
enum class Semantic : uint8_t { x, y, z, nx, ny, nz, u, v, red, green, blue, alpha, from, to, corners, uvs, none };
constexpr size_t semanticCount = static_cast<size_t>(Semantic::none);
constexpr std::array<std::string_view, semanticCount> spellings = {"x",
                                                                   "y",
                                                                   "z",
                                                                   "nx normal_x",
                                                                   "ny normal_y",
                                                                   "nz normal_z",
                                                                   "s u texture_u texture_s",
                                                                   "t v texture_v texture_t",
                                                                   "red r diffuse_red",
                                                                   "green g diffuse_green",
                                                                   "blue b diffuse_blue",
                                                                   "alpha a diffuse_alpha",
                                                                   "vertex1",
                                                                   "vertex2",
                                                                   "vertex_indices vertex_index",
                                                                   "texcoord"};

Semantic semanticOf(const ply::Property& property) {
    const auto found =
        std::ranges::find_if(spellings, [&](auto words) { return indexOfWord(words, property.name) >= 0; });
    const auto semantic = static_cast<Semantic>(found - spellings.begin());
    return property.isList == (semantic >= Semantic::corners) ? semantic : Semantic::none;
}

/// One item of an element.
struct Item {
    std::array<double, semanticCount> values{};
    std::array<bool, semanticCount> present{};
    std::vector<double> corners;
    std::vector<double> uvs;

    double operator[](Semantic semantic) const { return values[static_cast<size_t>(semantic)]; }
    [[nodiscard]] bool has(Semantic semantic) const { return present[static_cast<size_t>(semantic)]; }
    [[nodiscard]] dvec3 triple(Semantic first) const {
        const auto at = static_cast<size_t>(first);
        return {values[at], values[at + 1], values[at + 2]};
    }
};

/// Without normals, a scan needs smooth shading and a box needs flat shading. True if over a third of the area is at
/// creases.
bool isFaceted(const MeshData& mesh) {
    constexpr double cosineOfCrease = 0.75;
    double creased = 0;
    double whole = 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) -> const Vertex& { return mesh.vertices[mesh.indices[i + k]]; };
        const dvec3 area = areaVector(corner(0).position, corner(1).position, corner(2).position);
        const double size = glm::length(area);
        for (size_t k = 0; k < 3; ++k) {
            whole += size;
            if (glm::dot(area, dvec3(corner(k).normal)) < cosineOfCrease * size) creased += size;
        }
    }
    return creased > whole / 3;
}

class PlyReader {
public:
    Result<ModelFile> read(std::span<const std::byte> bytes) {
        FWGL_TRY(values_.readHeader(bytes));
        const auto vertices = std::ranges::find_if(
            values_.elements, [](const auto& each) { return equalsIgnoringCase(each.name, "vertex"); });
        if (vertices == values_.elements.end() || vertices->count == 0)
            return fail(ErrorCode::invalidModel, {"It has no vertices."});
        FWGL_TRY(limits::checkVertexCount(vertices->count));
        vertexCount_ = vertices->count;
        for (const ply::Element& element : values_.elements) FWGL_TRY(readElement(element, &element == &*vertices));
        if (values_.hasDecimalCommas)
            file_.warnings.add(ErrorCode::invalidModel, {"Numbers have decimal commas, which are read as points."});
        // An alpha that is zero for every vertex is a placeholder.
        for (size_t i = 0; !hasAlpha_ && i < vertexCount_; ++i) vertices_[i].color[3] = UINT8_MAX;

        FWGL_TRY(addSurface());
        FWGL_TRY(addUnlit(Topology::lines, std::move(edges_)));
        if (file_.document.nodes.size() == 1) FWGL_TRY(addPoints());
        if (file_.document.nodes.size() == 1)
            return fail(ErrorCode::invalidModel, {"None of its vertices has a finite position", usableRangeText, "."});
        return std::move(file_);
    }

private:
    /// A face's corner: its vertex, and any per-corner colour and UV.
    struct Corner {
        uint32_t vertex = 0;
        std::optional<Rgba> color;
        std::optional<vec2> uv;
    };

    Status readElement(const ply::Element& element, bool isVertex) {
        Item item;
        std::vector<Semantic> semantics;
        for (const ply::Property& property : element.properties) {
            semantics.push_back(semanticOf(property));
            if (semantics.back() != Semantic::none) item.present[static_cast<size_t>(semantics.back())] = true;
        }
        if (isVertex && !(item.has(Semantic::x) && item.has(Semantic::y)))
            return fail(ErrorCode::invalidModel, {"Its vertices have no x and y."});
        const bool isStrips = equalsIgnoringCase(element.name, "tristrips");
        for (size_t i = 0; i < element.count && !semantics.empty(); ++i) {
            readItem(element, semantics, item);
            Status status;
            if (!values_.error().empty()) status = fail(ErrorCode::invalidModel, {values_.error(), "."});
            else if (isVertex) status = addVertex(item);
            else if (item.has(Semantic::corners)) status = isStrips ? addStrips(item) : addFace(item);
            else if (item.has(Semantic::from) && item.has(Semantic::to)) status = addEdge(item);
            if (!status)
                return std::move(status).within({"At ", quoted(element.name), " ", i + 1, " of ", element.count});
        }
        return {};
    }

    void readItem(const ply::Element& element, const std::vector<Semantic>& semantics, Item& item) {
        for (size_t i = 0; i < semantics.size(); ++i) {
            const ply::Property& property = element.properties[i];
            const Semantic semantic = semantics[i];
            if (property.isList) {
                std::vector<double>& used = semantic == Semantic::corners ? item.corners : item.uvs;
                values_.nextList(property, semantic == Semantic::none ? skipped_ : used);
                continue;
            }
            double value = values_.next(property.type);
            if (semantic >= Semantic::red && semantic <= Semantic::alpha) value = channelOf(value, property.type);
            if (semantic != Semantic::none) item.values[static_cast<size_t>(semantic)] = value;
        }
    }

    static double channelOf(double value, ply::Type type) {
        if (!isUsable(value)) return 0;
        if (type == ply::Type::uint16) return value / UINT16_MAX;
        return type >= ply::Type::float32 && value <= 1.5 ? value : value / UINT8_MAX;
    }

    static Rgba colorOf(const Item& item) {
        const dvec3 color = item.has(Semantic::red) ? item.triple(Semantic::red) : dvec3(1);
        return {toColorByte(color.r), toColorByte(color.g), toColorByte(color.b),
                toColorByte(item.has(Semantic::alpha) ? item[Semantic::alpha] : 1)};
    }

    static vec2 usableUv(double u, double v) { return isUsable({u, v, 0}) ? vec2(u, v) : vec2(0); }

    Status addVertex(const Item& item) {
        const dvec3 position = item.triple(Semantic::x);
        const dvec3 normal = item.triple(Semantic::nx);
        const Vertex vertex{isUsable(position) ? position : dvec3(0),
                            isUsable(normal) ? normalizeOr(normal, dvec3(0)) : dvec3(0),
                            usableUv(item[Semantic::u], item[Semantic::v]), colorOf(item)};
        hasAlpha_ |= vertex.color[3] != 0;
        isFinite_.push_back(isUsable(position));
        return vertices_.push(vertex) ? Status() : outOfMemory();
    }

    [[nodiscard]] Result<uint32_t> vertexAt(double number) const {
        if (number >= 0 && number < static_cast<double>(vertexCount_)) return static_cast<uint32_t>(number);
        return fail(ErrorCode::invalidModel,
                    {"it uses vertex ", number, ", but they are numbered 0 to ", vertexCount_ - 1, "."});
    }

    Status addEdge(const Item& item) {
        FWGL_LET(from, vertexAt(item[Semantic::from]));
        FWGL_LET(to, vertexAt(item[Semantic::to]));
        return edges_.push(from) && edges_.push(to) ? Status() : outOfMemory();
    }

    /// Faces may come before their vertices, so they are triangulated later.
    Status addFace(const Item& item) {
        if (item.corners.size() < 3) return {};
        FWGL_TRY(limits::checkCornerCount(item.corners.size()));
        for (size_t i = 0; i < item.corners.size(); ++i) {
            FWGL_LET(vertex, vertexAt(item.corners[i]));
            Corner corner{vertex};
            if (item.has(Semantic::red)) corner.color = colorOf(item);
            if (item.uvs.size() == item.corners.size() * 2)
                corner.uv = usableUv(item.uvs[i * 2], item.uvs[(i * 2) + 1]);
            cornersDiffer_ |= corner.color || corner.uv;
            if (!corners_.push(corner)) return outOfMemory();
        }
        return faceSizes_.push(static_cast<uint32_t>(item.corners.size())) ? Status() : outOfMemory();
    }

    /// -1 starts a new strip.
    Status addStrips(const Item& item) {
        Item face;
        size_t length = 0;
        for (size_t i = 0; i < item.corners.size(); ++i) {
            length = item.corners[i] == -1 ? 0 : length + 1;
            if (length < 3) continue;
            face.corners = {item.corners[i - 2], item.corners[i - 1], item.corners[i]};
            if (length % 2 == 0) std::swap(face.corners[0], face.corners[1]);
            FWGL_TRY(addFace(face));
        }
        return {};
    }

    /// Three indices into `corners_` for each triangle.
    Result<Buffer<uint32_t>> triangulateFaces() {
        Buffer<uint32_t> all;
        std::vector<dvec3> outline;
        std::vector<uint32_t> triangles;
        uint32_t first = 0;
        for (const uint32_t size : faceSizes_) {
            const auto face = std::span<const Corner>(corners_).subspan(first, size);
            outline.clear();
            for (const Corner& corner : face) outline.emplace_back(vertices_[corner.vertex].position);
            triangulate(outline, triangles);
            for (uint32_t& corner : triangles) corner += first;
            first += size;
            const bool isFinite =
                std::ranges::all_of(face, [&](const Corner& corner) -> bool { return isFinite_[corner.vertex]; });
            if (isFinite && !all.append(triangles)) return outOfMemory();
        }
        return all;
    }

    Status addSurface() {
        FWGL_LET(triangles, triangulateFaces());
        if (triangles.empty()) return {};
        MeshData mesh;
        if (!mesh.vertices.append(vertices_) || !mesh.indices.append(triangles)) return outOfMemory();
        for (uint32_t& index : mesh.indices) index = corners_[index].vertex;
        const bool lacksNormals =
            std::ranges::any_of(mesh.indices, [&](uint32_t i) { return vertices_[i].normal == vec3(0); });
        if (lacksNormals) FWGL_TRY(fillNormals(mesh.vertices, mesh.indices));
        const bool isFlat = lacksNormals && isFaceted(mesh);
        if (isFlat || cornersDiffer_) FWGL_TRY(separateCorners(mesh, triangles, isFlat));

        NodeRecord& node = file_.document.nodes[file_.document.addMesh(recordOf(std::move(mesh)), "", 0)];
        node.material = defaultScanMaterial();
        if (!values_.textureFile.empty()) node.texture = textureAt(values_.textureFile);
        return {};
    }

    Status separateCorners(MeshData& mesh, const Buffer<uint32_t>& triangles, bool isFlat) {
        FWGL_TRY(limits::checkVertexCount(triangles.size()));
        Buffer<Vertex> separate;
        if (!separate.reserve(triangles.size())) return outOfMemory();
        for (uint32_t i = 0; i < triangles.size(); ++i) {
            const Corner& corner = corners_[triangles[i]];
            Vertex vertex = mesh.vertices[corner.vertex];
            vertex.color = corner.color.value_or(vertex.color);
            vertex.uv = corner.uv.value_or(vertex.uv);
            separate.pushReserved(vertex);
            mesh.indices[i] = i;
        }
        mesh.vertices = std::move(separate);
        if (!isFlat) return {};
        for (Vertex& vertex : mesh.vertices) vertex.normal = vec3(0);
        return fillNormals(mesh.vertices, mesh.indices);
    }

    Status addUnlit(Topology topology, Buffer<uint32_t> indices) {
        if (indices.empty()) return {};
        MeshData mesh{.indices = std::move(indices), .topology = topology};
        if (!mesh.vertices.append(vertices_)) return outOfMemory();
        file_.document.addMesh(recordOf(std::move(mesh)), "", 0);
        return {};
    }

    Status addPoints() {
        Buffer<uint32_t> indices;
        for (uint32_t i = 0; i < vertexCount_; ++i) {
            if (!isFinite_[i]) continue;
            vertices_[indices.size()] = vertices_[i];
            if (!indices.push(static_cast<uint32_t>(indices.size()))) return outOfMemory();
        }
        vertices_.truncate(indices.size());
        return addUnlit(Topology::points, std::move(indices));
    }

    ply::ValueReader values_;
    ModelFile file_;
    size_t vertexCount_ = 0;
    Buffer<Vertex> vertices_;
    std::vector<bool> isFinite_;
    Buffer<Corner> corners_;
    Buffer<uint32_t> faceSizes_;
    Buffer<uint32_t> edges_;
    std::vector<double> skipped_;
    bool hasAlpha_ = false;
    bool cornersDiffer_ = false;
};

} // namespace

Result<ModelFile> readPly(std::span<const std::byte> bytes) { return PlyReader().read(bytes); }

} // namespace fwgl
