// Writes meshes inline. One that several objects share is written once, and named.
#include "core/names.hpp"
#include "core/numbers.hpp"
#include "formats/dialect.hpp"
#include "formats/xml_writer/writing.hpp"
#include "scene/nodes.hpp"

namespace fwgl {
namespace {

using markup::Element;

/// The lists of dialect::geometryAttributes.
enum class List : uint8_t { positions, indices, normals, uvs, colors, secondUvs };

bool isNeeded(const MeshData& mesh, List list) {
    const auto any = [&](auto test) { return std::ranges::any_of(mesh.vertices, test); };
    const bool isSurface = mesh.topology == Topology::triangles;
    if (list == List::normals) return isSurface;
    if (list == List::uvs) return isSurface && any([](const Vertex& vertex) { return vertex.uv != vec2(0); });
    if (list == List::secondUvs) return !mesh.secondUvs.empty();
    if (list == List::colors) return any([](const Vertex& vertex) { return vertex.color != Vertex().color; });
    if (list == List::positions || mesh.indices.size() != mesh.vertices.size()) return true;
    uint32_t next = 0;
    return !std::ranges::all_of(mesh.indices, [&](uint32_t index) { return index == next++; });
}

Result<Buffer<char>> formatList(const Mesh& mesh, List list) {
    Buffer<char> text;
    bool fits = true;
    const auto add = [&](const std::string& number) {
        fits = fits && (text.empty() || text.push(' ')) && text.append(number);
    };
    for (size_t i = 0; list == List::indices && i < mesh.data.indices.size(); ++i) add(concat({mesh.data.indices[i]}));
    for (size_t i = 0; list != List::indices && i < mesh.data.vertices.size(); ++i) {
        const Vertex& vertex = mesh.data.vertices[i];
        if (list == List::colors) {
            for (size_t k = 0; k < (mesh.hasTranslucentVertices ? 4U : 3U); ++k)
                add(concat({std::round(vertex.color[k] / 0.255) / 1000}));
            continue;
        }
        const vec3& triple = list == List::normals ? vertex.normal : vertex.position;
        const vec2& pair = list == List::secondUvs ? mesh.data.secondUvs[i] : vertex.uv;
        for (const float number : list >= List::uvs ? std::span(&pair.x, 2) : std::span(&triple.x, 3))
            add(formatNumber(number));
    }
    if (!fits) return outOfMemory();
    return text;
}

class GeometryWriter {
public:
    explicit GeometryWriter(Writing& writing) : writing_(&writing), world_(writing.world) {}

    Status write() {
        if (!states_.resize(world_->meshes.slots().endSlot())) return outOfMemory();
        for (const WrittenShape& shape : writing_->shapes) {
            if (!isInline(shape)) continue;
            ++states_[world_->graph.shapes[shape.node].mesh].users;
            const auto name = shape.element->value("geometry");
            if (name && !names_.find(*name) && !names_.add(writing_->file.keep(*name), 0)) return outOfMemory();
        }
        for (const WrittenShape& shape : writing_->shapes) {
            if (isInline(shape)) FWGL_TRY(writeShape(shape.node, *shape.element));
            else if (!shape.original && isFreeform(world_->kindOf(shape.node)))
                writing_->file.set(*shape.element, "positions", "");
        }
        return {};
    }

private:
    struct State {
        uint32_t users = 0;
        std::string_view name;
        Kind kind = Kind::group;
    };

    [[nodiscard]] bool isInline(const WrittenShape& shape) const {
        const Slot mesh = world_->graph.shapes[shape.node].mesh;
        return !shape.original && mesh && !world_->meshes[mesh].recipe;
    }

    /// Geometry cannot be changed, so lists that an element has are still right. Only the order of users can change.
    Status writeShape(Slot node, Element& element) {
        markup::Markup& file = writing_->file;
        const Kind kind = world_->kindOf(node);
        State& state = states_[world_->graph.shapes[node].mesh];
        const bool hasLists = element.find(wordAt(dialect::geometryAttributes(kind), 0)) != nullptr;
        std::string name = element.value("geometry").value_or("");
        uint32_t* isDefined = names_.find(name);
        if (isDefined && *isDefined) {
            if (hasLists) element.remove("geometry");
            return {};
        }
        if (!hasLists && !isDefined && !state.name.empty() && state.kind == kind) {
            file.set(element, "geometry", state.name);
            return {};
        }
        if (isDefined) {
            *isDefined = 1;
        } else if (!hasLists && state.users > 1) {
            do name = concat({"geometry", ++count_});
            while (names_.find(name));
            file.set(element, "geometry", name);
        }
        if (!name.empty()) state = {state.users, file.keep(name), kind};
        return hasLists ? Status() : writeLists(node, element);
    }

    Status writeLists(Slot node, Element& element) {
        const Mesh& mesh = world_->meshes[world_->graph.shapes[node].mesh];
        std::string_view names = dialect::geometryAttributes(world_->kindOf(node));
        for (uint8_t list = 0; !names.empty(); ++list) {
            const std::string_view name = takeWord(names);
            if (!isNeeded(mesh.data, List{list})) continue;
            FWGL_LET(text, formatList(mesh, List{list}));
            writing_->file.set(element, name, {text.data(), text.size()});
        }
        const MeshData& data = mesh.data;
        if (!data.influences.empty() || !data.morphs.empty()) {
            writing_->warnings->add(ErrorCode::notSaved, {"The mesh ", quoted(nameOf(*world_, node)),
                                                          " is written out in full, without its ",
                                                          "skin or morph targets. A .fwgl archive keeps them."});
        }
        return {};
    }

    Writing* writing_;
    World* world_;
    Buffer<State> states_;
    /// The names in the file, and whether each has been given its lists yet.
    Names names_;
    uint32_t count_ = 0;
};

} // namespace

Status writeGeometry(Writing& writing) { return GeometryWriter(writing).write(); }

} // namespace fwgl
