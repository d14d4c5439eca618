// Materials and textures.
import { type Attribute, black, type Module, optional, unit, white } from './notation.js';

const map: Attribute = { type: 'texture', default: null };
const wrap: Attribute = { type: 'choice', choices: 'Wrap', default: 'repeat', struct: 'SamplerState' };

export default {
  types: {
    // shaders/finish.glsl numbers them in the same order.
    /**
     * A shading model: Phong, Blinn-Phong, Gouraud, flat, toon, unlit, or physically based rendering (PBR).
     * docs/lighting.md gives the formula of each.
     */
    LightingModel: { choices: ['phong', 'unlit', 'pbr', 'blinn', 'gouraud', 'flat', 'toon'], enum: 'ShadingModel' },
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
         * The shading model: `'phong'` by default. `'unlit'` ignores lights, and shows the diffuse colour as it is. `'pbr'`
         * is glTF's physically based model: it uses `metallic` and `roughness`, and reflects the scene's environment map.
         */
        model: { type: 'choice', choices: 'LightingModel', default: 'phong' },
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
        emissive: { type: 'color', default: black, ...unit },
        /** The specular exponent. The higher it is, the smaller the highlight: 32 by default. */
        shininess: { type: 'number', default: 32, min: 0 },
        /** From 0, invisible, to the default of 1. It fades in every `alphaMode`. */
        opacity: { type: 'number', default: 1, ...unit },
        /** Whether back faces are drawn too. By default they are culled. */
        doubleSided: { type: 'flag', default: false },
        /** How the alpha of the texture, the vertex colours and the tint is used: `'auto'` by default. */
        alphaMode: { type: 'choice', choices: 'AlphaMode', default: 'auto' },
        /** The alpha test's threshold. A cut-out texture has holes where its alpha is lower: 0.5 by default. */
        alphaCutoff: { type: 'number', default: 0.5, min: 0 },
        /** For `'pbr'`: metalness, from the default of 0 to 1 for a metal, whose reflections take its colour. */
        metallic: { type: 'number', default: 0, ...unit },
        /** For `'pbr'`: roughness, from 0 for polished to 1 for matte. It is 0.5 by default. */
        roughness: { type: 'number', default: 0.5, ...unit },
        /** Multiplies `emissive`: 1 by default. */
        emissiveStrength: { type: 'number', default: 1, min: 0 },
        /** The strength of the normal map, as a factor on its slopes: 1 by default. */
        normalScale: { type: 'number', default: 1 },
        /** The strength of the ambient occlusion map, from 0 for none to the default of 1. */
        occlusionStrength: { type: 'number', default: 1, ...unit },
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
        // In code, `setUniform` sets them one by one.
        uniforms: { type: 'text', default: '', accessors: 'uniforms', class: null },

        // The base colour texture belongs to the object. Archives store textures by position, so new ones go last.
        /** A tangent-space normal map, in OpenGL's convention (+Y up). */
        normalMap: { ...map, field: 'normal' },
        /** For `'pbr'`: a map whose blue channel multiplies `metallic`, and whose green multiplies `roughness`. */
        metallicRoughnessMap: { ...map, field: 'metallicRoughness' },
        /** An ambient occlusion (AO) map. Its red channel is the fraction of ambient and environment light that gets in. */
        occlusionMap: { ...map, field: 'occlusion' },
        /** An emissive map. It multiplies `emissive`, which is black until you set it. */
        emissiveMap: { ...map, field: 'emissive' },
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
