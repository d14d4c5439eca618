// The 3MF reader, which is a module by itself.
#include "formats/3mf/3mf.hpp"

#include "exchange.hpp"
#include "formats/send_model.hpp"

namespace fwgl::bindings {
namespace {

/// Inbox: a 3MF file.
Status read3mf(double inMetres) { return sendModel(threemf::read(Inbox().bytes, inMetres != 0)); }

} // namespace

EMSCRIPTEN_BINDINGS(threemf) { expose<read3mf>("read3mf"); }

} // namespace fwgl::bindings
