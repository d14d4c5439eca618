// Folds one translator's table into the master.
#pragma once

#include "locale/table.hpp"

namespace fwgl::locale {

struct Change {
    size_t row = 0;
    size_t language = 0;
};

struct Merged {
    /// These two are languages of the translator's table. The second differ from the master, and were not taken.
    std::vector<size_t> taken;
    std::vector<size_t> leftAlone;
    /// Cells of the master.
    Buffer<Change> changes;
    /// Rows of the translator's table whose keys the master lacks.
    Buffer<size_t> unknownRows;
};

/// An empty text erases nothing. A duplicate key in either table is refused, before any change.
///
/// `languages` has codes between spaces. If it is empty, the translator's language is worked out, since a returned file
/// has the others too, and the master's may be newer by now.
Result<Merged> merge(Table& master, const Table& returned, std::string_view languages);

} // namespace fwgl::locale
