import { Gltf } from './gltf.js';

/** What Blender exports for its default point lamp of 1,000 W, in candela. */
export const blenderLamp = { type: 'point', intensity: 54351.41 };

/** A GLB of a red ball of radius 1, under one light that is 5.9 away, up and to the right of the front. */
export function litBall(light = blenderLamp, material = {}) {
  const [rings, segments] = [10, 20];
  const [positions, indices] = [[], []];
  for (let i = 0; i < (rings + 1) * (segments + 1); i++) {
    const [ring, segment] = [Math.floor(i / (segments + 1)), i % (segments + 1)];
    const [polar, azimuth] = [(ring * Math.PI) / rings, (segment * 2 * Math.PI) / segments];
    positions.push(Math.sin(polar) * Math.sin(azimuth), Math.cos(polar), Math.sin(polar) * Math.cos(azimuth));
    const below = i + segments + 1;
    if (ring < rings && segment < segments) indices.push(i, below, below + 1, i, below + 1, i + 1);
  }
  const gltf = new Gltf();
  const pbrMetallicRoughness = { baseColorFactor: [0.8, 0.1, 0.1, 1], metallicFactor: 0 };
  gltf.show({
    attributes: { POSITION: gltf.accessor(positions, 'VEC3'), NORMAL: gltf.accessor(positions, 'VEC3') },
    indices: gltf.accessor(Uint16Array.from(indices), 'SCALAR'),
    material: gltf.add('materials', { pbrMetallicRoughness, ...material }),
  });
  gltf.json.extensionsUsed = ['KHR_lights_punctual'];
  gltf.json.extensions = { KHR_lights_punctual: { lights: [light] } };
  gltf.root({ translation: [2, 3, 4.67], extensions: { KHR_lights_punctual: { light: 0 } } });
  return gltf.glb();
}

/** Of the pixels that are clearly red, the share of the picture, and the darkest and brightest red. */
export function rednessOf(data) {
  const reds = [];
  for (let at = 0; at < data.length; at += 4) if (data[at] > 1.8 * data[at + 1] && data[at] > 30) reds.push(data[at]);
  return { share: (reds.length * 4) / data.length, darkest: Math.min(...reds), brightest: Math.max(...reds) };
}

export function isRedAndShaded(data) {
  const { share, darkest, brightest } = rednessOf(data);
  return share > 0.05 && darkest < 160 && brightest > 200;
}
