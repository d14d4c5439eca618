import { FwglError } from '../../errors.js';
import { registerKind } from '../../graph/graph-node.js';
import { Property, propertiesOf, spread } from '../../graph/property.js';
import type { PairLike, Point4D } from '../../values/point.js';
import type { Texture } from '../materials/texture.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';

/**
 * Options that {@link Sprite} and {@link Label} both take.
 * @public
 */
export interface CardOptions extends GraphicOptions {
  /** Its pivot: the point that is at its position, from (0, 0) at bottom left to (1, 1). By default, the middle. */
  anchor?: PairLike;
  /** Whether `size` is in CSS pixels, and so the same at any distance. By default it is in world units. */
  inPixels?: boolean;
}

/**
 * Options for {@link Sprite}.
 * @public
 */
export interface SpriteOptions extends CardOptions {
  /** Its width and height, or one number for both: 1 by default. */
  size?: number | PairLike;
}

/**
 * Options for {@link Label}.
 * @public
 */
export interface LabelOptions extends Omit<CardOptions, 'texture'> {
  /** Its text. It may have several lines, each of which is centred. */
  text?: string;
  /** CSS font families, with `bold` or `italic` before them if wanted: `'sans-serif'` by default. */
  font?: string;
  /** The height of one line: 0.5 by default. */
  size?: number;
}

const properties = propertiesOf('label', 'anchor', 'inPixels', 'font', 'size', 'text');
const spriteSize = new Property('sprite', 'size');

/**
 * A billboard: a quad that always faces the camera, as a {@link Sprite} and a {@link Label} do. Lights and its own
 * rotation do not affect it.
 * @public
 */
export abstract class Billboard extends GraphicObject {
  /**
   * Its pivot: the point that is at its position, from (0, 0) at bottom left to (1, 1). By default, the middle. Returns
   * a live view.
   */
  get anchor(): Point4D {
    return properties.anchor.point(this);
  }

  set anchor(value: PairLike) {
    properties.anchor.setPair(this, value);
  }

  /** Whether `size` is in CSS pixels, and so the same at any distance. By default it is in world units. */
  get inPixels(): boolean {
    return properties.inPixels.flag(this);
  }

  set inPixels(value: boolean) {
    properties.inPixels.setFlag(this, value);
  }
}

/**
 * An image on a billboard, which always faces the camera.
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

  /** Its width (x) and height (y): 1 by 1 by default. Returns a live view. */
  get size(): Point4D {
    return spriteSize.point(this);
  }

  set size(value: number | PairLike) {
    spriteSize.setPair(this, spread(value, 2));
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
  static override readonly _options: readonly string[] = [...GraphicObject._options, ...Object.keys(properties)];

  /** @param options - Its options, or just its text. */
  constructor(options?: LabelOptions | string) {
    super(typeof options === 'string' ? ({ text: options } as GraphicOptions) : options);
  }

  /** Its text. It may have several lines, each of which is centred. */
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
