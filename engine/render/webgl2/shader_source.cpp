#include "render/webgl2/shader_source.hpp"

#include "generated/shaders.hpp"
#include "render/pipeline/contact_shadows.hpp"
#include "render/pipeline/outlines.hpp"
#include "render/pipeline/physical_materials.hpp"
#include "render/pipeline/post_processing.hpp"
#include "render/pipeline/transparency.hpp"
#include "render/webgl2/label_backend.hpp"

namespace fwgl::webgl2 {
namespace {

using namespace generated;

class Defines {
public:
    /// Defines the name only if the value is not 0.
    template <class Value>
    void operator()(const char* name, Value value) {
        if (const auto number = static_cast<size_t>(value)) add(name, number);
    }
    void add(const char* name, size_t value) { text += concat({"#define ", name, " ", value, "\n"}); }

    std::string text;
};

void defineSurface(const SurfaceKey& key, Defines& define) {
    define.add("MODELS", key.models);
    define("PBR", key.has(ShadingModel::pbr));
    define("SHADOW_CATCHER", key.has(ShadingModel::shadow));
    define("FLAT_SHADING", key.has(ShadingModel::flat));
    define("WIDE_LINES", key.drawMode == DrawMode::wideLines);
    define("POINTS", key.drawMode == DrawMode::points);
    define("BILLBOARD", key.drawMode >= DrawMode::sprite);
    define("LABEL", key.drawMode == DrawMode::label);
    define("PANORAMA", key.screen == Screen::panorama);
    define("SKYBOX_FACE", key.screen == Screen::skyboxFace);
    define("RESAMPLE", key.screen == Screen::resample);
    define("PHYSICAL", key.isPhysical);
    define("GLASS", key.isGlass);
    if (key.isPhysical) define.add("PACKED_MAPS", std::popcount(key.packedMaps));
    define("TEXTURE_ALPHA", key.textureAlpha);
    define("DEPTH_ONLY", key.isDepthOnly);
    define("ROLE", key.role);
    define("LINE_JOINTS", key.drawMode == DrawMode::wideLines && key.isBlended && key.role != Role::mask);
    define("TEXTURED", key.isTextured);
    define("TEXTURE_ENCODED", key.isTextureEncoded);
    define("ONE_FACE", key.isOneFace);
    define("SKINNED", key.isSkinned);
    define("EIGHT_WEIGHTS", key.hasEightWeights);
    define("MORPHED", key.isMorphed);
    define("VERTEX_COLORS", key.hasVertexColors);
    define("SECOND_UVS", key.hasSecondUvs);
    define("TANGENTS", key.hasTangents);
    define("BLENDED", key.isBlended);
    define("MASKED", key.isMasked);
    define("CLIP_PLANES", key.clipPlaneCount);
    define("TINTED_TEXTURE", key.isTextureTinted);
    define("DISC", key.isDisc);
    define("DASHED", key.isDashed);
    define("FADED", key.isFaded);
    define("MANY_MATERIALS", key.hasManyMaterials);
    define("FLIPS_VERTEX_NORMALS", key.flipsVertexNormals);
    define("FEATURE_UNIFORMS", (2 * std::popcount(key.maps)) + std::popcount(key.features));
}

void defineLighting(const LightingKey& key, Defines& define) {
    define.add("FITTED_LIGHTS", maxFittedLights);
    define("LIT", key.isLit);
    define("LIGHT_LIST", key.hasLightList);
    define("LIST_SHADOWS", key.hasListShadows);
    define("CLUSTERS", key.hasClusters);
    define("SPECULAR", key.hasSpecular);
    define("AMBIENT", key.hasAmbient);
    define("ENVIRONMENT", key.hasEnvironment);
    define("EXPOSURE", key.hasExposure);
    define("RADIANCE", key.writesRadiance);
    define("GLOW", key.writesGlow);
    define("TONE_MAPPING", key.toneMapping);
    define("FOG", key.fog);
    if (key.hasShadows()) define("SHADOWS", key.hasListShadows ? UniformBlocks::maxShadowRows : maxFittedLights);
}

/// A varying costs time at every triangle and pixel, so a custom surface gets only those that its text names.
void defineCustom(const ShaderCode& custom, Defines& define) {
    define("CUSTOM_VERTEX", custom.has(ShaderStage::vertex));
    define("CUSTOM_POST", custom.hasPost());
    if (!custom.has(ShaderStage::surface)) return;
    const std::string text = custom.textFor(ShaderStage::surface);
    const auto names = [&](const char* word) { return text.find(word) != std::string::npos; };
    define("CUSTOM_SURFACE", true);
    define("READS_POSITION", names("position") || names("toEye") || names("eyePosition_"));
    define("READS_NORMAL", names("normal"));
    define("READS_UV", names("uv"));
    define("READS_OWN_POSITION", names("ownPosition"));
    define("READS_CUSTOM", names("custom"));
}

/// The body of addFittedLights_, which shaders/lights.glsl declares.
std::string fittedLights(const LightingKey& key, bool isShadowCatcher) {
    std::string text = "void addFittedLights_(inout Reflected_ sum,Surface_ s){Incident_ i;\n";
    for (size_t n = 0; n < key.slots.size() && key.slots[n].type != LightSlot::Type::none; ++n) {
        const auto [type, hasShadow] = key.slots[n];
        if (isShadowCatcher && !hasShadow) continue;
        const std::string light = concat({"frame_.lights[", n, "]"});
        if (type == LightSlot::Type::hemisphere) {
            text += concat({"addHemisphere_(sum,s,", light, ");\n"});
            continue;
        }
        const bool isDirectional = type == LightSlot::Type::directional;
        const char* positional = type == LightSlot::Type::point ? "point" : "spot";
        text += concat({"i=", isDirectional ? "directional" : positional, "Light_(s,", light,
                        ");if(i.attenuation>0.)addLight_(sum,s,", light, ",i,",
                        hasShadow ? concat({isDirectional ? "cascaded" : "perspective", "Shadow_(s,", n, ")"}) : "1.",
                        ");\n"});
    }
    return text + "}\n";
}

/// The function that samples the nth of the key's maps.
std::string mapFunction(const SurfaceKey& key, MaterialMap map, uint32_t n) {
    const bool isPacked = (key.packedMaps & bitOf(map)) != 0;
    const std::string sampler = samplerNameOf(map);
    const std::string texel = isPacked
                                  ? concat({"packedTexel_(uv,", std::popcount(key.packedMaps & (bitOf(map) - 1)), ")"})
                                  : concat({"texture(", sampler, ",uv)"});
    return concat({"uniform sampler2D ", sampler, ";Map_ ", wordAt(materialMapNames, static_cast<size_t>(map)),
                   "_(){vec2 uv=mapUv_(", n, ");return decodeMap_(", texel, ",uv,", n,
                   (key.encodedMaps & bitOf(map)) != 0 ? ",true" : ",false", ");}\n"});
}

/// The chunks of the key's features, a function for each map that they may sample, and applyFeatures_.
std::string features(const SurfaceKey& key) {
    if (key.features == 0) return "";
    std::string text = concat({mapsShader, key.isPhysical ? physicalMaterials->preludeShader : ""});
    std::string calls;
    uint32_t missing = 0;
    forEachMap(key, [&](MaterialMap map, uint32_t n) { text += mapFunction(key, map, n); });
    std::string chunks;
    int uniform = 2 * std::popcount(key.maps);
    forEachBit(key.features, 0, [&](uint32_t index) {
        const MaterialFeature& feature = featureAt(index);
        missing |= feature.maps & ~key.maps;
        chunks += feature.chunk;
        calls += concat({feature.name, "(s,features_[", uniform, "]);"});
        ++uniform;
    });
    forEachBit(missing, 0, [&](uint32_t map) {
        text += concat({"Map_ ", wordAt(materialMapNames, map), "_(){return missingMap_();}\n"});
    });
    return concat({text, chunks, "void applyFeatures_(inout Surface_ s){", calls, "}\n",
                   key.isPhysical ? physicalMaterials->shadingShader : ""});
}

bool isGouraud(const ShaderKey& key) { return key.lighting.isLit && key.surface.has(ShadingModel::gouraud); }

std::string outputChunks(const LightingKey& key) {
    return concat({toneMappingShader, key.writesRadiance ? physicalMaterials->radianceShader : "",
                   key.writesGlow ? postProcessing->glowShader : ""});
}

std::string screenChunks(bool isVertex, const ShaderKey& key) {
    if (key.surface.screen == Screen::outline) return outlines->strokeShader;
    if (key.surface.screen == Screen::contactTexture) return contactShadows->textureShader;
    if (key.surface.screen == Screen::contactGround) return contactShadows->groundShader;
    return concat({isVertex ? "" : outputChunks(key.lighting), screenShader});
}

std::string surfaceChunks(bool isVertex, const ShaderKey& key, bool isCustom) {
    std::string text = concat({varyingsShader, materialShader});
    if (!isVertex && key.surface.role != Role::none)
        text += key.surface.role == Role::mask ? outlines->maskShader : transparency->shader;
    if (key.surface.drawMode == DrawMode::wideLines) text += wideLinesShader;
    if (key.lighting.isLit && isVertex == isGouraud(key))
        text += concat({brdfShader, key.lighting.hasShadows() ? shadowsShader : "", lightsShader,
                        fittedLights(key.lighting, key.surface.has(ShadingModel::shadow))});
    else if (key.surface.isPhysical && !isVertex) text += brdfShader;
    if (key.surface.drawMode == DrawMode::label) text += LabelBackend::shader;
    if (key.surface.isDashed) text += dashesShader;
    if (isCustom) text += customShader;
    if (isVertex) return concat({text, deformShader, vertexShader});
    return concat(
        {text, outputChunks(key.lighting), environmentShader, shadingShader, features(key.surface), fragmentShader});
}

} // namespace

std::string samplerNameOf(MaterialMap map) {
    return concat({wordAt(materialMapNames, static_cast<size_t>(map)), "Sampler_"});
}

std::string shaderSource(ShaderStage stage, const ShaderKey& key, const ShaderCode* custom, bool hasMultiDraw) {
    const bool isVertex = stage == ShaderStage::vertex;
    Defines define{"#version 300 es\n"};
    if (isVertex && hasMultiDraw && key.surface.isMultiDraw)
        define.text += "#extension GL_ANGLE_multi_draw : require\n#define MULTI_DRAW\n";
    define.text +=
        isVertex ? "#define VERTEX_STAGE\n#define VARYING out\n" : "#define SURFACE_STAGE\n#define VARYING in\n";
    define("GOURAUD", isGouraud(key));
    defineSurface(key.surface, define);
    defineLighting(key.lighting, define);
    if (custom) defineCustom(*custom, define);

    std::string text = concat({define.text, commonShader, frameShader});
    const auto withCustom = [&] {
        return concat({text, "\n#line ", firstCustomLine + 1, "\n", custom->textFor(stage)});
    };
    if (!isVertex && key.surface.screen == Screen::effect) {
        text += postProcessing->effectShader(key.surface);
        return custom ? withCustom() : text;
    }
    if (!isVertex && key.lighting.hasOcclusion) text += postProcessing->occlusionShader();
    if (key.surface.screen != Screen::none) return text + screenChunks(isVertex, key);
    const bool isCustom = custom != nullptr && custom->has(stage);
    text += surfaceChunks(isVertex, key, isCustom);
    return isCustom ? withCustom() : text;
}

} // namespace fwgl::webgl2
