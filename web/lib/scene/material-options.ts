import type { ColorLike } from '../values/color.js';
import type { PairLike, PointLike } from '../values/point.js';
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
 * What alpha means: whatever suits the texture and the opacity; nothing; a hole where it is below `alphaCutoff`;
 * or see-through.
 * @public
 */
export type AlphaMode = 'auto' | 'opaque' | 'mask' | 'blend';

/**
 * The maps that a material has in common with glTF.
 * @public
 */
export interface MaterialMaps {
  normal: Texture | null;
  metallicRoughness: Texture | null;
  occlusion: Texture | null;
  emissive: Texture | null;
}

/**
 * For {@link Material}, whose properties these set.
 * @public
 */
export interface MaterialOptions {
  model?: LightingModel;
  ambient?: ColorLike | null;
  diffuse?: ColorLike | null;
  specular?: ColorLike | null;
  tint?: ColorLike;
  emissive?: ColorLike;
  shininess?: number;
  opacity?: number;
  doubleSided?: boolean;
  alphaMode?: AlphaMode;
  alphaCutoff?: number;
  metallic?: number;
  roughness?: number;
  emissiveStrength?: number;
  normalScale?: number;
  occlusionStrength?: number;
  toonSteps?: number;
  wireframe?: boolean;
  wireframeWidth?: number;
  layer1Blend?: LayerBlend;
  layer1Opacity?: number;
  layer2Blend?: LayerBlend;
  layer2Opacity?: number;
  normalMap?: Texture | null;
  metallicRoughnessMap?: Texture | null;
  occlusionMap?: Texture | null;
  emissiveMap?: Texture | null;
  layer1?: Texture | null;
  layer2?: Texture | null;
  layerMask?: Texture | null;
  rightFace?: Texture | null;
  leftFace?: Texture | null;
  topFace?: Texture | null;
  bottomFace?: Texture | null;
  frontFace?: Texture | null;
  backFace?: Texture | null;
  shader?: Shader | null;
  /** Each is given to {@link Material.setUniform}. */
  uniforms?: Record<string, UniformValue>;
}
