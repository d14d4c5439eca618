#include "core/tracked_buffer.hpp"

namespace fwgl {

Stamp lastStamp = 0;

} // namespace fwgl
