#include "formats/image/decoders/webp.hpp"

#include "send_image.hpp"

namespace fwgl::bindings {
namespace {

/// Inbox: a WebP file. The result is sendImage's.
Result<double> decode() { return sendImage(decodeWebp(Inbox().bytes)); }

} // namespace

EMSCRIPTEN_BINDINGS(webp) { expose<decode>("decodeImage"); }

} // namespace fwgl::bindings
