// Builds JSON bottom-up. cgltf's own writer takes a whole cgltf_data, which would be more work than this.
#pragma once

#include <map>
#include <span>
#include <string>

#include "core/math.hpp"
#include "core/numbers.hpp"

namespace fwgl::json {

/// Bytes that are not UTF-8 are taken for Latin-1, as older model formats' names often are.
std::string text(std::string_view text);
std::string numbers(std::span<const float> numbers);

class Array {
public:
    /// Returns the item's index.
    size_t add(std::string_view json);
    [[nodiscard]] size_t size() const { return count_; }
    [[nodiscard]] std::string json() const { return count_ > 0 ? "[" + items_ + "]" : ""; }

private:
    std::string items_;
    size_t count_ = 0;
};

/// Members whose JSON is empty are left out, since glTF forbids empty arrays.
class Object {
public:
    Object& add(std::string_view name, std::string_view json);
    Object& add(std::string_view name, const Array& array) { return add(name, array.json()); }
    Object& add(std::string_view name, const Object& object) { return add(name, object.empty() ? "" : object.json()); }
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Object& add(std::string_view name, Number value) {
        return add(name, formatNumber(static_cast<double>(value)));
    }
    template <glm::length_t Length>
    Object& add(std::string_view name, const glm::vec<Length, float>& vector) {
        return add(name, numbers({&vector.x, Length}));
    }
    Object& addText(std::string_view name, std::string_view value) {
        return add(name, value.empty() ? "" : text(value));
    }

    [[nodiscard]] bool empty() const { return members_.empty(); }
    [[nodiscard]] std::string json() const { return "{" + members_ + "}"; }

private:
    std::string members_;
};

/// An object whose members are set by their paths, in any order.
class Tree {
public:
    /// The names are separated by slashes.
    void set(const std::string& path, std::string_view json) { values_[path] = json; }
    void set(const std::string& path, double number) { set(path, formatNumber(number)); }
    /// Whether anything has been set inside the member.
    [[nodiscard]] bool has(std::string_view path) const;
    [[nodiscard]] Object object() const;

private:
    std::map<std::string, std::string> values_;
};

} // namespace fwgl::json
