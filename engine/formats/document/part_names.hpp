#pragma once

#include "core/name_map.hpp"
#include "formats/document/document.hpp"

namespace fwgl {

/// For a part that its reader did not always make. It is numbered after the others, so that theirs stay as stored.
inline void markInserted(NodeRecord& part) { part.settings.add("inserted", true); }

/// How an <override> names a part of a model: by its id, or if that is missing or ambiguous as "#n", its position in
/// the file.
class PartNames {
public:
    Status index(const std::vector<NodeRecord>& parts);

    /// 0 if there is none. Of parts with one id, the first.
    [[nodiscard]] uint32_t find(std::string_view name);
    [[nodiscard]] std::string nameOf(uint32_t part);
    /// For a message: some of the ids.
    [[nodiscard]] std::string list() const;

private:
    std::span<const NodeRecord> parts_;
    NameMap names_;
    Buffer<uint32_t> inserted_;
};

} // namespace fwgl
