#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/tracked_buffer.hpp"

namespace fwgl {

struct Uniform {
    std::string name;
    size_t count = 0;
    std::array<double, 16> numbers{};
};

/// A material's values for its custom shader's uniforms. They are not checked against the shader, which may not have
/// loaded.
class Uniforms {
public:
    /// From `amount: 0.2; tint: tomato; wind: 1 0 0`.
    static Result<Uniforms> read(std::string_view text);
    /// The form that `read` parses. Valid until the next call.
    std::string_view text();

    Status set(std::string_view name, std::span<const double> numbers);
    /// From numbers, `true`, `false` or a colour.
    Status setFromText(std::string_view name, std::string_view value);
    [[nodiscard]] const Uniform* find(std::string_view name) const;
    [[nodiscard]] std::span<const Uniform> all() const { return list_; }
    /// When a value last changed.
    [[nodiscard]] Stamp changed() const { return changed_; }

private:
    std::vector<Uniform> list_;
    std::string text_;
    Stamp changed_ = 0;
};

constexpr bool isNameCharacter(char c) { return (toLower(c) >= 'a' && toLower(c) <= 'z') || isDigit(c) || c == '_'; }

} // namespace fwgl
