// Scenes as plain data, which each contestant builds in its own way. Objects are siblings, and the first `moving` of them
// slide and turn in every frame, each by its own `spin` in degrees about y. So do all of the point lights.
import { light, spinOf } from './tree.js';

export function randomFrom(seed) {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

/** A tapering prism with flat sides and a lid. */
function prism(sides, taper, height) {
  const mesh = { positions: [], normals: [], uvs: [], indices: [] };
  const corner = (i, top) => {
    const [angle, radius] = [((i + 0.5) / sides) * 2 * Math.PI, top ? taper : 1];
    return [Math.sin(angle) * radius, top ? height : -height, Math.cos(angle) * radius];
  };
  const addFace = (corners) => {
    const [u, v] = [1, 2].map((i) => corners[i].map((value, axis) => value - corners[0][axis]));
    const normal = [1, 2, 0].map((axis, i) => u[axis] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[axis]);
    const first = mesh.positions.length / 3;
    corners.forEach((point, i) => {
      mesh.positions.push(...point);
      mesh.normals.push(...normal.map((value) => value / Math.hypot(...normal)));
      mesh.uvs.push(point[0] * 0.4 + 0.5, 0.25);
      if (i > 1) mesh.indices.push(first, first + i - 1, first + i);
    });
  };
  for (let i = 0; i < sides; i++)
    addFace([corner(i, false), corner(i + 1, false), corner(i + 1, true), corner(i, true)]);
  addFace(Array.from({ length: sides }, (_, i) => corner(i, true)));
  return mesh;
}

/** On a square of side 16, which the camera has all in sight. */
function scatter(count, meshes, materials, random) {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => ({
    mesh: Math.floor(random() * meshes),
    material: Math.floor(random() * materials),
    position: [((i % side) / side - 0.5) * 16, 0, (Math.floor(i / side) / side - 0.5) * 16],
    scale: 7 / side,
    spin: spinOf(i)[1],
  }));
}

const common = { size: 128, eye: [0, 24, 12], textures: [], lights: [], sun: light, moving: 0 };
const colorFrom = (random) => [0, 1, 2].map(() => 0.4 + 0.6 * random());

/** Each takes a factor for its counts, which a test makes small. */
export const workloads = {
  mixed(factor) {
    const random = randomFrom(1);
    const count = 10_000 * factor;
    return {
      ...common,
      title: `${count.toLocaleString('en')} moving objects over 200 meshes, 100 materials and 8 textures`,
      meshes: Array.from({ length: 200 }, (_, i) =>
        prism(3 + (i % 5), 0.5 + (Math.floor(i / 5) % 8) / 16, 0.6 + Math.floor(i / 40) / 5),
      ),
      // Two pixels each, side by side.
      textures: Array.from({ length: 8 }, () =>
        [0, 1].flatMap(() => [...colorFrom(random).map((value) => Math.round(value * 255)), 255]),
      ),
      materials: Array.from({ length: 100 }, (_, i) => ({ color: colorFrom(random), texture: i % 8 })),
      objects: scatter(count, 200, 100, random),
      moving: count,
    };
  },
  still(factor) {
    const random = randomFrom(2);
    const count = Math.round(131_071 * factor);
    return {
      ...common,
      title: `${count.toLocaleString('en')} still objects, and one moving`,
      meshes: [prism(4, 1, 0.7)],
      materials: Array.from({ length: 4 }, () => ({ color: colorFrom(random) })),
      objects: scatter(count + 1, 1, 4, random),
      moving: 1,
    };
  },
  lights(factor) {
    const random = randomFrom(3);
    const count = Math.ceil(256 * factor);
    const floor = { mesh: 0, material: 0, position: [0, -8.4 - 0.3, 0], scale: 12, spin: 0 };
    return {
      ...common,
      title: `${count} moving point lights over 144 objects and a floor`,
      size: 256,
      sun: { ...light, ambient: 0.1, diffuse: 0 },
      meshes: [prism(4, 1, 0.7)],
      materials: [{ color: [1, 1, 1] }],
      objects: [floor, ...scatter(144, 1, 1, random).map((object) => ({ ...object, scale: 0.35 }))],
      lights: scatter(count, 1, 1, random).map(({ position: [x, , z] }) => ({
        position: [x, 0.7, z],
        color: colorFrom(random).map((value) => value * 0.25),
        range: 2,
      })),
    };
  },
};

const sways = Float64Array.from({ length: 256 }, (_, i) => Math.sin((i / 128) * Math.PI));

/** How far along x the nth object or light is from its place, in a frame. It is a table, so that it costs next to nothing. */
export function swayOf(index, frame) {
  return sways[(index * 37 + frame * 3) & 255] * 0.3;
}

/** Lists of objects' numbers, by the key that each has. */
export function groupBy(objects, keyOf) {
  const groups = new Map();
  objects.forEach((object, i) => {
    const key = keyOf(object);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(i);
  });
  return [...groups.values()];
}
