// The tree's measures, in pixels. Its styles get them from here.
import { clamp } from '../../lib/math/scalar.js';

export const rowHeight = matchMedia('(pointer: coarse)').matches ? 36 : 26;
/** Any more would leave a deep row no room for its label. */
const maxIndent = 112;
const [minStep, maxStep] = [7, 14];

export type Indenter = (level: number) => number;

/** Fits the visible levels: first by narrower steps, then by leaving out the indent that they all share. */
export function indenterFor(levels: number[]): Indenter {
  const deepest = Math.max(...levels, 2) - 1;
  const step = clamp(Math.floor(maxIndent / deepest), minStep, maxStep);
  const skipped = Math.max(Math.min(deepest - maxIndent / step, Math.min(...levels) - 1), 0);
  return (level) => 4 + clamp((level - 1 - skipped) * step, 0, maxIndent);
}
