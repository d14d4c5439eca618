import { restoreImages } from '../../assets/idle-images.js';
import { checkImageUseSoon } from '../../assets/image-jobs.js';
import { wrongValue } from '../../errors.js';
import { extrasOf } from '../../graph/graph-node.js';
import { nodeKinds } from '../../graph/kinds.js';
import { propertiesOf } from '../../graph/property.js';
import { engine, native } from '../../native/engine.js';
import type { Color, ColorLike } from '../../values/color.js';
import { checkTexture } from '../materials/maps.js';
import { Material, materials } from '../materials/material.js';
import { Texture, textures } from '../materials/texture.js';
import { guardMethods } from '../nodes/method-guards.js';
import { type NodeOptions, SceneNode } from '../nodes/scene-node.js';

/**
 * What the constructor of every node with geometry takes.
 * @public
 */
export interface GraphicOptions extends NodeOptions {
  /** Of this object alone; white by default. With an alpha below 1, it is see-through. */
  color?: ColorLike;
  /** Shows in place of the colour, whose alpha still fades it. */
  texture?: Texture | null;
  /** How it takes the light. It may be shared with other objects. */
  material?: Material | null;
  /** Whether it stops a light that has `shadows`: true by default. Lines, points, sprites and labels never do. */
  castsShadow?: boolean;
  /** Whether shadows fall on it: true by default. */
  receivesShadow?: boolean;
}

const properties = propertiesOf('mesh', 'color', 'castsShadow', 'receivesShadow');

/**
 * A node with geometry. Objects with the same mesh are drawn together, whatever their colours and materials.
 * @public
 */
export abstract class GraphicObject extends SceneNode {
  /** @internal */
  static override readonly _kind: number = nodeKinds.indexOf('mesh');
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...SceneNode._options,
    'castsShadow',
    'receivesShadow',
    'texture',
    'material',
    'color',
  ];

  /** Of this object alone; white by default. With an alpha below 1, it is see-through. Live. */
  get color(): Color {
    const live = extrasOf(this);
    live.color ??= properties.color.color(this);
    return live.color;
  }

  set color(value: ColorLike) {
    properties.color.setColor(this, value);
  }

  /** Shows in place of the colour, until it is set to null. The colour's alpha still fades it. */
  get texture(): Texture | null {
    return textures.of(native.getTexture(this._handle), Texture.prototype);
  }

  set texture(texture: Texture | null) {
    checkTexture('A texture', texture);
    restoreImages(texture);
    native.setTexture(this._handle, texture?._handle ?? 0);
    checkImageUseSoon();
  }

  /** How it takes the light. It may be shared with other objects. Null gives the default finish. */
  get material(): Material | null {
    return materials.of(native.getMaterial(this._handle), Material.prototype);
  }

  set material(material: Material | null) {
    if (material !== null && !(material instanceof Material))
      throw wrongValue('A material', 'a Material or null', material);
    restoreImages(material);
    native.setMaterial(this._handle, material?._handle ?? 0);
    checkImageUseSoon();
  }

  /** Whether it stops a light that has `shadows`: true by default. Lines, points, sprites and labels never do. */
  get castsShadow(): boolean {
    return properties.castsShadow.flag(this);
  }

  set castsShadow(value: boolean) {
    properties.castsShadow.setFlag(this, value);
  }

  /** Whether shadows fall on it: true by default. */
  get receivesShadow(): boolean {
    return properties.receivesShadow.flag(this);
  }

  set receivesShadow(value: boolean) {
    properties.receivesShadow.setFlag(this, value);
  }

  /** x, y and z of each vertex in its own coordinates, as it is now: skinned and morphed, if it is. A copy. */
  vertexPositions(): number[] {
    native.listVertices(this._handle);
    const answer = engine.receive();
    return answer.rest(() => answer.number());
  }

  /** The same as setting {@link GraphicObject.texture}. */
  setTexture(texture: Texture | null): this {
    this.texture = texture;
    return this;
  }
}

guardMethods(GraphicObject);
