import { restoreImages } from '../../assets/idle-images.js';
import { checkImageUseSoon } from '../../assets/image-jobs.js';
import { wrongValue } from '../../errors.js';
import { extrasOf } from '../../graph/graph-node.js';
import { restoreTree } from '../../graph/idle-trees.js';
import { Property } from '../../graph/property.js';
import { nodeKinds, properties } from '../../graph/schema.generated.js';
import { engine, native } from '../../native/engine.js';
import type { Color, ColorLike } from '../../values/color.js';
import { toTexture } from '../materials/maps.js';
import { Material, materials } from '../materials/material.js';
import { Texture, type TextureLike, textures } from '../materials/texture.js';
import { guardMethods } from '../nodes/method-guards.js';
import { defineOptions, type NodeOptions, SceneNode } from '../nodes/scene-node.js';
import { type Geometry, readGeometry } from './geometry.js';

/**
 * Options that every node with geometry takes.
 * @public
 */
export interface GraphicOptions extends NodeOptions {
  /** This object's own colour: white by default. An alpha below 1 makes it transparent. */
  color?: ColorLike;
  /** A texture that replaces the colour. The colour's alpha still fades it. */
  texture?: TextureLike | null;
  /** How it is shaded. Objects can share a material. */
  material?: Material | null;
}

const color = new Property('mesh', 'color', { type: 'color' });

/**
 * A node with geometry. Objects with the same mesh are drawn together by instancing, whatever their colours and
 * materials.
 * @public
 */
export abstract class GraphicObject extends SceneNode {
  /** @internal */
  static override readonly _kind: number = nodeKinds.indexOf('mesh');

  /** This object's own colour: white by default. An alpha below 1 makes it transparent. Returns a live view. */
  get color(): Color {
    const extras = extrasOf(this);
    extras.color ??= color.get(this) as Color;
    return extras.color;
  }

  set color(value: ColorLike) {
    color.set(this, value);
  }

  /** A texture that replaces the colour, or null. The colour's alpha still fades it. */
  get texture(): Texture | null {
    restoreTree(this);
    return textures.of(native.getTexture(this._handle), Texture.prototype);
  }

  set texture(value: TextureLike | null) {
    const texture = toTexture('A texture', value);
    restoreImages(texture);
    native.setTexture(this._handle, texture?._handle ?? 0);
    checkImageUseSoon();
  }

  /** How it is shaded. Objects can share a material. With null, it has the default one. */
  get material(): Material | null {
    restoreTree(this);
    return materials.of(native.getMaterial(this._handle), Material.prototype);
  }

  set material(material: Material | null) {
    if (material !== null && !(material instanceof Material))
      throw wrongValue('A material', 'a Material or null', material);
    restoreImages(material);
    native.setMaterial(this._handle, material?._handle ?? 0);
    checkImageUseSoon();
  }

  /**
   * Its mesh in local space, before any skinning and morphing, as typed arrays that `new Mesh` and `update` take. Returns
   * a copy.
   */
  geometry(): Geometry {
    return readGeometry(this);
  }

  /** The x, y and z of each vertex in local space, after any skinning and morphing. Returns a copy. */
  vertexPositions(): number[] {
    restoreTree(this);
    native.listVertices(this._handle);
    const answer = engine.receive();
    return answer.rest(() => answer.number());
  }

  /** The same as setting {@link GraphicObject.texture}. */
  setTexture(texture: TextureLike | null): this {
    this.texture = texture;
    return this;
  }
}

defineOptions(GraphicObject, properties.GraphicObject, ['color', 'texture', 'material']);
guardMethods(GraphicObject);
