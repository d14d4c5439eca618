#pragma once

#include "core/error.hpp"
#include "scene/assets.hpp"

namespace fwgl {

/// How a scene file that is being written names other files.
struct Addresses {
    std::string_view readFrom;  ///< The URL that the addresses in the scene's own text start from.
    std::string_view writtenTo; ///< The URL that they are to start from.
    bool isChosen = false;      ///< Whether the user said where the file goes. If not, absolute addresses stay so.

    /// For an address in the scene's own text.
    [[nodiscard]] std::string moved(std::string_view written) const;
    /// For a file that came from `url`, and was asked for as `written`. Empty if no address would last.
    [[nodiscard]] std::string of(std::string_view written, std::string_view url) const;
    /// An image that has no address of its own becomes a data URL. Empty if it has no pixels either.
    [[nodiscard]] Result<std::string> of(const Assets& assets, const Texture& texture) const;
};

} // namespace fwgl
