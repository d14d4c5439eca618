import { registerKind } from '../../graph/graph-node.js';
import { propertiesOf } from '../../graph/property.js';
import type { Color, ColorLike } from '../../values/color.js';
import { isOptions } from '../../values/options.js';
import type { Point4D, PointLike } from '../../values/point.js';
import { type NodeOptions, SceneNode } from './scene-node.js';

/**
 * A point light shines in all directions from its position, a directional light in parallel rays like the sun, a spot
 * light in a cone, and a hemisphere light from the whole sky and ground.
 * @public
 */
export type LightType = 'point' | 'directional' | 'spot' | 'hemisphere';

/**
 * Options for {@link Light}. Each sets the property of its name.
 * @public
 */
export interface LightOptions extends NodeOptions {
  /** The same as `position`. */
  lightPosition?: PointLike;
  /** `'point'` by default. A directional or spot light shines at the origin, unless it has a target or a rotation. */
  type?: LightType;
  /** The point that it keeps shining at, in its parent's space. */
  target?: PointLike | null;
  /** Its ambient light, which reaches every surface equally at any distance: black by default. */
  ambientColor?: ColorLike;
  /** Its diffuse light, on the surfaces that face it: white by default. */
  diffuseColor?: ColorLike;
  /** The colour of its specular highlights: white by default. */
  specularColor?: ColorLike;
  /** The distance at which it has faded to nothing. By default there is no such limit. */
  range?: number | null;
  /** How it fades toward its range: `'smooth'` by default, or `'gltf'`, which stays bright for longer. */
  falloff?: 'smooth' | 'gltf';
  /** At distance d, the light is divided by x + y d + z d². By default it is (1, 0, 0): no fading. */
  attenuation?: PointLike;
  /** A spot light's half-angle, from its axis to the edge of its cone: 30 degrees by default. */
  angle?: number;
  /** A spot light's penumbra: the fraction of `angle` over which its edge fades, from 0 to 1. It is 0.2 by default. */
  softness?: number;
  /** Multiplies all of its colours: 1 by default. */
  intensity?: number;
  /** A hemisphere light's colour from below, as `diffuseColor` is from above: black by default. */
  groundColor?: ColorLike;
  /**
   * Whether it casts shadows: false by default. Its shadow maps are fitted to the scene and the camera for you, in up
   * to three cascades for a directional light.
   */
  shadows?: boolean;
  /** How blurred the edges of its shadows are (percentage-closer filtering, PCF), from 0 to 4: 1 by default. */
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
 * A light source. It can be anywhere in the scene graph, and its colours may go above 1.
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

  /** By default it is a white point light with no ambient term. */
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
   * `'point'` by default. Directional and spot lights shine along their local -Z, which aims at the origin unless they
   * are given a target or a rotation. A hemisphere light's sky is toward its local +Y.
   */
  get type(): LightType {
    return properties.type.choice(this);
  }

  set type(value: LightType) {
    properties.type.setText(this, value);
  }

  /**
   * The point that it keeps shining at, in its parent's space. Setting a rotation makes it null. Returns a live view.
   */
  get target(): Point4D | null {
    return properties.target.optionalPoint(this);
  }

  set target(value: PointLike | null) {
    properties.target.setTriple(this, value);
  }

  /** Its ambient light, which reaches every surface equally at any distance: black by default. Returns a live view. */
  get ambientColor(): Color {
    return properties.ambientColor.color(this);
  }

  set ambientColor(value: ColorLike) {
    properties.ambientColor.setColor(this, value);
  }

  /** Its diffuse light, on the surfaces that face it: white by default. Returns a live view. */
  get diffuseColor(): Color {
    return properties.diffuseColor.color(this);
  }

  set diffuseColor(value: ColorLike) {
    properties.diffuseColor.setColor(this, value);
  }

  /** The colour of its specular highlights: white by default. Returns a live view. */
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

  /**
   * At distance d, the light is divided by x + y d + z d². By default it is (1, 0, 0): no fading. Returns a live view.
   */
  get attenuation(): Point4D {
    return properties.attenuation.point(this);
  }

  set attenuation(value: PointLike) {
    properties.attenuation.setTriple(this, value);
  }

  /** A spot light's half-angle, from its axis to the edge of its cone: 30 degrees by default. */
  get angle(): number {
    return properties.angle.number(this);
  }

  set angle(value: number) {
    properties.angle.setNumber(this, value);
  }

  /** A spot light's penumbra: the fraction of `angle` over which its edge fades, from 0 to 1. It is 0.2 by default. */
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

  /** A hemisphere light's colour from below, as `diffuseColor` is from above: black by default. Returns a live view. */
  get groundColor(): Color {
    return properties.groundColor.color(this);
  }

  set groundColor(value: ColorLike) {
    properties.groundColor.setColor(this, value);
  }

  /**
   * Whether it casts shadows: false by default. Its shadow maps are fitted to the scene and the camera for you, in up
   * to three cascades for a directional light.
   */
  get shadows(): boolean {
    return properties.shadows.flag(this);
  }

  set shadows(value: boolean) {
    properties.shadows.setFlag(this, value);
  }

  /** How blurred the edges of its shadows are (percentage-closer filtering, PCF), from 0 to 4: 1 by default. */
  get shadowSoftness(): number {
    return properties.shadowSoftness.number(this);
  }

  set shadowSoftness(value: number) {
    properties.shadowSoftness.setNumber(this, value);
  }
}
