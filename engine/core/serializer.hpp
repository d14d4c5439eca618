// Binary serialisation with tagged fields. A type lists its fields once, for both writing and reading:
//
//     void fields(auto& field) {
//         field(1, name);
//         field(2, samples, sampleCount);   // A raw pointer, given its length.
//     }
//
// Tags go from 1 to 255, in ascending order, and are never reused. A reader skips unknown tags, and leaves missing
// fields unchanged. docs/archive.md specifies the format.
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

static_assert(std::endian::native == std::endian::little, "Values are stored in the byte order of memory.");

using Tag = uint8_t;
using Bytes = std::span<const std::byte>;

class Writer;
template <class T>
concept Record = requires(T& value, Writer& writer) { value.fields(writer); };
/// Stored as raw bytes, so it must have no padding.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !Record<T> && !std::is_pointer_v<T>;

/// The items of an array start at a multiple of this, so that they can be read in place.
constexpr size_t arrayAlignment = 4;

/// The serialised bytes, in pieces. Large arrays are borrowed rather than copied, so the written value must outlive it.
struct Output {
    Buffer<std::byte> own;
    Buffer<Bytes> pieces;
};

class Writer {
public:
    /// @param headerBytes Room at the start of the first piece, for the caller to fill.
    explicit Writer(size_t headerBytes = 0) : fits_(own_.resize(headerBytes)) {}

    /// Empty values are omitted.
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
    struct BorrowedArray {
        size_t at = 0;
        Bytes bytes;
    };
    struct OpenField {
        size_t at = 0;
        size_t sizeBefore = 0;
    };

    template <Plain T>
    void put(Tag tag, T& value) {
        putTrimmed(tag, std::as_bytes(std::span(&value, 1)));
    }
    template <Record T>
    void put(Tag tag, T& value) {
        const OpenField field = open(tag);
        value.fields(*this);
        close(field);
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
        const OpenField field = open(tag);
        if (putIdentity(pointer.get())) pointer->fields(*this);
        close(field);
    }

    void append(Bytes bytes);
    void putBytes(Tag tag, Bytes bytes);
    void putTrimmed(Tag tag, Bytes bytes);
    void putArray(Tag tag, Bytes bytes);
    /// True for an object that has not been written before.
    bool putIdentity(const void* object);
    OpenField open(Tag tag);
    void close(OpenField field);
    [[nodiscard]] size_t size() const { return own_.size() + borrowedBytes_; }

    Buffer<std::byte> own_;
    Buffer<BorrowedArray> borrowed_;
    size_t borrowedBytes_ = 0;
    Buffer<const void*> shared_;
    HashIndex sharedIndex_;
    bool fits_;
};

/// Safe on untrusted input: it never reads out of bounds, and allocates only in proportion to the input. Raw pointers
/// and spans point into the bytes, which must be aligned to `arrayAlignment`.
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

    /// After an error, nothing more is read.
    Status status() const;

private:
    enum class Fault : uint8_t { none, damaged, tooMany, outOfMemory };
    struct Shared {
        std::shared_ptr<void> object;
        const void* type = nullptr;
    };
    /// Its address identifies the type, without RTTI.
    template <class T>
    static inline char typeId = 0;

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
        Shared* shared = takeIdentity(content, &typeId<T>);
        if (!shared) return;
        const bool isNew = !shared->object;
        if (isNew) shared->object = std::make_shared<T>();
        pointer = std::static_pointer_cast<T>(shared->object);
        if (isNew) take(content, *pointer);
    }

    /// Skips lower tags. True, with the field's content, if this tag is next.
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
