// Materials and textures.
import { type Attribute, black, type Module, optional, unit, white } from './notation.js';

const map: Attribute = { type: 'texture', default: null };
const wrap: Attribute = { type: 'choice', choices: 'Wrap', default: 'repeat', struct: 'SamplerState' };

export default {
  types: {
    // shaders/finish.glsl numbers them in the same order.
    /**
     * A shading model: Phong, Blinn-Phong, Gouraud, flat, toon, unlit, physically based rendering (PBR), or a shadow
     * catcher. docs/lighting.md gives the formula of each.
     */
    LightingModel: {
      choices: ['phong', 'unlit', 'pbr', 'blinn', 'gouraud', 'flat', 'toon', 'shadow'],
      enum: 'ShadingModel',
    },
    /**
     * How the alpha of the texture, the vertex colours and the tint is used. `'opaque'` ignores it, `'mask'` cuts holes
     * where it is below `alphaCutoff` (alpha testing), `'blend'` makes the surface transparent (alpha blending), and
     * `'auto'` chooses what suits them. `opacity` and the alpha of an object's colour fade it in every mode.
     */
    AlphaMode: { choices: ['auto', 'opaque', 'mask', 'blend'] },
    /** A texture layer's blend mode: it covers what is under it, darkens it, or lightens it. */
    LayerBlend: { choices: ['normal', 'multiply', 'add'] },
    /** A wrap mode: whether texture coordinates outside 0 to 1 repeat the image, clamp to its edge, or mirror it. */
    Wrap: { choices: ['repeat', 'clamp', 'mirror'] },
  },

  kinds: {
    material: {
      class: 'Material',
      options: 'MaterialOptions',
      struct: 'MaterialProperties',
      structure: optional({ id: { type: 'text' } }),
      attributes: {
        /**
         * The shading model. Until you choose one it is `'phong'`, or `'pbr'` once you set something that only that has.
         * `'unlit'` ignores lights, and shows the diffuse colour as it is. `'pbr'`
         * is glTF's physically based model: it uses `metallic` and `roughness`, and reflects the scene's environment map.
         * `'shadow'` is invisible except for the shadows that fall on it, which are as dark as its `opacity`.
         */
        model: {
          type: 'choice',
          choices: 'LightingModel',
          default: 'phong',
          accessors: 'shadingModel',
          field: 'model',
        },
        /** The ambient colour, Ka. While it is null, the default, the object's colour or texture is used. */
        ambient: { type: 'color', default: null, ...unit },
        /** The diffuse colour, Kd. While it is null, the default, the object's colour or texture is used. */
        diffuse: { type: 'color', default: null, ...unit },
        /**
         * The specular colour, Ks, of its highlights. While it is null, the default, the object's colour or texture is
         * used. Black is matte.
         */
        specular: { type: 'color', default: null, ...unit },
        /** Multiplies the object's colour or texture: white by default. */
        tint: { type: 'color', default: white, ...unit },
        /** The light that it emits, whatever the lighting: black by default. */
        emissive: { type: 'color', default: black, ...unit, gltf: 'emissiveFactor' },
        /** The specular exponent. The higher it is, the smaller the highlight: 32 by default. */
        shininess: { type: 'number', default: 32, min: 0 },
        /** From 0, invisible, to the default of 1. It fades in every `alphaMode`. */
        opacity: { type: 'number', default: 1, ...unit },
        /** Whether back faces are drawn too. By default they are culled. */
        doubleSided: { type: 'flag', default: false },
        /** How the alpha of the texture, the vertex colours and the tint is used: `'auto'` by default. */
        alphaMode: { type: 'choice', choices: 'AlphaMode', default: 'auto' },
        /** The alpha test's threshold. A cut-out texture has holes where its alpha is lower: 0.5 by default. */
        alphaCutoff: { type: 'number', default: 0.5, min: 0, gltf: 'alphaCutoff' },
        /** For `'pbr'`: metalness, from the default of 0 to 1 for a metal, whose reflections take its colour. */
        metallic: {
          type: 'number',
          default: 0,
          ...unit,
          gltf: { path: 'pbrMetallicRoughness/metallicFactor', default: 1 },
        },
        /** For `'pbr'`: roughness, from 0 for polished to 1 for matte. It is 0.5 by default. */
        roughness: {
          type: 'number',
          default: 0.5,
          ...unit,
          gltf: { path: 'pbrMetallicRoughness/roughnessFactor', default: 1 },
        },
        /** Multiplies `emissive`: 1 by default. */
        emissiveStrength: {
          type: 'number',
          default: 1,
          min: 0,
          gltf: 'KHR_materials_emissive_strength/emissiveStrength',
          isForAnyModel: true,
        },
        /** The strength of the normal map, as a factor on its slopes: 1 by default. */
        normalScale: { type: 'number', default: 1, gltf: 'normalTexture/scale' },
        /** The strength of the ambient occlusion map, from 0 for none to the default of 1. */
        occlusionStrength: { type: 'number', default: 1, ...unit, gltf: 'occlusionTexture/strength' },
        /** For `'toon'` (cel shading): how many bands of shade a light gives, 3 by default. */
        toonSteps: { type: 'whole', default: 3, min: 1, max: 255 },
        /** Whether only the edges of triangles are drawn. Lights do not affect them. */
        wireframe: { type: 'flag', default: false },
        /** The width of the wireframe's lines, in pixels: 1 by default. */
        wireframeWidth: { type: 'number', default: 1, min: 0, max: 1024 },
        /** The blend mode of `layer1`: `'normal'` by default. */
        layer1Blend: { type: 'choice', choices: 'LayerBlend', default: 'normal' },
        /** The opacity of `layer1`, from 0 to the default of 1. */
        layer1Opacity: { type: 'number', default: 1, ...unit },
        /** The blend mode of `layer2`: `'normal'` by default. */
        layer2Blend: { type: 'choice', choices: 'LayerBlend', default: 'normal' },
        /** The opacity of `layer2`, from 0 to the default of 1. */
        layer2Opacity: { type: 'number', default: 1, ...unit },
        /** The height of the bump map's white over its black, as a fraction of the image's width: 0.01 by default. */
        bumpScale: { type: 'number', default: 0.01 },

        // glTF's material extensions. engine/render/physical has their descriptors, and shaders/physical their chunks.
        /** For `'pbr'`: the index of refraction (IOR), 1.5 by default. Water's is 1.33, and diamond's 2.42. */
        ior: { type: 'number', default: 1.5, min: 1, gltf: { path: 'KHR_materials_ior/ior', zeroMeans: 1000 } },
        /** For `'pbr'`: the strength of a non-metal's reflections, from 0 to the default of 1. */
        specularIntensity: { type: 'number', default: 1, ...unit, gltf: 'KHR_materials_specular/specularFactor' },
        /** For `'pbr'`: tints a non-metal's reflections where it is seen head-on. It is white by default. */
        specularColor: {
          type: 'color',
          default: white,
          min: 0,
          gltf: [
            'KHR_materials_specular/specularColorFactor',
            { path: 'KHR_materials_pbrSpecularGlossiness/specularFactor', max: 1 },
          ],
        },
        /**
         * For `'pbr'`: from 0 for matte to 1 for polished. Setting it selects the specular-glossiness workflow, in which
         * `specularColor` is the reflectance, and `metallic` and `roughness` are unused. It is null by default.
         */
        glossiness: {
          type: 'number',
          default: null,
          ...unit,
          gltf: { path: 'KHR_materials_pbrSpecularGlossiness/glossinessFactor', default: 1 },
        },
        /** For `'pbr'`: how much light passes through it, from the default of 0 to 1 for glass. Reflections stay. */
        transmission: { type: 'number', default: 0, ...unit, gltf: 'KHR_materials_transmission/transmissionFactor' },
        /** How thick glass is, in the object's own units. At the default of 0 it is a thin wall, which bends no light. */
        thickness: { type: 'number', default: 0, min: 0, gltf: 'KHR_materials_volume/thicknessFactor' },
        /** The colour that white light has after `attenuationDistance` inside thick glass: white by default. */
        attenuationColor: { type: 'color', default: white, ...unit, gltf: 'KHR_materials_volume/attenuationColor' },
        /** In world units. While it is null, the default, the inside of glass absorbs nothing. */
        attenuationDistance: {
          type: 'number',
          default: null,
          above: 0,
          gltf: 'KHR_materials_volume/attenuationDistance',
        },
        /** How much thick glass splits light into colours, as 20 over its Abbe number: 0 by default, 0.36 for diamond. */
        dispersion: { type: 'number', default: 0, min: 0, gltf: 'KHR_materials_dispersion/dispersion' },
        /** For `'pbr'`: a layer of varnish, as on car paint, from the default of 0 to 1. */
        clearcoat: { type: 'number', default: 0, ...unit, gltf: 'KHR_materials_clearcoat/clearcoatFactor' },
        /** The roughness of the clear coat, from the default of 0 to 1. */
        clearcoatRoughness: {
          type: 'number',
          default: 0,
          ...unit,
          gltf: 'KHR_materials_clearcoat/clearcoatRoughnessFactor',
        },
        /** The strength of the clear coat's normal map: 1 by default. */
        clearcoatNormalScale: {
          type: 'number',
          default: 1,
          gltf: 'KHR_materials_clearcoat/clearcoatNormalTexture/scale',
        },
        /** For `'pbr'`: the colour of the soft rim that cloth such as velvet has. Black, the default, is no sheen. */
        sheenColor: { type: 'color', default: black, ...unit, gltf: 'KHR_materials_sheen/sheenColorFactor' },
        /** How far the sheen spreads from the edges, from 0 to 1: 0.5 by default. */
        sheenRoughness: {
          type: 'number',
          default: 0.5,
          ...unit,
          gltf: { path: 'KHR_materials_sheen/sheenRoughnessFactor', default: 0 },
        },
        /** For `'pbr'`: thin-film interference, as on a soap bubble, from the default of 0 to 1. */
        iridescence: { type: 'number', default: 0, ...unit, gltf: 'KHR_materials_iridescence/iridescenceFactor' },
        /** The thin film's index of refraction: 1.3 by default. */
        iridescenceIOR: { type: 'number', default: 1.3, min: 1, gltf: 'KHR_materials_iridescence/iridescenceIor' },
        /**
         * The film's thickness in nanometres where its map is black (x) and white (y): 100 and 400 by default. With no map
         * it is y.
         */
        iridescenceThicknessRange: {
          type: 'pair',
          default: [100, 400],
          min: 0,
          gltf: [
            'KHR_materials_iridescence/iridescenceThicknessMinimum',
            'KHR_materials_iridescence/iridescenceThicknessMaximum',
          ],
        },
        /** For `'pbr'`: stretches highlights along the texture's U axis, as on brushed metal, from the default of 0 to 1. */
        anisotropy: { type: 'number', default: 0, ...unit, gltf: 'KHR_materials_anisotropy/anisotropyStrength' },
        /** Turns the direction of `anisotropy` anticlockwise, in degrees. */
        anisotropyRotation: {
          type: 'number',
          default: 0,
          gltf: { path: 'KHR_materials_anisotropy/anisotropyRotation', inRadians: true },
        },

        // In code, `setUniform` sets them one by one.
        uniforms: { type: 'text', default: '', accessors: 'uniforms', class: null },

        // The base colour texture belongs to the object. Archives store textures by position, so new ones go last.
        /** A tangent-space normal map, in OpenGL's convention (+Y up). */
        normalMap: { ...map, field: 'normal', gltf: 'normalTexture' },
        /** For `'pbr'`: a map whose blue channel multiplies `metallic`, and whose green multiplies `roughness`. */
        metallicRoughnessMap: {
          ...map,
          field: 'metallicRoughness',
          gltf: 'pbrMetallicRoughness/metallicRoughnessTexture',
        },
        /** An ambient occlusion (AO) map. Its red channel is the fraction of ambient and environment light that gets in. */
        occlusionMap: { ...map, field: 'occlusion', gltf: 'occlusionTexture' },
        /** An emissive map. It multiplies `emissive`, which is black until you set it. */
        emissiveMap: { ...map, field: 'emissive', gltf: 'emissiveTexture' },
        /** A texture layered over the object's colour or texture, by its alpha, such as a decal. */
        layer1: { ...map },
        /** A texture layered over `layer1`. */
        layer2: { ...map },
        /** A mask (splat map). Its red channel says where `layer1` shows, and its green where `layer2` does. */
        layerMask: { ...map },
        // A custom shader's two samplers, and the shader itself.
        shaderMap1: { ...map, class: null },
        shaderMap2: { ...map, class: null },
        shader: { ...map, class: null },
        /** Replaces the object's colour or texture on the faces that point along its local +X. */
        rightFace: { ...map },
        /** Replaces the object's colour or texture on the faces that point along its local -X. */
        leftFace: { ...map },
        /** Replaces the object's colour or texture on the faces that point along its local +Y. */
        topFace: { ...map },
        /** Replaces the object's colour or texture on the faces that point along its local -Y. */
        bottomFace: { ...map },
        /** Replaces the object's colour or texture on the faces that point along its local +Z. */
        frontFace: { ...map },
        /** Replaces the object's colour or texture on the faces that point along its local -Z. */
        backFace: { ...map },
        /** A bump map: an image of heights, in its red channel, which tilts the normal as a normal map does. */
        bumpMap: { ...map, field: 'bump' },
        /** Its alpha channel multiplies `specularIntensity`. */
        specularIntensityMap: {
          ...map,
          field: 'specularIntensity',
          gltf: { path: 'KHR_materials_specular/specularTexture', inAlpha: true },
        },
        /** A specular map. Its colours multiply `specularColor` for `'pbr'`, and `specular` for the other models. */
        specularColorMap: {
          ...map,
          field: 'specularColor',
          isForAnyModel: true,
          gltf: [
            'KHR_materials_specular/specularColorTexture',
            'KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture',
          ],
        },
        /** Its alpha channel multiplies `glossiness`. */
        glossinessMap: {
          ...map,
          field: 'glossiness',
          gltf: { path: 'KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture', inAlpha: true },
        },
        /** Its red channel multiplies `transmission`. */
        transmissionMap: { ...map, field: 'transmission', gltf: 'KHR_materials_transmission/transmissionTexture' },
        /** Its green channel multiplies `thickness`. */
        thicknessMap: { ...map, field: 'thickness', gltf: 'KHR_materials_volume/thicknessTexture' },
        /** Its red channel multiplies `clearcoat`. */
        clearcoatMap: { ...map, field: 'clearcoat', gltf: 'KHR_materials_clearcoat/clearcoatTexture' },
        /** Its green channel multiplies `clearcoatRoughness`. */
        clearcoatRoughnessMap: {
          ...map,
          field: 'clearcoatRoughness',
          gltf: 'KHR_materials_clearcoat/clearcoatRoughnessTexture',
        },
        /** A normal map for the clear coat, which `normalMap` does not affect. */
        clearcoatNormalMap: {
          ...map,
          field: 'clearcoatNormal',
          gltf: 'KHR_materials_clearcoat/clearcoatNormalTexture',
        },
        /** Its colours multiply `sheenColor`. */
        sheenColorMap: { ...map, field: 'sheenColor', gltf: 'KHR_materials_sheen/sheenColorTexture' },
        /** Its alpha channel multiplies `sheenRoughness`. */
        sheenRoughnessMap: {
          ...map,
          field: 'sheenRoughness',
          gltf: { path: 'KHR_materials_sheen/sheenRoughnessTexture', inAlpha: true },
        },
        /** Its red channel multiplies `iridescence`. */
        iridescenceMap: { ...map, field: 'iridescence', gltf: 'KHR_materials_iridescence/iridescenceTexture' },
        /** Its green channel chooses the film's thickness within `iridescenceThicknessRange`. */
        iridescenceThicknessMap: {
          ...map,
          field: 'iridescenceThickness',
          gltf: 'KHR_materials_iridescence/iridescenceThicknessTexture',
        },
        /** Its red and green channels are a direction in tangent space, and its blue multiplies `anisotropy`. */
        anisotropyMap: { ...map, field: 'anisotropy', gltf: 'KHR_materials_anisotropy/anisotropyTexture' },
      },
    },

    texture: {
      class: 'Texture',
      options: 'TextureOptions',
      struct: 'TextureProperties',
      structure: optional({
        id: { type: 'text' },
        /** A URL, or for a render target `camera:` and a reference to the camera. */
        src: { type: 'reference', scope: 'scene', kind: 'camera' },
        // In the order of their bits in `image_flags`.
        ignoreAlpha: { type: 'flag' },
        ignoreOrientation: { type: 'flag' },
      }),
      attributes: {
        /** Sets both `wrapU` and `wrapV`, and reads as `wrapU`. It is `'repeat'` by default. */
        wrap: { ...wrap, accessors: 'bothWraps' },
        /** The horizontal wrap mode. */
        wrapU: { ...wrap },
        /** The vertical wrap mode. */
        wrapV: { ...wrap },
        /** Texture filtering. `'linear'`, the default, blends neighbouring texels; `'nearest'` keeps them square. */
        filter: { type: 'choice', choices: ['linear', 'nearest'], default: 'linear', struct: 'SamplerState' },
        /** Whether it uses mipmaps, which stop distant surfaces from shimmering. True by default. */
        mipmaps: { type: 'flag', default: true, struct: 'SamplerState' },
        /** How many times the image repeats across (x) and up (y) the surface: 1 by default. */
        tiling: { type: 'pair', default: 1, spreads: true },
        /** The UV offset: the point of the image at the surface's bottom left, in image widths (x) and heights (y). */
        offset: { type: 'pair', default: 0 },
        /** Rotates the image anticlockwise about the middle of the surface, in degrees. */
        rotation: { type: 'number', default: 0 },
        /** Whether tiling is applied before rotation, as in glTF. It matters only if x and y tile differently. */
        tilesFirst: { type: 'flag', default: false },
        /** Which set of UV coordinates it uses: 0 by default, or 1 for `secondUvs` where the mesh has them. */
        uvSet: { type: 'whole', default: 0, ...unit },
        /** For a camera's texture: the width and height of its render target, in pixels. It is 512 by default. */
        resolution: { type: 'pair', default: 512, min: 1, max: 4096, spreads: true },
      },
    },
  },
} satisfies Module;
