// The calling convention between TypeScript and C++. web/lib/native/exchange.ts is the other side, and api.ts beside it
// declares the engine's functions.
//
// A bound function takes up to five doubles and returns one. Handles and addresses are doubles too, and a boolean is 0
// or 1. NaN means failure: TypeScript then fetches the error with `openError`, and throws it. Other data passes through
// three buffers, and each function's comment says what it puts in them or expects there:
//
// - The scratch array is 16 doubles at a fixed address, for small inputs and outputs such as a matrix.
// - The inbox is one call's input, as bytes. TypeScript allocates it with `openInbox`, fills it, and then makes the
//   call, which takes it over by constructing an `Inbox`.
// - The outbox is one call's output. The function fills an `Outbox` and sends it. TypeScript then copies it out between
//   `openOutbox` and `closeOutbox`, and reads the values in the order that they were written.
//
// In the outbox, a number is a double, and a string is its length in bytes followed by those bytes. A list either
// starts with its count or runs to the end. A file is a list of pieces, each an address and a size in wasm memory.
//
// Unlike embind's own strings and vectors, these buffers fail cleanly when memory runs out, and need no delete().
#pragma once

#include <emscripten/bind.h>

#include <array>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/serializer.hpp"
#include "core/warnings.hpp"

namespace fwgl::bindings {

extern std::array<double, 16> scratch;

/// Takes over the bytes that TypeScript wrote for this call, so construct only one for each call.
class Inbox {
public:
    Inbox();

    [[nodiscard]] std::span<char> characters() { return {reinterpret_cast<char*>(bytes.data()), bytes.size()}; }
    [[nodiscard]] std::string_view text() const { return asText(bytes); }
    [[nodiscard]] std::span<const double> numbers() const {
        return {reinterpret_cast<const double*>(bytes.data()), bytes.size() / sizeof(double)};
    }
    /// Reads the next of several NUL-separated strings.
    std::string_view nextText();

    Buffer<std::byte> bytes;

private:
    size_t at_ = 0;
};

/// Builds a call's output. Running out of memory is reported once, by `send`.
class Outbox {
public:
    Outbox& operator<<(double number);
    Outbox& operator<<(std::string_view text);
    Outbox& operator<<(const Warnings& warnings);
    /// Writes the address and size of the bytes, for TypeScript to read them in place.
    Outbox& point(std::span<const std::byte> bytes);
    Outbox& operator<<(const serial::Output& output);
    Status send();

private:
    Buffer<std::byte> bytes_;
    bool fits_ = true;
};

double addressOf(const void* pointer);

/// Stores the error for `openError`, and returns NaN.
double report(Status failure);

inline double answer(Status status) { return status ? 0 : report(std::move(status)); }
inline double answer(Result<double> result) { return result ? *result : report(result.status()); }
inline double answer(double number) { return number; }

/// All bound functions have this one signature. Without RTTI, embind identifies a type by the address of a variable,
/// and each side module would have its own copy of that. So only the main module calls embind, through `bind`.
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
