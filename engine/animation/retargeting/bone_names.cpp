#include "animation/retargeting/bone_names.hpp"

#include "animation/attributes.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"

namespace fwgl::animation {
namespace {

/// The names of each BodyPart, after `none`.
constexpr auto partNames = std::to_array<std::string_view>({
    "hips pelvis",
    "hip",
    "spine chest torso abdomen waist upperchest",
    "neck",
    "head",
    "thigh upleg upperleg legupper",
    "shin calf lowleg lowerleg leglower",
    "knee",
    "leg",
    "ankle",
    "foot",
    "toe toes toebase ball",
    "clavicle collar",
    "shoulder",
    "upperarm uparm armupper shldr",
    "forearm lowarm lowerarm armlower",
    "elbow",
    "arm",
    "hand",
    "wrist palm fist",
    "thumb",
    "index",
    "middle mid",
    "ring",
    "little pinky",
});
static_assert(partNames.size() == static_cast<size_t>(BodyPart::little));

/// Words that say nothing about the part, and words that mark the controls and helpers of a rig.
constexpr std::string_view fillers = "base bend bind bone def jnt joint proximal intermediate distal";
constexpr std::string_view helpers = "ik fk mch vis wgt ctrl control pole target tweak twist roll in";
/// Prefixes that exporters join to every name, with or without a separator.
constexpr std::string_view prefixes = "mixamorig armature";

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
/// The bytes of other scripts count as letters.
bool isLower(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }

/// Removes the first word or number from a name in any style: camelCase, snake_case, dotted or spaced.
std::string_view takeToken(std::string_view& name) {
    while (!name.empty() && !isUpper(name[0]) && !isLower(name[0]) && !isDigit(name[0])) name.remove_prefix(1);
    const auto runFrom = [&](size_t at, bool (*fits)(char)) {
        while (at < name.size() && fits(name[at])) ++at;
        return at;
    };
    size_t end = runFrom(0, isDigit);
    if (end == 0) end = runFrom(0, isUpper);
    // In "LArm", the last capital starts the next word.
    if (end > 1 && isUpper(name[0]) && runFrom(end, isLower) > end) --end;
    else if (end <= 1 && !name.empty() && !isDigit(name[0])) end = runFrom(end, isLower);
    const std::string_view token = name.substr(0, end);
    name.remove_prefix(end);
    return token;
}

/// Without a namespace, such as `mixamorig1:` or `Armature|`.
std::string_view withoutPrefix(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);
    std::string_view known = prefixes;
    for (auto prefix = takeWord(known); !prefix.empty(); prefix = takeWord(known)) {
        if (!equalsIgnoringCase(name.substr(0, prefix.size()), prefix)) continue;
        const size_t start = name.find_first_not_of("0123456789_.- ", prefix.size());
        if (start != std::string_view::npos) return name.substr(start);
    }
    return name;
}

/// Removes "left" or "right" from either end of a word, or the whole of "l" or "r".
Side takeSide(std::string_view& word) {
    for (const Side side : {Side::left, Side::right}) {
        const std::string_view name = side == Side::left ? "left" : "right";
        const size_t rest = word.size() - std::min(word.size(), name.size());
        if (equalsIgnoringCase(word, name.substr(0, 1))) word = {};
        else if (equalsIgnoringCase(word.substr(0, name.size()), name)) word.remove_prefix(name.size());
        else if (equalsIgnoringCase(word.substr(rest), name)) word.remove_suffix(name.size());
        else continue;
        return side;
    }
    return Side::center;
}

/// What the spellings of one name have in common: "mixamorig:LeftHand01" and "hand_1.L" are both "hand1 l".
std::string keyOf(std::string_view name) {
    name = withoutPrefix(name);
    std::string key;
    std::string sides;
    for (auto token = takeToken(name); !token.empty(); token = takeToken(name)) {
        if (const Side side = takeSide(token); side != Side::center) sides += side == Side::left ? " l" : " r";
        while (token.size() > 1 && token[0] == '0') token.remove_prefix(1);
        for (const char c : token) key += toLower(c);
    }
    return key + sides;
}

BodyPart partNamed(std::string_view word) {
    for (size_t i = 0; i < partNames.size() && !word.empty(); ++i) {
        if (indexOfWord(partNames[i], word) >= 0) return static_cast<BodyPart>(i + 1);
    }
    return BodyPart::none;
}

/// The part is named by the last word, or the last two, so any prefix may come before.
BodyPart partNamed(std::string_view previous, std::string_view last, std::string_view number) {
    const BodyPart before = partNamed(previous);
    if (equalsIgnoringCase(last, "metacarpal")) return before == BodyPart::thumb ? before : BodyPart::none;
    if (equalsIgnoringCase(last, "finger")) {
        if (before >= BodyPart::thumb) return before;
        // 3ds Max's Biped numbers the fingers from 0.
        if (number.empty() || number[0] > '4') return BodyPart::none;
        return static_cast<BodyPart>(static_cast<int>(BodyPart::thumb) + (number[0] - '0'));
    }
    const BodyPart both = partNamed(concat({previous, last}));
    return both == BodyPart::none ? partNamed(last) : both;
}

BoneLabel labelOf(std::string_view name) {
    name = withoutPrefix(name);
    BoneLabel label;
    std::string_view previous;
    std::string_view last;
    std::string_view number;
    for (auto token = takeToken(name); !token.empty(); token = takeToken(name)) {
        if (const Side side = takeSide(token); side != Side::center) label.side = side;
        if (token.empty()) continue;
        if (indexOfWord(helpers, token) >= 0) return {};
        // Rigify has several bones for each part, and those that deform start with DEF.
        if (equalsIgnoringCase(token, "def")) label.rank = 2;
        if (isDigit(token[0])) {
            if (number.empty()) number = token;
        } else if (indexOfWord(fillers, token) < 0) {
            previous = std::exchange(last, token);
            number = {};
        }
    }
    label.part = partNamed(previous, last, number);
    return label;
}

/// Finds a tree's bones by name. Of several with one name, the first is found.
class BoneIndex {
public:
    Status build(const BoneTree& tree) {
        if (!hasRoomFor(tree.size() * sizeof(std::string))) return outOfMemory();
        // The maps point into the keys, so those must not move.
        keys_.reserve(tree.size());
        for (uint32_t bone = 0; bone < tree.size(); ++bone) {
            if (!ensureReserve()) return outOfMemory();
            const std::string& key = keys_.emplace_back(keyOf(tree.nameOf(bone)));
            if (!add(byName_, tree.nameOf(bone), bone) || !add(byKey_, key, bone)) return outOfMemory();
        }
        return {};
    }

    /// These give `noBone` if there is none.
    [[nodiscard]] uint32_t named(std::string_view name) { return byName_.valueOf(name) - 1; }
    [[nodiscard]] uint32_t find(std::string_view name) {
        return named(name) == noBone ? byKey_.valueOf(keyOf(name)) - 1 : named(name);
    }

private:
    static bool add(NameMap& map, std::string_view name, uint32_t bone) {
        return name.empty() || map.find(name) != nullptr || map.add(name, bone + 1);
    }

    std::vector<std::string> keys_;
    NameMap byName_;
    NameMap byKey_;
};

class BoneMatcher {
public:
    BoneMatcher(const BoneTree& source, const BoneTree& target) : source_(&source), target_(&target) {}

    Result<BoneMap> match(std::string_view pairs) {
        FWGL_TRY(inSource_.build(*source_));
        FWGL_TRY(inTarget_.build(*target_));
        FWGL_TRY(matchNames());
        FWGL_LET(items, splitList(pairs));
        for (const std::string_view item : items) FWGL_TRY(readPair(item).within({"bones"}));
        return std::move(map_);
    }

private:
    /// @param expected The bone at the same place in the target's hierarchy.
    uint32_t counterpartOf(uint32_t bone, uint32_t expected) {
        const std::string_view name = source_->nameOf(bone);
        if (expected != noBone && target_->nameOf(expected) == name) return expected;
        const uint32_t found = inTarget_.find(name);
        if (found == noBone || target_->nameOf(found) == name) return found;
        // A bone that the source names exactly is not also matched loosely.
        return inSource_.named(target_->nameOf(found)) == noBone ? found : noBone;
    }

    Status matchNames() {
        const BoneTree& target = *target_;
        Buffer<uint32_t> nextChild; // For each bone of the source, where its next child is expected in the target.
        if (!map_.targets.resize(source_->size()) || !nextChild.resize(source_->size())) return outOfMemory();
        const auto firstChildOf = [&](uint32_t bone) {
            return bone != noBone && target.isBelow(bone + 1, bone) ? bone + 1 : noBone;
        };
        nextChild[0] = firstChildOf(0);
        for (uint32_t bone = 1; bone < source_->size(); ++bone) {
            uint32_t& expected = nextChild[(*source_)[bone].parent];
            const uint32_t other = map_.targets[bone] = counterpartOf(bone, expected);
            const uint32_t passed = other == noBone ? expected : other;
            const bool hasSibling = passed != noBone && target.isBelow(target[passed].end, target[passed].parent);
            expected = hasSibling ? target[passed].end : noBone;
            nextChild[bone] = firstChildOf(other);
        }
        return {};
    }

    Status readPair(std::string_view item) {
        // Either name may have a colon of its own, as Mixamo's do.
        const size_t spaced = item.find(": ");
        const size_t colon = spaced == std::string_view::npos ? item.rfind(':') : spaced;
        if (colon == std::string_view::npos)
            return invalid({quoted(item), " needs the bone that it drives after it, as in \"Hips: pelvis\"."});
        const std::string_view from = trim(item.substr(0, colon));
        const std::string_view to = trim(item.substr(colon + 1));
        const BonePair pair{inSource_.find(from), inTarget_.find(to)};
        if (pair.source == noBone) {
            return fail(ErrorCode::unknownName,
                        {"The clips' model has no bone ", quoted(from), ". It has ", listBones(*source_), "."});
        }
        if (pair.target == noBone)
            return fail(ErrorCode::unknownName,
                        {"This node has no bone ", quoted(to), ". It has ", listBones(*target_), "."});
        std::replace(map_.targets.begin() + 1, map_.targets.end(), pair.target, noBone);
        map_.targets[pair.source] = pair.target;
        return map_.given.push(pair) ? Status() : outOfMemory();
    }

    const BoneTree* source_;
    const BoneTree* target_;
    BoneIndex inSource_;
    BoneIndex inTarget_;
    BoneMap map_;
};

} // namespace

Result<Buffer<BoneLabel>> labelBones(const BoneTree& tree) {
    Buffer<BoneLabel> labels;
    if (!labels.resize(tree.size())) return outOfMemory();
    for (uint32_t bone = 1; bone < tree.size(); ++bone) {
        // Meshes are often named after the parts that they cover. Only in a figure with no skin are they its bones.
        if (tree.isSkinned() && !tree[bone].isJoint && hasShape(tree.world().kindOf(tree[bone].node))) continue;
        labels[bone] = labelOf(tree.nameOf(bone));
        if (tree[bone].isJoint) ++labels[bone].rank;
    }
    return labels;
}

Result<BoneMap> BoneMap::match(const BoneTree& source, const BoneTree& target, std::string_view pairs) {
    return BoneMatcher(source, target).match(pairs);
}

void BoneMap::shareLabels(std::span<BoneLabel> source, std::span<BoneLabel> target) const {
    for (const BonePair& pair : given) {
        BoneLabel label = source[pair.source].part == BodyPart::none ? target[pair.target] : source[pair.source];
        label.rank = UINT8_MAX;
        source[pair.source] = target[pair.target] = label;
    }
}

std::string listBones(const BoneTree& tree) {
    NameList names;
    for (uint32_t bone = 1; bone < tree.size(); ++bone) {
        if (tree.isSkinned() ? tree[bone].isJoint : !tree[bone].isPivot) names.add(tree.nameOf(bone));
    }
    return names.text().empty() ? "none with a name" : names.text();
}

} // namespace fwgl::animation
