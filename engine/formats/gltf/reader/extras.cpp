#include "formats/gltf/reader/extras.hpp"

#include <set>

#include "core/json_check.hpp"
#include "formats/gltf/json_view.hpp"

namespace fwgl::gltf {
namespace {

/// As an object, which glTF only recommends. Anything else becomes the member "value".
std::string objectOf(File& file, const cgltf_extras& extras) {
    // Of a mesh's extras, cgltf keeps only where they are.
    const std::string_view text = std::string_view(file->json, file->json_size)
                                      .substr(extras.start_offset, extras.end_offset - extras.start_offset);
    // It leaves out a string's quotes.
    const char* quote = file->json[extras.start_offset - 1] == '"' ? "\"" : "";
    if (*quote == 0 && text.starts_with('{')) return std::string(text);
    return concat({R"({"value":)", quote, text, quote, "}"});
}

} // namespace

Status readExtras(File& file, const cgltf_node& node, Settings& settings, Warnings& warnings) {
    std::string merged;
    std::set<std::string, std::less<>> taken;
    for (const cgltf_extras* extras : {&node.extras, node.mesh ? &std::as_const(node.mesh->extras) : nullptr}) {
        if (!extras || extras->start_offset == 0) continue;
        FWGL_TRY(file.charge(static_cast<double>(extras->end_offset - extras->start_offset) * 2));
        const std::string text = objectOf(file, *extras);
        if (merged.size() + text.size() > limits::dataBytes || !isJsonObject(text)) {
            warnings.add(ErrorCode::invalidModel, {"The extras of ", quoted(textOf(node.name)),
                                                   " are left out: they are not JSON, or are too large or too deep."});
            continue;
        }
        const bool isOwn = extras == &node.extras;
        const std::vector<json::View> members = json::View(text).children();
        for (size_t i = 0; i + 1 < members.size(); i += 2) {
            const std::string_view name = members[i].string();
            // A mesh's targetNames are its morph targets' names.
            if (!isOwn && (name == "targetNames" || taken.contains(name))) continue;
            if (isOwn && node.mesh && node.mesh->extras.start_offset != 0) taken.emplace(name);
            merged += concat({merged.empty() ? "{" : ",", members[i].text(), ":", members[i + 1].text()});
        }
    }
    if (!merged.empty()) settings.push_back({"data", dvec4(0), merged + "}"});
    return {};
}

} // namespace fwgl::gltf
