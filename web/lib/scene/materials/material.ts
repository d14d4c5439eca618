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
 * How a surface is shaded: its shading model, colours and texture maps. A change shows on every object that shares it.
 * It is freed when nothing uses it.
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
   * The shading model: `'phong'` by default. `'unlit'` ignores lights, and shows the diffuse colour as it is. `'pbr'`
   * is glTF's physically based model: it uses `metallic` and `roughness`, and reflects the scene's environment map.
   */
  get model(): LightingModel {
    return properties.model.choice(this);
  }

  set model(value: LightingModel) {
    properties.model.setText(this, value);
  }

  /** The ambient colour, Ka. While it is null, the object's colour or texture is used. Returns a live view. */
  get ambient(): Color | null {
    return properties.ambient.optionalColor(this);
  }

  set ambient(value: ColorLike | null) {
    properties.ambient.setColor(this, value);
  }

  /** The diffuse colour, Kd. While it is null, the object's colour or texture is used. Returns a live view. */
  get diffuse(): Color | null {
    return properties.diffuse.optionalColor(this);
  }

  set diffuse(value: ColorLike | null) {
    properties.diffuse.setColor(this, value);
  }

  /**
   * The specular colour, Ks. While it is null, the object's colour or texture is used. Black is matte. Returns a live
   * view.
   */
  get specular(): Color | null {
    return properties.specular.optionalColor(this);
  }

  set specular(value: ColorLike | null) {
    properties.specular.setColor(this, value);
  }

  /** Multiplies the object's colour or texture: white by default. Returns a live view. */
  get tint(): Color {
    return properties.tint.color(this);
  }

  set tint(value: ColorLike) {
    properties.tint.setColor(this, value);
  }

  /** The light that it emits, whatever the lighting: black by default. Returns a live view. */
  get emissive(): Color {
    return properties.emissive.color(this);
  }

  set emissive(value: ColorLike) {
    properties.emissive.setColor(this, value);
  }

  /** The specular exponent. The higher it is, the smaller the highlight: 32 by default. */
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

  /** Whether back faces are drawn too. By default they are culled. */
  get doubleSided(): boolean {
    return properties.doubleSided.flag(this);
  }

  set doubleSided(value: boolean) {
    properties.doubleSided.setFlag(this, value);
  }

  /** How the alpha of the texture, the vertex colours and the tint is used: `'auto'` by default. */
  get alphaMode(): AlphaMode {
    return properties.alphaMode.choice(this);
  }

  set alphaMode(value: AlphaMode) {
    properties.alphaMode.setText(this, value);
  }

  /** The alpha test's threshold. A cut-out texture has holes where its alpha is lower: 0.5 by default. */
  get alphaCutoff(): number {
    return properties.alphaCutoff.number(this);
  }

  set alphaCutoff(value: number) {
    properties.alphaCutoff.setNumber(this, value);
  }

  /** For `'pbr'`: metalness, from the default of 0 to 1 for a metal, whose reflections take its colour. */
  get metallic(): number {
    return properties.metallic.number(this);
  }

  set metallic(value: number) {
    properties.metallic.setNumber(this, value);
  }

  /** For `'pbr'`: roughness, from 0 for polished to 1 for matte. It is 0.5 by default. */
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

  /** The strength of the normal map, as a factor on its slopes: 1 by default. */
  get normalScale(): number {
    return properties.normalScale.number(this);
  }

  set normalScale(value: number) {
    properties.normalScale.setNumber(this, value);
  }

  /** The strength of the ambient occlusion map, from 0 for none to the default of 1. */
  get occlusionStrength(): number {
    return properties.occlusionStrength.number(this);
  }

  set occlusionStrength(value: number) {
    properties.occlusionStrength.setNumber(this, value);
  }

  /** For `'toon'` (cel shading): how many bands of shade a light gives, 3 by default. */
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

  /** The width of the wireframe's lines, in pixels: 1 by default. */
  get wireframeWidth(): number {
    return properties.wireframeWidth.number(this);
  }

  set wireframeWidth(value: number) {
    properties.wireframeWidth.setNumber(this, value);
  }

  /** The blend mode of `layer1`: `'normal'` by default. */
  get layer1Blend(): LayerBlend {
    return properties.layer1Blend.choice(this);
  }

  set layer1Blend(value: LayerBlend) {
    properties.layer1Blend.setText(this, value);
  }

  /** The opacity of `layer1`, from 0 to the default of 1. */
  get layer1Opacity(): number {
    return properties.layer1Opacity.number(this);
  }

  set layer1Opacity(value: number) {
    properties.layer1Opacity.setNumber(this, value);
  }

  /** The blend mode of `layer2`: `'normal'` by default. */
  get layer2Blend(): LayerBlend {
    return properties.layer2Blend.choice(this);
  }

  set layer2Blend(value: LayerBlend) {
    properties.layer2Blend.setText(this, value);
  }

  /** The opacity of `layer2`, from 0 to the default of 1. */
  get layer2Opacity(): number {
    return properties.layer2Opacity.number(this);
  }

  set layer2Opacity(value: number) {
    properties.layer2Opacity.setNumber(this, value);
  }

  /** A tangent-space normal map, in OpenGL's convention (+Y up). */
  get normalMap(): Texture | null {
    return getMap(this, 'normalMap');
  }

  set normalMap(value: Texture | null) {
    setMap(this, 'normalMap', value);
  }

  /** For `'pbr'`: a map whose blue channel multiplies `metallic`, and whose green multiplies `roughness`. */
  get metallicRoughnessMap(): Texture | null {
    return getMap(this, 'metallicRoughnessMap');
  }

  set metallicRoughnessMap(value: Texture | null) {
    setMap(this, 'metallicRoughnessMap', value);
  }

  /** An ambient occlusion (AO) map. Its red channel is the fraction of ambient and environment light that gets in. */
  get occlusionMap(): Texture | null {
    return getMap(this, 'occlusionMap');
  }

  set occlusionMap(value: Texture | null) {
    setMap(this, 'occlusionMap', value);
  }

  /** An emissive map. It multiplies `emissive`, which is black until you set it. */
  get emissiveMap(): Texture | null {
    return getMap(this, 'emissiveMap');
  }

  set emissiveMap(value: Texture | null) {
    setMap(this, 'emissiveMap', value);
  }

  /** A texture layered over the object's colour or texture, by its alpha, such as a decal. */
  get layer1(): Texture | null {
    return getMap(this, 'layer1');
  }

  set layer1(value: Texture | null) {
    setMap(this, 'layer1', value);
  }

  /** A texture layered over `layer1`. */
  get layer2(): Texture | null {
    return getMap(this, 'layer2');
  }

  set layer2(value: Texture | null) {
    setMap(this, 'layer2', value);
  }

  /** A mask (splat map). Its red channel says where `layer1` shows, and its green where `layer2` does. */
  get layerMask(): Texture | null {
    return getMap(this, 'layerMask');
  }

  set layerMask(value: Texture | null) {
    setMap(this, 'layerMask', value);
  }

  /** Replaces the object's colour or texture on the faces that point along its local +X. */
  get rightFace(): Texture | null {
    return getMap(this, 'rightFace');
  }

  set rightFace(value: Texture | null) {
    setMap(this, 'rightFace', value);
  }

  /** Replaces the object's colour or texture on the faces that point along its local -X. */
  get leftFace(): Texture | null {
    return getMap(this, 'leftFace');
  }

  set leftFace(value: Texture | null) {
    setMap(this, 'leftFace', value);
  }

  /** Replaces the object's colour or texture on the faces that point along its local +Y. */
  get topFace(): Texture | null {
    return getMap(this, 'topFace');
  }

  set topFace(value: Texture | null) {
    setMap(this, 'topFace', value);
  }

  /** Replaces the object's colour or texture on the faces that point along its local -Y. */
  get bottomFace(): Texture | null {
    return getMap(this, 'bottomFace');
  }

  set bottomFace(value: Texture | null) {
    setMap(this, 'bottomFace', value);
  }

  /** Replaces the object's colour or texture on the faces that point along its local +Z. */
  get frontFace(): Texture | null {
    return getMap(this, 'frontFace');
  }

  set frontFace(value: Texture | null) {
    setMap(this, 'frontFace', value);
  }

  /** Replaces the object's colour or texture on the faces that point along its local -Z. */
  get backFace(): Texture | null {
    return getMap(this, 'backFace');
  }

  set backFace(value: Texture | null) {
    setMap(this, 'backFace', value);
  }

  /** Its normal, metallic-roughness, occlusion and emissive maps together. Returns a copy. */
  get maps(): MaterialMaps {
    const { normalMap, metallicRoughnessMap, occlusionMap, emissiveMap } = this;
    return {
      normal: normalMap,
      metallicRoughness: metallicRoughnessMap,
      occlusion: occlusionMap,
      emissive: emissiveMap,
    };
  }

  /** A custom GLSL shader, which changes its objects' vertices, or their surface before it is lit. */
  get shader(): Shader | null {
    return shaders.of(handleOfMap(this, 'shader'), Shader.prototype);
  }

  set shader(value: Shader | null) {
    if (value !== null && !(value instanceof Shader))
      throw wrongValue('shader', 'a Shader, such as new Shader(glsl), or null', value);
    putMap(this, 'shader', value);
  }

  /** Sets one of its shader's uniforms. The value must suit the uniform's type. Uniforms that are not set are zero. */
  setUniform(name: string, value: UniformValue): this {
    setUniform(this, name, value);
    return this;
  }

  /** A uniform's number, numbers or texture, or null if it has not been set. */
  getUniform(name: string): number | number[] | Texture | null {
    return getUniform(this, name);
  }
}
