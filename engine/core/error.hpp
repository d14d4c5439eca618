#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "core/text.hpp"

namespace fwgl {

enum class ErrorCode : uint8_t {
    invalidArgument,
    disposed,
    cycle,
    outOfMemory,
    limitExceeded,
    malformedXml,
    invalidScene,
    unknownName,
    unsupportedVersion,
    invalidModel,
    invalidImage,
    invalidArchive,
    unsupportedFormat,
    notSaved,
    graphicsFailed,
    invalidShader,
};

/// The code as `FwglError.code` spells it.
const char* nameOf(ErrorCode code);

struct Error {
    ErrorCode code = ErrorCode::invalidArgument;
    std::string message;
};

#ifdef __clang__
#define FWGL_IN_REGISTER clang::trivial_abi
#else
#define FWGL_IN_REGISTER
#endif

/// Success, or an Error. Success is a null pointer returned in a register, which is cheap in both time and code size.
class [[nodiscard, FWGL_IN_REGISTER]] Status {
public:
    Status() = default;
    explicit Status(Error error);
    Status(const Status&) = delete;
    Status& operator=(const Status&) = delete;
    [[gnu::always_inline]] Status(Status&& other) noexcept : error_(other.error_) { other.error_ = nullptr; }
    Status& operator=(Status&& other) noexcept {
        std::swap(error_, other.error_);
        return *this;
    }
    [[gnu::always_inline]] ~Status() {
        if (error_) destroy(error_);
    }

    [[gnu::always_inline]] explicit operator bool() const { return error_ == nullptr; }
    [[nodiscard]] const Error& error() const { return *error_; }

    /// Prefixes an error's message with `context` and a colon.
    Status within(std::initializer_list<MessagePart> context) &&;

private:
    static void destroy(const Error* error);

    Error* error_ = nullptr;
};

template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Status failure) : status_(std::move(failure)) {}

    explicit operator bool() const { return static_cast<bool>(status_); }
    T& operator*() { return value_; }
    T* operator->() { return &value_; }
    [[nodiscard]] const Error& error() const { return status_.error(); }
    Status status() { return std::move(status_); }

private:
    T value_{};
    Status status_;
};

[[gnu::cold]] Status fail(ErrorCode code, std::initializer_list<MessagePart> message);
[[gnu::cold]] Status invalid(std::initializer_list<MessagePart> message);
[[gnu::cold]] Status outOfMemory();

} // namespace fwgl

/// Returns from the calling function if the Status is an error.
#define FWGL_TRY(expression)                                                                                           \
    do {                                                                                                               \
        if (::fwgl::Status tried = (expression); !tried) return tried;                                                 \
    } while (false)

/// Declares `name` as the value of a Result, or returns its failure.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator
#define FWGL_LET(name, expression)                                                                                     \
    auto name##Result = (expression);                                                                                  \
    if (!name##Result) return name##Result.status();                                                                   \
    auto& name = *name##Result
// NOLINTEND(bugprone-macro-parentheses)
