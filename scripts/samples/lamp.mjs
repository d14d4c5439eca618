// The desk lamp of scenes/lamp.xml. As V-ART expects, its parts are modelled in place, standing straight up.

const segments = 20;

/** Each part has profiles of [radius, height] that are revolved about Y, with a material each. */
const parts = {
  foot: {
    paint: [
      [0, 0],
      [1.5, 0],
      [1.5, 0.16],
      [1.2, 0.3],
      [0.3, 0.42],
      [0.3, 0.6],
      [0, 0.6],
    ],
  },
  lowerArm: {
    brass: ball(0.7, 0.3),
    steel: [
      [0.11, 0.9],
      [0.11, 3.5],
    ],
  },
  upperArm: {
    brass: ball(3.7, 0.26),
    steel: [
      [0.1, 3.9],
      [0.1, 6.2],
    ],
  },
  head: {
    brass: ball(6.3, 0.22),
    paint: [
      [0, 6.45],
      [0.35, 6.5],
      [0.45, 7],
      [0.95, 7.5],
      [1.2, 8.2],
      [1.15, 8.2],
      [0.9, 7.54],
      [0.4, 7.05],
      [0, 7.05],
    ],
    glow: ball(7.6, 0.42),
  },
};

/**
 * @param {number} height
 * @param {number} radius
 */
function ball(height, radius) {
  return Array.from({ length: 9 }, (_, i) => [
    radius * Math.sin((i * Math.PI) / 8),
    height - radius * Math.cos((i * Math.PI) / 8),
  ]);
}

/**
 * @param {number[][]} outline
 * @param {boolean} smooth Otherwise there is a crease between each band and the next.
 */
function lathe(outline, smooth) {
  const brief = (/** @type {number} */ value) => Number(value.toFixed(3));
  const lines = [];
  for (const [radius, height] of outline) {
    for (let i = 0; i < segments; i++) {
      const angle = (i * 2 * Math.PI) / segments;
      lines.push(`v ${brief(radius * Math.sin(angle))} ${brief(height)} ${brief(radius * Math.cos(angle))}`);
    }
  }
  const at = (/** @type {number} */ ring, /** @type {number} */ i) =>
    (ring - outline.length) * segments + (i % segments);
  for (let ring = 0; ring + 1 < outline.length; ring++) {
    lines.push(`s ${smooth ? 1 : ring + 1}`);
    for (let i = 0; i < segments; i++)
      lines.push(`f ${at(ring, i)} ${at(ring, i + 1)} ${at(ring + 1, i + 1)} ${at(ring + 1, i)}`);
  }
  return lines;
}

export function lamp() {
  const objects = Object.entries(parts).flatMap(([name, pieces]) => [
    `o ${name}`,
    ...Object.entries(pieces).flatMap(([material, outline]) => [
      `usemtl ${material}`,
      ...lathe(outline, material !== 'paint'),
    ]),
  ]);
  return ['# Made by scripts/samples.mjs', 'mtllib lamp.mtl', ...objects, ''].join('\n');
}
