// Writes meshes inline. One that several objects share is written once, and named.
#include "core/name_map.hpp"
#include "formats/document/mesh_origin.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/writer/list_text.hpp"
#include "formats/xml/writer/write_context.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl {
namespace {

using dialect::List;
using markup::Element;

bool isNeeded(const MeshData& mesh, List list, bool joined) {
    const auto any = [&](auto test) { return std::ranges::any_of(mesh.vertices, test); };
    const bool isSurface = mesh.topology == Topology::triangles;
    if (list == List::normals) return isSurface;
    if (list == List::uvs) return isSurface && any([](const Vertex& vertex) { return vertex.uv != vec2(0); });
    if (list == List::secondUvs) return !mesh.secondUvs.empty();
    if (list == List::tangents) return isSurface && !mesh.tangents.empty();
    if (list == List::joints || list == List::weights) return !mesh.influences.empty();
    if (list == List::morphPositions) return !mesh.morphs.empty();
    if (list == List::morphNormals)
        return isSurface && std::ranges::any_of(mesh.morphs, [](const auto& each) { return each.normal != vec3(0); });
    if (list == List::colors) return any([](const Vertex& vertex) { return vertex.color != Vertex().color; });
    if (list == List::positions || (!joined && mesh.indices.size() != mesh.vertices.size())) return true;
    return !hasImplicitIndices(mesh, joined);
}

/// The numbers that a list has for one vertex, or for one vertex of one morph target.
std::span<const float> floatsOf(const MeshData& mesh, List list, size_t i) {
    switch (list) {
    case List::normals: return {&mesh.vertices[i].normal.x, 3};
    case List::uvs: return {&mesh.vertices[i].uv.x, 2};
    case List::secondUvs: return {&mesh.secondUvs[i].x, 2};
    case List::tangents: return {&mesh.tangents[i].x, 4};
    case List::morphPositions: return {&mesh.morphs[i].position.x, 3};
    case List::morphNormals: return {&mesh.morphs[i].normal.x, 3};
    default: return {&mesh.vertices[i].position.x, 3};
    }
}

void addInfluence(const Influence& influence, List list, ListText& text) {
    if (list == List::weights) text.add(std::span(&influence.weights.x, 4));
    else
        for (const uint16_t joint : influence.joints) text.add(concat({joint}));
}

ListText formatList(const Mesh& mesh, List list) {
    const MeshData& data = mesh.data;
    ListText text;
    if (list == List::indices) {
        for (const uint32_t index : data.indices) text.add(concat({index}));
    } else if (list == List::joints || list == List::weights) {
        for (size_t i = 0; i < data.influences.size(); ++i) {
            addInfluence(data.influences[i], list, text);
            if (!data.secondInfluences.empty()) addInfluence(data.secondInfluences[i], list, text);
        }
    } else if (list == List::colors) {
        for (const Vertex& vertex : data.vertices) {
            for (const uint8_t channel : std::span(vertex.color).first(mesh.hasTranslucentVertices ? 4 : 3))
                text.add(concat({std::round(channel / 0.255) / 1000}));
        }
    } else {
        const size_t count = list >= List::morphPositions ? data.morphs.size() : data.vertices.size();
        for (size_t i = 0; i < count; ++i) text.add(floatsOf(data, list, i));
    }
    return text;
}

class GeometryWriter {
public:
    explicit GeometryWriter(WriteContext& context) : context_(&context), world_(context.world) {}

    Status write() {
        if (!usages_.resize(world_->meshes.slots().endSlot())) return outOfMemory();
        for (const WrittenShape& shape : context_->shapes) {
            if (!isInline(shape)) continue;
            ++usages_[world_->graph.shapes[shape.node].mesh].users;
            const auto name = shape.element->value("geometry");
            if (name && !names_.find(*name) && !names_.add(context_->file.intern(*name), 0)) return outOfMemory();
        }
        for (const WrittenShape& shape : context_->shapes) {
            if (isInline(shape)) FWGL_TRY(writeShape(shape.node, *shape.element));
            else if (!shape.original && hasCustomVertices(world_->kindOf(shape.node)))
                context_->file.set(*shape.element, "positions", "");
        }
        return {};
    }

private:
    struct Usage {
        uint32_t users = 0;
        std::string_view name;
        Kind kind = Kind::group;
    };

    [[nodiscard]] bool isInline(const WrittenShape& shape) const {
        const Slot mesh = world_->graph.shapes[shape.node].mesh;
        return !shape.original && mesh && !world_->meshes[mesh].descriptor &&
               !world_->meshes[mesh].data.indices.empty() && !isProcedural(world_->kindOf(shape.node));
    }

    /// Any lists that an element still has are right. Only the order of their users can have changed.
    Status writeShape(Slot node, Element& element) {
        markup::Markup& file = context_->file;
        const Kind kind = world_->kindOf(node);
        Usage& usage = usages_[world_->graph.shapes[node].mesh];
        const bool hasLists = element.find(wordAt(dialect::geometryAttributes(kind), 0)) != nullptr;
        std::string name = element.value("geometry").value_or("");
        uint32_t* isDefined = names_.find(name);
        if (isDefined && *isDefined) {
            if (hasLists) element.remove("geometry");
            return {};
        }
        if (!hasLists && !isDefined && !usage.name.empty() && usage.kind == kind) {
            file.set(element, "geometry", usage.name);
            return {};
        }
        if (isDefined) {
            *isDefined = 1;
        } else if (!hasLists && usage.users > 1) {
            do name = concat({"geometry", ++count_});
            while (names_.find(name));
            file.set(element, "geometry", name);
        }
        if (!name.empty()) usage = {usage.users, file.intern(name), kind};
        return hasLists ? writeUnpairedIndices(node, element) : writeLists(node, element);
    }

    Status writeLists(Slot node, Element& element) {
        const Mesh& mesh = world_->meshes[world_->graph.shapes[node].mesh];
        std::string_view names = dialect::geometryAttributes(world_->kindOf(node));
        for (uint8_t list = 0; !names.empty(); ++list) {
            const std::string_view name = takeWord(names);
            if (!isNeeded(mesh.data, List{list}, isJoined(*world_, node))) continue;
            FWGL_TRY(formatList(mesh, List{list}).writeTo(context_->file, element, name));
        }
        if (world_->kindOf(node) != Kind::points || !hasOwnSize(mesh.data.vertices[0])) return {};
        ListText sizes;
        for (const Vertex& vertex : mesh.data.vertices) sizes.add(std::span(&vertex.normal.x, 1));
        return sizes.writeTo(context_->file, element, "sizes");
    }

    /// Turning `joined` off may leave a vertex over, which only indices can express.
    Status writeUnpairedIndices(Slot node, Element& element) {
        const Mesh& mesh = world_->meshes[world_->graph.shapes[node].mesh];
        if (world_->kindOf(node) != Kind::lines || element.find("indices") ||
            !isNeeded(mesh.data, List::indices, isJoined(*world_, node)))
            return {};
        return formatList(mesh, List::indices).writeTo(context_->file, element, "indices");
    }

    WriteContext* context_;
    World* world_;
    Buffer<Usage> usages_;
    /// The names in the file, and whether each has been given its lists yet.
    NameMap names_;
    uint32_t count_ = 0;
};

} // namespace

void dropGeometry(Element& element) {
    element.remove("geometry");
    element.remove("sizes");
    for (std::string_view names = dialect::listNames; !names.empty();) element.remove(takeWord(names));
}

Result<dvec3> meshOriginOf(Element& element) {
    if (element.find("geometry") || element.find("joints")) return dvec3(0);
    Buffer<double> positions;
    FWGL_TRY(parseNumbers(element.value("positions").value_or(""), false, positions));
    return originOfPositions(positions);
}

Status writeGeometry(WriteContext& context) { return GeometryWriter(context).write(); }

} // namespace fwgl
