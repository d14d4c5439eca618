import { WrapperCache } from '../../assets/wrapper-cache.js';
import { wrongValue } from '../../errors.js';
import { propertiesOf } from '../../graph/property.js';
import type { Handle } from '../../native/api.js';
import { native } from '../../native/engine.js';
import type { Color, ColorLike } from '../../values/color.js';
import { applyOptions, checkOptions, isOptions } from '../../values/options.js';
import { getMap, handleOfMap, putMap, setMap } from './maps.js';
import type {
  AlphaMode,
  LayerBlend,
  LightingModel,
  MaterialMaps,
  MaterialOptions,
  UniformValue,
} from './material-options.js';
import { Shader, shaders } from './shader.js';
import type { Texture } from './texture.js';
import { getUniform, setUniform } from './uniforms.js';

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
  'normalScale',
  'occlusionStrength',
  'toonSteps',
  'wireframe',
  'wireframeWidth',
  'layer1Blend',
  'layer1Opacity',
  'layer2Blend',
  'layer2Opacity',
);
const maps = [
  'normalMap',
  'metallicRoughnessMap',
  'occlusionMap',
  'emissiveMap',
  'layer1',
  'layer2',
  'layerMask',
  'rightFace',
  'leftFace',
  'topFace',
  'bottomFace',
  'frontFace',
  'backFace',
];
const optionNames = ['uniforms', 'shader', ...maps, ...Object.keys(properties)];

/** @internal */
export const materials = new WrapperCache<Material>(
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
    checkOptions(options, optionNames);
    const { uniforms = {}, ...rest } = options;
    applyOptions(this, rest, optionNames);
    if (!isOptions(uniforms)) throw wrongValue('uniforms', 'an object such as { amount: 0.5 }', uniforms);
    for (const [name, value] of Object.entries(uniforms)) setUniform(this, name, value);
  }

  /**
   * `'phong'` by default. `'unlit'` ignores lights, and shows the diffuse colour as it is.
   * `'pbr'` is glTF's: it goes by `metallic` and `roughness`, and reflects the scene's environment.
   */
  get model(): LightingModel {
    return properties.model.choice(this);
  }

  set model(value: LightingModel) {
    properties.model.setText(this, value);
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
    properties.alphaMode.setText(this, value);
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

  /** Multiplies the normal map's slopes: 1 by default. */
  get normalScale(): number {
    return properties.normalScale.number(this);
  }

  set normalScale(value: number) {
    properties.normalScale.setNumber(this, value);
  }

  /** From 0, which ignores the occlusion map, to the default of 1. */
  get occlusionStrength(): number {
    return properties.occlusionStrength.number(this);
  }

  set occlusionStrength(value: number) {
    properties.occlusionStrength.setNumber(this, value);
  }

  /** For `'toon'`: how many shades a light gives, 3 by default. */
  get toonSteps(): number {
    return properties.toonSteps.number(this);
  }

  set toonSteps(value: number) {
    properties.toonSteps.setNumber(this, value);
  }

  /** Whether only the edges of triangles are drawn. Lights do not affect them. */
  get wireframe(): boolean {
    return properties.wireframe.flag(this);
  }

  set wireframe(value: boolean) {
    properties.wireframe.setFlag(this, value);
  }

  /** In pixels: 1 by default. */
  get wireframeWidth(): number {
    return properties.wireframeWidth.number(this);
  }

  set wireframeWidth(value: number) {
    properties.wireframeWidth.setNumber(this, value);
  }

  /** How `layer1` joins what is under it: `'normal'` by default. */
  get layer1Blend(): LayerBlend {
    return properties.layer1Blend.choice(this);
  }

  set layer1Blend(value: LayerBlend) {
    properties.layer1Blend.setText(this, value);
  }

  /** How much of `layer1` shows, from 0 to the default of 1. */
  get layer1Opacity(): number {
    return properties.layer1Opacity.number(this);
  }

  set layer1Opacity(value: number) {
    properties.layer1Opacity.setNumber(this, value);
  }

  /** How `layer2` joins what is under it: `'normal'` by default. */
  get layer2Blend(): LayerBlend {
    return properties.layer2Blend.choice(this);
  }

  set layer2Blend(value: LayerBlend) {
    properties.layer2Blend.setText(this, value);
  }

  /** How much of `layer2` shows, from 0 to the default of 1. */
  get layer2Opacity(): number {
    return properties.layer2Opacity.number(this);
  }

  set layer2Opacity(value: number) {
    properties.layer2Opacity.setNumber(this, value);
  }

  /** Bends the normal: red is to the right of the image, green up it, and blue out of it. */
  get normalMap(): Texture | null {
    return getMap(this, 'normalMap');
  }

  set normalMap(value: Texture | null) {
    setMap(this, 'normalMap', value);
  }

  /** For `'pbr'`: its blue multiplies `metallic`, and its green `roughness`. */
  get metallicRoughnessMap(): Texture | null {
    return getMap(this, 'metallicRoughnessMap');
  }

  set metallicRoughnessMap(value: Texture | null) {
    setMap(this, 'metallicRoughnessMap', value);
  }

  /** Its red is the part of the light from all around that gets in. */
  get occlusionMap(): Texture | null {
    return getMap(this, 'occlusionMap');
  }

  set occlusionMap(value: Texture | null) {
    setMap(this, 'occlusionMap', value);
  }

  /** Multiplies `emissive`, which is black until you set it. */
  get emissiveMap(): Texture | null {
    return getMap(this, 'emissiveMap');
  }

  set emissiveMap(value: Texture | null) {
    setMap(this, 'emissiveMap', value);
  }

  /** Lies over the object's colour or texture, by its alpha. */
  get layer1(): Texture | null {
    return getMap(this, 'layer1');
  }

  set layer1(value: Texture | null) {
    setMap(this, 'layer1', value);
  }

  /** Lies over `layer1`. */
  get layer2(): Texture | null {
    return getMap(this, 'layer2');
  }

  set layer2(value: Texture | null) {
    setMap(this, 'layer2', value);
  }

  /** Its red says where `layer1` shows, and its green where `layer2` does. */
  get layerMask(): Texture | null {
    return getMap(this, 'layerMask');
  }

  set layerMask(value: Texture | null) {
    setMap(this, 'layerMask', value);
  }

  /** Shows in place of the object's colour or texture on what faces its own +X. */
  get rightFace(): Texture | null {
    return getMap(this, 'rightFace');
  }

  set rightFace(value: Texture | null) {
    setMap(this, 'rightFace', value);
  }

  /** Shows in place of the object's colour or texture on what faces its own -X. */
  get leftFace(): Texture | null {
    return getMap(this, 'leftFace');
  }

  set leftFace(value: Texture | null) {
    setMap(this, 'leftFace', value);
  }

  /** Shows in place of the object's colour or texture on what faces its own +Y. */
  get topFace(): Texture | null {
    return getMap(this, 'topFace');
  }

  set topFace(value: Texture | null) {
    setMap(this, 'topFace', value);
  }

  /** Shows in place of the object's colour or texture on what faces its own -Y. */
  get bottomFace(): Texture | null {
    return getMap(this, 'bottomFace');
  }

  set bottomFace(value: Texture | null) {
    setMap(this, 'bottomFace', value);
  }

  /** Shows in place of the object's colour or texture on what faces its own +Z. */
  get frontFace(): Texture | null {
    return getMap(this, 'frontFace');
  }

  set frontFace(value: Texture | null) {
    setMap(this, 'frontFace', value);
  }

  /** Shows in place of the object's colour or texture on what faces its own -Z. */
  get backFace(): Texture | null {
    return getMap(this, 'backFace');
  }

  set backFace(value: Texture | null) {
    setMap(this, 'backFace', value);
  }

  /** Its normal, metallic-roughness, occlusion and emissive maps together. A copy. */
  get maps(): MaterialMaps {
    const { normalMap, metallicRoughnessMap, occlusionMap, emissiveMap } = this;
    return {
      normal: normalMap,
      metallicRoughness: metallicRoughnessMap,
      occlusion: occlusionMap,
      emissive: emissiveMap,
    };
  }

  /** GLSL of your own, which changes its objects' vertices or their surface before they are lit. */
  get shader(): Shader | null {
    return shaders.of(handleOfMap(this, 'shader'), Shader.prototype);
  }

  set shader(value: Shader | null) {
    if (value !== null && !(value instanceof Shader))
      throw wrongValue('shader', 'a Shader, such as new Shader(glsl), or null', value);
    putMap(this, 'shader', value);
  }

  /** Gives a value to one of its shader's uniforms, whose type it must suit. Those that have none are zero. */
  setUniform(name: string, value: UniformValue): this {
    setUniform(this, name, value);
    return this;
  }

  /** A uniform's number, its numbers, or its texture; or null if it has been given none. */
  getUniform(name: string): number | number[] | Texture | null {
    return getUniform(this, name);
  }
}
