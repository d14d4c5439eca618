#include "formats/gltf/reader/file.hpp"

#include <charconv>

#include "formats/gltf/reader/meshopt.hpp"
#include "formats/gltf/reader/unsupported.hpp"

namespace fwgl::gltf {
namespace {

/// The budget for each byte of the file. Valid files with sparse morph targets or shared accessors expand some hundred
/// times.
constexpr double maxExpansion = 1024;
constexpr double baseBudget = 64 << 20;

Status explain(cgltf_result result, bool isGlb) {
    switch (result) {
    case cgltf_result_out_of_memory: return outOfMemory();
    case cgltf_result_legacy_gltf:
        return fail(ErrorCode::unsupportedFormat, {"glTF 1.0 cannot be read. Export the model as glTF 2.0."});
    case cgltf_result_data_too_short:
        return invalidGltf({"It is shorter than its header says, so it has been cut short."});
    case cgltf_result_unknown_format:
        return invalidGltf({"Its GLB header has a version or a chunk that is not glTF 2.0's."});
    case cgltf_result_invalid_json:
        return invalidGltf({isGlb ? "The JSON inside it is damaged." : "It is not well-formed JSON."});
    default:
        return invalidGltf(
            {"It is not valid glTF: a value has the wrong type, an index names something that is not there, ",
             "or a node has two parents. The Khronos glTF Validator will say which."});
    }
}

/// Any 2.x can be read as 2.0, unless its minVersion says otherwise.
Status checkVersion(const cgltf_asset& asset) {
    if (!asset.version) return invalidGltf({"It is JSON, but not glTF: it has no asset.version."});
    std::string_view version = asset.version;
    if (takeUpTo('.', version) != "2")
        return fail(ErrorCode::unsupportedVersion, {"It is glTF ", quoted(asset.version), ", and FWGL reads glTF 2."});
    std::string_view least = asset.min_version ? asset.min_version : "2.0";
    const size_t major = parseIndex(takeUpTo('.', least), SIZE_MAX).value_or(SIZE_MAX);
    if (major < 2 || (major == 2 && least.find_first_not_of("0.") == std::string_view::npos)) return {};
    return fail(ErrorCode::unsupportedVersion, {"Its minVersion asks for glTF ", quoted(asset.min_version),
                                                ", and FWGL reads glTF 2.0. Export the model as that."});
}

} // namespace

Status invalidGltf(std::initializer_list<MessagePart> message) { return fail(ErrorCode::invalidModel, message); }

std::string textOf(const char* json) {
    std::string text = json ? json : "";
    text.resize(cgltf_decode_string(text.data()));
    return text;
}

std::optional<size_t> parseIndex(std::string_view word, size_t count) {
    size_t index = 0;
    const auto [end, error] = std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), index);
    if (error != std::errc() || end != std::to_address(word.end()) || index >= count) return std::nullopt;
    return index;
}

json::View findExtension(std::span<const cgltf_extension> extensions, std::string_view name) {
    for (const cgltf_extension& extension : extensions) {
        if (extension.name && extension.data && extension.name == name) return json::View(extension.data);
    }
    return {};
}

Status File::parse(Buffer<std::byte> bytes) {
    bytes_ = std::move(bytes);
    budget_ = baseBudget + (static_cast<double>(bytes_.size()) * maxExpansion);
    const Bytes content = bytes_.bytes().subspan(byteOrderMarkSize(asText(bytes_)));
    const bool isGlb = asText(content).starts_with("glTF");
    const cgltf_options options{};
    cgltf_data* data = nullptr;
    const cgltf_result result = content.size() < 12 && !isGlb
                                    ? cgltf_result_invalid_json
                                    : cgltf_parse(&options, content.data(), content.size(), &data);
    data_.reset(data);
    if (result != cgltf_result_success) return explain(result, isGlb);
    FWGL_TRY(checkVersion(data->asset));
    readKhrMeshopt(*data);
    return checkRequiredExtensions(*data);
}

std::map<size_t, std::string> File::neededFiles() const {
    std::map<size_t, std::string> files;
    // Only buffers that a view uses count: a compressed model may also name an uncompressed fallback buffer.
    for (const cgltf_buffer_view& view : std::span(data_->buffer_views, data_->buffer_views_count)) {
        const cgltf_buffer* buffer = view.has_meshopt_compression ? view.meshopt_compression.buffer : view.buffer;
        if (!buffer || !buffer->uri || std::strncmp(buffer->uri, "data:", 5) == 0) continue;
        const auto [entry, isNew] = files.try_emplace(static_cast<size_t>(buffer - data_->buffers));
        if (isNew) entry->second = textOf(buffer->uri);
    }
    return files;
}

void File::supplyBuffer(size_t buffer, Buffer<std::byte> bytes) {
    budget_ += static_cast<double>(bytes.size()) * maxExpansion;
    held_[&data_->buffers[buffer]] = std::move(bytes);
}

void File::supplyItems(const cgltf_accessor& accessor, Buffer<std::byte> items) {
    budget_ += static_cast<double>(items.size()) * 16;
    held_[&accessor] = std::move(items);
}

const Buffer<std::byte>* File::suppliedItems(const cgltf_accessor& accessor) const {
    const auto found = held_.find(&accessor);
    return found == held_.end() ? nullptr : &found->second;
}

Status File::charge(double bytes) {
    budget_ -= bytes;
    if (budget_ >= 0 && bytes < INT32_MAX) return {};
    return fail(ErrorCode::limitExceeded, {"Its counts ask for over ", maxExpansion,
                                           " times as much memory as it has bytes, which is the limit."});
}

Result<Buffer<std::byte>> decodeDataUri(std::string_view uri) {
    const size_t start = uri.find(";base64,");
    if (start == std::string_view::npos) return invalidGltf({"A data URI is not in base64."});
    // Some writers escape each slash.
    std::string digits = textOf(std::string(uri.substr(start + 8)).c_str());
    while (digits.ends_with('=')) digits.pop_back();
    const size_t size = (digits.size() / 4 * 3) + (digits.size() % 4 * 3 / 4);
    const cgltf_options options{};
    void* bytes = nullptr;
    const cgltf_result result = cgltf_load_buffer_base64(&options, size, digits.c_str(), &bytes);
    if (result == cgltf_result_out_of_memory) return outOfMemory();
    if (result != cgltf_result_success) return invalidGltf({"A data URI has a character that is not base64."});
    return Buffer<std::byte>::adopt(bytes, size);
}

Result<Bytes> File::bytesOf(const cgltf_buffer& buffer, size_t offset, size_t size) {
    const auto number = &buffer - data_->buffers;
    if (buffer.uri && !held_.contains(&buffer)) {
        FWGL_LET(decoded, decodeDataUri(buffer.uri));
        held_[&buffer] = std::move(decoded);
    }
    Bytes all;
    if (buffer.uri) all = held_[&buffer];
    else if (number == 0) all = {static_cast<const std::byte*>(data_->bin), data_->bin_size};
    if (uint64_t{offset} + size <= all.size()) return all.subspan(offset, size);
    return invalidGltf({"Buffer ", number, buffer.uri ? concat({" (", quoted(buffer.uri), ")"}) : "", " has ",
                        all.size(), " bytes, but a view of it needs ", uint64_t{offset} + size,
                        ". It may have been cut short."});
}

Result<Bytes> File::bytesOf(const cgltf_buffer_view& view) {
    if (!view.has_meshopt_compression) return bytesOf(*view.buffer, view.offset, view.size);
    if (!held_.contains(&view)) {
        const cgltf_meshopt_compression& compression = view.meshopt_compression;
        FWGL_TRY(checkMeshopt(compression));
        FWGL_LET(source, bytesOf(*compression.buffer, compression.offset, compression.size));
        FWGL_TRY(charge(static_cast<double>(compression.count) * static_cast<double>(compression.stride)));
        FWGL_LET(bytes, decodeMeshopt(compression, source));
        held_[&view] = std::move(bytes);
    }
    return held_[&view].bytes();
}

} // namespace fwgl::gltf
