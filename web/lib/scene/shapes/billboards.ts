// The members of the empty interfaces here are generated from engine/schema/shapes.ts.

import { FwglError } from '../../errors.js';
import { registerKind } from '../../graph/graph-node.js';
import { properties } from '../../graph/schema.generated.js';
import { requireLabelsAtStart } from '../../renderer/text/typesetter.js';
import type { Texture, TextureLike } from '../materials/texture.js';
import { defineNode, defineOptions } from '../nodes/scene-node.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';

/**
 * Options that {@link Sprite} and {@link Label} both take.
 * @public
 */
export interface CardOptions extends GraphicOptions {}

/**
 * Options for {@link Sprite}.
 * @public
 */
export interface SpriteOptions extends CardOptions {}

/**
 * Options for {@link Label}.
 * @public
 */
export interface LabelOptions extends Omit<CardOptions, 'texture'> {}

/**
 * A billboard: a quad that always faces the camera, as a {@link Sprite} and a {@link Label} do. Lights and its own
 * rotation do not affect it.
 * @public
 */
export abstract class Billboard extends GraphicObject {}

defineOptions(Billboard, properties.Billboard);

/**
 * An image on a billboard, which always faces the camera.
 * @public
 */
export class Sprite extends Billboard {
  constructor(options?: SpriteOptions) {
    super(options);
  }
}

defineNode(Sprite, 'sprite', properties.Sprite);

/**
 * What a {@link Label} is made of. A file's labels are just this in a program that does not import that class.
 * @public
 */
export class TextBillboard extends Billboard {
  /** Always null, since it shows its text. */
  override get texture(): Texture | null {
    return null;
  }

  override set texture(texture: TextureLike | null) {
    if (texture !== null)
      throw new FwglError('INVALID_ARGUMENT', 'A Label has no texture. For a picture, use a Sprite.');
  }
}

defineNode(TextBillboard, 'label', properties.Label);

/**
 * A bundler drops this along with an unused `Label`, and the page then has no code for text. Vite would keep a class whose
 * static field has a bare `this`.
 */
function registerLabel(getType: () => typeof TextBillboard): number {
  requireLabelsAtStart();
  return registerKind('label', getType());
}

/**
 * Text on a billboard, which always faces the camera. It has the object's colour, and is sharp at any size.
 * @public
 */
export class Label extends TextBillboard {
  /** @internal */
  static override readonly _kind: number = /* @__PURE__ */ registerLabel(() => this);

  /** @param options - Its options, or just its text. */
  constructor(options?: LabelOptions | string) {
    super(typeof options === 'string' ? ({ text: options } as GraphicOptions) : options);
  }
}
