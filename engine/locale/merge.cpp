#include "locale/merge.hpp"

namespace fwgl::locale {
namespace {

/// How one language of the translator's table differs from the master.
struct Difference {
    size_t language = 0;
    bool fills = false;
    bool overwrites = false;
};

Status refuseDuplicate(const StringTable& table, std::string_view whose, size_t row, size_t first) {
    return invalid({whose, " has the key ", quoted(table.key(row)), " twice, at ", table.locationOf(first), " and ",
                    table.locationOf(row), ". Take one out, and merge again."});
}

/// The master's row for each of the translator's.
Result<Buffer<size_t>> matchRows(const StringTable& master, const StringTable& returned) {
    FWGL_LET(keys, indexKeys(master));
    for (size_t row = 0; row < master.rowCount(); ++row) {
        if (const size_t first = keys.valueOf(master.key(row)); first != row)
            return refuseDuplicate(master, "The master", row, first);
    }
    Buffer<size_t> matches;
    Buffer<size_t> matchedBy;
    if (!matches.resize(returned.rowCount()) || !matchedBy.resize(master.rowCount())) return outOfMemory();
    std::ranges::fill(matchedBy, none);
    for (size_t row = 0; row < returned.rowCount(); ++row) {
        const uint32_t* found = keys.find(returned.key(row));
        // Stray spaces around a key are invisible in a spreadsheet.
        if (!found) found = keys.find(trim(returned.key(row)));
        const size_t match = matches[row] = found ? *found : none;
        if (match == none) continue;
        if (matchedBy[match] != none) return refuseDuplicate(returned, "The translator's file", row, matchedBy[match]);
        matchedBy[match] = row;
    }
    return matches;
}

std::vector<Difference> findDifferences(const StringTable& master, const StringTable& returned,
                                        const Buffer<size_t>& matches) {
    std::vector<Difference> differences;
    for (size_t language = 0; language < returned.languages().size(); ++language) {
        const size_t own = master.findLanguage(returned.languages()[language]);
        Difference difference{language};
        for (size_t row = 0; row < returned.rowCount(); ++row) {
            const std::string_view text = returned.text(row, language);
            if (matches[row] == none || text.empty()) continue;
            const std::string_view before = own == none ? "" : master.text(matches[row], own);
            if (before.empty()) difference.fills = true;
            else if (before != text) difference.overwrites = true;
        }
        if (difference.fills || difference.overwrites) differences.push_back(difference);
    }
    return differences;
}

Result<std::vector<size_t>> guessLanguages(const StringTable& master, const StringTable& returned,
                                           std::vector<Difference> found) {
    // The default language is what the translator works from.
    if (returned.languages().size() > 1) {
        std::erase_if(found,
                      [&](Difference each) { return master.findLanguage(returned.languages()[each.language]) == 0; });
    }
    // Prefer languages that fill empty cells, which a column that is merely out of date never does.
    if (std::ranges::any_of(found, &Difference::fills))
        std::erase_if(found, [](Difference each) { return !each.fills; });
    std::vector<size_t> taken;
    std::string codes;
    for (const Difference& each : found) {
        taken.push_back(each.language);
        codes.append(codes.empty() ? "" : ", ").append(returned.languages()[each.language]);
    }
    if (found.size() < 2 || std::ranges::none_of(found, &Difference::overwrites)) return taken;
    return invalid({"Several languages differ from the master (", codes, "), and some may only be out of date. ",
                    "Name the translator's, as in --languages ", returned.languages()[taken[0]], "."});
}

Result<std::vector<size_t>> findLanguages(const StringTable& returned, std::string_view codes) {
    std::vector<size_t> taken;
    for (auto code = takeWord(codes); !code.empty(); code = takeWord(codes)) {
        taken.push_back(returned.findLanguage(code));
        if (taken.back() == none) return invalid({"The translator's file has no language ", quoted(code), "."});
    }
    return taken;
}

} // namespace

Result<MergeResult> merge(StringTable& master, const StringTable& returned, std::string_view languages) {
    FWGL_LET(matches, matchRows(master, returned));
    const std::vector<Difference> differences = findDifferences(master, returned, matches);
    FWGL_LET(taken,
             languages.empty() ? guessLanguages(master, returned, differences) : findLanguages(returned, languages));
    MergeResult merged{taken};
    for (const Difference& each : differences) {
        if (std::ranges::find(taken, each.language) == taken.end()) merged.skipped.push_back(each.language);
    }
    for (size_t row = 0; row < returned.rowCount(); ++row) {
        if (matches[row] == none && !merged.unknownRows.push(row)) return outOfMemory();
    }
    for (const size_t language : taken) {
        const std::string& code = returned.languages()[language];
        if (master.findLanguage(code) == none) FWGL_TRY(master.addLanguage(code));
        const size_t own = master.findLanguage(code);
        for (size_t row = 0; row < returned.rowCount(); ++row) {
            const std::string_view text = returned.text(row, language);
            if (matches[row] == none || text.empty() || text == master.text(matches[row], own)) continue;
            FWGL_TRY(master.set(matches[row], firstTextColumn + own, text));
            if (!merged.changes.push({matches[row], own})) return outOfMemory();
        }
    }
    return merged;
}

} // namespace fwgl::locale
