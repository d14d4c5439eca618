import { Animatable } from '../animation/animatable.js';
import { wrongValue } from '../errors.js';
import { propertiesOf } from '../graph/property.js';
import type { Color, ColorLike } from '../values/color.js';
import { checkTexture, getMap, putMap, setMap } from './materials/maps.js';
import type { Texture } from './materials/texture.js';
import type { SceneNode } from './nodes/scene-node.js';

/**
 * What becomes of light that is brighter than the screen's white: it is cut off, or one of three curves makes room for it.
 * `'neutral'` keeps colours truest, `'filmic'` has the most contrast, and `'reinhard'` is the gentlest.
 * @public
 */
export type ToneMapping = 'none' | 'neutral' | 'filmic' | 'reinhard';

/**
 * Fog that thickens evenly from `fogNear` to `fogFar`, or by `fogDensity` for each unit of distance.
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
 * What surrounds a {@link Scene}'s objects, and how its light becomes a picture.
 * @public
 */
export class EnvironmentSettings extends Animatable<SceneNode> {
  /** Dark by default. With null, the page shows through. Live. */
  get background(): Color | null {
    return properties.background.optionalColor(this);
  }

  set background(value: ColorLike | null) {
    properties.background.setColor(this, value);
  }

  /**
   * Shows behind everything: a panorama, twice as wide as it is high, or the six faces of a sky box in a cube map's order
   * (right, left, top, bottom, front, back).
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

  /** A panorama that lights the scene from all around, and that `'pbr'` materials reflect. An HDR file is best. */
  get environment(): Texture | null {
    return getMap(this, 'environment');
  }

  set environment(value: Texture | null) {
    setMap(this, 'environment', value);
  }

  /** Multiplies the environment, and an HDR sky: 1 by default. */
  get environmentIntensity(): number {
    return properties.environmentIntensity.number(this);
  }

  set environmentIntensity(value: number) {
    properties.environmentIntensity.setNumber(this, value);
  }

  /** Turns the environment and the sky about Y, in degrees. */
  get environmentRotation(): number {
    return properties.environmentRotation.number(this);
  }

  set environmentRotation(value: number) {
    properties.environmentRotation.setNumber(this, value);
  }

  /** Multiplies all light before it is tone mapped: 1 by default. What is unlit keeps its colour. */
  get exposure(): number {
    return properties.exposure.number(this);
  }

  set exposure(value: number) {
    properties.exposure.setNumber(this, value);
  }

  /** `'none'` by default. */
  get toneMapping(): ToneMapping {
    return properties.toneMapping.choice(this);
  }

  set toneMapping(value: ToneMapping) {
    properties.toneMapping.setText(this, value);
  }

  /** `'none'` by default. */
  get fog(): Fog {
    return properties.fog.choice(this);
  }

  set fog(value: Fog) {
    properties.fog.setText(this, value);
  }

  /** While it is null, the background serves. Live. */
  get fogColor(): Color | null {
    return properties.fogColor.optionalColor(this);
  }

  set fogColor(value: ColorLike | null) {
    properties.fogColor.setColor(this, value);
  }

  /** Where linear fog starts: 10 by default. */
  get fogNear(): number {
    return properties.fogNear.number(this);
  }

  set fogNear(value: number) {
    properties.fogNear.setNumber(this, value);
  }

  /** Where linear fog hides everything: 100 by default. */
  get fogFar(): number {
    return properties.fogFar.number(this);
  }

  set fogFar(value: number) {
    properties.fogFar.setNumber(this, value);
  }

  /** For exponential fog: 0.02 by default. */
  get fogDensity(): number {
    return properties.fogDensity.number(this);
  }

  set fogDensity(value: number) {
    properties.fogDensity.setNumber(this, value);
  }

  /** Whether edges are smoothed: true by default. */
  get antialias(): boolean {
    return properties.antialias.flag(this);
  }

  set antialias(value: boolean) {
    properties.antialias.setFlag(this, value);
  }

  /** The side of a directional light's shadow maps, from 256 to 4096: 2048 by default. Other lights' are half of it. */
  get shadowResolution(): number {
    return properties.shadowResolution.number(this);
  }

  set shadowResolution(value: number) {
    properties.shadowResolution.setNumber(this, value);
  }
}
