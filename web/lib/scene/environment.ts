import { Animatable } from '../animation/animatable.js';
import { wrongValue } from '../errors.js';
import { defineProperties } from '../graph/property.js';
import { properties, textureProperties } from '../graph/schema.generated.js';
import { checkTexture, defineTextures, getMap, putMap } from './materials/maps.js';
import type { Texture } from './materials/texture.js';
import type { SceneNode } from './nodes/scene-node.js';

const skyFaces = ['Right', 'Left', 'Top', 'Bottom', 'Front', 'Back'].map((face) => `sky${face}`);

/**
 * A {@link Scene}'s environment and rendering settings: background, skybox, image-based lighting, fog and tone mapping.
 * @public
 */
export class EnvironmentSettings extends Animatable<SceneNode> {
  /**
   * The skybox, drawn behind everything: an equirectangular panorama, twice as wide as it is high, or the six faces of
   * a cube map (right, left, top, bottom, front, back).
   */
  get sky(): Texture | (Texture | null)[] | null {
    const faces = skyFaces.map((name) => getMap(this, name));
    return getMap(this, 'sky') ?? (faces.some(Boolean) ? faces : null);
  }

  set sky(value: Texture | readonly (Texture | null)[] | null) {
    const isBox = Array.isArray(value);
    if (isBox && value.length !== skyFaces.length) throw wrongValue('A sky box', 'six Textures', value);
    const maps: unknown[] = isBox ? [null, ...value] : [value];
    for (const map of maps) checkTexture('sky', map);
    for (const [i, name] of ['sky', ...skyFaces].entries()) putMap(this, name, (maps[i] ?? null) as Texture | null);
  }
}

defineProperties(EnvironmentSettings, properties.EnvironmentSettings);
defineTextures(EnvironmentSettings, textureProperties.EnvironmentSettings);
