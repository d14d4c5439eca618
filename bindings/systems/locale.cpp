// Bindings of fwgl/locale. Each call receives its tables in packed form, and only its result is kept afterwards.
#include "exchange.hpp"
#include "locale/check.hpp"
#include "locale/merge.hpp"
#include "locale/xml.hpp"

namespace fwgl::bindings {
namespace {

using namespace locale;

Buffer<char> file;

/// Appends the text's address and size to the outbox, and sends it.
Status sendFile(Outbox& out, Result<Buffer<char>> made) {
    FWGL_LET(text, std::move(made));
    file = std::move(text);
    return out.point(file.bytes()).send();
}

/// Outbox: warnings, whether the file has the legacy layout, and the packed table.
Status readTable() {
    FWGL_LET(read, readXml(Inbox().text()));
    Outbox out;
    return sendFile(out << read.warnings << (read.layout == Layout::legacy ? 1 : 0), pack(read.table));
}

Status writeTable(double isOld) {
    FWGL_LET(table, unpack(Inbox().text()));
    Outbox out;
    return sendFile(out, writeXml(table, isOld != 0 ? Layout::legacy : Layout::current));
}

/// Inbox: one byte for each language, which is a bit mask of its plural forms, and then the table.
Status checkTable(double languageCount) {
    const Inbox inbox;
    const auto count = static_cast<size_t>(languageCount);
    FWGL_LET(table, unpack(inbox.text().substr(count)));
    FWGL_LET(problems, check(table, {reinterpret_cast<const uint8_t*>(inbox.bytes.data()), count}));
    Outbox out;
    for (const Problem& each : problems)
        out << static_cast<int>(each.kind) << each.row << each.language << describe(table, each);
    return out.send();
}

/// Inbox: the codes of the languages to merge, the master table, and the translator's table.
Status mergeTables(double codeBytes, double masterBytes) {
    const Inbox inbox;
    const std::string_view codes = inbox.text().substr(0, static_cast<size_t>(codeBytes));
    const std::string_view tables = inbox.text().substr(codes.size());
    FWGL_LET(master, unpack(tables.substr(0, static_cast<size_t>(masterBytes))));
    FWGL_LET(returned, unpack(tables.substr(static_cast<size_t>(masterBytes))));
    FWGL_LET(merged, merge(master, returned, codes));
    Outbox out;
    const auto list = [&](std::span<const size_t> items) {
        out << items.size();
        for (const size_t item : items) out << item;
    };
    list(merged.taken);
    list(merged.skipped);
    list(merged.unknownRows);
    out << merged.changes.size();
    for (const auto& [row, language] : merged.changes) out << row << language;
    return sendFile(out, pack(master));
}

} // namespace

EMSCRIPTEN_BINDINGS(locale) {
    expose<readTable>("readTable");
    expose<writeTable>("writeTable");
    expose<checkTable>("checkTable");
    expose<mergeTables>("mergeTables");
}

} // namespace fwgl::bindings
