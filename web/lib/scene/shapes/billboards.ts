import { FwglError } from '../../errors.js';
import { registerKind } from '../../graph/graph-node.js';
import { defineProperties } from '../../graph/property.js';
import { properties } from '../../graph/schema.generated.js';
import type { Texture } from '../materials/texture.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';

/**
 * Options that {@link Sprite} and {@link Label} both take.
 * @public
 */
export interface CardOptions extends GraphicOptions {
  // engine/schema/shapes.ts gives the members.
}

/**
 * Options for {@link Sprite}.
 * @public
 */
export interface SpriteOptions extends CardOptions {
  // engine/schema/shapes.ts gives the members.
}

/**
 * Options for {@link Label}.
 * @public
 */
export interface LabelOptions extends Omit<CardOptions, 'texture'> {
  // engine/schema/shapes.ts gives the members.
}

/**
 * A billboard: a quad that always faces the camera, as a {@link Sprite} and a {@link Label} do. Lights and its own
 * rotation do not affect it.
 * @public
 */
export abstract class Billboard extends GraphicObject {
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...GraphicObject._options,
    ...defineProperties(this, properties.Billboard),
  ];
}

/**
 * An image on a billboard, which always faces the camera.
 * @public
 */
export class Sprite extends Billboard {
  /** @internal */
  static override readonly _kind: number = registerKind('sprite', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...Billboard._options,
    ...defineProperties(this, properties.Sprite),
  ];

  constructor(options?: SpriteOptions) {
    super(options);
  }
}

/**
 * Text on a billboard, which always faces the camera. It has the object's colour.
 * @public
 */
export class Label extends Billboard {
  /** @internal */
  static override readonly _kind: number = registerKind('label', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...Billboard._options,
    ...defineProperties(this, properties.Label),
  ];

  /** @param options - Its options, or just its text. */
  constructor(options?: LabelOptions | string) {
    super(typeof options === 'string' ? ({ text: options } as GraphicOptions) : options);
  }

  /** Always null, since it shows its text. */
  override get texture(): Texture | null {
    return null;
  }

  override set texture(texture: Texture | null) {
    if (texture !== null)
      throw new FwglError('INVALID_ARGUMENT', 'A Label has no texture. For a picture, use a Sprite.');
  }
}
