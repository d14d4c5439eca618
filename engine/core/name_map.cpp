#include "core/name_map.hpp"

#include "core/hash.hpp"

namespace fwgl {

uint32_t* NameMap::find(std::string_view name) {
    const uint32_t number = index_.find(hashText(name), [&](uint32_t n) { return entries_[n - 1].name == name; });
    return number ? &entries_[number - 1].value : nullptr;
}

bool NameMap::add(std::string_view name, uint32_t value) {
    return entries_.push({name, value}) && index_.add(hashText(name), static_cast<uint32_t>(entries_.size()));
}

} // namespace fwgl
