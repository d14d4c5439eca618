// The head, neck, hair and headband.
import { aboutX, aboutZ, add, multiply, rotate } from './math.mjs';
import { palette } from './palette.mjs';
import { around, blendWeights, blob, bothSides, loft, moved, outlineAt, tube } from './polygons.mjs';

/** Rows of the height, half the width, and the z of the front and of the back. */
const skull = [
  [1.535, 0, 0.055, 0.055],
  [1.543, 0.037, 0.087, 0.005],
  [1.568, 0.067, 0.099, -0.04],
  [1.6, 0.085, 0.104, -0.072],
  [1.64, 0.094, 0.105, -0.095],
  [1.68, 0.097, 0.104, -0.105],
  [1.72, 0.094, 0.1, -0.103],
  [1.755, 0.076, 0.08, -0.085],
  [1.78, 0, 0, 0],
];
const roundness = 0.88;
const sides = 16;
const weights = { head: 1 };

/** @param {number} y */
function sizeAt(y) {
  const next = skull.findIndex(([height]) => height > y);
  const [[low, ...lower], [high, ...upper]] = skull.slice(next - 1);
  return lower.map((value, i) => value + ((upper[i] - value) * (y - low)) / (high - low));
}

/** @type {(x: number, y: number) => number} */
export function faceDepthAt(x, y) {
  const size = sizeAt(y);
  return outlineAt(Math.asin(Math.abs(x / size[0]) ** (1 / roundness)) / (2 * Math.PI), size, roundness)[1];
}

/**
 * A ring that stands off the skull.
 * @param {(frontness: number) => number} heightAt From 1 at the brow to -1 at the nape.
 * @param {number} gap
 * @param {number[]} color
 */
function ringOnSkull(heightAt, gap, color) {
  return around(sides, (turns) => {
    const y = heightAt(Math.cos(turns * 2 * Math.PI));
    const [halfWidth, front, back] = sizeAt(y);
    const [x, z] = outlineAt(turns, [halfWidth + gap, front + gap, back - gap], roundness);
    return { at: [x, y, z], color, weights };
  });
}

const bandLine = (/** @type {number} */ frontness) => 1.698 + frontness * 0.014;

export function headband() {
  const edge = (/** @type {number} */ rise, /** @type {number} */ gap) =>
    ringOnSkull((frontness) => bandLine(frontness) + rise, gap, palette.jacket);
  return loft([edge(-0.001, 0), edge(0, 0.011), edge(0.026, 0.012)]);
}

function hair() {
  const color = palette.hair;
  const hairline = (/** @type {number} */ frontness) => Math.min(1.664 + frontness * 0.07, bandLine(frontness) + 0.003);
  const cap = loft([
    ringOnSkull(hairline, 0, color),
    ringOnSkull((frontness) => hairline(frontness) + 0.006, 0.005, color),
    ringOnSkull((frontness) => (hairline(frontness) + bandLine(frontness)) / 2 + 0.008, 0.007, color),
    ringOnSkull((frontness) => bandLine(frontness) + 0.018, 0.005, color),
    ringOnSkull((frontness) => bandLine(frontness) + 0.034, 0.017, color),
    ringOnSkull((frontness) => 1.762 + frontness * 0.004, 0.022, color),
    [{ at: [0, 1.795, 0], color, weights }],
  ]);
  /** @type {(root: number[], back: number, outward: number) => import('./polygons.mjs').PolygonMesh} */
  const tuft = (root, back, outward) => {
    const rows = [
      [-0.01, 0.034, 0.03, -0.03],
      [0.03, 0.028, 0.024, -0.022],
      [0.07, 0, -0.012, -0.012],
    ];
    const rotation = multiply(aboutZ(-outward), aboutX(-back));
    return moved(tube(rows, { sides: 5, color, weights }), (at) => add(root, rotate(at, rotation)));
  };
  return [
    ...cap,
    ...tuft([0, 1.752, 0.066], -35, 0),
    ...tuft([0, 1.758, 0.015], 10, 0),
    ...tuft([0, 1.755, -0.04], 45, 0),
    ...bothSides([...tuft([0.042, 1.748, 0.048], -18, 28), ...tuft([0.046, 1.748, -0.015], 30, 32)]),
  ];
}

export function head() {
  const options = { color: palette.skin, weights };
  const neck = tube(
    [
      [1.49, 0.054, 0.04, -0.068],
      [1.545, 0.049, 0.04, -0.062],
      [1.61, 0.054, 0.05, -0.068],
    ],
    {
      ...options,
      sides: 10,
      weights: (y) =>
        (y < 1.52 ? blendWeights('chest', 1.47, 'neck', 1.52) : blendWeights('neck', 1.525, 'head', 1.61))(y),
    },
  );
  return [
    ...tube(skull, { ...options, sides, roundness }),
    ...blob([0, 1.628, 0.104], [0.014, 0.023, 0.015], { ...options, rotation: aboutX(-22) }),
    ...bothSides(blob([0.096, 1.648, -0.002], [0.011, 0.026, 0.017], { ...options, rotation: aboutZ(-12) })),
    ...neck,
    ...hair(),
  ];
}
