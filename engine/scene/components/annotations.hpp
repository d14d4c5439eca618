// What a node has for the program and for its user, and not for drawing.
#pragma once

#include <string>

namespace fwgl {

/// Few nodes have any, so they are kept apart.
struct Annotations {
    std::string data; ///< A JSON object, or empty.
    std::string alt;
    std::string cursor;
    bool pickable = true;
    bool hasListeners = false; ///< For pointer events. A copy has none.
};

} // namespace fwgl
