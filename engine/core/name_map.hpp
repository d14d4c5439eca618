#pragma once

#include <string_view>

#include "core/hash_index.hpp"

namespace fwgl {

/// A hash map from names to numbers. The names are not copied.
class NameMap {
public:
    /// Null if there is no such name.
    [[nodiscard]] uint32_t* find(std::string_view name);
    [[nodiscard]] uint32_t valueOf(std::string_view name) {
        const uint32_t* value = find(name);
        return value ? *value : 0;
    }
    /// The name must be new. False if there is no memory.
    [[nodiscard]] bool add(std::string_view name, uint32_t value);

private:
    struct Entry {
        std::string_view name;
        uint32_t value = 0;
    };
    Buffer<Entry> entries_;
    HashIndex index_;
};

} // namespace fwgl
