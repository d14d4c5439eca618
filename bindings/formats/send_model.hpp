#pragma once

#include "exchange.hpp"
#include "formats/document/archive.hpp"
#include "formats/document/model_file.hpp"

namespace fwgl::bindings {

/// The last step of every model reader. Outbox: warnings, and the pieces of an archive, which point into the model.
inline Status sendModel(Result<ModelFile> read) {
    static ModelFile model;
    static serial::Output archive;
    FWGL_LET(whole, std::move(read));
    model = std::move(whole);
    FWGL_LET(written, writeArchive(model.document, Checksum::skipped));
    archive = std::move(written);
    return (Outbox() << model.warnings << archive).send();
}

} // namespace fwgl::bindings
