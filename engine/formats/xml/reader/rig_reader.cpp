#include "formats/xml/reader/rig_reader.hpp"

#include "core/hash.hpp"
#include "core/memory.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/reader/scene_reader.hpp"

namespace fwgl {
namespace {

using xml::Attribute, xml::Element;

Status readFloats(const Element& element, std::string_view name, Buffer<float>& floats) {
    Buffer<double> numbers;
    FWGL_TRY(readList(element, name, numbers));
    if (!floats.reserve(numbers.size())) return outOfMemory();
    for (const double number : numbers) floats.pushReserved(static_cast<float>(number));
    return {};
}

/// 0 if there is no such attribute.
Result<double> readNumber(const Element& element, std::string_view name) {
    const Attribute* attribute = xml::attribute(element, name);
    if (!attribute) return 0.0;
    Result<Value> value = parseValue({.name = "It", .type = ValueType::number}, attribute->Value());
    if (!value) return xml::at(element, *attribute, value.status());
    return value->numbers.x;
}

std::string_view nameIn(const Element& element) { return xml::text(element, "name").substr(0, limits::nameBytes); }

bool isSameSkin(const Element& a, const Element& b) {
    const auto isSame = [&](const char* name) { return xml::text(a, name) == xml::text(b, name); };
    return isSame("joints") && isSame("inverseBinds") && isSame("name");
}

} // namespace

Status InlineRigReader::note(const Element& element, Slot node) {
    if (const Attribute* id = xml::attribute(element, "rigId")) {
        if (nodes_.find(id->Value())) return xml::at(element, *id, invalid({"Another element has this rigId."}));
        if (!nodes_.add(id->Value(), node)) return outOfMemory();
    }
    if (!root_) root_ = &element;
    // Both passes must request the same files, and only the second notes each <override>.
    if (!xml::is(element, "override")) FWGL_TRY(requestClips(element));
    const bool isModel = world_->kindOf(node) == Kind::model && !xml::is(element, "override");
    for (const Element* child = element.FirstChildElement(); child && isModel; child = child->NextSiblingElement()) {
        if (xml::is(*child, "override")) FWGL_TRY(requestClips(*child));
    }
    bool hasRig = xml::is(element, "override") && xml::attribute(element, "movedTo") != nullptr;
    for (const Element* child = element.FirstChildElement(); child && !hasRig; child = child->NextSiblingElement())
        hasRig = dialect::isRigElement(child->Name(), world_->kindOf(node));
    loaded_->animates |= hasRig;
    return !hasRig || pending_.push({&element, node}) ? Status() : outOfMemory();
}

Status InlineRigReader::requestClips(const Element& parent) {
    for (const Element* child = parent.FirstChildElement(); child; child = child->NextSiblingElement()) {
        if (!xml::is(*child, "clips")) continue;
        const std::string_view source = trim(xml::text(*child, "src"));
        if (source.empty()) return xml::at(*child, invalid({"It needs src, the address of its file."}));
        FWGL_LET(model, loaded_->requestModel(child->GetLineNum(), source));
        const uint32_t origin = world_->scene(loaded_->root).firstOrigin + xml::distance(*root_, *child);
        if (!clipsFiles_.push({origin, model}) ||
            !clipsIndex_.add(hashValue(origin), static_cast<uint32_t>(clipsFiles_.size())))
            return outOfMemory();
    }
    return {};
}

/// Tells animation which model each <clips> component names.
Status InlineRigReader::bindRequests() {
    for (Traversal walk(world_->graph, loaded_->root); walk && !clipsFiles_.empty(); walk.step()) {
        std::vector<Component>* components = world_->components.find(walk.node());
        if (!components) continue;
        for (Component& component : *components) {
            const uint32_t number = clipsIndex_.find(
                hashValue(component.origin), [&](uint32_t n) { return clipsFiles_[n - 1].origin == component.origin; });
            if (!number) continue;
            const Slot model = clipsFiles_[number - 1].model;
            if (!hasRoomFor(world_->model(model).address.size())) return outOfMemory();
            component.base = world_->model(model).address;
            const auto rig = std::make_shared<Rig>();
            rig->additions = std::make_shared<RigAdditions>();
            rig->additions->requests.push_back({component.element, world_->graph.handleOf(model)});
            FWGL_TRY(world_->animation->bindClips(walk.node(), {rig, {}}));
        }
    }
    return {};
}

Status InlineRigReader::bind() {
    // The file will be read again.
    if (!world_->animation || loaded_->awaitsModels()) return {};
    FWGL_TRY(bindRequests());
    if (pending_.empty()) return {};
    FWGL_TRY(applyMovedTo());
    const auto rig = std::make_shared<Rig>();
    Buffer<Handle> parts;
    for (const PendingNode& each : pending_) {
        if (hasCustomVertices(world_->kindOf(each.node))) FWGL_TRY(readDeformation(each, *rig, parts));
        FWGL_TRY(readClips(each));
    }
    return world_->animation->bindDeformations({rig, parts});
}

Handle InlineRigReader::nodeNamed(const Element& element, std::string_view rigId) {
    if (rigId == dialect::noNode) return {};
    if (const Slot node = nodes_.valueOf(rigId)) return world_->graph.handleOf(node);
    loaded_->warnings.add(ErrorCode::unknownName, {"line ", element.GetLineNum(), ": <", element.Name(),
                                                   ">: No node has the rigId ", quoted(rigId), "."});
    return {};
}

Result<uint32_t> InlineRigReader::addPart(Buffer<Handle>& parts, const Element& element, std::string_view rigId) {
    if (!parts.push(nodeNamed(element, rigId))) return outOfMemory();
    return static_cast<uint32_t>(parts.size() - 1);
}

void InlineRigReader::checkAttributes(const Element& element, std::string_view known) {
    for (const Attribute* attribute = element.FirstAttribute(); attribute; attribute = attribute->Next()) {
        if (indexOfWord(known, attribute->Name()) < 0)
            xml::warnOfAttribute(loaded_->warnings, element, *attribute, known);
    }
}

/// Applies `movedTo`: retargets the clips of model files to the nodes that replace their parts.
Status InlineRigReader::applyMovedTo() {
    const Graph& graph = world_->graph;
    Buffer<std::optional<Handle>> moves;
    for (const auto& [element, node] : pending_) {
        const Attribute* to = xml::is(*element, "override") ? xml::attribute(*element, "movedTo") : nullptr;
        if (!to) continue;
        if (!moves.resize(graph.nodes.size())) return outOfMemory();
        moves[node] = nodeNamed(*element, trim(to->Value()));
    }
    for (Traversal walk(graph, loaded_->root); walk && !moves.empty(); walk.step()) {
        for (Handle& part : world_->animation->clipsOf(walk.node()).parts) {
            if (graph.holds(part)) part = moves[part.slot].value_or(part);
        }
    }
    return {};
}

Status InlineRigReader::readDeformation(const PendingNode& mesh, Rig& rig, Buffer<Handle>& parts) {
    Deformation deformation{static_cast<uint32_t>(parts.size())};
    if (!parts.push(world_->graph.handleOf(mesh.node))) return outOfMemory();
    for (const Element* child = mesh.element->FirstChildElement(); child; child = child->NextSiblingElement()) {
        if (xml::is(*child, "skin")) {
            // The pieces of one character share a skeleton.
            if (!lastSkin_ || !isSameSkin(*lastSkin_, *child)) FWGL_TRY(readSkin(*child, rig, parts));
            lastSkin_ = child;
            deformation.skin = static_cast<uint32_t>(rig.skins.size());
        } else if (xml::is(*child, "morphTarget")) {
            checkAttributes(*child, dialect::morphTargetAttributes);
            FWGL_LET(weight, readNumber(*child, "weight"));
            if (!deformation.morphWeights.push(static_cast<float>(weight)) ||
                !hasRoomFor(growthOf(deformation.morphNames)))
                return outOfMemory();
            deformation.morphNames.emplace_back(nameIn(*child));
        }
    }
    if (!hasRoomFor(growthOf(rig.deformations))) return outOfMemory();
    if (deformation.skin || !deformation.morphNames.empty()) rig.deformations.push_back(std::move(deformation));
    return {};
}

Status InlineRigReader::readSkin(const Element& element, Rig& rig, Buffer<Handle>& parts) {
    checkAttributes(element, dialect::skinAttributes);
    if (!hasRoomFor(growthOf(rig.skins))) return outOfMemory();
    Skin& skin = rig.skins.emplace_back(std::string(nameIn(element)));
    std::string_view joints = xml::text(element, "joints");
    for (auto joint = takeWord(joints); !joint.empty(); joint = takeWord(joints)) {
        FWGL_LET(part, addPart(parts, element, joint));
        if (!skin.joints.push(part)) return outOfMemory();
    }
    Buffer<float> numbers;
    FWGL_TRY(readFloats(element, "inverseBinds", numbers));
    if (numbers.size() != skin.joints.size() * 16) {
        return xml::at(element, invalid({"inverseBinds has ", numbers.size(), " numbers, but ", skin.joints.size(),
                                         " joints need ", skin.joints.size() * 16, "."}));
    }
    if (!skin.inverseBinds.resize(skin.joints.size())) return outOfMemory();
    for (size_t i = 0; i < skin.joints.size(); ++i) std::copy_n(&numbers[i * 16], 16, &skin.inverseBinds[i][0].x);
    return {};
}

Status InlineRigReader::readClips(const PendingNode& owner) {
    const auto rig = std::make_shared<Rig>();
    rig->additions = std::make_shared<RigAdditions>();
    Buffer<Handle> parts;
    for (const Element* child = owner.element->FirstChildElement(); child; child = child->NextSiblingElement()) {
        if (!xml::is(*child, "modelClip")) continue;
        if (!hasRoomFor(growthOf(rig->clips))) return outOfMemory();
        FWGL_TRY(readClip(*child, rig->clips.emplace_back(), parts));
    }
    return world_->animation->bindClips(owner.node, {rig, parts});
}

Status InlineRigReader::readClip(const Element& element, Clip& clip, Buffer<Handle>& parts) {
    checkAttributes(element, dialect::modelClipAttributes);
    FWGL_LET(duration, readNumber(element, "duration"));
    clip.name = nameIn(element);
    clip.duration = static_cast<float>(duration);
    for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
        if (xml::is(*child, "event")) {
            checkAttributes(*child, dialect::eventAttributes);
            FWGL_LET(time, readNumber(*child, "time"));
            if (!hasRoomFor(growthOf(clip.events))) return outOfMemory();
            clip.events.push_back({time, std::string(nameIn(*child))});
            continue;
        }
        if (!xml::is(*child, "channel")) {
            xml::warnOfElement(loaded_->warnings, *child, "channel event");
            continue;
        }
        if (!hasRoomFor(growthOf(clip.channels))) return outOfMemory();
        FWGL_TRY(readChannel(*child, clip.channels.emplace_back(), parts));
        if (!xml::attribute(element, "duration"))
            clip.duration = std::max(clip.duration, clip.channels.back().keys->times.back());
    }
    return {};
}

Status InlineRigReader::readChannel(const Element& element, Channel& channel, Buffer<Handle>& parts) {
    checkAttributes(element, dialect::channelAttributes);
    const std::string_view node = trim(xml::text(element, "node"));
    const std::string_view property = trim(xml::text(element, "property")).substr(0, limits::nameBytes);
    if (node.empty() || property.empty()) return xml::at(element, invalid({"It needs node and property."}));
    FWGL_LET(part, addPart(parts, element, node));
    channel.part = part;
    const int known = indexOfWord(dialect::channelProperties, property);
    channel.property = known < 0 ? AnimatedProperty::named : static_cast<AnimatedProperty>(known);
    if (known < 0) channel.name = property;

    const std::string_view how = trim(xml::text(element, "interpolation"));
    const int interpolation = how.empty() ? 0 : indexOfWord(dialect::channelInterpolationChoices, how);
    if (interpolation < 0) return xml::at(element, invalid({"Its interpolation must be linear, step or cubic."}));
    channel.keys = std::make_shared<Keyframes>(static_cast<Interpolation>(interpolation));
    Keyframes& keys = *channel.keys;
    FWGL_TRY(readFloats(element, "times", keys.times));
    FWGL_TRY(readFloats(element, "values", keys.values));
    const size_t count = keys.times.size() * valuesPerKey(keys.interpolation) * widthOf(channel.property);
    if (keys.isValid() && (channel.property >= AnimatedProperty::morphWeights || keys.values.size() == count))
        return {};
    return xml::at(element, invalid({"Its times must rise, and each needs a value of its property, or three if it is ",
                                     "cubic."}));
}

} // namespace fwgl
