// The scenes of the `frames` benchmark, as plain data. Colours are sRGB, and a light's is what a white surface that faces
// it reflects. A shape is a sphere of radius 1 or a cube of side 2. Whatever has a `sway` swings that far from its place.
import { crowdOf } from './crowd.js';

/** FWGL's defaults, which the peer is set to match. A point light's shadow maps are half the size. */
export const defaults = {
  fovY: 45,
  near: 0.1,
  far: 1000,
  shininess: 32,
  roughness: 0.5,
  shadowSize: 2048,
  shadowRadius: 3,
};

export const swayed = (position, sway, frame) => position.map((value, i) => value + sway[i] * Math.sin(frame / 10));

const palette = [
  [0.9, 0.4, 0.2],
  [0.2, 0.7, 0.4],
  [0.2, 0.5, 0.9],
  [0.9, 0.8, 0.2],
  [0.7, 0.3, 0.7],
];
const colorOf = (i) => palette[i % palette.length];

/** It has nothing behind it, so an expert draws it last and leaves it out of the shadow maps. */
const wall = (position, scale) => ({ shape: 'cube', position, scale, color: [0.7, 0.7, 0.7], isWall: true });

const common = {
  width: 384,
  height: 384,
  background: [0.1, 0.1, 0.15],
  target: [0, 0, 0],
  shading: 'pbr',
  ambient: 0.25,
  sun: { position: [4, 6, 10], color: [0.75, 0.75, 0.75], shadows: false },
  lamps: [],
  objects: [],
};

function spheres(factor) {
  const side = Math.round(20 * Math.sqrt(factor));
  const along = (i) => ((i + 0.5) / side - 0.5) * 20;
  const balls = Array.from({ length: side * side }, (_, i) => ({
    shape: 'sphere',
    position: [along(i % side), along(Math.floor(i / side)), 0],
    scale: [8 / side, 8 / side, 8 / side],
    color: colorOf(i + Math.floor(i / side)),
  }));
  return { ...common, eye: [0, 0, 26], objects: [...balls, wall([0, 0, -1.5], [12, 12, 0.1])] };
}

function furniture() {
  return Array.from({ length: 12 }, (_, i) => {
    const [x, z, height] = [(i % 4) * 2.6 - 3.9, Math.floor(i / 4) * 2.6 - 4.2, 0.3 + (i % 3) * 0.15];
    return [
      { shape: 'cube', position: [x, height, z], scale: [0.45, height, 0.45], color: colorOf(i) },
      { shape: 'sphere', position: [x, height * 2 + 0.35, z], scale: [0.35, 0.35, 0.35], color: colorOf(i + 2) },
    ];
  }).flat();
}

/** Each takes a factor for its counts, which a test makes small, and the models that `frames.js` serves. */
export const frameScenes = {
  phong: (factor) => ({
    ...spheres(factor),
    title: `${400 * factor} spheres before a wall, in Phong, with the camera moving`,
    shading: 'phong',
    sway: [0.3, 0, 0],
  }),
  pbr: (factor) => ({
    ...spheres(factor),
    title: `${400 * factor} spheres before a wall, in PBR, with the camera moving`,
    sway: [0.3, 0, 0],
  }),
  shadows(factor) {
    const scene = spheres(factor);
    const moving = scene.objects[Math.floor(scene.objects.length * 0.52)];
    Object.assign(moving, { position: moving.position.with(2, 2), sway: [2, 0, 0] });
    return {
      ...scene,
      title: `${400 * factor} spheres before a wall, in Phong, with shadows and one sphere moving`,
      shading: 'phong',
      sun: { ...scene.sun, shadows: true },
    };
  },
  walkers: (factor, { walker }) => ({
    ...common,
    title: `${40 * factor} walking ${walker.name}, in PBR`,
    eye: [0, 18, 15],
    crowd: crowdOf(40 * factor, { ...walker, extent: walker.extent / 1.6 }),
  }),
  model: (_, { model }) => ({
    ...common,
    title: `${model.name}, textured, in an HDR environment, with the camera moving`,
    width: 1280,
    height: 720,
    eye: [0.9, 0.1, 1.45],
    sway: [0.03, 0, 0],
    ambient: 0,
    sun: null,
    model: model.url,
    environment: '/scenes/skies/evening.hdr',
  }),
  room: () => ({
    ...common,
    title: 'A room in PBR, with 8 point lights of which 2 cast shadows, and a ball moving',
    width: 640,
    height: 360,
    eye: [0, 2.8, 5.8],
    target: [0, 0.8, -1],
    ambient: 0.15,
    sun: null,
    lamps: [
      ...[-2.5, 2.5].map((x) => ({ position: [x, 3.2, x / 4], color: [0.55, 0.5, 0.4], range: 12, shadows: true })),
      ...Array.from({ length: 6 }, (_, i) => ({
        position: [i % 2 ? 5 : -5, 2, Math.floor(i / 2) * 3.5 - 5],
        color: colorOf(i).map((value) => value * 0.4),
        range: 6,
        shadows: false,
      })),
    ],
    objects: [
      ...furniture(),
      { shape: 'sphere', position: [0, 1.8, -0.3], scale: [0.4, 0.4, 0.4], color: [0.9, 0.9, 0.9], sway: [1.5, 0, 0] },
      ...[-1, 1].flatMap((side) => [
        wall([side * 6.1, 2, 0], [0.1, 2, 6]),
        wall([0, 2 + side * 2.1, 0], [6, 0.1, 6]),
        wall([0, 2, side * 6.1], [6, 2, 0.1]),
      ]),
    ],
  }),
};
