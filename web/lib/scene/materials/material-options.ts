import type { ColorLike } from '../../values/color.js';
import type { PairLike, PointLike } from '../../values/point.js';
import type { Shader } from './shader.js';
import type { Texture } from './texture.js';

/**
 * A shading model: Phong, Blinn-Phong, Gouraud, flat, toon, unlit, or physically based rendering (PBR).
 * docs/lighting.md gives the formula of each.
 * @public
 */
export type LightingModel = 'phong' | 'blinn' | 'gouraud' | 'flat' | 'toon' | 'unlit' | 'pbr';

/**
 * A texture layer's blend mode: it covers what is under it, darkens it, or lightens it.
 * @public
 */
export type LayerBlend = 'normal' | 'multiply' | 'add';

/**
 * The value of a shader's uniform: a number, a boolean, 2 to 16 numbers, a point, a colour or a texture.
 * @public
 */
export type UniformValue = number | boolean | PointLike | PairLike | ColorLike | Texture;

/**
 * How the alpha of the texture, the vertex colours and the tint is used. `'opaque'` ignores it, `'mask'` cuts holes
 * where it is below `alphaCutoff` (alpha testing), `'blend'` makes the surface transparent (alpha blending), and
 * `'auto'` chooses what suits them. `opacity` and the alpha of an object's colour fade it in every mode.
 * @public
 */
export type AlphaMode = 'auto' | 'opaque' | 'mask' | 'blend';

/**
 * The maps that a material has in common with glTF.
 * @public
 */
export interface MaterialMaps {
  /** The same as {@link Material.normalMap}. */
  normal: Texture | null;
  /** The same as {@link Material.metallicRoughnessMap}. */
  metallicRoughness: Texture | null;
  /** The same as {@link Material.occlusionMap}. */
  occlusion: Texture | null;
  /** The same as {@link Material.emissiveMap}. */
  emissive: Texture | null;
}

/**
 * Options for {@link Material}. Each sets the property of its name.
 * @public
 */
export interface MaterialOptions {
  /** The shading model: `'phong'` by default. */
  model?: LightingModel;
  /** The ambient colour, Ka. By default it is the object's colour or texture. */
  ambient?: ColorLike | null;
  /** The diffuse colour, Kd. By default it is the object's colour or texture. */
  diffuse?: ColorLike | null;
  /** The specular colour, Ks, of its highlights. By default it is the object's colour or texture. Black is matte. */
  specular?: ColorLike | null;
  /** Multiplies the object's colour or texture: white by default. */
  tint?: ColorLike;
  /** The light that it emits, whatever the lighting: black by default. */
  emissive?: ColorLike;
  /** The specular exponent. The higher it is, the smaller the highlight: 32 by default. */
  shininess?: number;
  /** From 0, invisible, to the default of 1. It fades in every `alphaMode`. */
  opacity?: number;
  /** Whether back faces are drawn too. By default they are culled. */
  doubleSided?: boolean;
  /** How the alpha of the texture, the vertex colours and the tint is used: `'auto'` by default. */
  alphaMode?: AlphaMode;
  /** The alpha test's threshold. A cut-out texture has holes where its alpha is lower: 0.5 by default. */
  alphaCutoff?: number;
  /** For `'pbr'`: metalness, from the default of 0 to 1 for a metal, whose reflections take its colour. */
  metallic?: number;
  /** For `'pbr'`: roughness, from 0 for polished to 1 for matte. It is 0.5 by default. */
  roughness?: number;
  /** Multiplies `emissive`: 1 by default. */
  emissiveStrength?: number;
  /** The strength of the normal map, as a factor on its slopes: 1 by default. */
  normalScale?: number;
  /** The strength of the ambient occlusion map, from 0 for none to the default of 1. */
  occlusionStrength?: number;
  /** For `'toon'` (cel shading): how many bands of shade a light gives, 3 by default. */
  toonSteps?: number;
  /** Whether only the edges of triangles are drawn. Lights do not affect them. */
  wireframe?: boolean;
  /** The width of the wireframe's lines, in pixels: 1 by default. */
  wireframeWidth?: number;
  /** The blend mode of `layer1`: `'normal'` by default. */
  layer1Blend?: LayerBlend;
  /** The opacity of `layer1`, from 0 to the default of 1. */
  layer1Opacity?: number;
  /** The blend mode of `layer2`: `'normal'` by default. */
  layer2Blend?: LayerBlend;
  /** The opacity of `layer2`, from 0 to the default of 1. */
  layer2Opacity?: number;
  /** A tangent-space normal map, in OpenGL's convention (+Y up). */
  normalMap?: Texture | null;
  /** For `'pbr'`: a map whose blue channel multiplies `metallic`, and whose green multiplies `roughness`. */
  metallicRoughnessMap?: Texture | null;
  /** An ambient occlusion (AO) map. Its red channel is the fraction of ambient and environment light that gets in. */
  occlusionMap?: Texture | null;
  /** An emissive map. It multiplies `emissive`, which is black until you set it. */
  emissiveMap?: Texture | null;
  /** A texture layered over the object's colour or texture, by its alpha, such as a decal. */
  layer1?: Texture | null;
  /** A texture layered over `layer1`. */
  layer2?: Texture | null;
  /** A mask (splat map). Its red channel says where `layer1` shows, and its green where `layer2` does. */
  layerMask?: Texture | null;
  /** Replaces the object's colour or texture on the faces that point along its local +X. */
  rightFace?: Texture | null;
  /** Replaces the object's colour or texture on the faces that point along its local -X. */
  leftFace?: Texture | null;
  /** Replaces the object's colour or texture on the faces that point along its local +Y. */
  topFace?: Texture | null;
  /** Replaces the object's colour or texture on the faces that point along its local -Y. */
  bottomFace?: Texture | null;
  /** Replaces the object's colour or texture on the faces that point along its local +Z. */
  frontFace?: Texture | null;
  /** Replaces the object's colour or texture on the faces that point along its local -Z. */
  backFace?: Texture | null;
  /** A custom GLSL shader, which changes its objects' vertices, or their surface before it is lit. */
  shader?: Shader | null;
  /** Values for the shader's uniforms, each as for {@link Material.setUniform}. */
  uniforms?: Record<string, UniformValue>;
}
