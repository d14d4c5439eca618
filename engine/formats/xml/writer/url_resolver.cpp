#include "formats/xml/writer/url_resolver.hpp"

#include "core/memory.hpp"
#include "formats/image/image_type.hpp"
#include "formats/xml/writer/data_url.hpp"
#include "scene/assets/studio_address.hpp"

namespace fwgl {
namespace {

constexpr size_t npos = std::string_view::npos;

bool isAbsolute(std::string_view address) {
    if (address == studioAddress) return true;
    const size_t mark = address.find_first_of(":/\\");
    return mark != npos && (mark == 0 || address[mark] == ':');
}

std::string_view folderOf(std::string_view url) {
    return url.substr(0, url.substr(0, url.find_first_of("?#")).rfind('/') + 1);
}

/// `url` relative to `base`, or unchanged if it has another origin.
std::string relative(std::string_view url, std::string_view base) {
    base = folderOf(base);
    const std::string_view folder = folderOf(url);
    const auto same = static_cast<size_t>(std::ranges::mismatch(folder, base).in1 - folder.begin());
    const std::string_view shared = folder.substr(0, folder.substr(0, same).rfind('/') + 1);
    if (std::ranges::count(shared, '/') < 3) return std::string(url);
    std::string way;
    for (const char c : base.substr(shared.size())) way += c == '/' ? "../" : "";
    const std::string_view rest = url.substr(shared.size());
    return concat({way.empty() && isAbsolute(rest) ? "./" : way, rest});
}

/// TGA is the simplest format with alpha. A PNG encoder would add to every page's download.
Result<Buffer<std::byte>> toTga(const Image& image) {
    constexpr uint16_t trueColor = 2;
    constexpr uint16_t topFirstWithAlpha = 0x2820;
    const std::array<uint16_t, 9> header = {0,
                                            trueColor,
                                            0,
                                            0,
                                            0,
                                            0,
                                            static_cast<uint16_t>(image.width),
                                            static_cast<uint16_t>(image.height),
                                            topFirstWithAlpha};
    Buffer<std::byte> file;
    if (!file.append(std::as_bytes(std::span(header))) || !file.append(image.pixels)) return outOfMemory();
    for (size_t at = sizeof header; at < file.size(); at += 4) std::swap(file[at], file[at + 2]);
    return file;
}

} // namespace

std::string UrlResolver::rebase(std::string_view written) const {
    if (folderOf(readFrom) == folderOf(writtenTo) || trim(written).empty() || isAbsolute(trim(written)))
        return std::string(written);
    std::string_view folder = folderOf(readFrom);
    for (written = trim(written); written.starts_with("../") && std::ranges::count(folder, '/') > 3;) {
        written.remove_prefix(3);
        folder = folderOf(folder.substr(0, folder.size() - 1));
    }
    return relative(concat({folder, written}), writtenTo);
}

std::string UrlResolver::of(std::string_view written, std::string_view url) const {
    if (url.empty() || url.starts_with('#') || url.starts_with("blob:")) return "";
    if (url.starts_with("data:") || (written == url && !url.starts_with("file:"))) return std::string(url);
    if (isChosen || !isAbsolute(written)) return relative(url, writtenTo);
    // From the root of the disk or the server.
    const size_t path = url.find('/', url.find("//") + 2);
    return std::string(path != npos && writtenTo.starts_with(url.substr(0, path + 1)) ? url.substr(path) : url);
}

Result<std::string> UrlResolver::of(const Assets& assets, const Texture& texture) const {
    if (!texture.image) return texture.source;
    const Image& image = assets.images[texture.image];
    if (!hasRoomFor(image.address.size() * 2)) return outOfMemory();
    // What follows a line break only keeps the images of different `resolve` options apart.
    const std::string_view requested = std::string_view(image.address).substr(0, image.address.find('\n'));
    std::string address = of(texture.source, image.foundAt.empty() ? requested : std::string_view(image.foundAt));
    if (!address.empty() || (image.file.empty() && image.pixels.empty())) return address;
    if (!image.file.empty())
        return dataUrlOf(image.file,
                         image.reading == image_flags::asShader ? "text/plain" : mediaTypeOf(asText(image.file)));
    FWGL_LET(tga, toTga(image));
    return dataUrlOf(tga, "image/x-tga");
}

} // namespace fwgl
