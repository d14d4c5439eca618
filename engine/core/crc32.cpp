#include "core/crc32.hpp"

#include <array>
#include <cstring>

namespace fwgl {
namespace {

constexpr uint32_t polynomial = 0xEDB88320;
constexpr size_t step = 8;

/// Slicing-by-8: entry [k][b] is the CRC of byte b followed by k zero bytes. Computed on first use, to keep the wasm
/// small.
std::array<std::array<uint32_t, 256>, step> tables;

void fillTables() {
    for (uint32_t byte = 0; byte < 256; ++byte) {
        uint32_t value = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) value = (value >> 1) ^ ((value & 1) * polynomial);
            table[byte] = value;
        }
    }
}

uint32_t crcOfWord(uint32_t word, size_t after) {
    return tables[after + 3][word & 255] ^ tables[after + 2][(word >> 8) & 255] ^
           tables[after + 1][(word >> 16) & 255] ^ tables[after][word >> 24];
}

} // namespace

uint32_t crc32(std::span<const std::byte> bytes, uint32_t before) {
    if (tables[0][1] == 0) fillTables();
    uint32_t value = ~before;
    for (; bytes.size() >= step; bytes = bytes.subspan(step)) {
        std::array<uint32_t, 2> words{};
        std::memcpy(words.data(), bytes.data(), step);
        value = crcOfWord(words[0] ^ value, 4) ^ crcOfWord(words[1], 0);
    }
    for (const std::byte byte : bytes) value = (value >> 8) ^ tables[0][(value ^ static_cast<uint8_t>(byte)) & 255];
    return ~value;
}

} // namespace fwgl
