import { Animatable } from '../animation/animatable.js';
import { startFiltering, studio } from '../assets/environments.js';
import { wrongValue } from '../errors.js';
import { defineProperties } from '../graph/property.js';
import { properties } from '../graph/schema.generated.js';
import { native } from '../native/engine.js';
import { getMap, putMap, toTexture } from './materials/maps.js';
import { getPostEffects, type PostEffect, setPostEffects } from './materials/post-effect.js';
import type { Texture, TextureLike } from './materials/texture.js';
import type { SceneNode } from './nodes/scene-node.js';

const skyFaces = ['Right', 'Left', 'Top', 'Bottom', 'Front', 'Back'].map((face) => `sky${face}`);

/**
 * Options for {@link Scene}. Each sets the property of its name.
 * @public
 */
export interface SceneOptions {
  /** The environment map: an equirectangular panorama, or `'studio'` for the built-in one. */
  environment?: TextureLike | null;
  /** The skybox: an equirectangular panorama, or the six faces of a cube map. */
  sky?: TextureLike | readonly (TextureLike | null)[] | null;
  /** Custom post-processing effects, applied in order to the finished picture. */
  postEffects?: readonly PostEffect[];
}

/**
 * A {@link Scene}'s environment and rendering settings: background, skybox, image-based lighting, fog and tone mapping.
 * @public
 */
export class EnvironmentSettings extends Animatable<SceneNode> {
  /** Custom post-processing effects, applied in order to the finished picture. To change the list, assign a new one. */
  get postEffects(): readonly PostEffect[] {
    return getPostEffects(this);
  }

  set postEffects(value: readonly PostEffect[]) {
    setPostEffects(this, value);
  }

  /**
   * The environment map, for image-based lighting (IBL): an equirectangular panorama that lights the scene from all
   * around, and that `'pbr'` materials reflect. An HDR file is best. `'studio'` is built in, and reads back as a texture
   * with that `source`.
   */
  get environment(): Texture | null {
    return getMap(this, 'environment');
  }

  set environment(value: TextureLike | null) {
    if (value === studio && this.environment?.source === studio) return;
    // Another engine's preset, such as 'sunset', would otherwise be fetched as a file.
    if (typeof value === 'string' && /^\w+$/.test(value) && value !== studio)
      throw wrongValue('environment', "'studio', a Texture, an address such as 'evening.hdr', or null", value);
    const texture = toTexture('environment', value);
    putMap(this, 'environment', texture);
    if (texture && value !== studio) startFiltering(native.getTextureImage(texture._handle));
  }

  /**
   * The skybox, drawn behind everything: an equirectangular panorama, twice as wide as it is high, or the six faces of
   * a cube map (right, left, top, bottom, front, back).
   */
  get sky(): Texture | (Texture | null)[] | null {
    const faces = skyFaces.map((name) => getMap(this, name));
    return getMap(this, 'sky') ?? (faces.some(Boolean) ? faces : null);
  }

  set sky(value: TextureLike | readonly (TextureLike | null)[] | null) {
    const isBox = Array.isArray(value);
    if (isBox && value.length !== skyFaces.length) throw wrongValue('A sky box', 'six Textures', value);
    const maps = (isBox ? [null, ...value] : [value]).map((map) => toTexture('sky', map));
    for (const [i, name] of ['sky', ...skyFaces].entries()) putMap(this, name, maps[i] ?? null);
  }
}

export const environmentOptions = [
  'environment',
  'sky',
  'postEffects',
  ...defineProperties(EnvironmentSettings, properties.EnvironmentSettings),
];
