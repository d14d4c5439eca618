import { restoreImages } from '../../assets/idle-images.js';
import { WrapperCache } from '../../assets/wrapper-cache.js';
import { wrongValue } from '../../errors.js';
import { defineProperties } from '../../graph/property.js';
import { properties, textureProperties } from '../../graph/schema.generated.js';
import type { Handle } from '../../native/api.js';
import { engine, native } from '../../native/engine.js';
import { applyOptions, checkOptions, isOptions } from '../../values/options.js';
import { defineTextures, handleOfMap, putMap } from './maps.js';
import type { MaterialMaps, MaterialOptions, UniformValue } from './material-options.js';
import { Shader, shaders } from './shader.js';
import type { Texture } from './texture.js';
import { getUniform, setUniform } from './uniforms.js';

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
    this._handle = native.createMaterial(0);
    materials.add(this);
    checkOptions(options, optionNames);
    const { uniforms = {}, ...rest } = options;
    applyOptions(this, rest, optionNames);
    if (!isOptions(uniforms)) throw wrongValue('uniforms', 'an object such as { amount: 0.5 }', uniforms);
    for (const [name, value] of Object.entries(uniforms)) setUniform(this, name, value);
  }

  /** Its name, as its file has it, which {@link Model.findMaterial} searches by. It is empty by default. */
  get id(): string {
    native.getMaterialId(this._handle);
    return engine.receive().text();
  }

  set id(id: string) {
    if (typeof id !== 'string') throw wrongValue('id', 'a string', id);
    engine.sendText(id);
    native.setMaterialId(this._handle);
  }

  /** A copy, which no object has yet. It shares the original's textures and shader. */
  clone(): Material {
    restoreImages(this);
    const copy: Material = Object.assign(Object.create(Material.prototype), {
      _handle: native.createMaterial(this._handle),
    });
    materials.add(copy);
    return copy;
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

const optionNames = [
  'id',
  'uniforms',
  'shader',
  ...defineTextures(Material, textureProperties.Material),
  ...defineProperties(Material, properties.Material),
];
