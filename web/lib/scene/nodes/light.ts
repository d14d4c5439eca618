import { registerKind } from '../../graph/graph-node.js';
import { propertiesOf } from '../../graph/property.js';
import type { Color, ColorLike } from '../../values/color.js';
import { isOptions } from '../../values/options.js';
import type { Point4D, PointLike } from '../../values/point.js';
import { type NodeOptions, SceneNode } from './scene-node.js';

/**
 * From a place; from far away, like the sun; from a place, in a cone; or from all of the sky and the ground.
 * @public
 */
export type LightType = 'point' | 'directional' | 'spot' | 'hemisphere';

/**
 * For {@link Light}, whose properties these set.
 * @public
 */
export interface LightOptions extends NodeOptions {
  /** The same as `position`. */
  lightPosition?: PointLike;
  /** `'point'` by default. A directional or spot light shines at the origin, unless it has a target or a rotation. */
  type?: LightType;
  /** What it keeps shining at, in its parent's coordinates. */
  target?: PointLike | null;
  /** Reaches every surface alike, however far: black by default. */
  ambientColor?: ColorLike;
  /** Lights the surfaces that face it: white by default. */
  diffuseColor?: ColorLike;
  /** The colour of highlights: white by default. */
  specularColor?: ColorLike;
  /** The distance at which it has faded to nothing. By default there is no such limit. */
  range?: number | null;
  /** How it fades toward its range: `'smooth'` by default, or `'gltf'`, which stays bright for longer. */
  falloff?: 'smooth' | 'gltf';
  /** At distance d, the light is divided by x + y d + z d². By default it is (1, 0, 0): no fading. */
  attenuation?: PointLike;
  /** From a spot's axis to its edge: 30 degrees by default. */
  angle?: number;
  /** The part of a spot's angle over which its edge fades, from 0 to 1: 0.2 by default. */
  softness?: number;
  /** Multiplies all of its colours: 1 by default. */
  intensity?: number;
  /** A hemisphere's light from below, as `diffuseColor` is from above: black by default. */
  groundColor?: ColorLike;
  /** Whether objects cast shadows in it. They are fitted to the scene and the camera for you. False by default. */
  shadows?: boolean;
  /** How blurred its shadows' edges are, from 0 to 4: 1 by default. */
  shadowSoftness?: number;
}

const properties = propertiesOf(
  'light',
  'type',
  'target',
  'ambientColor',
  'diffuseColor',
  'specularColor',
  'range',
  'falloff',
  'attenuation',
  'angle',
  'softness',
  'intensity',
  'groundColor',
  'shadows',
  'shadowSoftness',
);

/**
 * A light. It works anywhere in the graph. Its colours may go above 1.
 * @public
 */
export class Light extends SceneNode {
  /** @internal */
  static override readonly _kind: number = registerKind('light', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...SceneNode._options,
    'lightPosition',
    ...Object.keys(properties),
  ];

  /** By default it is a white point light with no ambient part. */
  constructor(lightPosition?: PointLike, ambientColor?: ColorLike, diffuseColor?: ColorLike, specularColor?: ColorLike);
  constructor(options: LightOptions);
  constructor(
    position?: PointLike | LightOptions,
    ambientColor?: ColorLike,
    diffuseColor?: ColorLike,
    specularColor?: ColorLike,
  ) {
    super((isOptions(position) ? position : { position, ambientColor, diffuseColor, specularColor }) as LightOptions);
  }

  /** The same as its position. */
  get lightPosition(): Point4D {
    return this.position;
  }

  set lightPosition(value: PointLike) {
    this.position = value;
  }

  /**
   * Directional and spot lights shine along their own -Z: at the origin, unless they are given a target or a rotation.
   * A hemisphere's sky is toward its own +Y.
   */
  get type(): LightType {
    return properties.type.choice(this);
  }

  set type(value: LightType) {
    properties.type.setText(this, value);
  }

  /** What it keeps shining at, in its parent's coordinates. Setting a rotation makes it null. Live. */
  get target(): Point4D | null {
    return properties.target.optionalPoint(this);
  }

  set target(value: PointLike | null) {
    properties.target.setTriple(this, value);
  }

  /** Reaches every surface alike, however far: black by default. Live. */
  get ambientColor(): Color {
    return properties.ambientColor.color(this);
  }

  set ambientColor(value: ColorLike) {
    properties.ambientColor.setColor(this, value);
  }

  /** Lights the surfaces that face it: white by default. Live. */
  get diffuseColor(): Color {
    return properties.diffuseColor.color(this);
  }

  set diffuseColor(value: ColorLike) {
    properties.diffuseColor.setColor(this, value);
  }

  /** The colour of highlights: white by default. Live. */
  get specularColor(): Color {
    return properties.specularColor.color(this);
  }

  set specularColor(value: ColorLike) {
    properties.specularColor.setColor(this, value);
  }

  /** The distance at which it has faded to nothing, or null for no such limit. */
  get range(): number | null {
    return properties.range.optionalNumber(this);
  }

  set range(value: number | null) {
    properties.range.setNumber(this, value);
  }

  /** How it fades at distance d within its range r: `'smooth'` is (1 - d²/r²)², and `'gltf'` is 1 - d⁴/r⁴. */
  get falloff(): 'smooth' | 'gltf' {
    return properties.falloff.choice(this);
  }

  set falloff(value: 'smooth' | 'gltf') {
    properties.falloff.setText(this, value);
  }

  /** At distance d, the light is divided by x + y d + z d². By default it is (1, 0, 0): no fading. Live. */
  get attenuation(): Point4D {
    return properties.attenuation.point(this);
  }

  set attenuation(value: PointLike) {
    properties.attenuation.setTriple(this, value);
  }

  /** From a spot's axis to its edge: 30 degrees by default. */
  get angle(): number {
    return properties.angle.number(this);
  }

  set angle(value: number) {
    properties.angle.setNumber(this, value);
  }

  /** The part of a spot's angle over which its edge fades, from 0 to 1: 0.2 by default. */
  get softness(): number {
    return properties.softness.number(this);
  }

  set softness(value: number) {
    properties.softness.setNumber(this, value);
  }

  /** Multiplies all of its colours: 1 by default. */
  get intensity(): number {
    return properties.intensity.number(this);
  }

  set intensity(value: number) {
    properties.intensity.setNumber(this, value);
  }

  /** A hemisphere's light from below, as `diffuseColor` is from above: black by default. Live. */
  get groundColor(): Color {
    return properties.groundColor.color(this);
  }

  set groundColor(value: ColorLike) {
    properties.groundColor.setColor(this, value);
  }

  /** Whether objects cast shadows in it. They are fitted to the scene and the camera for you. False by default. */
  get shadows(): boolean {
    return properties.shadows.flag(this);
  }

  set shadows(value: boolean) {
    properties.shadows.setFlag(this, value);
  }

  /** How blurred its shadows' edges are, from 0 to 4: 1 by default. */
  get shadowSoftness(): number {
    return properties.shadowSoftness.number(this);
  }

  set shadowSoftness(value: number) {
    properties.shadowSoftness.setNumber(this, value);
  }
}
