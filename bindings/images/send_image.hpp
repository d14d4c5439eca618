#pragma once

#include "exchange.hpp"
#include "formats/image/image.hpp"

namespace fwgl::bindings {

/// The last step of every image decoder. Returns the address of the pixels. Scratch: the width, the height, and the
/// address of the HDR radiance or 0.
inline Result<double> sendImage(Result<DecodedImage> decoded) {
    static DecodedImage image;
    FWGL_LET(whole, std::move(decoded));
    image = std::move(whole);
    scratch = {static_cast<double>(image.width), static_cast<double>(image.height), addressOf(image.radiance.data())};
    return addressOf(image.pixels.data());
}

} // namespace fwgl::bindings
