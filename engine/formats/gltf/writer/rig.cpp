#include <set>

#include "formats/gltf/writer/morph_channels.hpp"
#include "formats/gltf/writer/pointers.hpp"

namespace fwgl::gltf {
namespace {

/// The rig may have come out of any archive, and nodes may have been removed since, so nothing of it is trusted.
class RigWriter {
public:
    RigWriter(GlbBuilder& output, const Document& document, NodeTree& nodes)
        : output_(&output), document_(&document), nodes_(&nodes), morphs_(document) {}

    Status write(const NodeDetails& model) {
        model_ = &model;
        skins_.clear();
        for (const Deformation& deformation : model_->rig->deformations) {
            const MeshRecord* mesh = meshOf(deformation.part);
            if (!mesh) continue;
            const size_t node = nodeOf(deformation.part).mesh.value_or(0);
            if (deformation.morphWeights.size() == mesh->morphTargetCount())
                (*nodes_)[node].add("weights", json::numbers(deformation.morphWeights));
            if (deformation.skin == 0 || !fits(*mesh, deformation.skin - 1)) continue;
            const size_t skin = skinFor(node, deformation.skin - 1);
            (*nodes_)[node].add("skin", skin);
        }
        for (const Clip& clip : model_->rig->clips) {
            FWGL_LET(joined, morphs_.join(model, clip));
            FWGL_TRY(writeClip(joined));
            if (!clip.events.empty()) output_->warn({"glTF has no animation events, so they are left out."});
        }
        return {};
    }

private:
    [[nodiscard]] uint32_t recordOf(uint32_t part) const { return model_->recordOf(part); }
    [[nodiscard]] const WrittenNode& nodeOf(uint32_t part) const { return nodes_->written[recordOf(part)]; }
    [[nodiscard]] const MeshRecord* meshOf(uint32_t part) const {
        return nodeOf(part).mesh ? document_->nodes[recordOf(part)].mesh.get() : nullptr;
    }

    /// Whether the skin has every joint that the mesh uses. The renderer ignores a skin that does not, too.
    [[nodiscard]] bool fits(const MeshRecord& mesh, size_t number) const {
        if (number >= model_->rig->skins.size() || mesh.influences.empty()) return false;
        const Skin& skin = model_->rig->skins[number];
        const auto hasJoints = [&](const Influence& each) {
            return std::ranges::max(each.joints) < skin.joints.size();
        };
        return skin.inverseBinds.size() == skin.joints.size() && std::ranges::all_of(mesh.influences, hasJoints) &&
               std::ranges::all_of(mesh.secondInfluences, hasJoints);
    }

    size_t skinFor(size_t mesh, size_t number) {
        if (const auto known = skins_.find(number); known != skins_.end()) return known->second;
        const Skin& skin = model_->rig->skins[number];
        std::vector binds(skin.inverseBinds.begin(), skin.inverseBinds.end());
        json::Array joints;
        std::optional<size_t> first;
        bool isShared = true;
        for (size_t i = 0; i < skin.joints.size(); ++i) {
            const std::optional<size_t> bone = nodeOf(skin.joints[i]).innermost;
            // A deleted bone leaves its vertices unskinned, as does an identity joint under the mesh's own node.
            const size_t joint = bone ? *bone : nodes_->add(mesh);
            if (!bone) binds[i] = mat4(1);
            isShared = isShared && bone.has_value();
            first = first.value_or(joint);
            nodes_->keepTogether(*first, joint);
            joints.add(concat({joint}));
        }
        json::Object written;
        written.addText("name", skin.name)
            .add("joints", joints)
            .add("inverseBindMatrices", output_->addAccessor(std::as_bytes(std::span(binds)), {16}));
        const size_t index = output_->add("skins", written);
        if (isShared) skins_[number] = index;
        return index;
    }

    /// Empty if the channel is invalid, or its target has been deleted.
    json::Object targetOf(const Channel& channel) {
        const bool isMorph = channel.property == AnimatedProperty::morphWeights;
        if (!channel.keys || !recordOf(channel.part) || channel.property > AnimatedProperty::morphWeights ||
            (isMorph && !meshOf(channel.part)))
            return {};
        const Keyframes& keys = *channel.keys;
        const size_t width = isMorph ? meshOf(channel.part)->morphTargetCount() : widthOf(channel.property);
        if (keys.values.empty() || keys.interpolation > Interpolation::cubic ||
            keys.values.size() != uint64_t{keys.times.size()} * width * valuesPerKey(keys.interpolation))
            return {};
        const WrittenNode& node = nodeOf(channel.part);
        const size_t moved = channel.property == AnimatedProperty::scale ? node.scaled : node.moved;
        return json::Object()
            .add("node", isMorph ? node.mesh.value_or(0) : moved)
            .addText("path", wordAt("translation rotation scale weights", static_cast<size_t>(channel.property)));
    }

    Status writeClip(const Clip& clip) {
        json::Array channels;
        json::Array samplers;
        const auto add = [&](const json::Object& target, const json::Object& sampler) {
            channels.add(json::Object().add("sampler", samplers.add(sampler.json())).add("target", target).json());
        };
        for (const Channel& channel : clip.channels) {
            const json::Object target = targetOf(channel);
            if (target.empty()) continue;
            json::Object& sampler = samplers_[channel.keys];
            if (sampler.empty()) sampler = writeSampler(*output_, *channel.keys, widthOf(channel.property));
            add(target, sampler);
        }
        FWGL_LET(pointers, writePointers(*output_, *document_, *nodes_, *model_, clip));
        for (const auto& [pointer, sampler] : pointers) {
            json::Object extensions;
            extensions.add(output_->useExtension("KHR_animation_pointer"), json::Object().addText("pointer", pointer));
            add(json::Object().addText("path", "pointer").add("extensions", extensions), sampler);
        }
        if (channels.size() == 0) return {};
        json::Object written;
        written.addText("name", newName(clip.name)).add("channels", channels).add("samplers", samplers);
        written.add("extensions", output_->metadata.refer({}, model_->metadata, MetadataSubject::clip, clip.name));
        output_->add("animations", written);
        return {};
    }

    /// A file has one list of clips, which are played by name, so a second character's clips are renamed.
    std::string newName(const std::string& wanted) {
        std::string name = wanted;
        while (!clipNames_.insert(name).second) name = concat({wanted, "_", ++repeats_[wanted] + 1});
        return name;
    }

    GlbBuilder* output_;
    const Document* document_;
    NodeTree* nodes_;
    MorphChannels morphs_;
    const NodeDetails* model_ = nullptr;
    std::set<std::string> clipNames_;
    std::map<std::string, size_t> repeats_;
    std::map<size_t, size_t> skins_;
    std::map<std::shared_ptr<Keyframes>, json::Object> samplers_;
};

} // namespace

Status writeRigs(GlbBuilder& output, const Document& document, NodeTree& nodes) {
    RigWriter writer(output, document, nodes);
    for (const NodeRecord& record : document.nodes) {
        if (record.details && record.details->rig) FWGL_TRY(writer.write(*record.details));
    }
    return {};
}

} // namespace fwgl::gltf
