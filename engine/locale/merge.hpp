// Merges one translator's table into the master.
#pragma once

#include "locale/string_table.hpp"

namespace fwgl::locale {

struct ChangedCell {
    size_t row = 0;
    size_t language = 0;
};

struct MergeResult {
    /// Languages of the translator's table: those that were merged, and those that differ from the master but were not.
    std::vector<size_t> taken;
    std::vector<size_t> skipped;
    /// Cells of the master.
    Buffer<ChangedCell> changes;
    /// Rows of the translator's table whose keys the master lacks.
    Buffer<size_t> unknownRows;
};

/// An empty text erases nothing. A duplicate key in either table is refused, before any change.
///
/// `languages` has space-separated codes. If it is empty, the translator's language is inferred, since a returned file
/// has the other languages too, and the master's may be newer.
Result<MergeResult> merge(StringTable& master, const StringTable& returned, std::string_view languages);

} // namespace fwgl::locale
