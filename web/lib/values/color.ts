import { wrongValue } from '../errors.js';
import { numbersIn, type UnsizedList } from './point.js';

/**
 * A colour: `[r, g, b]` or `[r, g, b, a]` from 0 to 1, a {@link Color}, or CSS such as `'tomato'` or `'#336699'`.
 * @public
 */
export type ColorLike =
  | string
  | readonly [r: number, g: number, b: number]
  | readonly [r: number, g: number, b: number, a: number]
  | UnsizedList
  | { readonly r: number; readonly g: number; readonly b: number; readonly a?: number };

/** The engine's parser of CSS colours. It is injected, since the game systems bundle this file without the engine. */
export const css: { read?: (text: string) => number[] } = {};

/**
 * An RGBA colour, with channels from 0 to 1. The colour that a property returns is a live view: `cube.color.r = 1`
 * changes the cube.
 * @public
 */
export class Color {
  /** Red, from 0 to 1. */
  r: number;
  /** Green, from 0 to 1. */
  g: number;
  /** Blue, from 0 to 1. */
  b: number;
  /** Alpha, from 0 for invisible to 1 for opaque. */
  a: number;

  constructor(r?: number, g?: number, b?: number, a?: number);
  /** From an array, another colour, or CSS such as `'tomato'`. CSS is read by the engine, so it needs `init` first. */
  constructor(color: ColorLike);
  constructor(...given: unknown[]) {
    const [r, g, b, a] = channelsOf(given);
    this.r = r;
    this.g = g;
    this.b = b;
    this.a = a;
  }

  /** The same as `r`. */
  getRed(): number {
    return this.r;
  }

  /** The same as `g`. */
  getGreen(): number {
    return this.g;
  }

  /** The same as `b`. */
  getBlue(): number {
    return this.b;
  }

  /** A copy that is not live. */
  clone(): Color {
    return copyOf(this);
  }

  /** `[r, g, b]`. */
  toArray(): [number, number, number] {
    return [this.r, this.g, this.b];
  }

  /** Lets `JSON.stringify` show a live colour. */
  toJSON(): { r: number; g: number; b: number; a: number } {
    return { r: this.r, g: this.g, b: this.b, a: this.a };
  }

  /** As CSS: `#rrggbb`, or `#rrggbbaa` if it is not opaque. */
  toString(): string {
    const hex = (channel: number) =>
      Math.round(Math.min(Math.max(channel, 0), 1) * 255)
        .toString(16)
        .padStart(2, '0');
    return `#${this.toArray().map(hex).join('')}${this.a < 1 ? hex(this.a) : ''}`;
  }

  /** Allows `const [r, g, b] = color`. */
  [Symbol.iterator](): Iterator<number> {
    return this.toArray().values();
  }
}

function channelsOf(given: unknown[]): number[] {
  const [r = 0, g = 0, b = 0, a = 1] = given;
  if (given.length === 1 && typeof r === 'string' && css.read) return css.read(r);
  // Other engines take 0xff8000, which here would be read as a huge red channel.
  if (typeof r === 'object' || (given.length === 1 && isHex(r) && r > 255)) return toChannels('A Color', r);
  return toChannels('A Color', [r, g, b, a]);
}

// Outside the class, which bundlers would rename if it named itself.
function copyOf({ r, g, b, a }: Color): Color {
  return new Color(r, g, b, a);
}

const isHex = (value: unknown): value is number => typeof value === 'number' && (value & 0xffffff) === value;

export function toChannels(name: string, value: unknown): number[] {
  if (isHex(value))
    throw wrongValue(`${name} in hexadecimal`, `text, as in '#${value.toString(16).padStart(6, '0')}'`, value);
  const numbers = numbersIn(value, 'rgba');
  if (numbers.length === 3) numbers.push(1);
  if (numbers.length !== 4)
    throw wrongValue(name, "a colour such as [1, 0.5, 0], '#ff8000', 'orange' or a Color", value);
  return numbers;
}
