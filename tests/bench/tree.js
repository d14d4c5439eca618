// The scene that every contestant draws: a binary tree of cubes, each child a smaller copy beside its parent.

export const view = {
  size: 128,
  eye: [0, 7, 21],
  target: [0, 0, 0],
  fovY: 45,
  near: 1,
  far: 100,
  background: [0, 0, 0],
};
/** One directional light with an ambient term, and no highlight: the model that all four engines share. */
export const light = { from: [1, 3, 2], ambient: 0.35, diffuse: 0.65 };
export const childScale = 0.72;

/**
 * The degrees by which the nth cube turns about x, y and z in each frame. No two cubes share an angle, so no contestant can
 * reuse its work on one for the next. The root turns about y alone, which keeps the tree upright.
 */
export function spinOf(index) {
  const [x, y, z] = [Math.SQRT2, Math.E, Math.PI].map((irrational) => (index * irrational) % 1);
  return [x, 1 + y, z];
}

/**
 * For a task whose `everyCube` is 'setRotation', which gives each cube its whole angles in each frame: a function that
 * goes on to the next frame, and calls `set(i, x, y, z)` for each cube, with the angles in degrees times `unit`.
 */
export function angleSetter(count, unit, set) {
  const spins = Float64Array.from(Array.from({ length: count }, (_, i) => spinOf(i)).flat());
  let frames = 0;
  return () => {
    const k = ++frames * unit;
    for (let i = 0; i < count; i++) set(i, spins[i * 3] * k, spins[i * 3 + 1] * k, spins[i * 3 + 2] * k);
  };
}

/** The same rotation as a quaternion (x, y, z, w): about x first, then y, then z. An expert works these out once. */
export function quaternionOf(degrees) {
  const halves = degrees.map((angle) => (angle * Math.PI) / 360);
  const [[sx, sy, sz], [cx, cy, cz]] = [halves.map(Math.sin), halves.map(Math.cos)];
  return [
    sx * cy * cz - cx * sy * sz,
    cx * sy * cz + sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}

const palette = [
  [1, 0.4, 0.2],
  [0.2, 0.8, 0.4],
  [0.2, 0.6, 1],
  [1, 0.8, 0.2],
];

/**
 * Calls `make(parent, position, scale, color)` for each cube, parents first, and returns what it made.
 * Levels branch along x, y and z in turn, so the tree fills a volume.
 */
export function growTree(count, make) {
  const levels = Math.log2(count + 1);
  const nodes = [];
  const grow = (parent, level, side) => {
    const position = [0, 0, 0];
    if (parent) position[(level - 1) % 3] = side * 3.6;
    const node = make(parent, position, parent ? childScale : 1, palette[level % palette.length]);
    nodes.push(node);
    if (level + 1 < levels) {
      grow(node, level + 1, -1);
      grow(node, level + 1, 1);
    }
    return node;
  };
  grow(null, 0, 0);
  return nodes;
}
