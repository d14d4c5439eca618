// Writes the `variant` of a <model>, and of the <override> of each model in its file.
#pragma once

#include "formats/xml/writer/rigs.hpp"
#include "formats/xml/writer/write_context.hpp"

namespace fwgl {

/// Equal for instances of one file that show the same variants.
std::string variantKeyOf(World& world, std::span<const WrittenPart> parts);

/// Gives an unedited instance the variants that `parts` show, so that only real edits differ from it. Returns which
/// parts had to be changed, by number.
Result<std::vector<uint32_t>> matchVariants(World& world, std::span<const Slot> originals,
                                            std::span<const WrittenPart> parts);

/// @param changed What matchVariants returned.
void writeVariants(WriteContext& context, markup::Element& model, std::span<const Slot> originals,
                   std::span<const WrittenPart> parts, std::span<const uint32_t> changed);

/// For a model whose content is written inline.
void warnOfLostExtras(WriteContext& context, Slot model);

} // namespace fwgl
