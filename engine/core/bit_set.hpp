#pragma once

#include <bit>
#include <cstdint>

#include "core/buffer.hpp"

namespace fwgl {

constexpr uint32_t wordBits = 64;

constexpr uint64_t bitOf(uint32_t index) { return uint64_t{1} << (index % wordBits); }

/// Calls `visit(index)` for each set bit of `word`, lowest first, counting from `base`.
template <class Visit>
void forEachBit(uint64_t word, uint32_t base, Visit visit) {
    for (; word; word &= word - 1) visit(base + static_cast<uint32_t>(std::countr_zero(word)));
}

/// A two-level bit set. A summary bit marks each word that may be non-zero, so a search skips 4,096 indices at a time.
class BitSet {
public:
    static constexpr uint32_t none = UINT32_MAX;

    [[nodiscard]] bool grow(uint32_t words) { return summary_.resize((words / wordBits) + 1) && words_.resize(words); }

    void add(uint32_t index) {
        uint64_t& word = words_[index / wordBits];
        if (std::exchange(word, word | bitOf(index)) == 0) [[unlikely]]
            summary_[index / wordBits / wordBits] |= bitOf(index / wordBits);
    }
    void remove(uint32_t index) { setWord(index / wordBits, words_[index / wordBits] & ~bitOf(index)); }
    [[nodiscard]] bool has(uint32_t index) const { return (words_[index / wordBits] & bitOf(index)) != 0; }

    [[nodiscard]] uint64_t word(uint32_t at) const { return words_[at]; }
    void setWord(uint32_t at, uint64_t bits) {
        words_[at] = bits;
        uint64_t& summary = summary_[at / wordBits];
        summary = bits ? summary | bitOf(at) : summary & ~bitOf(at);
    }

    /// The first non-zero word at or after `at`, or none.
    [[nodiscard]] uint32_t nextWord(uint32_t at) const {
        uint64_t mask = ~(bitOf(at) - 1);
        for (uint32_t group = at / wordBits; group < summary_.size(); ++group, mask = UINT64_MAX) {
            if (const uint64_t bits = summary_[group] & mask) return (group * wordBits) + lowest(bits);
        }
        return none;
    }

    /// The first member at or after `index`, or none.
    [[nodiscard]] uint32_t next(uint32_t index) const {
        uint32_t at = index / wordBits;
        if (at >= words_.size()) return none;
        if (const uint64_t bits = words_[at] & ~(bitOf(index) - 1)) return (at * wordBits) + lowest(bits);
        at = nextWord(at + 1);
        return at == none ? none : (at * wordBits) + lowest(words_[at]);
    }

    [[nodiscard]] uint32_t count() const {
        uint32_t total = 0;
        for (uint32_t at = nextWord(0); at != none; at = nextWord(at + 1)) total += std::popcount(words_[at]);
        return total;
    }

    void clear() {
        for (uint32_t at = nextWord(0); at != none; at = nextWord(at + 1)) setWord(at, 0);
    }

private:
    static uint32_t lowest(uint64_t bits) { return static_cast<uint32_t>(std::countr_zero(bits)); }

    Buffer<uint64_t> words_;
    Buffer<uint64_t> summary_;
};

} // namespace fwgl
