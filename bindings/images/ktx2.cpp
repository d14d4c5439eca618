#include "formats/image/decoders/ktx2/ktx2.hpp"

#include "send_image.hpp"

namespace fwgl::bindings {
namespace {

ktx2::CompressedLevels compressed;

/// Inbox: a KTX2 file. The arguments are its flags and a Device. The result is sendImage's, with no pixels if the image
/// stays compressed. Outbox: the fields of CompressedLevels, and a piece for each level.
Result<double> transcode(double flags, double families, double emulated, double maxTextureSize) {
    const ktx2::Device device{static_cast<uint32_t>(families), static_cast<uint32_t>(emulated),
                              static_cast<uint32_t>(maxTextureSize)};
    FWGL_LET(decoded, ktx2::decode(Inbox().bytes, static_cast<uint32_t>(flags), device));
    compressed = std::move(decoded.compressed);
    Outbox out;
    out << static_cast<double>(compressed.family) << compressed.format << compressed.srgbFormat << compressed.firstLevel
        << static_cast<double>(compressed.alpha);
    for (const Buffer<std::byte>& level : compressed.levels) out.point(level);
    FWGL_TRY(out.send());
    return sendImage(std::move(decoded.image));
}

} // namespace

EMSCRIPTEN_BINDINGS(ktx2) { expose<transcode>("transcode"); }

} // namespace fwgl::bindings
