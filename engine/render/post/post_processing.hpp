#pragma once

#include "render/pipeline/post_processing.hpp"

namespace fwgl::post {

/// What the part registers.
const PostProcessing& processing();

} // namespace fwgl::post
