import type { Handle } from '../native/api.js';
import { native } from '../native/engine.js';
import type { Color, ColorLike } from '../values/color.js';
import { Wrappers } from './collection.js';
import { applyOptions } from './options.js';
import { propertiesOf } from './property.js';
import { Texture, textures } from './texture.js';

/**
 * What alpha means: whatever suits the texture and the opacity; nothing; a hole where it is below `alphaCutoff`;
 * or see-through.
 * @public
 */
export type AlphaMode = 'auto' | 'opaque' | 'mask' | 'blend';

/**
 * The further textures of a model's material.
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
  model?: 'phong' | 'unlit' | 'pbr';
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
  'alphaMode',
  'alphaCutoff',
  'metallic',
  'roughness',
  'emissiveStrength',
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

  /**
   * `'phong'` by default. `'unlit'` ignores lights, and shows the diffuse colour as it is.
   * `'pbr'` is glTF's: it takes its highlight from `metallic` and `roughness`.
   */
  get model(): 'phong' | 'unlit' | 'pbr' {
    return properties.model.choice(this);
  }

  set model(value: 'phong' | 'unlit' | 'pbr') {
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

  /** `'auto'` by default. */
  get alphaMode(): AlphaMode {
    return properties.alphaMode.choice(this);
  }

  set alphaMode(value: AlphaMode) {
    properties.alphaMode.setChoice(this, value);
  }

  /** The alpha below which a cut-out texture has a hole: 0.5 by default. */
  get alphaCutoff(): number {
    return properties.alphaCutoff.number(this);
  }

  set alphaCutoff(value: number) {
    properties.alphaCutoff.setNumber(this, value);
  }

  /** For `'pbr'`: from the default of 0 to 1, a metal, whose highlight has its own colour. */
  get metallic(): number {
    return properties.metallic.number(this);
  }

  set metallic(value: number) {
    properties.metallic.setNumber(this, value);
  }

  /** For `'pbr'`: from 0, polished, to 1, matte. It is 0.5 by default. */
  get roughness(): number {
    return properties.roughness.number(this);
  }

  set roughness(value: number) {
    properties.roughness.setNumber(this, value);
  }

  /** Multiplies `emissive`: 1 by default. */
  get emissiveStrength(): number {
    return properties.emissiveStrength.number(this);
  }

  set emissiveStrength(value: number) {
    properties.emissiveStrength.setNumber(this, value);
  }

  /** What it came with beside its colour texture. These are kept and saved, but not drawn. */
  get maps(): MaterialMaps {
    const map = (index: number) => textures.of(native.getMaterialMap(this._handle, index), Texture.prototype);
    return { normal: map(0), metallicRoughness: map(1), occlusion: map(2), emissive: map(3) };
  }
}
