#include "formats/document/part_names.hpp"

#include "core/numbers.hpp"

namespace fwgl {

Status PartNames::index(const std::vector<NodeRecord>& parts) {
    parts_ = parts;
    for (uint32_t part = 1; part < parts.size(); ++part) {
        const std::string& name = parts[part].name;
        if (!name.empty() && !names_.find(name) && !names_.add(name, part)) return outOfMemory();
        if (parts[part].settings.find("inserted") && !inserted_.push(part)) return outOfMemory();
    }
    return {};
}

uint32_t PartNames::find(std::string_view name) {
    if (!name.starts_with('#')) return names_.valueOf(name);
    const double number = parseNumber(name.substr(1)).value_or(0);
    uint32_t part = number >= 1 && number < static_cast<double>(parts_.size()) ? static_cast<uint32_t>(number) : 0;
    const size_t firstInserted = parts_.size() - inserted_.size();
    if (part >= firstInserted) return inserted_[part - firstInserted];
    for (const uint32_t skipped : inserted_) part += skipped <= part ? 1 : 0;
    return part;
}

std::string PartNames::nameOf(uint32_t part) {
    const std::string& name = parts_[part].name;
    if (find(name) == part) return name;
    const auto before = static_cast<size_t>(std::ranges::lower_bound(inserted_, part) - inserted_.begin());
    const bool isInserted = before < inserted_.size() && inserted_[before] == part;
    return concat({"#", isInserted ? parts_.size() - inserted_.size() + before : part - before});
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
