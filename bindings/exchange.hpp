// How values cross between C++ and TypeScript. web/lib/native/exchange.ts is the other side.
//
// A bound function takes doubles and returns one, which is NaN on failure. Small values pass through a scratch
// array; text, bytes and lists come in through the inbox and leave through the outbox. Unlike embind's own
// strings and vectors, these fail cleanly when memory runs out, and leave nothing for anyone to delete().
#pragma once

#include <emscripten/bind.h>

#include <array>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/serializer.hpp"
#include "core/warnings.hpp"

namespace fwgl::bindings {

extern std::array<double, 16> scratch;

/// What TypeScript wrote for this call.
class Inbox {
public:
    Inbox();

    [[nodiscard]] std::span<char> characters() { return {reinterpret_cast<char*>(bytes.data()), bytes.size()}; }
    [[nodiscard]] std::string_view text() const { return asText(bytes); }
    [[nodiscard]] std::span<const double> numbers() const {
        return {reinterpret_cast<const double*>(bytes.data()), bytes.size() / sizeof(double)};
    }
    /// For texts with a zero after each.
    std::string_view nextText();

    Buffer<std::byte> bytes;

private:
    size_t at_ = 0;
};

/// An answer of numbers and texts, which TypeScript reads in the same order.
class Outbox {
public:
    Outbox& operator<<(double number);
    Outbox& operator<<(std::string_view text);
    Outbox& operator<<(const Warnings& warnings);
    /// Its address and size, for TypeScript to read where it lies.
    Outbox& point(std::span<const std::byte> bytes);
    Outbox& operator<<(const serial::Output& output);
    Status send();

private:
    Buffer<std::byte> bytes_;
    bool fits_ = true;
};

double addressOf(const void* pointer);

/// Keeps the error for TypeScript to fetch, and returns NaN.
double report(Status failure);

inline double answer(Status status) { return status ? 0 : report(std::move(status)); }
inline double answer(Result<double> result) { return result ? *result : report(result.status()); }
inline double answer(double number) { return number; }

/// Embind sees one signature for all bound functions. Without RTTI it tells types apart by addresses of which each side
/// module has its own copy, so only the main module may name a type to it.
using BoundFunction = double (*)(double, double, double, double, double);
void bind(const char* name, BoundFunction function);

template <auto Function, class Returned, class... Parameters>
consteval BoundFunction adapt(Returned (* /*signature*/)(Parameters...)) {
    return [](double a, double b, double c, double d, double e) {
        return [&]<size_t... I>(std::index_sequence<I...>) {
            [[maybe_unused]] const std::array arguments{a, b, c, d, e};
            if constexpr (std::is_void_v<Returned>) return Function(std::get<I>(arguments)...), 0.0;
            else return answer(Function(std::get<I>(arguments)...));
        }(std::index_sequence_for<Parameters...>());
    };
}

/// Makes a function of up to five doubles callable from TypeScript.
template <auto Function>
void expose(const char* name) {
    bind(name, adapt<Function>(Function));
}

} // namespace fwgl::bindings
