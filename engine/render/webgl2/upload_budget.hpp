#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace fwgl::webgl2 {

/// How many more bytes one call may send to the GPU. By default there is no limit.
struct UploadBudget {
    size_t left = SIZE_MAX;
    bool isShort = false; ///< Something has been left for a later call.

    /// Whether anything more may be started.
    bool hasRoom() {
        isShort = isShort || left == 0;
        return left > 0;
    }
    void spend(size_t bytes) { left -= std::min(left, bytes); }
    /// How many of `count` items to send now. While there is any room, that is at least one.
    size_t take(size_t count, size_t itemBytes) {
        const size_t taken = count > 0 && hasRoom() ? std::clamp<size_t>(left / itemBytes, 1, count) : 0;
        spend(taken * itemBytes);
        if (taken < count) *this = {.left = 0, .isShort = true};
        return taken;
    }
};

} // namespace fwgl::webgl2
