#include "core/serializer.hpp"

#include <array>

#include "core/hash.hpp"
#include "core/limits.hpp"

namespace fwgl::serial {
namespace {

/// A size is one byte, or this byte and four more.
constexpr uint8_t longSize = 255;
constexpr size_t minBorrowedBytes = 4096;

template <class T>
Bytes bytesOf(const T& value) {
    return std::as_bytes(std::span(&value, 1));
}

bool takeNumber(Bytes& bytes, uint32_t& number) {
    if (bytes.size() < sizeof number) return false;
    std::memcpy(&number, bytes.data(), sizeof number);
    bytes = bytes.subspan(sizeof number);
    return true;
}

} // namespace

void Writer::append(Bytes bytes) { fits_ = fits_ && own_.append(bytes); }

Writer::OpenField Writer::open(Tag tag) {
    append(bytesOf(std::array<uint8_t, 6>{tag, longSize}));
    return {own_.size(), size()};
}

void Writer::close(OpenField field) {
    const auto length = static_cast<uint32_t>(size() - field.sizeBefore);
    if (fits_) std::memcpy(&own_[field.at - sizeof length], &length, sizeof length);
}

void Writer::putBytes(Tag tag, Bytes bytes) {
    if (bytes.size() < longSize) {
        append(bytesOf(std::array{tag, static_cast<uint8_t>(bytes.size())}));
        append(bytes);
        return;
    }
    const OpenField field = open(tag);
    append(bytes);
    close(field);
}

void Writer::putTrimmed(Tag tag, Bytes bytes) {
    while (!bytes.empty() && bytes.back() == std::byte{0}) bytes = bytes.first(bytes.size() - 1);
    putBytes(tag, bytes);
}

void Writer::putArray(Tag tag, Bytes bytes) {
    const OpenField field = open(tag);
    // The padding's first byte is its length.
    const std::array<uint8_t, arrayAlignment> padding{static_cast<uint8_t>(arrayAlignment - (size() % arrayAlignment))};
    append(bytesOf(padding).first(padding[0]));
    if (bytes.size() < minBorrowedBytes) {
        append(bytes);
    } else {
        fits_ = fits_ && borrowed_.push({own_.size(), bytes});
        borrowedBytes_ += bytes.size();
    }
    close(field);
}

bool Writer::putIdentity(const void* object) {
    const size_t hash = hashValue(object);
    uint32_t number = sharedIndex_.find(hash, [&](uint32_t n) { return shared_[n - 1] == object; });
    const bool isNew = object != nullptr && number == 0;
    if (isNew) {
        number = static_cast<uint32_t>(shared_.size() + 1);
        fits_ = fits_ && shared_.push(object) && sharedIndex_.add(hash, number);
    }
    append(bytesOf(number));
    return isNew && fits_;
}

Result<Output> Writer::finish() {
    Output output{std::move(own_)};
    if (!fits_ || !output.pieces.reserve((borrowed_.size() * 2) + 1)) return outOfMemory();
    size_t at = 0;
    for (const BorrowedArray& array : borrowed_) {
        output.pieces.pushReserved(output.own.bytes().subspan(at, array.at - at));
        output.pieces.pushReserved(array.bytes);
        at = array.at;
    }
    output.pieces.pushReserved(output.own.bytes().subspan(at));
    return output;
}

Status Reader::status() const {
    switch (fault_) {
    case Fault::none: return {};
    case Fault::outOfMemory: return outOfMemory();
    case Fault::tooMany: return limits::checkNodeCount(limits::nodesPerFile + 1);
    default: return fail(ErrorCode::invalidArchive, {"It is damaged: one of its records cannot be read."});
    }
}

bool Reader::next(Tag tag, Bytes& content) {
    while (fault_ == Fault::none && !rest_.empty() && static_cast<Tag>(rest_[0]) <= tag) {
        const auto found = static_cast<Tag>(rest_[0]);
        const bool hasSize = rest_.size() >= 2;
        uint32_t size = hasSize ? static_cast<uint8_t>(rest_[1]) : 0;
        rest_ = rest_.subspan(hasSize ? 2 : 1);
        if (!hasSize || (size == longSize && !takeNumber(rest_, size)) || size > rest_.size()) {
            fault_ = Fault::damaged;
            return false;
        }
        content = rest_.first(size);
        rest_ = rest_.subspan(size);
        if (found == tag) return true;
    }
    return false;
}

void Reader::takeTrimmed(Bytes content, std::span<std::byte> value) {
    if (content.size() > value.size()) fault_ = Fault::damaged;
    else std::fill(std::ranges::copy(content, value.begin()).out, value.end(), std::byte{0});
}

void Reader::take(Bytes content, bool& flag) {
    uint8_t number = 0;
    take(content, number);
    flag = number != 0;
}

void Reader::take(Bytes content, std::string& text) {
    if (content.size() > text.capacity() && !hasRoomFor(content.size())) fault_ = Fault::outOfMemory;
    else text = asText(content);
}

Bytes Reader::takeArray(Bytes content, size_t itemBytes) {
    const size_t padding = content.empty() ? 1 : static_cast<uint8_t>(content[0]);
    if (padding <= content.size()) {
        content = content.subspan(padding);
        if (reinterpret_cast<uintptr_t>(content.data()) % arrayAlignment == 0 && content.size() % itemBytes == 0)
            return content;
    }
    fault_ = Fault::damaged;
    return {};
}

Reader::Shared* Reader::takeIdentity(Bytes& content, const void* type) {
    uint32_t number = 0;
    const bool isWhole = takeNumber(content, number);
    if (isWhole && number == 0) return nullptr;
    if (number == shared_.size() + 1) {
        if (!makeRoom(shared_.size() == shared_.capacity() ? shared_.size() : 0, sizeof(Shared))) return nullptr;
        shared_.push_back({nullptr, type});
    }
    if (isWhole && number <= shared_.size() && shared_[number - 1].type == type) return &shared_[number - 1];
    fault_ = Fault::damaged;
    return nullptr;
}

bool Reader::makeRoom(size_t count, size_t itemBytes) {
    if (count > limits::nodesPerFile) fault_ = Fault::tooMany;
    else if (!(count < 64 ? ensureReserve() : hasRoomFor(count * 2 * itemBytes))) fault_ = Fault::outOfMemory;
    return fault_ == Fault::none;
}

} // namespace fwgl::serial
