import { Animatable } from '../animation/animatable.js';
import { wrongValue } from '../errors.js';
import { propertiesOf } from '../graph/property.js';
import type { Color, ColorLike } from '../values/color.js';
import { checkTexture, getMap, putMap, setMap } from './materials/maps.js';
import type { Texture } from './materials/texture.js';
import type { SceneNode } from './nodes/scene-node.js';

/**
 * Tone mapping: how light that is brighter than the screen's white is brought into range. `'none'` clips it,
 * `'neutral'` keeps colours truest, `'filmic'` has the most contrast, and `'reinhard'` is the gentlest.
 * @public
 */
export type ToneMapping = 'none' | 'neutral' | 'filmic' | 'reinhard';

/**
 * `'linear'` fog thickens evenly from `fogNear` to `fogFar`, and `'exponential'` fog by `fogDensity` for each unit of
 * distance.
 * @public
 */
export type Fog = 'none' | 'linear' | 'exponential';

const properties = propertiesOf(
  'scene',
  'background',
  'exposure',
  'toneMapping',
  'fog',
  'fogColor',
  'fogNear',
  'fogFar',
  'fogDensity',
  'environmentIntensity',
  'environmentRotation',
  'antialias',
  'shadowResolution',
);
const skyFaces = ['Right', 'Left', 'Top', 'Bottom', 'Front', 'Back'].map((face) => `sky${face}`);

/**
 * A {@link Scene}'s environment and rendering settings: background, skybox, image-based lighting, fog and tone mapping.
 * @public
 */
export class EnvironmentSettings extends Animatable<SceneNode> {
  /**
   * The background (clear) colour: dark by default. With null it is transparent, and the page shows through. Returns a
   * live view.
   */
  get background(): Color | null {
    return properties.background.optionalColor(this);
  }

  set background(value: ColorLike | null) {
    properties.background.setColor(this, value);
  }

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

  /**
   * The environment map, for image-based lighting (IBL): an equirectangular panorama that lights the scene from all
   * around, and that `'pbr'` materials reflect. An HDR file is best.
   */
  get environment(): Texture | null {
    return getMap(this, 'environment');
  }

  set environment(value: Texture | null) {
    setMap(this, 'environment', value);
  }

  /** Multiplies the brightness of the environment map, and of an HDR skybox: 1 by default. */
  get environmentIntensity(): number {
    return properties.environmentIntensity.number(this);
  }

  set environmentIntensity(value: number) {
    properties.environmentIntensity.setNumber(this, value);
  }

  /** Rotates the environment map and the skybox about Y, in degrees. */
  get environmentRotation(): number {
    return properties.environmentRotation.number(this);
  }

  set environmentRotation(value: number) {
    properties.environmentRotation.setNumber(this, value);
  }

  /** Multiplies all light before tone mapping: 1 by default. Unlit materials keep their colour. */
  get exposure(): number {
    return properties.exposure.number(this);
  }

  set exposure(value: number) {
    properties.exposure.setNumber(this, value);
  }

  /** The tone mapping curve: `'none'` by default. */
  get toneMapping(): ToneMapping {
    return properties.toneMapping.choice(this);
  }

  set toneMapping(value: ToneMapping) {
    properties.toneMapping.setText(this, value);
  }

  /** The kind of fog: `'none'` by default. */
  get fog(): Fog {
    return properties.fog.choice(this);
  }

  set fog(value: Fog) {
    properties.fog.setText(this, value);
  }

  /** The colour of the fog. While it is null, the background colour is used. Returns a live view. */
  get fogColor(): Color | null {
    return properties.fogColor.optionalColor(this);
  }

  set fogColor(value: ColorLike | null) {
    properties.fogColor.setColor(this, value);
  }

  /** The distance at which linear fog starts: 10 by default. */
  get fogNear(): number {
    return properties.fogNear.number(this);
  }

  set fogNear(value: number) {
    properties.fogNear.setNumber(this, value);
  }

  /** The distance at which linear fog hides everything: 100 by default. */
  get fogFar(): number {
    return properties.fogFar.number(this);
  }

  set fogFar(value: number) {
    properties.fogFar.setNumber(this, value);
  }

  /** The density of exponential fog: 0.02 by default. */
  get fogDensity(): number {
    return properties.fogDensity.number(this);
  }

  set fogDensity(value: number) {
    properties.fogDensity.setNumber(this, value);
  }

  /** Whether edges are smoothed, by multisample antialiasing (MSAA): true by default. */
  get antialias(): boolean {
    return properties.antialias.flag(this);
  }

  set antialias(value: boolean) {
    properties.antialias.setFlag(this, value);
  }

  /**
   * The size in texels of each of a directional light's shadow cascades, from 256 to 4096: 2048 by default. Other
   * lights' shadow maps are half that size.
   */
  get shadowResolution(): number {
    return properties.shadowResolution.number(this);
  }

  set shadowResolution(value: number) {
    properties.shadowResolution.setNumber(this, value);
  }
}
