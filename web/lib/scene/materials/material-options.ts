import type { ColorLike } from '../../values/color.js';
import type { PairLike, PointLike } from '../../values/point.js';
import type { Shader } from './shader.js';
import type { Texture } from './texture.js';

/**
 * How a surface takes the light. docs/lighting.md gives each one's formula.
 * @public
 */
export type LightingModel = 'phong' | 'blinn' | 'gouraud' | 'flat' | 'toon' | 'unlit' | 'pbr';

/**
 * A layer covers what is under it, darkens it, or lightens it.
 * @public
 */
export type LayerBlend = 'normal' | 'multiply' | 'add';

/**
 * For a shader's uniform: a number, a flag, 2 to 16 numbers, a point, a colour or a texture.
 * @public
 */
export type UniformValue = number | boolean | PointLike | PairLike | ColorLike | Texture;

/**
 * What the alpha of the texture, the vertex colours and the tint means: whatever suits them; nothing; a hole where it is
 * below `alphaCutoff`; or see-through. `opacity` and the alpha of an object's colour fade it in every mode.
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
 * For {@link Material}, whose properties these set.
 * @public
 */
export interface MaterialOptions {
  /** How it takes the light: `'phong'` by default. */
  model?: LightingModel;
  /** Ka, its colour in ambient light. By default the object's colour or texture serves. */
  ambient?: ColorLike | null;
  /** Kd, its colour in direct light. By default the object's colour or texture serves. */
  diffuse?: ColorLike | null;
  /** Ks, the colour of its highlights. By default the object's colour or texture serves. Black is matte. */
  specular?: ColorLike | null;
  /** Multiplies the object's colour or texture: white by default. */
  tint?: ColorLike;
  /** Added whatever the light: black by default. */
  emissive?: ColorLike;
  /** The higher, the smaller the highlight: 32 by default. */
  shininess?: number;
  /** From 0, invisible, to the default of 1. It fades in every `alphaMode`. */
  opacity?: number;
  /** Whether the backs of triangles are drawn too. By default they are not. */
  doubleSided?: boolean;
  /** What the alpha of the texture, the vertex colours and the tint means: `'auto'` by default. */
  alphaMode?: AlphaMode;
  /** The alpha below which a cut-out texture has a hole: 0.5 by default. */
  alphaCutoff?: number;
  /** For `'pbr'`: from the default of 0 to 1, a metal, whose highlight has its own colour. */
  metallic?: number;
  /** For `'pbr'`: from 0, polished, to 1, matte. It is 0.5 by default. */
  roughness?: number;
  /** Multiplies `emissive`: 1 by default. */
  emissiveStrength?: number;
  /** Multiplies the normal map's slopes: 1 by default. */
  normalScale?: number;
  /** From 0, which ignores the occlusion map, to the default of 1. */
  occlusionStrength?: number;
  /** For `'toon'`: how many shades a light gives, 3 by default. */
  toonSteps?: number;
  /** Whether only the edges of triangles are drawn. Lights do not affect them. */
  wireframe?: boolean;
  /** Of those edges, in pixels: 1 by default. */
  wireframeWidth?: number;
  /** How `layer1` joins what is under it: `'normal'` by default. */
  layer1Blend?: LayerBlend;
  /** How much of `layer1` shows, from 0 to the default of 1. */
  layer1Opacity?: number;
  /** How `layer2` joins what is under it: `'normal'` by default. */
  layer2Blend?: LayerBlend;
  /** How much of `layer2` shows, from 0 to the default of 1. */
  layer2Opacity?: number;
  /** Bends the normal: red is to the right of the image, green up it, and blue out of it. */
  normalMap?: Texture | null;
  /** For `'pbr'`: its blue multiplies `metallic`, and its green `roughness`. */
  metallicRoughnessMap?: Texture | null;
  /** Its red is the part of the light from all around that gets in. */
  occlusionMap?: Texture | null;
  /** Multiplies `emissive`, which is black until you set it. */
  emissiveMap?: Texture | null;
  /** Lies over the object's colour or texture, by its alpha. */
  layer1?: Texture | null;
  /** Lies over `layer1`. */
  layer2?: Texture | null;
  /** Its red says where `layer1` shows, and its green where `layer2` does. */
  layerMask?: Texture | null;
  /** Shows in place of the object's colour or texture on what faces its own +X. */
  rightFace?: Texture | null;
  /** Shows in place of the object's colour or texture on what faces its own -X. */
  leftFace?: Texture | null;
  /** Shows in place of the object's colour or texture on what faces its own +Y. */
  topFace?: Texture | null;
  /** Shows in place of the object's colour or texture on what faces its own -Y. */
  bottomFace?: Texture | null;
  /** Shows in place of the object's colour or texture on what faces its own +Z. */
  frontFace?: Texture | null;
  /** Shows in place of the object's colour or texture on what faces its own -Z. */
  backFace?: Texture | null;
  /** GLSL of your own, which changes its objects' vertices or their surface before they are lit. */
  shader?: Shader | null;
  /** Each is given to {@link Material.setUniform}. */
  uniforms?: Record<string, UniformValue>;
}
