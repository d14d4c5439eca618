#include "locale/check.hpp"

namespace fwgl::locale {
namespace {

using Kind = Problem::Kind;
using Placeholders = std::vector<std::string_view>;

constexpr size_t otherForm = 5;

bool isPlaceholderCharacter(char c) {
    return isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// Lists the placeholders with their braces, sorted and unique. `{{name}}` is an escape. web/lib/locale/translator.ts
/// must match.
void findPlaceholders(std::string_view text, Placeholders& names) {
    names.clear();
    for (size_t start = text.find('{'); start != std::string_view::npos; start = text.find('{', start + 1)) {
        size_t end = start + 1;
        while (end < text.size() && isPlaceholderCharacter(text[end])) ++end;
        if (end == start + 1 || !text.substr(end).starts_with('}')) continue;
        const bool isEscaped = start > 0 && text[start - 1] == '{' && text.substr(end).starts_with("}}");
        if (!isEscaped) names.push_back(text.substr(start, end + 1 - start));
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
}

std::string listPlaceholders(std::string_view text) {
    Placeholders names;
    findPlaceholders(text, names);
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : " ").append(name);
    return list.empty() ? "none" : list;
}

/// The key with another form in place of its own.
std::string withForm(std::string_view key, size_t form) {
    return concat({key.substr(0, key.rfind('.') + 1), wordAt(pluralForms, form)});
}

class Checker {
public:
    Checker(const StringTable& table, std::span<const uint8_t> formsOf, NameMap keys)
        : table_(&table), formsOf_(formsOf), keys_(std::move(keys)) {}

    Result<Buffer<Problem>> run() {
        for (size_t row = 0; row < table_->rowCount(); ++row) {
            const size_t first = keys_.valueOf(table_->key(row));
            if (first != row) add({Kind::duplicate, row, none, first});
            const size_t form = formOf(row);
            checkTexts(row, form);
            if (form == otherForm && first == row) checkForms(row);
        }
        if (!fits_) return outOfMemory();
        return std::move(problems_);
    }

private:
    void add(Problem problem) { fits_ = fits_ && problems_.push(problem); }

    [[nodiscard]] bool needs(size_t language, size_t form) const { return ((formsOf_[language] >> form) & 1U) != 0; }

    /// The row's plural form, or `none`. A lone `menu.other` is an ordinary key, unless its text has `{count}`.
    [[nodiscard]] size_t formOf(size_t row) {
        const std::string_view key = table_->key(row);
        const size_t dot = key.rfind('.');
        const int index = dot == std::string_view::npos ? -1 : indexOfWord(pluralForms, key.substr(dot + 1));
        const auto form = static_cast<size_t>(index);
        if (index < 0 || wordAt(pluralForms, form) != key.substr(dot + 1)) return none;
        if (form != otherForm) return keys_.find(withForm(key, otherForm)) ? form : none;
        for (size_t each = 0; each < otherForm; ++each) {
            if (keys_.find(withForm(key, each))) return form;
        }
        return table_->text(row, 0).find("{count}") == std::string_view::npos ? none : form;
    }

    void checkTexts(size_t row, size_t form) {
        size_t reference = none;
        for (size_t language = 0; language < table_->languages().size(); ++language) {
            const std::string_view text = table_->text(row, language);
            if (text.empty()) {
                // If the default language has a `zero` form, every language should have one.
                const bool isWanted = form == none || needs(language, form) || (form == 0 && reference == 0);
                if (isWanted) add({Kind::missing, row, language});
                continue;
            }
            Placeholders& names = reference == none ? referenceNames_ : names_;
            findPlaceholders(text, names);
            // "One life" may do without its number.
            if (form != none && form != otherForm) std::erase(names, "{count}");
            if (reference == none) reference = language;
            else if (names_ != referenceNames_) add({Kind::placeholders, row, language, reference});
        }
    }

    void checkForms(size_t row) {
        for (size_t form = 0; form < otherForm; ++form) {
            if (keys_.find(withForm(table_->key(row), form))) continue;
            for (size_t language = 0; language < table_->languages().size(); ++language) {
                if (needs(language, form)) add({Kind::missingForm, row, language, form});
            }
        }
    }

    const StringTable* table_;
    std::span<const uint8_t> formsOf_;
    NameMap keys_;
    Placeholders names_;
    Placeholders referenceNames_;
    Buffer<Problem> problems_;
    bool fits_ = true;
};

} // namespace

Result<Buffer<Problem>> check(const StringTable& table, std::span<const uint8_t> formsOf) {
    if (formsOf.size() != table.languages().size()) return invalid({"Each language needs its plural forms."});
    FWGL_LET(keys, indexKeys(table));
    return Checker(table, formsOf, std::move(keys)).run();
}

std::string describe(const StringTable& table, const Problem& problem) {
    const auto& [kind, row, language, other] = problem;
    const std::string start = concat({table.locationOf(row), ": ", quoted(table.key(row))});
    if (kind == Kind::duplicate) return concat({start, " is a duplicate of the key at ", table.locationOf(other), "."});
    const std::string& code = table.languages()[language];
    if (kind == Kind::missing) return concat({start, " is missing in ", code, "."});
    if (kind == Kind::missingForm) {
        return concat({start, " is missing a plural form that ", code, " needs. Add the key ",
                       quoted(withForm(table.key(row), other)), "."});
    }
    return concat({start, " has placeholders that differ: ", listPlaceholders(table.text(row, language)), " in ", code,
                   ", but ", listPlaceholders(table.text(row, other)), " in ", table.languages()[other], "."});
}

} // namespace fwgl::locale
