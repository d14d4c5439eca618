// Components are the elements attached to a node: a <clip>, a <body>, an <emitter>. The engine keeps, clones and saves
// them, and binds their references, without interpreting them. That is for animation and the game systems.
#pragma once

#include "core/sparse_map.hpp"
#include "generated/components.hpp"
#include "scene/components/element.hpp"
#include "scene/references/reference.hpp"

namespace fwgl {

struct World;

/// A file that a component names, such as a sound, as an archive holds it.
struct FileRecord {
    std::string address; ///< As the component has it.
    Buffer<std::byte> bytes;

    void fields(auto& field) {
        field(1, address);
        field(2, bytes);
    }
};

struct Component {
    /// As authored, in a file or in code. Clones share it.
    std::shared_ptr<const component::Element> element;
    uint32_t origin = 0;
    bool isInherited = false; ///< It comes from a model's file, so a scene that names that file does not repeat it.
    uint32_t key = 0;         ///< Unique among its node's components.
    uint32_t number = 0;      ///< Its position among those that a model's file gives its node, from 1.
    std::string base;         ///< The base URL of its addresses, if that differs from its scene's.
    /// In document order. They are bound lazily, which changes nothing that was authored.
    mutable std::vector<Reference> references;
    /// Its files that were embedded in an archive, and so cannot be fetched.
    std::vector<std::shared_ptr<FileRecord>> files;

    static Component of(component::Element element);

    [[nodiscard]] std::string_view name() const { return element->name; }
    [[nodiscard]] bool is(std::string_view other) const { return element->is(other); }
    /// Keeps the file, if one of its attributes has that address.
    void hold(const std::shared_ptr<FileRecord>& file) {
        if (!file || std::ranges::find(files, file) != files.end()) return;
        const auto namesFile = [&](const component::Attribute& each) { return trim(each.value) == file->address; };
        if (std::ranges::any_of(element->attributes, namesFile)) files.push_back(file);
    }
};

/// Whether the element is both a group and a component. The attributes that a group lacks are the component's.
inline bool isNodeComponent(std::string_view name) { return indexOfWord(schema::nodeComponents, name) >= 0; }

inline bool isSystemComponent(std::string_view name) {
    return indexOfWord(schema::systemComponents, name) >= 0 || isNodeComponent(name);
}

/// Whether the element is a component that stands inside its node's element.
inline bool isChildComponent(std::string_view name) {
    return indexOfWord(schema::animationComponents, name) >= 0 || indexOfWord(schema::systemComponents, name) >= 0;
}

/// Each node's components, the inherited ones first. A node that has lost all of them keeps its empty list, which tells
/// the XML writer to look for elements to remove.
class ComponentStore : public SparseMap<std::vector<Component>> {
public:
    [[nodiscard]] std::span<const Component> of(Slot node) const {
        return has(node) ? *find(node) : std::span<const Component>();
    }
    /// Null if the node has none with this key.
    [[nodiscard]] Component* withKey(Slot node, uint32_t key) {
        std::vector<Component>* list = find(node);
        if (!list) return nullptr;
        const auto found = std::ranges::find(*list, key, &Component::key);
        return found == list->end() ? nullptr : &*found;
    }

    template <class Predicate>
    void eraseIf(Slot node, Predicate predicate) {
        if (has(node)) std::erase_if(*find(node), predicate);
    }
    void erase(Slot node, uint32_t key) {
        eraseIf(node, [&](const Component& each) { return each.key == key; });
    }
};

/// Gives the node a copy, and registers its references.
Status addComponent(World& world, Slot node, const Component& component);
/// `copy` is a new subtree of the same shape.
Status copyComponents(World& world, Slot original, Slot copy);

} // namespace fwgl
