// Turns values into bytes and back. A type lists its fields once, for both directions:
//
//     void fields(auto& field) {
//         field(1, name);
//         field(2, samples, sampleCount);   // A raw pointer, given its length.
//     }
//
// Tags go from 1 to 255, in rising order, and are never used again for something else. A reader skips the tags that it
// does not know, and leaves alone the fields that it does not find. docs/archive.md gives the bytes.
#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/hash_index.hpp"
#include "core/memory.hpp"

namespace fwgl::serial {

static_assert(std::endian::native == std::endian::little, "Values are stored as they lie in memory.");

using Tag = uint8_t;
using Bytes = std::span<const std::byte>;

class Writer;
template <class T>
concept Record = requires(T& value, Writer& writer) { value.fields(writer); };
/// Stored as it lies, so it must have no padding.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !Record<T> && !std::is_pointer_v<T>;

/// The items of an array start at a multiple of this, so that they can be used where they lie.
constexpr size_t arrayAlignment = 4;

/// Bytes in several pieces. Large arrays are not copied into it, so it is good only while the written value is.
struct Output {
    Buffer<std::byte> own;
    Buffer<Bytes> pieces;
};

class Writer {
public:
    /// @param headerBytes Room at the start of the first piece, for the caller to fill.
    explicit Writer(size_t headerBytes = 0) : fits_(own_.resize(headerBytes)) {}

    /// What is empty is left out.
    template <class T>
    void operator()(Tag tag, T& value) {
        if constexpr (requires { value.empty(); }) {
            if (value.empty()) return;
        } else if constexpr (requires { *value; }) {
            if (!value) return;
        }
        put(tag, value);
    }
    template <Plain T>
    void operator()(Tag tag, const T* items, size_t count) {
        static_assert(alignof(T) <= arrayAlignment);
        if (count > 0) putArray(tag, std::as_bytes(std::span(items, count)));
    }

    Result<Output> finish();

private:
    struct Loan {
        size_t at = 0;
        Bytes bytes;
    };
    struct Opening {
        size_t at = 0;
        size_t sizeBefore = 0;
    };

    template <Plain T>
    void put(Tag tag, T& value) {
        putTrimmed(tag, std::as_bytes(std::span(&value, 1)));
    }
    template <Record T>
    void put(Tag tag, T& value) {
        const Opening opening = open(tag);
        value.fields(*this);
        close(opening);
    }
    void put(Tag tag, std::string& text) { putBytes(tag, std::as_bytes(std::span(text))); }
    template <Plain T>
    void put(Tag tag, std::optional<T>& value) {
        if (value) put(tag, *value);
    }
    template <Plain T>
    void put(Tag tag, std::span<const T>& items) {
        (*this)(tag, items.data(), items.size());
    }
    template <Plain T>
    void put(Tag tag, Buffer<T>& items) {
        (*this)(tag, items.data(), items.size());
    }
    template <class T>
    void put(Tag tag, std::vector<T>& items) {
        for (T& item : items) put(tag, item);
    }
    template <Record T>
    void put(Tag tag, std::shared_ptr<T>& pointer) {
        const Opening opening = open(tag);
        if (putIdentity(pointer.get())) pointer->fields(*this);
        close(opening);
    }

    void append(Bytes bytes);
    void putBytes(Tag tag, Bytes bytes);
    void putTrimmed(Tag tag, Bytes bytes);
    void putArray(Tag tag, Bytes bytes);
    /// True for an object that has not been written before.
    bool putIdentity(const void* object);
    Opening open(Tag tag);
    void close(Opening opening);
    [[nodiscard]] size_t size() const { return own_.size() + lent_; }

    Buffer<std::byte> own_;
    Buffer<Loan> loans_;
    size_t lent_ = 0;
    Buffer<const void*> shared_;
    HashIndex sharedIndex_;
    bool fits_;
};

/// Takes any bytes at all: it never reads outside them, and allocates only in proportion to them.
/// Raw pointers and spans are left pointing into the bytes, which must start at a multiple of `arrayAlignment`.
class Reader {
public:
    explicit Reader(Bytes bytes) : rest_(bytes) {}

    template <class T>
    void operator()(Tag tag, T& value) {
        if (Bytes content; next(tag, content)) take(content, value);
    }
    template <class T>
    void operator()(Tag tag, std::vector<T>& items) {
        for (Bytes content; next(tag, content);) {
            const bool isFull = items.size() == items.capacity();
            if (isFull && !makeRoom(items.size(), sizeof(T))) return;
            if (items.empty()) items.reserve(4);
            take(content, items.emplace_back());
        }
    }
    template <Plain T>
    void operator()(Tag tag, const T*& items, size_t& count) {
        std::span<const T> found(items, count);
        (*this)(tag, found);
        items = found.data();
        count = found.size();
    }

    /// After a fault, it reads nothing more.
    Status status() const;

private:
    enum class Fault : uint8_t { none, damaged, tooMany, outOfMemory };
    struct Shared {
        std::shared_ptr<void> object;
        const void* type = nullptr;
    };
    /// Its address tells types apart.
    template <class T>
    static inline char typeMark = 0;

    template <Plain T>
    void take(Bytes content, T& value) {
        takeTrimmed(content, std::as_writable_bytes(std::span(&value, 1)));
    }
    void take(Bytes content, bool& flag);
    void take(Bytes content, std::string& text);
    template <Record T>
    void take(Bytes content, T& value) {
        const Bytes after = std::exchange(rest_, content);
        value.fields(*this);
        rest_ = after;
    }
    template <Plain T>
    void take(Bytes content, std::optional<T>& value) {
        take(content, value.emplace());
    }
    template <Plain T>
    void take(Bytes content, std::span<const T>& items) {
        const Bytes bytes = takeArray(content, sizeof(T));
        items = {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }
    template <Plain T>
    void take(Bytes content, Buffer<T>& items) {
        std::span<const T> found;
        take(content, found);
        items.clear();
        if (!items.append(found)) fault_ = Fault::outOfMemory;
    }
    template <Record T>
    void take(Bytes content, std::shared_ptr<T>& pointer) {
        Shared* shared = takeIdentity(content, &typeMark<T>);
        if (!shared) return;
        const bool isNew = !shared->object;
        if (isNew) shared->object = std::make_shared<T>();
        pointer = std::static_pointer_cast<T>(shared->object);
        if (isNew) take(content, *pointer);
    }

    /// Passes over lower tags. True, with the field's content, if this tag is next.
    bool next(Tag tag, Bytes& content);
    void takeTrimmed(Bytes content, std::span<std::byte> value);
    Bytes takeArray(Bytes content, size_t itemBytes);
    Shared* takeIdentity(Bytes& content, const void* type);
    bool makeRoom(size_t count, size_t itemBytes);

    Bytes rest_;
    std::vector<Shared> shared_;
    Fault fault_ = Fault::none;
};

} // namespace fwgl::serial
