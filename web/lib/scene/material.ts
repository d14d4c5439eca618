import type { Handle } from '../native/api.js';
import { native } from '../native/engine.js';
import type { Color, ColorLike } from '../values/color.js';
import { Wrappers } from './collection.js';
import { applyOptions } from './options.js';
import { propertiesOf } from './property.js';

/**
 * For {@link Material}, whose properties these set.
 * @public
 */
export interface MaterialOptions {
  model?: 'phong' | 'unlit';
  ambient?: ColorLike | null;
  diffuse?: ColorLike | null;
  specular?: ColorLike | null;
  tint?: ColorLike;
  emissive?: ColorLike;
  shininess?: number;
  opacity?: number;
  doubleSided?: boolean;
}

const properties = propertiesOf(
  'material',
  'model',
  'ambient',
  'diffuse',
  'specular',
  'tint',
  'emissive',
  'opacity',
  'doubleSided',
  'shininess',
);

/** @internal */
export const materials = new Wrappers<Material>(
  (handle) => native.retainMaterial(handle),
  (handle) => native.releaseMaterial(handle),
);

/**
 * How surfaces take the light. A change shows on every object that has it. It is freed when nothing uses it.
 * @public
 */
export class Material {
  /** @internal */
  readonly _handle: Handle;

  constructor(options: MaterialOptions = {}) {
    this._handle = native.createMaterial();
    materials.add(this);
    applyOptions(this, options, Object.keys(properties));
  }

  /** `'phong'` by default. `'unlit'` ignores lights, and shows the diffuse colour as it is. */
  get model(): 'phong' | 'unlit' {
    return properties.model.choice(this);
  }

  set model(value: 'phong' | 'unlit') {
    properties.model.setChoice(this, value);
  }

  /** Ka. While it is null, the object's colour or texture serves. Live. */
  get ambient(): Color | null {
    return properties.ambient.optionalColor(this);
  }

  set ambient(value: ColorLike | null) {
    properties.ambient.setColor(this, value);
  }

  /** Kd. While it is null, the object's colour or texture serves. Live. */
  get diffuse(): Color | null {
    return properties.diffuse.optionalColor(this);
  }

  set diffuse(value: ColorLike | null) {
    properties.diffuse.setColor(this, value);
  }

  /** Ks. While it is null, the object's colour or texture serves. Black gives a matte surface. Live. */
  get specular(): Color | null {
    return properties.specular.optionalColor(this);
  }

  set specular(value: ColorLike | null) {
    properties.specular.setColor(this, value);
  }

  /** Multiplies the object's colour or texture: white by default. Live. */
  get tint(): Color {
    return properties.tint.color(this);
  }

  set tint(value: ColorLike) {
    properties.tint.setColor(this, value);
  }

  /** Added whatever the light: black by default. Live. */
  get emissive(): Color {
    return properties.emissive.color(this);
  }

  set emissive(value: ColorLike) {
    properties.emissive.setColor(this, value);
  }

  /** The higher, the smaller the highlight: 32 by default. */
  get shininess(): number {
    return properties.shininess.number(this);
  }

  set shininess(value: number) {
    properties.shininess.setNumber(this, value);
  }

  /** From 0, invisible, to the default of 1. */
  get opacity(): number {
    return properties.opacity.number(this);
  }

  set opacity(value: number) {
    properties.opacity.setNumber(this, value);
  }

  /** Whether the backs of triangles are drawn too. By default they are not. */
  get doubleSided(): boolean {
    return properties.doubleSided.flag(this);
  }

  set doubleSided(value: boolean) {
    properties.doubleSided.setFlag(this, value);
  }
}
