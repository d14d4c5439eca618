#include "formats/document/part_names.hpp"

#include "core/numbers.hpp"

namespace fwgl {

Status PartNames::index(const std::vector<NodeRecord>& parts) {
    parts_ = parts;
    for (uint32_t part = 1; part < parts.size(); ++part) {
        const std::string& name = parts[part].name;
        if (!name.empty() && !names_.find(name) && !names_.add(name, part)) return outOfMemory();
    }
    return {};
}

uint32_t PartNames::find(std::string_view name) {
    if (!name.starts_with('#')) return names_.valueOf(name);
    const double number = parseNumber(name.substr(1)).value_or(0);
    return number >= 1 && number < static_cast<double>(parts_.size()) ? static_cast<uint32_t>(number) : 0;
}

std::string PartNames::nameOf(uint32_t part) {
    const std::string& name = parts_[part].name;
    return find(name) == part ? name : concat({"#", part});
}

std::string PartNames::list() const {
    constexpr size_t longest = 200;
    std::string names;
    for (const NodeRecord& part : parts_.first(std::min(parts_.size(), longest))) {
        if (!part.name.empty() && names.size() < longest)
            names += concat({names.empty() ? "" : ", ", quoted(part.name)});
    }
    return names.empty() ? concat({R"("#1" to "#)", parts_.size() - 1, "\""}) : names;
}

} // namespace fwgl
