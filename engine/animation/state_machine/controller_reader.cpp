// Reads a <controller>.
#include "animation/state_machine/controller.hpp"
#include "core/limits.hpp"
#include "core/memory.hpp"
#include "core/numbers.hpp"

namespace fwgl::animation {
namespace {

constexpr std::string_view operators = "<>=!";

Result<double> numberOf(const NameValue& pair) {
    if (const int flag = indexOfWord("false true", pair.value); flag >= 0) return static_cast<double>(flag);
    if (const auto number = parseDecimalComma(pair.value)) return *number;
    return invalid({quoted(pair.name), " needs a number after it, not ", quoted(pair.value), "."});
}

/// A word, or a run of operators, whether or not there are spaces between them.
std::string_view takeToken(std::string_view& text) {
    text = trim(text);
    const auto isOperator = [](char c) { return operators.find(c) != std::string_view::npos; };
    size_t end = 0;
    while (end < text.size() && !isSpace(text[end]) && isOperator(text[end]) == isOperator(text[0])) ++end;
    const std::string_view token = text.substr(0, end);
    text.remove_prefix(end);
    return token;
}

Status checkCount(size_t count) {
    if (count > limits::itemsPerController)
        return fail(ErrorCode::limitExceeded, {"It has more than ", limits::itemsPerController, " items in a list."});
    return hasRoomFor(count * 256) ? Status() : outOfMemory();
}

std::string truncatedName(std::string_view name) { return std::string(name.substr(0, limits::nameBytes)); }

} // namespace

class Controller::Reader {
public:
    Reader(Controller& controller, AnimationContext& context, ClipLibrary& clipLibrary, Mixer& mixer,
           Warnings& warnings)
        : controller_(&controller), context_(&context), clipLibrary_(&clipLibrary), mixer_(&mixer),
          warnings_(&warnings) {}

    Status read(const Element& element) {
        FWGL_TRY(checkElement(element, *warnings_));
        FWGL_TRY(element.withLocation(checkCount(element.children.size())));
        FWGL_TRY(element.withLocation(readParameters(element.text("parameters"), false)));
        FWGL_TRY(element.withLocation(readParameters(element.text("triggers"), true)));
        FWGL_TRY(mode_.read(element));
        // States outside any <layer> form the base layer.
        if (element.child("state") || element.child("transition") || !element.child("layer"))
            FWGL_TRY(readLayer(element));
        for (const Element& layer : element.children) {
            if (!layer.is("layer")) continue;
            FWGL_TRY(checkElement(layer, *warnings_));
            FWGL_TRY(readLayer(layer));
        }
        return {};
    }

private:
    Status readParameters(std::string_view text, bool areTriggers) {
        FWGL_LET(pairs, splitPairs(text));
        FWGL_TRY(checkCount(pairs.size()));
        std::vector<Parameter>& parameters = controller_->parameters_;
        for (const NameValue& pair : pairs) {
            const bool isWord = !pair.name.empty() && std::ranges::none_of(pair.name, isSpace) &&
                                pair.name.find_first_of(operators) == std::string_view::npos;
            if (!isWord)
                return invalid({"The name ", quoted(pair.name), " must be one word. Put semicolons between names."});
            if (std::ranges::find(parameters, pair.name, &Parameter::name) != parameters.end())
                return invalid({"It has ", quoted(pair.name), " twice."});
            FWGL_LET(value, pair.value.empty() || areTriggers ? 0.0 : numberOf(pair));
            if (!ensureReserve()) return outOfMemory();
            parameters.push_back({truncatedName(pair.name), value, areTriggers});
        }
        return {};
    }

    Status findParameter(const Element& element, std::string_view attribute, uint32_t& index) {
        Result<uint32_t> found = controller_->find(element.text(attribute), false);
        if (found) index = *found;
        return element.withLocation(found.status());
    }

    Status readLayer(const Element& element) {
        Layer layer{truncatedName(element.text("name"))};
        FWGL_TRY(element.withLocation(checkCount(element.children.size())));
        layer.mode = mode_;
        FWGL_TRY(layer.mode.read(element));
        FWGL_TRY(layer.mask.read(*context_->world, controller_->owner.slot, element, *warnings_));
        if (element.has("weight") && !parseDecimalComma(element.text("weight")))
            FWGL_TRY(findParameter(element, "weight", layer.weightParameter));
        else FWGL_TRY(readAttribute(element, schema::layer::weight, layer.weight));
        for (const Element& state : element.children) {
            if (state.is("state")) FWGL_TRY(readState(state, layer, element.children));
        }
        if (layer.states.empty()) return element.withLocation(invalid({"It needs at least one state."}));
        for (const Element& transition : element.children) {
            if (transition.is("transition")) FWGL_TRY(readTransition(transition, layer));
        }
        if (!layer.activeStates.push({.phase = layer.states[0].speed < 0 ? 1.0 : 0.0})) return outOfMemory();
        controller_->layers_.push_back(std::move(layer));
        return {};
    }

    Status addPoint(MachineState& machineState, std::string_view clipName, double at) {
        FWGL_LET(clip, clipLibrary_->find(*context_, *mixer_, clipName));
        if (std::ranges::find(machineState.points, at, &BlendPoint::at) != machineState.points.end())
            return invalid({"Two of its clips are at ", at, "."});
        machineState.points.insert(std::ranges::upper_bound(machineState.points, at, {}, &BlendPoint::at), {clip, at});
        return {};
    }

    Status readBlend(std::string_view text, MachineState& machineState) {
        FWGL_LET(pairs, splitPairs(text));
        FWGL_TRY(checkCount(pairs.size()));
        for (const NameValue& pair : pairs) {
            FWGL_LET(at, numberOf(pair));
            FWGL_TRY(addPoint(machineState, pair.name, at));
        }
        return {};
    }

    Status readState(const Element& element, Layer& layer, std::span<const Element> siblings) {
        FWGL_TRY(checkElement(element, *warnings_));
        if (element.has("blend")) FWGL_TRY(requireAttributes(element, "by"));
        MachineState machineState{truncatedName(element.text("name"))};
        if (std::ranges::find(layer.states, machineState.name, &MachineState::name) != layer.states.end())
            return element.withLocation(invalid({"Its layer has a state ", quoted(machineState.name), " already."}));
        // A state that exits at its end does not loop by default, or it would restart while fading out.
        machineState.loops = std::ranges::none_of(siblings, [&](const Element& each) {
            return each.text("from") == machineState.name && equalsIgnoringCase(each.text("after"), "end") &&
                   !each.has("when");
        });
        FWGL_TRY(readAttribute(element, schema::state::loop, machineState.loops));
        FWGL_TRY(readAttribute(element, schema::state::speed, machineState.speed));
        machineState.mode = layer.mode;
        FWGL_TRY(machineState.mode.read(element));
        controller_->hasRootMotion_ |= machineState.mode.root == RootMode::motion;
        if (element.has("blend")) {
            FWGL_TRY(findParameter(element, "by", machineState.parameter));
            FWGL_TRY(element.withLocation(readBlend(element.text("blend"), machineState)));
        } else if (element.text("clip") != "none") {
            FWGL_TRY(element.withLocation(
                addPoint(machineState, element.has("clip") ? element.text("clip") : machineState.name, 0)));
        }
        if (!ensureReserve()) return outOfMemory();
        layer.states.push_back(std::move(machineState));
        return {};
    }

    static Status findState(const Element& element, std::string_view attribute, const Layer& layer, uint32_t& index) {
        NameList names;
        for (uint32_t i = 0; element.has(attribute) && i < layer.states.size(); ++i) {
            names.add(layer.states[i].name);
            if (layer.states[i].name != element.text(attribute)) continue;
            index = i;
            return {};
        }
        return element.has(attribute) ? element.withLocation(names.notFound("state", element.text(attribute)))
                                      : Status();
    }

    /// `name`, `not name`, or `name > 2`. `above` and `below` stand for > and <, since XML reserves <.
    Result<Condition> takeCondition(std::string_view& text) {
        std::string_view name = takeToken(text);
        const bool isNegated = name == "not" || name == "!";
        if (isNegated) name = takeToken(text);
        const std::vector<Parameter>& parameters = controller_->parameters_;
        const auto found = std::ranges::find(parameters, name, &Parameter::name);
        if (found == parameters.end()) {
            NameList names;
            for (const Parameter& parameter : parameters) names.add(parameter.name);
            return names.notFound("parameter or trigger", name);
        }
        Condition condition{static_cast<uint32_t>(found - parameters.begin()),
                            isNegated ? Condition::Test::equal : Condition::Test::unequal};
        std::string_view rest = text;
        const int test = indexOfWord("> < >= <= == != above below", takeToken(rest));
        if (test < 0 || isNegated) return condition;
        FWGL_LET(value, numberOf({name, takeToken(rest)}));
        text = rest;
        return Condition{condition.parameter, static_cast<Condition::Test>(test % 6), value};
    }

    Status readConditions(std::string_view text, Transition& transition) {
        while (!text.empty()) {
            FWGL_LET(condition, takeCondition(text));
            if (!transition.conditions.push(condition)) return outOfMemory();
            transition.hasTrigger |= controller_->parameters_[condition.parameter].isTrigger;
            const std::string_view joiner = takeToken(text);
            if (joiner.empty() || ((joiner == "and" || joiner == "&&") && !trim(text).empty())) continue;
            return invalid({"Its condition has ", quoted(joiner),
                            " out of place. Write it like \"jump and speed > 1\", ",
                            "with a transition of its own for each alternative."});
        }
        return {};
    }

    Status readTransition(const Element& element, Layer& layer) {
        FWGL_TRY(checkElement(element, *warnings_));
        if (element.text("when").empty() && !element.has("after"))
            return element.withLocation(invalid({R"(It needs "when" or "after", to say when it is taken.)"}));
        Transition transition;
        FWGL_TRY(findState(element, "from", layer, transition.from));
        FWGL_TRY(findState(element, "to", layer, transition.to));
        FWGL_TRY(element.withLocation(readConditions(element.text("when"), transition)));
        FWGL_TRY(readAttribute(element, schema::transition::fade, transition.fade));
        transition.waitsForEnd = equalsIgnoringCase(element.text("after"), "end");
        if (!transition.waitsForEnd) FWGL_TRY(readAttribute(element, schema::transition::after, transition.after));
        layer.transitions.push_back(std::move(transition));
        return {};
    }

    Controller* controller_;
    AnimationContext* context_;
    ClipLibrary* clipLibrary_;
    Mixer* mixer_;
    Warnings* warnings_;
    PlayMode mode_; ///< The default for its layers.
};

Status Controller::read(AnimationContext& context, ClipLibrary& clipLibrary, Mixer& mixer, const Element& element,
                        Warnings& warnings) {
    return Reader(*this, context, clipLibrary, mixer, warnings).read(element);
}

} // namespace fwgl::animation
