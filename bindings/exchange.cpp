#include "exchange.hpp"

#include <limits>

// libc's abort raises a signal, which would add timers and exit handlers to the download. A trap stops the engine too.
extern "C" void abort() { __builtin_trap(); }

namespace fwgl::bindings {

std::array<double, 16> scratch;

namespace {

Buffer<std::byte> inbox;
Buffer<std::byte> outbox;
Status lastFailure;

Result<double> openInbox(double bytes) {
    inbox = {};
    if (bytes >= PTRDIFF_MAX || !inbox.resizeUninitialized(static_cast<size_t>(bytes))) return outOfMemory();
    return addressOf(inbox.data());
}

/// Returns its address. Scratch: its size in bytes.
double openOutbox() {
    scratch[0] = outbox.size();
    return addressOf(outbox.data());
}

void closeOutbox() { outbox = {}; }

double scratchAddress() { return addressOf(scratch.data()); }

/// Scratch: the address and length of the last error's code, and then of its message. This allocates nothing, since the
/// error may be that memory has run out.
void openError() {
    const std::string_view code = nameOf(lastFailure.error().code);
    const std::string& message = lastFailure.error().message;
    scratch = {addressOf(code.data()), static_cast<double>(code.size()), addressOf(message.data()),
               static_cast<double>(message.size())};
}

} // namespace

Inbox::Inbox() : bytes(std::move(inbox)) {}

std::string_view Inbox::nextText() {
    const std::string_view rest = text().substr(std::min(at_, bytes.size()));
    const std::string_view next = rest.substr(0, rest.find('\0'));
    at_ += next.size() + 1;
    return next;
}

Outbox& Outbox::operator<<(double number) {
    fits_ = fits_ && bytes_.append(std::as_bytes(std::span(&number, 1)));
    return *this;
}

Outbox& Outbox::operator<<(std::string_view text) {
    *this << static_cast<double>(text.size());
    fits_ = fits_ && bytes_.append(std::as_bytes(std::span(text)));
    return *this;
}

Outbox& Outbox::operator<<(const Warnings& warnings) {
    *this << static_cast<double>(warnings.list().size());
    for (const Error& warning : warnings.list()) *this << nameOf(warning.code) << warning.message;
    return *this;
}

Outbox& Outbox::point(std::span<const std::byte> bytes) {
    return *this << addressOf(bytes.data()) << static_cast<double>(bytes.size());
}

Outbox& Outbox::operator<<(const serial::Output& output) {
    *this << static_cast<double>(output.pieces.size());
    for (const serial::Bytes piece : output.pieces) point(piece);
    return *this;
}

Status Outbox::send() {
    if (!fits_) return outOfMemory();
    outbox = std::move(bytes_);
    return {};
}

void bind(const char* name, BoundFunction function) { emscripten::function(name, function); }

double addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

[[gnu::noinline]] double report(Status failure) {
    lastFailure = std::move(failure);
    return std::numeric_limits<double>::quiet_NaN();
}

EMSCRIPTEN_BINDINGS(exchange) {
    expose<openInbox>("openInbox");
    expose<openOutbox>("openOutbox");
    expose<closeOutbox>("closeOutbox");
    expose<scratchAddress>("scratchAddress");
    expose<openError>("openError");
}

} // namespace fwgl::bindings
