#include "formats/gltf/writer.hpp"

namespace fwgl::gltf {
namespace {

/// The rig may have come out of any archive, and nodes may have been removed since, so nothing of it is trusted.
class RigWriter {
public:
    RigWriter(Output& output, const Document& document, const NodeDetails& model,
              const std::vector<WrittenNode>& written)
        : output_(&output), document_(&document), model_(&model), written_(&written) {}

    void write(std::vector<json::Object>& nodes) {
        for (const Deformation& deformation : model_->rig->deformations) {
            const MeshRecord* mesh = meshOf(deformation.part);
            if (!mesh) continue;
            json::Object& node = nodes[nodeOf(deformation.part).mesh.value_or(0)];
            if (deformation.morphWeights.size() == mesh->morphTargetCount())
                node.add("weights", json::numbers(deformation.morphWeights));
            if (deformation.skin == 0) continue;
            if (const auto skin = skinFor(*mesh, deformation.skin - 1)) node.add("skin", *skin);
            else
                output_->warn({"A skin of ", quoted(model_->source),
                               " is left out, because some of its joints are not in the model."});
        }
        for (const Clip& clip : model_->rig->clips) writeClip(clip);
    }

private:
    [[nodiscard]] uint32_t recordOf(uint32_t part) const {
        return part < model_->parts.size() ? model_->parts[part] : 0;
    }
    [[nodiscard]] const WrittenNode& nodeOf(uint32_t part) const { return (*written_)[recordOf(part)]; }
    [[nodiscard]] const MeshRecord* meshOf(uint32_t part) const {
        return nodeOf(part).mesh ? document_->nodes[recordOf(part)].mesh.get() : nullptr;
    }

    std::optional<size_t> skinFor(const MeshRecord& mesh, size_t number) {
        if (number >= model_->rig->skins.size() || mesh.influences.empty()) return {};
        const Skin& skin = model_->rig->skins[number];
        const bool isWhole = skin.inverseBinds.size() == skin.joints.size() &&
                             std::ranges::all_of(skin.joints, [&](uint32_t part) { return recordOf(part) != 0; }) &&
                             std::ranges::all_of(mesh.influences, [&](const Influence& each) {
                                 return std::ranges::max(each.joints) < skin.joints.size();
                             });
        if (!isWhole) return {};
        const auto [entry, isNew] = skins_.try_emplace(number);
        if (!isNew) return entry->second;
        json::Array joints;
        for (const uint32_t part : skin.joints) joints.add(concat({nodeOf(part).posed}));
        json::Object written;
        written.addText("name", skin.name)
            .add("joints", joints)
            .add("inverseBindMatrices", output_->addAccessor(skin.inverseBinds.bytes(), {16}));
        return entry->second = output_->add("skins", written);
    }

    /// Empty if the channel has nothing left to move.
    json::Object targetOf(const Channel& channel) {
        const bool isMorph = channel.property == Animated::morphWeights;
        if (!channel.keys || !recordOf(channel.part) || channel.property > Animated::morphWeights ||
            (isMorph && !meshOf(channel.part)))
            return {};
        const Keys& keys = *channel.keys;
        const size_t width = isMorph ? meshOf(channel.part)->morphTargetCount() : widthOf(channel.property);
        if (keys.values.empty() || keys.interpolation > Interpolation::cubic ||
            keys.values.size() != uint64_t{keys.times.size()} * width * valuesPerKey(keys.interpolation))
            return {};
        const WrittenNode& node = nodeOf(channel.part);
        return json::Object()
            .add("node", isMorph ? node.mesh.value_or(0) : node.posed)
            .addText("path", wordAt("translation rotation scale weights", static_cast<size_t>(channel.property)));
    }

    json::Object samplerOf(const Channel& channel) {
        const Keys& keys = *channel.keys;
        json::Object& sampler = samplers_[&keys];
        if (!sampler.empty()) return sampler;
        return sampler.add("input", output_->addAccessor(keys.times.bytes(), {.hasBounds = true}))
            .add("output", output_->addAccessor(keys.values.bytes(), {widthOf(channel.property)}))
            .addText("interpolation", wordAt("LINEAR STEP CUBICSPLINE", static_cast<size_t>(keys.interpolation)));
    }

    void writeClip(const Clip& clip) {
        json::Array channels;
        json::Array samplers;
        for (const Channel& channel : clip.channels) {
            if (channel.property == Animated::named)
                output_->warn({"The clip ", quoted(clip.name), " is written without its colours, lights and cameras."});
            const json::Object target = targetOf(channel);
            if (!target.empty())
                channels.add(json::Object()
                                 .add("sampler", samplers.add(samplerOf(channel).json()))
                                 .add("target", target)
                                 .json());
        }
        if (channels.size() > 0)
            output_->add("animations",
                         json::Object().addText("name", clip.name).add("channels", channels).add("samplers", samplers));
    }

    Output* output_;
    const Document* document_;
    const NodeDetails* model_;
    const std::vector<WrittenNode>* written_;
    std::map<size_t, size_t> skins_;
    std::map<const Keys*, json::Object> samplers_;
};

} // namespace

void writeRig(Output& output, const Document& document, const NodeDetails& model,
              const std::vector<WrittenNode>& written, std::vector<json::Object>& nodes) {
    RigWriter(output, document, model, written).write(nodes);
}

} // namespace fwgl::gltf
