// An A-buffer (Carpenter 1984, "The A-buffer, an Antialiased Hidden Surface Method"): each pixel keeps a list of its
// blended fragments, which are then blended far to near in each sample.
#pragma once

#include "render/software/framebuffer.hpp"

namespace fwgl::software {

struct BlendedFragment {
    vec4 color{0};
    vec4 radiance{0};
    Framebuffer::Depths depths{};
    float tolerance = 0; ///< Fragments that are this close in depth keep the order in which they were drawn.
    uint32_t covered = 0;
    uint32_t next = 0; ///< The pixel's previous fragment, counted from 1.
};

class FragmentLists {
public:
    explicit FragmentLists(Framebuffer& framebuffer) : framebuffer_(&framebuffer) {}

    /// When memory is short it blends what it has, which leaves only the order less exact.
    void add(size_t pixel, BlendedFragment fragment);
    /// Blends all of them into the framebuffer, and forgets them.
    void flush();

private:
    void blend(size_t pixel, const BlendedFragment& fragment, uint32_t samples);
    void blendSample(size_t pixel, uint32_t sample);

    Framebuffer* framebuffer_;
    Buffer<BlendedFragment> fragments_;
    Buffer<uint32_t> latest_; ///< By pixel, counted from 1.
    Buffer<uint32_t> pixels_; ///< Those that have any.
    Buffer<uint32_t> sorted_;
};

} // namespace fwgl::software
