#include "core/json_check.hpp"

namespace fwgl {
namespace {

/// Each function takes what it names from the front of the text, or returns false.
class JsonChecker {
public:
    explicit JsonChecker(std::string_view text) : rest_(text) {}

    bool wholeObject() {
        skipAll(spaces);
        return rest_.starts_with('{') && value(0) && rest_.empty();
    }

private:
    static constexpr const char* spaces = " \t\r\n";
    static constexpr const char* digits = "0123456789";

    bool oneOf(std::string_view choices) {
        if (rest_.empty() || choices.find(rest_[0]) == std::string_view::npos) return false;
        rest_.remove_prefix(1);
        return true;
    }

    bool skipAll(const char* choices) {
        const size_t before = rest_.size();
        while (oneOf(choices)) {
        }
        return rest_.size() < before;
    }

    bool word(std::string_view wanted) {
        if (!rest_.starts_with(wanted)) return false;
        rest_.remove_prefix(wanted.size());
        return true;
    }

    bool number() {
        word("-");
        if (!word("0") && !skipAll(digits)) return false;
        if (word(".") && !skipAll(digits)) return false;
        if (!oneOf("eE")) return true;
        oneOf("+-");
        return skipAll(digits);
    }

    bool escape() {
        if (!word("u")) return oneOf(R"("\/bfnrt)");
        int count = 0;
        while (count < 4 && oneOf("0123456789abcdefABCDEF")) ++count;
        return count == 4;
    }

    bool string() {
        if (!word("\"")) return false;
        while (!word("\"")) {
            if (rest_.empty() || static_cast<unsigned char>(rest_[0]) < ' ') return false;
            if (!word("\\")) rest_.remove_prefix(1);
            else if (!escape()) return false;
        }
        return true;
    }

    // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded
    bool members(const char* closing, size_t depth) {
        skipAll(spaces);
        if (word(closing)) return true;
        do {
            skipAll(spaces);
            if (*closing == '}' && !string()) return false;
            skipAll(spaces);
            if ((*closing == '}' && !word(":")) || !value(depth)) return false;
        } while (word(","));
        return word(closing);
    }

    // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded
    bool value(size_t depth) {
        skipAll(spaces);
        bool isValid = false;
        if (const bool isObject = word("{"); isObject || word("["))
            isValid = depth < limits::jsonDepth && members(isObject ? "}" : "]", depth + 1);
        else isValid = rest_.starts_with('"') ? string() : word("true") || word("false") || word("null") || number();
        skipAll(spaces);
        return isValid;
    }

    std::string_view rest_;
};

} // namespace

bool isJsonObject(std::string_view text) { return JsonChecker(text).wholeObject(); }

} // namespace fwgl
