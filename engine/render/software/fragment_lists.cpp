#include "render/software/fragment_lists.hpp"

namespace fwgl::software {
namespace {

constexpr size_t maxFragments = 1U << 21;
constexpr size_t maxForInsertionSort = 64;

} // namespace

void FragmentLists::add(size_t pixel, BlendedFragment fragment) {
    if (fragments_.size() == maxFragments) flush();
    const size_t count = fragments_.size() + 1;
    if (!latest_.resize(size_t{framebuffer_->width()} * framebuffer_->height()) || !fragments_.reserve(count) ||
        !pixels_.reserve(count) || !sorted_.reserve(count)) {
        flush();
        blend(pixel, fragment, fragment.covered);
        return;
    }
    fragment.next = std::exchange(latest_[pixel], static_cast<uint32_t>(count));
    if (fragment.next == 0) pixels_.pushReserved(static_cast<uint32_t>(pixel));
    fragments_.pushReserved(fragment);
}

void FragmentLists::flush() {
    for (const uint32_t pixel : pixels_) {
        const BlendedFragment& latest = fragments_[latest_[pixel] - 1];
        if (latest.next == 0) blend(pixel, latest, latest.covered);
        for (uint32_t sample = 0; latest.next != 0 && sample < framebuffer_->sampleCount(); ++sample)
            blendSample(pixel, sample);
        latest_[pixel] = 0;
    }
    pixels_.clear();
    fragments_.clear();
}

void FragmentLists::blend(size_t pixel, const BlendedFragment& fragment, uint32_t samples) {
    framebuffer_->writeColor(pixel, samples, fragment.color, true);
    if (framebuffer_->hasRadiance()) framebuffer_->writeRadiance(pixel, samples, fragment.radiance, true);
}

void FragmentLists::blendSample(size_t pixel, uint32_t sample) {
    sorted_.clear();
    for (uint32_t number = latest_[pixel]; number != 0; number = fragments_[number - 1].next) {
        if ((fragments_[number - 1].covered >> sample & 1U) != 0) sorted_.pushReserved(number - 1);
    }
    std::ranges::reverse(sorted_);
    const auto depthOf = [&](uint32_t index) { return fragments_[index].depths[sample]; };
    if (sorted_.size() > maxForInsertionSort)
        std::ranges::sort(sorted_, {}, [&](uint32_t index) { return std::pair(-depthOf(index), index); });
    const auto isBehind = [&](uint32_t a, uint32_t b) {
        return depthOf(a) - depthOf(b) > std::max(fragments_[a].tolerance, fragments_[b].tolerance);
    };
    for (size_t i = 1; i < sorted_.size(); ++i) {
        for (size_t k = i; k > 0 && isBehind(sorted_[k], sorted_[k - 1]); --k) std::swap(sorted_[k], sorted_[k - 1]);
    }
    for (const uint32_t index : sorted_) blend(pixel, fragments_[index], 1U << sample);
}

} // namespace fwgl::software
