#pragma once

#include <vector>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace fwgl {

/// Problems that do not stop a file from loading. The list is capped, as a file may have one on every line.
class Warnings {
public:
    void add(ErrorCode code, std::initializer_list<MessagePart> message) {
        if (list_.size() < limits::warningsPerFile) list_.push_back({code, concat(message)});
        else if (list_.size() == limits::warningsPerFile) list_.push_back({code, "Further warnings are left out."});
    }
    [[nodiscard]] const std::vector<Error>& list() const { return list_; }

private:
    std::vector<Error> list_;
};

} // namespace fwgl
