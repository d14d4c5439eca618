// Eyes, brows and mouth, as strips that lie just off the head. Every expression has the same vertices.
import { faceDepthAt } from './head.mjs';
import { palette } from './palette.mjs';
import { bothSides } from './polygons.mjs';

/**
 * @param {number[]} color
 * @param {number} layer
 * @param {number[]} span The x of its middle, and half its width.
 * @param {(u: number, x: number) => number[]} edgesAt The y of the bottom and of the top, for u from -1 to 1.
 */
function strip(color, layer, [middle, halfWidth], edgesAt, pieces = 6) {
  const columns = Array.from({ length: pieces + 1 }, (_, i) => {
    const u = -Math.cos((i / pieces) * Math.PI);
    const x = middle + u * halfWidth;
    return edgesAt(u, x).map((y) => ({ at: [x, y, faceDepthAt(x, y) + 0.001 * layer], color, weights: {} }));
  });
  return columns.slice(1).map(([bottom, top], i) => [columns[i][0], bottom, top, columns[i][1]]);
}

/** A half circle, but never of no height: that would make triangles with no area. */
const arch = (/** @type {number} */ u) => Math.sqrt(Math.max(1 - u * u, 0.01));

/** @param {number} blink */
function eye(blink) {
  const [middle, halfWidth, level] = [0.042, 0.021, 1.657];
  const lids = (/** @type {number} */ x) => {
    const height = arch((x - middle) / halfWidth);
    return [level - 0.0115 * height, level + (0.014 - 0.0254 * blink) * height];
  };
  /** @type {(color: number[], layer: number, center: number[], radius: number, pieces?: number) => ReturnType<typeof strip>} */
  const disc = (color, layer, [centerX, centerY], radius, pieces) => {
    /** @type {(u: number, x: number) => number[]} */
    const betweenLids = (u, x) => {
      const [lower, upper] = lids(x);
      return [-1, 1].map((edge) => Math.min(Math.max(centerY + edge * radius * arch(u), lower), upper));
    };
    return strip(color, layer, [centerX, radius], betweenLids, pieces);
  };
  return [
    ...strip(palette.white, 1, [middle, halfWidth], (_, x) => lids(x)),
    ...disc(palette.iris, 2, [middle - 0.002, level + 0.002], 0.0115),
    ...disc(palette.white, 3, [middle + 0.001, level + 0.006], 0.003, 3),
    ...strip(palette.iris, 3, [middle, halfWidth], (_, x) => [lids(x)[1] - 0.001, lids(x)[1] + 0.003]),
  ];
}

export function face({ smile = 0, blink = 0 } = {}) {
  const brow = strip(palette.hair, 2, [0.044, 0.026], (u) => {
    const y = 1.686 + 0.002 * u - 0.004 * u * u + smile * (0.005 - 0.002 * u) - blink * 0.003;
    return [y, y + 0.008 - 0.002 * u];
  });
  const lipLine = (/** @type {number} */ u) => 1.589 + u * u * (0.002 + 0.011 * smile);
  const halfWidth = 0.023 + 0.011 * smile;
  const mouth = strip(palette.lips, 1.5, [0, halfWidth], (u) => [
    lipLine(u) - (0.004 + 0.014 * smile) * arch(u),
    lipLine(u) + 0.001,
  ]);
  const teeth = strip(palette.white, 0.7 + 1.8 * smile, [0, halfWidth * 0.82], (u) => [
    lipLine(u * 0.82) - (0.002 + 0.006 * smile) * arch(u),
    lipLine(u * 0.82) - 0.0001,
  ]);
  return [...bothSides([...eye(blink), ...brow]), ...mouth, ...teeth];
}
