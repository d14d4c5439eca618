#include "formats/ply/ply.hpp"

#include "formats/ply/geometry_builder.hpp"
#include "formats/ply/splats.hpp"

namespace fwgl {
namespace {

using ply::Item, ply::Semantic;

/// A scanner's viewpoint and raster, and the view-dependent colours of splats, which have their own warning.
constexpr std::string_view harmlessElements = "camera range_grid chunk sh";

ply::Rgba toRgba(const dvec3& color, double alpha) {
    const dvec3 usable = isUsable(color) ? color : dvec3(0);
    return {toColorByte(usable.r), toColorByte(usable.g), toColorByte(usable.b), toColorByte(alpha)};
}

ply::Rgba colorOf(const Item& item) {
    return toRgba(item.has(Semantic::red) ? item.triple(Semantic::red) : dvec3(1),
                  item.has(Semantic::alpha) ? item[Semantic::alpha] : 1);
}

vec2 usableUv(double u, double v) { return isUsable({u, v, 0}) ? vec2(u, v) : vec2(0); }

bool isEdge(const Item& item) { return item.has(Semantic::from) && item.has(Semantic::to); }

class PlyReader {
public:
    Result<ModelFile> read(std::span<const std::byte> bytes) {
        FWGL_TRY(values_.readHeader(bytes));
        const auto vertices = std::ranges::find_if(
            values_.elements, [](const auto& each) { return equalsIgnoringCase(each.name, "vertex"); });
        if (vertices == values_.elements.end() || vertices->count == 0)
            return fail(ErrorCode::invalidModel, {"It has no vertices."});
        FWGL_TRY(limits::checkVertexCount(vertices->count));
        vertices_ = &*vertices;
        for (const ply::Element& element : values_.elements) FWGL_TRY(readElement(element));
        if (values_.hasDecimalCommas)
            file_.warnings.add(ErrorCode::invalidModel, {"Numbers have decimal commas, which are read as points."});
        FWGL_TRY(builder_.build(values_.textureFiles, file_));
        return std::move(file_);
    }

private:
    Status readElement(const ply::Element& element) {
        Item item(element);
        const bool isVertex = &element == vertices_;
        if (isVertex && !(item.has(Semantic::x) && item.has(Semantic::y)) && !item.has(Semantic::packedPosition))
            return fail(ErrorCode::invalidModel, {"Its vertices have no x and y."});
        warnOfElement(element, item);
        const bool isStrips = equalsIgnoringCase(element.name, "tristrips");
        for (size_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            item.read(element, values_);
            Status status;
            if (!values_.error().empty()) status = fail(ErrorCode::invalidModel, {values_.error(), "."});
            else if (isVertex) status = addVertex(item, i);
            else if (item.has(Semantic::corners)) status = isStrips ? addStrips(item) : addFace(item, item.corners);
            else if (isEdge(item)) status = addEdge(item, item[Semantic::from], item[Semantic::to]);
            else if (item.has(Semantic::minX)) status = splats_.addChunk(item);
            if (!status)
                return std::move(status).within({"At ", quoted(element.name), " ", i + 1, " of ", element.count});
        }
        return {};
    }

    void warnOfElement(const ply::Element& element, const Item& item) {
        if (&element == vertices_) {
            if (!ply::SplatReader::isSplat(item)) return;
            file_.warnings.add(ErrorCode::unsupportedFormat,
                               {"It holds Gaussian splats, which are shown as points in their base colours."});
        } else if (element.count > 0 && !item.has(Semantic::corners) && !isEdge(item) &&
                   indexOfWord(harmlessElements, element.name) < 0) {
            const bool isFace = equalsIgnoringCase(element.name, "face");
            file_.warnings.add(ErrorCode::unsupportedFormat, {"Its element ", quoted(element.name), " is left out",
                                                              isFace ? ", since it has no vertex_indices." : "."});
        }
    }

    Status addVertex(const Item& item, size_t index) {
        if (ply::SplatReader::isSplat(item)) {
            FWGL_LET(splat, splats_.read(item, index));
            return builder_.addVertex(splat.position, {.color = toRgba(splat.color, 1)});
        }
        const dvec3 normal = item.triple(Semantic::nx);
        return builder_.addVertex(item.triple(Semantic::x),
                                  {.normal = isUsable(normal) ? normalizeOr(normal, dvec3(0)) : dvec3(0),
                                   .uv = usableUv(item[Semantic::u], item[Semantic::v]),
                                   .color = colorOf(item)});
    }

    [[nodiscard]] Result<ply::Corner> cornerAt(const Item& item, double number) const {
        if (number >= 0 && number < static_cast<double>(vertices_->count)) {
            return ply::Corner{static_cast<uint32_t>(number),
                               item.has(Semantic::red) ? std::optional(colorOf(item)) : std::nullopt};
        }
        return fail(ErrorCode::invalidModel,
                    {"it uses vertex ", number, ", but they are numbered 0 to ", vertices_->count - 1, "."});
    }

    Status addEdge(const Item& item, double from, double to) {
        FWGL_LET(start, cornerAt(item, from));
        FWGL_LET(end, cornerAt(item, to));
        return builder_.addEdge(start, end);
    }

    Status addFace(const Item& item, std::span<const double> vertices) {
        // Some exporters write an edge as a face of two corners.
        if (vertices.size() == 2) return addEdge(item, vertices[0], vertices[1]);
        if (vertices.size() < 2) return {};
        FWGL_TRY(limits::checkCornerCount(vertices.size()));
        corners_.clear();
        for (size_t i = 0; i < vertices.size(); ++i) {
            FWGL_LET(corner, cornerAt(item, vertices[i]));
            if (item.uvs.size() == vertices.size() * 2) corner.uv = usableUv(item.uvs[i * 2], item.uvs[(i * 2) + 1]);
            corners_.push_back(corner);
        }
        const double texture = item[Semantic::textureNumber];
        const bool isListed = texture >= 0 && texture < static_cast<double>(values_.textureFiles.size());
        return builder_.addFace(corners_, isListed ? static_cast<uint32_t>(texture) : 0);
    }

    /// -1 starts a new strip.
    Status addStrips(const Item& item) {
        size_t length = 0;
        for (size_t i = 0; i < item.corners.size(); ++i) {
            length = item.corners[i] == -1 ? 0 : length + 1;
            if (length < 3) continue;
            std::array face = {item.corners[i - 2], item.corners[i - 1], item.corners[i]};
            if (length % 2 == 0) std::swap(face[0], face[1]);
            FWGL_TRY(addFace(item, face));
        }
        return {};
    }

    ply::ValueReader values_;
    ply::SplatReader splats_;
    ply::GeometryBuilder builder_;
    ModelFile file_;
    const ply::Element* vertices_ = nullptr;
    std::vector<ply::Corner> corners_;
};

} // namespace

Result<ModelFile> readPly(std::span<const std::byte> bytes) { return PlyReader().read(bytes); }

} // namespace fwgl
