// The stealth game's textures. Each is a stack of shapes, and each shape is a signed distance function on the unit square.
import { PNG } from 'pngjs';

/**
 * @typedef {(x: number, y: number) => number} Shape Below 0 inside it. Y runs down.
 * @typedef {[color: number, shape: Shape]} Layer
 */

/** @type {Shape} */
const everywhere = () => -1;
/** @type {(cx: number, cy: number, radius: number) => Shape} */
const disc = (cx, cy, radius) => (x, y) => Math.hypot(x - cx, y - cy) - radius;
/** @type {(left: number, top: number, right: number, bottom: number) => Shape} */
const box = (left, top, right, bottom) => (x, y) => Math.max(left - x, x - right, top - y, y - bottom);
/** @type {(shape: Shape, width: number) => Shape} */
const outline = (shape, width) => (x, y) => Math.abs(shape(x, y)) - width / 2;
/** @type {(shape: Shape, hole: Shape) => Shape} */
const without = (shape, hole) => (x, y) => Math.max(shape(x, y), -hole(x, y));
/** @type {(...shapes: Shape[]) => Shape} */
const union =
  (...shapes) =>
  (x, y) =>
    Math.min(...shapes.map((shape) => shape(x, y)));
/** @type {(ax: number, ay: number, bx: number, by: number, width: number) => Shape} */
const stroke = (ax, ay, bx, by, width) => (x, y) => {
  const [dx, dy] = [bx - ax, by - ay];
  const along = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0), 1);
  return Math.hypot(x - ax - along * dx, y - ay - along * dy) - width / 2;
};

const ink = 0x241a3d;
/** @type {(color: number) => Layer[]} */
const badge = (color) => [
  [ink, disc(0.5, 0.5, 0.48)],
  [color, disc(0.5, 0.5, 0.43)],
];
/** @type {(width: number) => Shape} */
const arrow = (width) =>
  union(stroke(0.5, 0.2, 0.5, 0.8, width), stroke(0.24, 0.54, 0.5, 0.8, width), stroke(0.76, 0.54, 0.5, 0.8, width));
const hand = union(
  stroke(0.4, 0.12, 0.4, 0.6, 0.14),
  stroke(0.54, 0.43, 0.54, 0.6, 0.14),
  stroke(0.66, 0.47, 0.66, 0.62, 0.13),
  stroke(0.77, 0.53, 0.75, 0.7, 0.12),
  stroke(0.2, 0.56, 0.42, 0.8, 0.13),
  stroke(0.52, 0.72, 0.62, 0.72, 0.38),
);
const frame = box(0.07, 0.07, 0.93, 0.93);

/** @type {Record<string, Layer[]>} */
export const pictures = {
  floor: [
    [0x363458, everywhere],
    [0x484672, union(box(0.008, 0.008, 0.492, 0.492), box(0.508, 0.508, 0.992, 0.992))],
    [0x413f69, union(box(0.508, 0.008, 0.992, 0.492), box(0.008, 0.508, 0.492, 0.992))],
  ],
  crate: [
    [0xc98a45, everywhere],
    [0x9a6230, union(...[0.32, 0.5, 0.68].map((x) => stroke(x, 0, x, 1, 0.018)))],
    [0x7d4b22, union(stroke(0.1, 0.9, 0.9, 0.1, 0.17), outline(frame, 0.18))],
    [0xf0b869, union(stroke(0.1, 0.9, 0.9, 0.1, 0.13), outline(frame, 0.125))],
    [0x7d4b22, union(...[0.07, 0.93].flatMap((x) => [disc(x, 0.07, 0.022), disc(x, 0.93, 0.022)]))],
  ],
  plate: [
    [ink, everywhere],
    [0xf0b869, union(outline(box(0.22, 0.22, 0.78, 0.78), 0.07), stroke(0.24, 0.76, 0.76, 0.24, 0.07))],
  ],
  window: [
    [0x1b2559, everywhere],
    [0xfff3c4, union(disc(0.2, 0.3, 0.016), disc(0.37, 0.62, 0.012), disc(0.66, 0.36, 0.016), disc(0.83, 0.7, 0.012))],
    [0xd9c8f5, union(without(everywhere, box(0.04, 0.08, 0.96, 0.92)), box(0.485, 0, 0.515, 1))],
  ],
  alarmed: [...badge(0xf0324b), [0xffffff, union(stroke(0.5, 0.26, 0.5, 0.54, 0.14), disc(0.5, 0.74, 0.08))]],
  puzzled: [
    ...badge(0xffd23f),
    [ink, without(outline(disc(0.5, 0.37, 0.135), 0.1), box(0, 0.38, 0.5, 1))],
    [ink, union(stroke(0.5, 0.505, 0.5, 0.58, 0.1), disc(0.5, 0.75, 0.065))],
  ],
  lock: [
    [ink, union(outline(disc(0.5, 0.36, 0.19), 0.18), box(0.15, 0.39, 0.85, 0.95))],
    [0xd6d3ea, outline(disc(0.5, 0.36, 0.19), 0.1)],
    [0xffcf40, box(0.19, 0.43, 0.81, 0.91)],
    [ink, union(disc(0.5, 0.62, 0.07), stroke(0.5, 0.62, 0.5, 0.77, 0.07))],
  ],
  dot: [
    [ink, disc(0.5, 0.5, 0.48)],
    [0x8dff6b, disc(0.5, 0.5, 0.38)],
  ],
  hand: [
    [ink, outline(hand, 0.07)],
    [0xffffff, hand],
  ],
  cake: [
    [0xf3c26b, box(0.15, 0.45, 0.85, 0.86)],
    [0xc22848, box(0.15, 0.68, 0.85, 0.75)],
    [0xff7ab8, union(stroke(0.22, 0.43, 0.78, 0.43, 0.2), ...[0.21, 0.4, 0.6, 0.79].map((x) => disc(x, 0.52, 0.095)))],
    [0xffffff, stroke(0.08, 0.88, 0.92, 0.88, 0.07)],
    [0xec1c3c, disc(0.5, 0.23, 0.115)],
  ],
  arrow: [
    [ink, arrow(0.26)],
    [0x8dff6b, arrow(0.16)],
  ],
};

/** @param {Layer[]} layers */
export function paint(layers, size = 96) {
  const image = new PNG({ width: size, height: size });
  const channels = (/** @type {number} */ color) => [color >> 16, (color >> 8) & 255, color & 255];
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size];
    let pixel = [...channels(layers[0][0]), 0];
    for (const [color, shape] of layers) {
      const cover = Math.min(Math.max(0.5 - shape(x, y) * size, 0), 1);
      pixel = [...channels(color), 255].map((value, channel) => pixel[channel] + (value - pixel[channel]) * cover);
    }
    image.data.set(pixel.map(Math.round), i * 4);
  }
  return PNG.sync.write(image);
}
