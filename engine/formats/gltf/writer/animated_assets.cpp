#include "formats/gltf/writer/animated_assets.hpp"

#include "generated/properties.hpp"

namespace fwgl::gltf {

AssetProperty AssetProperty::of(const NodeRecord& node, std::string_view channel) {
    const std::string_view first = takeUpTo('.', channel);
    if (first == "texture") return {node.texture.get(), channel};
    if (first != "material" || !node.material) return {};
    if (channel.find('.') == std::string_view::npos) return {node.material.get(), channel};
    const auto map = static_cast<size_t>(indexOfWord(materialMapNames, takeUpTo('.', channel)));
    return {map < node.material->maps.size() ? node.material->maps[map].get() : nullptr, channel};
}

AnimatedAssets::AnimatedAssets(const Document& document) {
    for (size_t owner = 0; owner < document.nodes.size(); ++owner) {
        const NodeDetails* details = document.nodes[owner].details.get();
        for (size_t i = 0; details && details->rig && i < details->rig->clips.size(); ++i) {
            for (const Channel& channel : details->rig->clips[i].channels) {
                const uint32_t record = details->recordOf(channel.part);
                if (channel.name == "color") colorOwners_[record] = owner;
                note(document.nodes[record], channel.name);
            }
        }
    }
}

void AnimatedAssets::note(const NodeRecord& node, std::string_view channel) {
    // An object's colour is written into its material.
    const auto [asset, name] =
        channel == "color" ? AssetProperty{node.material.get(), channel} : AssetProperty::of(node, channel);
    if (!asset) return;
    Asset& known = assets_.try_emplace(asset, Asset{assets_.size()}).first->second;
    known.pointers.try_emplace(asset == node.material.get() ? name : "");
}

AnimatedAssets::Pointers* AnimatedAssets::find(const void* asset, std::string_view name) {
    const auto known = assets_.find(asset);
    if (known == assets_.end()) return nullptr;
    const auto found = known->second.pointers.find(name);
    return found == known->second.pointers.end() ? nullptr : &found->second;
}

AnimatedAssets::Pointers* AnimatedAssets::pointersOf(const MaterialRecord* material, std::string_view name) {
    return find(material, name);
}

AnimatedAssets::Pointers* AnimatedAssets::pointersOf(const TextureRecord* texture) { return find(texture, ""); }

std::string AnimatedAssets::colorGroupOf(size_t record) const {
    const auto owner = colorOwners_.find(record);
    return owner == colorOwners_.end() ? "" : concat({owner->second});
}

std::string AnimatedAssets::assetGroupOf(const NodeRecord& node) const {
    std::string group;
    const auto add = [&](const void* asset) {
        if (const auto known = assets_.find(asset); known != assets_.end())
            group += concat({" ", known->second.number});
    };
    add(node.material.get());
    add(node.texture.get());
    for (size_t i = 0; node.material && i < node.material->maps.size(); ++i) add(node.material->maps[i].get());
    return group;
}

} // namespace fwgl::gltf
