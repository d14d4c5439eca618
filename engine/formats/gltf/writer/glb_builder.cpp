#include "formats/gltf/writer/writer.hpp"

namespace fwgl::gltf {
namespace {

const char* typeOf(size_t width) {
    static constexpr std::array names = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    return width == 16 ? "MAT4" : names[width - 1];
}

size_t sizeOf(ComponentType type) {
    if (type == ComponentType::uint8) return 1;
    return type == ComponentType::uint16 ? 2 : 4;
}

void addBounds(json::Object& accessor, std::span<const std::byte> bytes, size_t width) {
    const std::span numbers(reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float));
    std::vector<float> low(width, HUGE_VALF);
    std::vector<float> high(width, -HUGE_VALF);
    for (size_t i = 0; i < numbers.size(); ++i) {
        low[i % width] = std::min(low[i % width], numbers[i]);
        high[i % width] = std::max(high[i % width], numbers[i]);
    }
    accessor.add("min", json::numbers(low)).add("max", json::numbers(high));
}

} // namespace

size_t GlbBuilder::addOnce(const std::string& list, const json::Object& item, std::string_view group) {
    const auto [entry, isNew] = known_.try_emplace(concat({list, item.json(), group}));
    if (isNew) entry->second = add(list, item);
    return entry->second;
}

size_t GlbBuilder::addView(std::span<const std::byte> bytes, BufferTarget use) {
    json::Object view;
    view.add("buffer", 0).add("byteOffset", binary_.size()).add("byteLength", bytes.size());
    if (use != BufferTarget::other) view.add("target", use == BufferTarget::vertices ? 34962 : 34963);
    fits_ = fits_ && binary_.append(bytes) && binary_.resize((binary_.size() + 3) / 4 * 4);
    return add("bufferViews", view);
}

size_t GlbBuilder::addAccessor(std::span<const std::byte> bytes, const AccessorFormat& kind) {
    json::Object accessor;
    accessor.add("bufferView", addView(bytes, kind.use))
        .add("componentType", static_cast<int>(kind.component))
        .add("count", bytes.size() / kind.width / sizeOf(kind.component))
        .addText("type", typeOf(kind.width))
        .add("normalized", kind.normalized ? "true" : "");
    if (kind.hasBounds) addBounds(accessor, bytes, kind.width);
    return add("accessors", accessor);
}

size_t GlbBuilder::addLight(const json::Object& light) { return lights_.add(light.json()); }

size_t GlbBuilder::addVariant(std::string_view name) {
    const std::string variant = json::Object().add("name", json::text(name)).json();
    const auto [entry, isNew] = known_.try_emplace(concat({useExtension("KHR_materials_variants"), variant}));
    if (isNew) entry->second = variants_.add(variant);
    return entry->second;
}

std::string_view GlbBuilder::useExtension(std::string_view name, bool isRequired) {
    if (known_.try_emplace(std::string(name)).second) {
        lists_["extensionsUsed"].add(json::text(name));
        if (isRequired) lists_["extensionsRequired"].add(json::text(name));
    }
    return name;
}

void GlbBuilder::warn(std::initializer_list<MessagePart> message) {
    if (known_.try_emplace(concat(message)).second) warnings_->add(ErrorCode::notSaved, message);
}

Result<Buffer<std::byte>> GlbBuilder::finish() {
    if (!binary_.empty()) add("buffers", json::Object().add("byteLength", binary_.size()));
    json::Object extensions;
    extensions.add("KHR_lights_punctual", json::Object().add("lights", lights_))
        .add("KHR_materials_variants", json::Object().add("variants", variants_));
    for (const auto& [name, packets] : metadata.rootExtensions()) extensions.add(useExtension(name), packets);
    json::Object asset;
    asset.addText("version", "2.0").addText("generator", "FWGL").add("extensions", metadata.ofAsset);
    json::Object top;
    top.add("asset", asset).add("scene", 0);
    for (const auto& [name, list] : lists_) top.add(name, list);
    top.add("extensions", extensions);
    std::string text = top.json();
    text.resize((text.size() + 3) / 4 * 4, ' ');

    Buffer<std::byte> file;
    const auto put = [&](std::string_view before, size_t number, std::string_view after) {
        const auto value = static_cast<uint32_t>(number);
        fits_ = fits_ && file.append(std::as_bytes(std::span(before))) &&
                file.append(std::as_bytes(std::span(&value, 1))) && file.append(std::as_bytes(std::span(after)));
    };
    put("glTF", 2, "");
    put("", 20 + text.size() + (binary_.empty() ? 0 : 8 + binary_.size()), "");
    put("", text.size(), "JSON" + text);
    if (!binary_.empty()) put("", binary_.size(), {"BIN\0", 4});
    if (!fits_ || !file.append(binary_)) return outOfMemory();
    return file;
}

} // namespace fwgl::gltf
