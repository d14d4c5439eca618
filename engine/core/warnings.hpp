#pragma once

#include <vector>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace fwgl {

/// What a reader could pass over. A file with a fault on every line gives a bounded list.
class Warnings {
public:
    void add(ErrorCode code, std::initializer_list<Piece> message) {
        if (list_.size() < limits::warningsPerFile) list_.push_back({code, concat(message)});
        else if (list_.size() == limits::warningsPerFile) list_.push_back({code, "Further warnings are left out."});
    }
    [[nodiscard]] const std::vector<Error>& list() const { return list_; }

private:
    std::vector<Error> list_;
};

} // namespace fwgl
