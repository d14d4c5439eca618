// Flat things that always face the camera.
import { FwglError } from '../../errors.js';
import { registerKind } from '../../graph/graph-node.js';
import { Property, propertiesOf, spread } from '../../graph/property.js';
import type { PairLike, Point4D } from '../../values/point.js';
import type { Texture } from '../materials/texture.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';

/**
 * What {@link Sprite} and {@link Label} both take.
 * @public
 */
export interface CardOptions extends GraphicOptions {
  /** The point of it that is at its position, from (0, 0) at its bottom left to (1, 1): the middle by default. */
  anchor?: PairLike;
  /** Whether `size` is in the page's pixels, however far away it is. By default it is in the scene's units. */
  inPixels?: boolean;
}

/**
 * For {@link Sprite}.
 * @public
 */
export interface SpriteOptions extends CardOptions {
  /** Its width and height, or one number for both: 1 by default. */
  size?: number | PairLike;
}

/**
 * For {@link Label}.
 * @public
 */
export interface LabelOptions extends Omit<CardOptions, 'texture'> {
  /** What it says. It may have several lines, each of which is centred. */
  text?: string;
  /** CSS font families, with `bold` or `italic` before them if wanted: `'sans-serif'` by default. */
  font?: string;
  /** The height of one line: 0.5 by default. */
  size?: number;
}

const properties = propertiesOf('label', 'anchor', 'inPixels', 'font', 'size', 'text');
const spriteSize = new Property('sprite', 'size');

/**
 * What a {@link Sprite} and a {@link Label} have in common. Lights and its own rotation do not affect it.
 * @public
 */
export abstract class Billboard extends GraphicObject {
  /** The point of it that is at its position, from (0, 0) at its bottom left to (1, 1): the middle by default. Live. */
  get anchor(): Point4D {
    return properties.anchor.point(this);
  }

  set anchor(value: PairLike) {
    properties.anchor.setPair(this, value);
  }

  /** Whether `size` is in the page's pixels, however far away it is. By default it is in the scene's units. */
  get inPixels(): boolean {
    return properties.inPixels.flag(this);
  }

  set inPixels(value: boolean) {
    properties.inPixels.setFlag(this, value);
  }
}

/**
 * A picture that always faces the camera.
 * @public
 */
export class Sprite extends Billboard {
  /** @internal */
  static override readonly _kind: number = registerKind('sprite', this);
  /** @internal */
  static override readonly _options: readonly string[] = [...GraphicObject._options, 'anchor', 'inPixels', 'size'];

  constructor(options?: SpriteOptions) {
    super(options);
  }

  /** Its width (x) and height (y): 1 by 1 by default. Live. */
  get size(): Point4D {
    return spriteSize.point(this);
  }

  set size(value: number | PairLike) {
    spriteSize.setPair(this, spread(value, 2));
  }
}

/**
 * Text that always faces the camera, in the object's colour.
 * @public
 */
export class Label extends Billboard {
  /** @internal */
  static override readonly _kind: number = registerKind('label', this);
  /** @internal */
  static override readonly _options: readonly string[] = [...GraphicObject._options, ...Object.keys(properties)];

  /** @param options - Its options, or just its text. */
  constructor(options?: LabelOptions | string) {
    super(typeof options === 'string' ? ({ text: options } as GraphicOptions) : options);
  }

  /** It may have several lines, each of which is centred. */
  get text(): string {
    return properties.text.text(this);
  }

  set text(value: string) {
    properties.text.setText(this, value);
  }

  /** CSS font families, with `bold` or `italic` before them if wanted: `'sans-serif'` by default. */
  get font(): string {
    return properties.font.text(this);
  }

  set font(value: string) {
    properties.font.setText(this, value);
  }

  /** The height of one line: 0.5 by default. */
  get size(): number {
    return properties.size.number(this);
  }

  set size(value: number) {
    properties.size.setNumber(this, value);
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
