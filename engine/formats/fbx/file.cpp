#include "formats/fbx/file.hpp"

#include "core/memory.hpp"

namespace fwgl::fbx {
namespace {

constexpr double baseBudget = 64 << 20;
/// About the most that deflate can expand by.
constexpr double budgetPerByte = 1024;

Status overBudget() {
    return fail(ErrorCode::limitExceeded,
                {"It asks for more memory than 64 MiB plus 1,024 times its own size, which is the limit."});
}

Status truncated() {
    return fail(ErrorCode::invalidModel, {"The FBX file ends too soon. It may not have been copied whole."});
}

/// ufbx reads text that ends inside a top-level element as far as it goes, and says nothing.
bool endsInsideElement(std::string_view text) {
    long depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '{' || c == '}') depth += c == '{' ? 1 : -1;
        else if (c == '"' || c == ';') at = std::min(text.find(c == ';' ? '\n' : '"', at + 1), text.size());
    }
    return depth > 0;
}

} // namespace

Status explain(const ufbx_error& error) {
    switch (error.type) {
    case UFBX_ERROR_OUT_OF_MEMORY: return outOfMemory();
    case UFBX_ERROR_MEMORY_LIMIT: return overBudget();
    case UFBX_ERROR_TRUNCATED_FILE: return truncated();
    case UFBX_ERROR_EMPTY_FILE:
    case UFBX_ERROR_FEATURE_DISABLED:
    case UFBX_ERROR_UNRECOGNIZED_FILE_FORMAT:
        return fail(ErrorCode::invalidModel, {"It is not an FBX file, or its header is damaged."});
    case UFBX_ERROR_UNSUPPORTED_VERSION:
        return fail(ErrorCode::unsupportedVersion, {"Its version of FBX cannot be read. Export it as FBX 2020."});
    default:
        const std::string_view cause = textOf(error.description);
        return fail(ErrorCode::invalidModel, {"The FBX file is damaged or incomplete",
                                              cause == "Failed to load" ? "" : concat({" (", cause, ")"}), "."});
    }
}

Status File::parse(std::span<const std::byte> bytes) {
    budget_ = baseBudget + (budgetPerByte * static_cast<double>(bytes.size()));
    bytes = bytes.subspan(byteOrderMarkSize(asText(bytes)));
    ufbx_load_opts options{};
    options.temp_allocator = options.result_allocator = allocator();
    options.skip_mesh_parts = true;
    options.use_blender_pbr_material = true;
    options.generate_missing_normals = true;
    options.allow_nodes_out_of_root = true;
    // Maya gives the corners of an unmapped face a UV index of -1.
    options.index_error_handling = UFBX_INDEX_ERROR_HANDLING_NO_INDEX;
    // For the material indices of a mesh that lacks its materials, which ufbx otherwise forgets.
    options.retain_dom = true;
    ufbx_error error{};
    scene_.reset(ufbx_load_memory(bytes.data(), bytes.size(), &options, &error));
    if (!scene_) return explain(error);
    if (scene_->metadata.ascii && endsInsideElement(asText(bytes))) return truncated();
    return charge(static_cast<double>(scene_->metadata.result_memory_used));
}

void File::supplyImage(std::string_view path, Buffer<std::byte> bytes) {
    budget_ += budgetPerByte * static_cast<double>(bytes.size());
    images_[std::string(path)] = std::move(bytes);
}

std::span<const std::byte> File::suppliedImage(std::string_view path) const {
    const auto found = images_.find(path);
    return found == images_.end() ? std::span<const std::byte>() : found->second.bytes();
}

Status File::charge(double bytes) {
    budget_ -= bytes;
    if (budget_ < 0) return overBudget();
    return ensureReserve() ? Status() : outOfMemory();
}

ufbx_allocator_opts File::allocator() const {
    ufbx_allocator_opts options{};
    options.allocator.realloc_fn = [](void*, void* block, size_t, size_t size) { return tryReallocate(block, size); };
    options.allocator.free_fn = [](void*, void* block, size_t) { std::free(block); };
    options.memory_limit = static_cast<size_t>(std::clamp(budget_, 1.0, double{UINT32_MAX}));
    return options;
}

bool File::isFromPhysicalBlender() const {
    return scene_->metadata.exporter == UFBX_EXPORTER_BLENDER_BINARY &&
           scene_->metadata.exporter_version >= ufbx_pack_version(4, 12, 0);
}

void File::addWarnings(Warnings& warnings) const {
    static constexpr std::array damage = {UFBX_WARNING_TRUNCATED_ARRAY, UFBX_WARNING_MISSING_POLYGON_MAPPING,
                                          UFBX_WARNING_BAD_BASE64_CONTENT, UFBX_WARNING_DUPLICATE_OBJECT_ID,
                                          UFBX_WARNING_UNSUPPORTED_VERSION};
    for (const ufbx_warning& warning : scene_->metadata.warnings) {
        if (std::ranges::find(damage, warning.type) != damage.end())
            warnings.add(ErrorCode::invalidModel, {"It may not look right: ", textOf(warning.description), "."});
    }
}

dmat4 matrixOf(const ufbx_matrix& matrix) {
    dmat4 result(1);
    for (int i = 0; i < 4; ++i) result[i] = dvec4(vectorOf(matrix.cols[i]), i == 3 ? 1 : 0);
    return result;
}

} // namespace fwgl::fbx
