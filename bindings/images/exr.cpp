#include "formats/image/decoders/exr.hpp"

#include "send_image.hpp"

namespace fwgl::bindings {
namespace {

/// Inbox: an OpenEXR file. The result is sendImage's.
Result<double> decode() { return sendImage(decodeExr(Inbox().bytes)); }

} // namespace

EMSCRIPTEN_BINDINGS(exr) { expose<decode>("decodeImage"); }

} // namespace fwgl::bindings
