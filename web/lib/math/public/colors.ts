import type { ColorLike } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { clamp, lerp } from '../scalar.js';
import { dot } from '../vec.js';
import { toNumber } from './arguments.js';
import { readCssColor } from './css-color.js';

/**
 * Where colours are mixed. `'srgb'` mixes their channels as they are written, as a tween does. `'linear'` mixes them
 * as light does. `'oklab'` makes steps that look even, which suits a chart's scale.
 * @public
 */
export type ColorSpace = 'srgb' | 'linear' | 'oklab';

type Convert = (channels: number[]) => number[];

// IEC 61966-2-1.
const toLinear: Convert = (rgb) => rgb.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
const toSrgb: Convert = (rgb) => rgb.map((c) => (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055));

// Ottosson, "A perceptual color space for image processing" (2020). Oklab is a linear map of these cube roots, so
// mixing them is mixing in it.
const rgbToCones = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const conesToRgb = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];
const times = (rows: number[][], column: number[]) => rows.map((row) => dot(row, column));
const cube = (roots: number[]) => roots.map((root) => root ** 3);

/** To each space from sRGB, and back. */
const conversions: Record<ColorSpace, [Convert, Convert]> = {
  srgb: [(rgb) => rgb, (rgb) => rgb],
  linear: [toLinear, toSrgb],
  oklab: [(rgb) => times(rgbToCones, toLinear(rgb)).map(Math.cbrt), (roots) => toSrgb(times(conesToRgb, cube(roots)))],
};

function channelsOf(name: string, color: ColorLike): number[] {
  let channels: number[] = [];
  if (typeof color === 'string') channels = readCssColor(color);
  else if (color instanceof Object)
    channels = 'length' in color ? Array.from(color) : [color.r, color.g, color.b, color.a ?? 1];
  if (channels.length === 3) channels.push(1);
  if (channels.length === 4 && channels.every(Number.isFinite)) return channels;
  throw wrongValue(name, "a colour such as [1, 0.5, 0], '#ff8000', 'orange' or a Color", color);
}

/**
 * The colour that is `t` of the way from `a` to `b`, as `[r, g, b, a]`. `t` is clamped to the range from 0 to 1.
 * @param space - `'srgb'` by default.
 * @public
 */
export function mixColors(
  a: ColorLike,
  b: ColorLike,
  t: number,
  space: ColorSpace = 'srgb',
): [number, number, number, number] {
  if (!Object.hasOwn(conversions, space)) throw wrongValue("mixColors's space", "'srgb', 'linear' or 'oklab'", space);
  const share = clamp(toNumber("mixColors's t", t), 0, 1);
  const ends = [channelsOf("mixColors's a", a), channelsOf("mixColors's b", b)];
  const [into, back] = conversions[space];
  const [from, to] = ends.map((channels) => into(channels.slice(0, 3)));
  const alpha = lerp(ends[0][3], ends[1][3], share);
  // As in CSS, each colour counts by its alpha, so a fade to 'transparent' does not darken.
  const weight = alpha > 0 ? (share * ends[1][3]) / alpha : share;
  const brightest = Math.max(1, ...ends.flat());
  const [red, green, blue] = back(from.map((each, i) => lerp(each, to[i], weight))).map((c) => clamp(c, 0, brightest));
  return [red, green, blue, alpha];
}
