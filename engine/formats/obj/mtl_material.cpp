#include "formats/obj/mtl_material.hpp"

namespace fwgl {
namespace {

using enum MtlMaterial::Key;

double peakOf(const Color& color) { return std::max({color.r, color.g, color.b}); }
bool isGrey(const Color& color) { return color.r == color.g && color.g == color.b; }

class MaterialConverter {
public:
    MaterialConverter(MtlMaterial mtl, MaterialRecord& record)
        : mtl_(std::move(mtl)), record_(&record), settings_(&record.settings) {}

    std::vector<std::string> convert(std::span<const uint32_t> users, Document& document) {
        texture_ = take("map_Kd").texture;
        color_ = mtl_.color(diffuse, 1);
        // Exporters repeat the colour map in these, and its colours and alpha serve for them already.
        for (const char* keyword : {"map_Ka", "map_d", "map_Tr"}) {
            if (texture_ && sourceOf(keyword) == texture_->image->source) take(keyword);
        }
        addClassic();
        addNormals();
        if (hasPbrKeys() || isGlass() || isMirror()) addPbr();
        // Kd multiplies its map, but exporters that mean the map alone write black.
        if (texture_ && color_ != black) settings_->add("tint", color_);
        for (const uint32_t user : users) {
            NodeRecord& node = document.nodes[user];
            node.texture = texture_;
            if (!texture_) node.settings.add("color", color_);
        }
        for (const auto& [keyword, map] : mtl_.maps) leftOut_.push_back(keyword);
        return std::move(leftOut_);
    }

private:
    [[nodiscard]] std::string_view sourceOf(std::string_view keyword) const {
        const auto found = mtl_.maps.find(keyword);
        return found == mtl_.maps.end() ? std::string_view() : found->second.texture->image->source;
    }
    [[nodiscard]] bool hasMap(std::string_view keyword) const { return mtl_.maps.contains(keyword); }
    [[nodiscard]] double unit(MtlMaterial::Key key, double otherwise = 0) const { return mtl_.color(key, otherwise).r; }

    /// The maps that are never taken are those that are left out.
    MtlMap take(std::string_view keyword) {
        const auto found = mtl_.maps.find(keyword);
        if (found == mtl_.maps.end()) return {};
        MtlMap map = found->second;
        mtl_.maps.erase(found);
        if (!map.ignoredOption.empty()) leftOut_.push_back(concat({keyword, " option ", map.ignoredOption}));
        return map;
    }

    MtlMap use(std::string_view keyword, MaterialMap slot) {
        MtlMap map = take(keyword);
        if (!map.texture) return map;
        const auto index = static_cast<size_t>(slot);
        record_->maps.resize(std::max(record_->maps.size(), index + 1));
        record_->maps[index] = map.texture;
        return map;
    }

    [[nodiscard]] bool hasPbrKeys() const {
        return mtl_.has(roughness) || mtl_.has(metallic) || unit(sheen) > 0 || unit(clearcoat) > 0 ||
               unit(anisotropy) > 0 || hasMap("map_Pr") || hasMap("map_Pm") || hasMap("map_ORM");
    }

    /// Illumination models 6 and 7 refract. Blender writes 6 for a faded metal too, but with no Tf.
    [[nodiscard]] bool isGlass() const {
        const double model = mtl_.number(illumination);
        return (model == 6 || model == 7) && mtl_.number(ior) > 1 && peakOf(mtl_.color(filter)) > 0 && opacity() == 1;
    }

    /// Models 3, 5 and 8 reflect. With next to no diffuse colour, the reflection is all that there is to see.
    [[nodiscard]] bool isMirror() const {
        const double model = mtl_.number(illumination);
        return (model == 3 || model == 5 || model == 8) && !hasPbrKeys() && !texture_ &&
               peakOf(mtl_.color(diffuse, 1)) < 0.1 && peakOf(mtl_.color(specular)) > 0.5;
    }

    [[nodiscard]] double opacity() const {
        if (mtl_.has(dissolve)) return unit(dissolve);
        // Tr is 1 - d, but some exporters write Tr 1 for a solid material.
        if (mtl_.has(transparency)) return unit(transparency) < 1 ? 1 - unit(transparency) : 1;
        // Maya writes neither, but always model 4, and the opacity as Tf.
        const Color tint = mtl_.color(filter);
        const bool isMaya = mtl_.number(illumination) == 4 && peakOf(tint) > 0 && !hasPbrKeys();
        return isMaya ? (tint.r + tint.g + tint.b) / 3 : 1;
    }

    void addClassic() {
        // Exporters write a white or black Ka as a placeholder. Used literally, either ruins the model.
        if (const Color own = mtl_.color(ambient); !texture_ && own != white && own != black && own != color_)
            settings_->add("ambient", own);
        // Illumination models 0 and 1 have no specular term.
        const bool isMatte = mtl_.number(illumination, 2) < 2;
        for (const char* keyword : {"map_Ks", "map_Ns"}) {
            if (isMatte && !hasPbrKeys()) take(keyword);
        }
        const bool hasSpecularMap = use("map_Ks", MaterialMap::specularColor).texture != nullptr;
        settings_->add("specular", isMatte ? black : mtl_.color(specular, hasSpecularMap ? 1 : 0));
        const bool hasGlowMap = use("map_Ke", MaterialMap::emissive).texture != nullptr;
        settings_->add("emissive", hasGlowMap && mtl_.color(emissive) == black ? white : mtl_.color(emissive));
        settings_->add("shininess", exponent());
        settings_->add("opacity", opacity());
        if (opacity() < 1 && !isGrey(mtl_.color(filter))) leftOut_.emplace_back("Tf");
    }

    [[nodiscard]] double exponent() const { return std::max(mtl_.number(shininess, Material().shininess), 1.0); }

    /// Only its pixels tell whether `bump` has heights or normals, so it is scaled for both.
    void addNormals() {
        if (sourceOf("bump") == sourceOf("norm")) take("bump");
        const MtlMap normals = use("norm", MaterialMap::normal);
        const MtlMap heights = use("bump", MaterialMap::bump);
        if (heights.texture) settings_->add("bumpScale", Material().bumpScale * heights.bumpMultiplier);
        if (normals.texture || heights.texture)
            settings_->add("normalScale", (normals.texture ? normals : heights).bumpMultiplier);
    }

    void addPbr() {
        settings_->add("model", ShadingModel::pbr);
        if (isMirror()) color_ = mtl_.color(specular);
        addMetallicRoughness();
        // 1 is a placeholder, which would take away all reflections.
        if (mtl_.number(ior) > 1) settings_->add("ior", mtl_.number(ior));
        addTransmission();

        // Blender leaves a number out where there is a map for it.
        const auto factor = [&](MtlMaterial::Key key, const char* keyword, MaterialMap slot) {
            return unit(key, use(keyword, slot).texture ? 1 : 0);
        };
        settings_->add("sheenColor", Color(dvec3(factor(sheen, "map_Ps", MaterialMap::sheenColor)), 1));
        settings_->add("clearcoat", factor(clearcoat, "map_Pc", MaterialMap::clearcoat));
        settings_->add("clearcoatRoughness", factor(clearcoatRoughness, "map_Pcr", MaterialMap::clearcoatRoughness));
        settings_->add("anisotropy", unit(anisotropy));
        settings_->add("anisotropyRotation", unit(anisotropyRotation) * 360);
    }

    /// One map holds both, in its green and blue. A grey image of the roughness will do only for a non-metal.
    void addMetallicRoughness() {
        constexpr MaterialMap slot = MaterialMap::metallicRoughness;
        bool isPacked = false;
        if (const auto packed = use("map_ORM", MaterialMap::occlusion).texture) {
            record_->maps[static_cast<size_t>(slot)] = packed;
            isPacked = true;
        } else if (hasMap("map_Pr") && sourceOf("map_Pr") == sourceOf("map_Pm")) {
            take("map_Pm");
            isPacked = use("map_Pr", slot).texture != nullptr;
        }
        const double metalness = unit(metallic, isPacked || isMirror() ? 1 : 0);
        const bool isMapped = isPacked || (metalness == 0 && use("map_Pr", slot).texture != nullptr);
        settings_->add("metallic", metalness);
        // Walter et al. 2007 match a Phong exponent to a microfacet distribution's width, which is roughness squared.
        settings_->add("roughness", unit(roughness, isMapped ? 1 : std::sqrt(std::sqrt(2 / (exponent() + 2)))));
    }

    /// Blender's PBR export writes the transmission as Tf, with no Ns or Tr. 3ds Max, which writes those, gives every
    /// solid material a white Tf, and so does Maya, with model 4.
    [[nodiscard]] bool isFilterTransmission() const {
        return hasPbrKeys() && !mtl_.has(shininess) && !mtl_.has(transparency) && mtl_.number(illumination) != 4;
    }

    void addTransmission() {
        const Color tint = mtl_.color(filter);
        if (isGlass()) {
            settings_->add("transmission", 1);
            // Files disagree on whether Tf is what passes or what is lost, so only its hue is used.
            color_ = Color(dvec3(tint) / peakOf(tint), 1);
        } else if (isFilterTransmission() && mtl_.number(ior) > 1 && opacity() == 1) {
            settings_->add("transmission", peakOf(tint));
        }
    }

    MtlMaterial mtl_;
    MaterialRecord* record_;
    Settings* settings_;
    std::shared_ptr<TextureRecord> texture_;
    Color color_ = white;
    std::vector<std::string> leftOut_;
};

} // namespace

std::vector<std::string> defineMaterial(MtlMaterial mtl, const ObjMaterial& material, Document& document) {
    return MaterialConverter(std::move(mtl), *material.record).convert(material.users, document);
}

} // namespace fwgl
