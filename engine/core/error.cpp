#include "core/error.hpp"

#include <array>

namespace fwgl {

const char* nameOf(ErrorCode code) {
    static constexpr std::array names = {
        "INVALID_ARGUMENT",    "DISPOSED",      "CYCLE",           "OUT_OF_MEMORY",
        "LIMIT_EXCEEDED",      "MALFORMED_XML", "INVALID_SCENE",   "UNKNOWN_NAME",
        "UNSUPPORTED_VERSION", "INVALID_MODEL", "INVALID_IMAGE",   "INVALID_ARCHIVE",
        "UNSUPPORTED_FORMAT",  "NOT_SAVED",     "GRAPHICS_FAILED", "INVALID_SHADER",
    };
    static_assert(names.size() == static_cast<size_t>(ErrorCode::invalidShader) + 1);
    return names[static_cast<size_t>(code)];
}

Status::Status(Error error) : error_(new Error(std::move(error))) {}

[[gnu::noinline]] void Status::destroy(const Error* error) { delete error; }

Status Status::within(std::initializer_list<MessagePart> context) && {
    if (error_) error_->message = concat({concat(context), ": ", error_->message});
    return std::move(*this);
}

Status fail(ErrorCode code, std::initializer_list<MessagePart> message) { return Status({code, concat(message)}); }

Status invalid(std::initializer_list<MessagePart> message) { return fail(ErrorCode::invalidArgument, message); }

Status outOfMemory() {
    return fail(ErrorCode::outOfMemory,
                {"The engine is out of memory. Dispose of what is no longer needed, or raise init's maxMemory."});
}

} // namespace fwgl
