// The desk lamp of scenes/lamp.xml. As V-ART expects, its parts are modelled in place, standing straight up.
import { lathe, objFile, surfaceLines } from './obj.mjs';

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

export function lamp() {
  return objFile('lamp.mtl', parts, (outline, material) =>
    surfaceLines(lathe(outline, segments), { smooth: material !== 'paint' }),
  );
}
