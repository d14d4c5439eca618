#pragma once

#include "core/error.hpp"
#include "scene/assets/assets.hpp"

namespace fwgl {

/// Makes the URLs by which a scene file that is being written refers to other files.
struct UrlResolver {
    std::string_view readFrom;  ///< The base URL of the scene's source text.
    std::string_view writtenTo; ///< The base URL of the file that is being written.
    bool isChosen = false;      ///< Whether the user chose `writtenTo`. If not, absolute URLs stay absolute.

    /// Rebases a URL of the source text from `readFrom` to `writtenTo`.
    [[nodiscard]] std::string rebase(std::string_view written) const;
    /// The URL for a file that was requested as `written` and fetched from `url`. Empty if it has no lasting URL, as
    /// with a blob.
    [[nodiscard]] std::string of(std::string_view written, std::string_view url) const;
    /// An image that has no address of its own becomes a data URL. Empty if it has no pixels either.
    [[nodiscard]] Result<std::string> of(const Assets& assets, const Texture& texture) const;
};

} // namespace fwgl
