import type { ColorLike } from '../../values/color.js';
import type { PairLike, PointLike } from '../../values/point.js';
import type { Shader } from './shader.js';
import type { Texture } from './texture.js';

/**
 * The value of a shader's uniform: a number, a boolean, 2 to 16 numbers, a point, a colour or a texture.
 * @public
 */
export type UniformValue = number | boolean | ArrayLike<number> | PointLike | PairLike | ColorLike | Texture;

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
  /** A name for it, which is saved with it. */
  id?: string;
  /** A custom GLSL shader, which changes its objects' vertices, or their surface before it is lit. */
  shader?: Shader | null;
  /** Values for the shader's uniforms, each as for {@link Material.setUniform}. */
  uniforms?: Record<string, UniformValue>;
}
