#include "formats/ply/item.hpp"

#include <algorithm>

namespace fwgl::ply {
namespace {

/// The spellings of each Semantic, in order.
constexpr std::string_view spellings =
    "x,y,z,nx normal_x,ny normal_y,nz normal_z,s u texture_u texture_s,t v texture_v texture_t,"
    "red r diffuse_red,green g diffuse_green,blue b diffuse_blue,alpha a diffuse_alpha,vertex1,vertex2,texnumber,"
    "f_dc_0,f_dc_1,f_dc_2,packed_position,packed_color,"
    "min_x,min_y,min_z,max_x,max_y,max_z,min_r,min_g,min_b,max_r,max_g,max_b,"
    "vertex_indices vertex_index,texcoord";
static_assert(std::ranges::count(spellings, ',') + 1 == static_cast<int>(Semantic::none));

Semantic semanticOf(const Property& property) {
    uint8_t index = 0;
    for (std::string_view rest = spellings; !rest.empty() && indexOfWord(takeUpTo(',', rest), property.name) < 0;)
        ++index;
    const Semantic semantic{index};
    return property.isList == (semantic >= Semantic::corners) ? semantic : Semantic::none;
}

double channelOf(double value, Type type) {
    if (!isUsable(value)) return 0;
    if (type == Type::uint16) return value / UINT16_MAX;
    return type >= Type::float32 && value <= 1.5 ? value : value / UINT8_MAX;
}

} // namespace

Item::Item(const Element& element) {
    for (const Property& property : element.properties) {
        semantics_.push_back(semanticOf(property));
        present_[static_cast<size_t>(semantics_.back())] = true;
    }
}

void Item::read(const Element& element, ValueReader& reader) {
    for (size_t i = 0; i < semantics_.size(); ++i) {
        const Property& property = element.properties[i];
        const Semantic semantic = semantics_[i];
        if (property.isList) {
            std::vector<double>& used = semantic == Semantic::corners ? corners : uvs;
            reader.nextList(property, semantic == Semantic::none ? skipped_ : used);
            continue;
        }
        const double value = reader.next(property.type);
        const bool isChannel = semantic >= Semantic::red && semantic <= Semantic::alpha;
        values_[static_cast<size_t>(semantic)] = isChannel ? channelOf(value, property.type) : value;
    }
}

} // namespace fwgl::ply
