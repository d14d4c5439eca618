import { quartersPng } from './files.js';
import { Gltf } from './gltf.js';

/** A textured square with a skin of two joints, a morph target and a clip of two seconds. */
export function riggedGltf() {
  const file = new Gltf();
  const texture = { index: file.texture(quartersPng) };
  const material = file.add('materials', {
    name: 'skin',
    pbrMetallicRoughness: { baseColorTexture: texture, metallicFactor: 0.25 },
    normalTexture: { ...texture, texCoord: 1, scale: 0.5 },
  });
  const primitive = file.square({
    material,
    targets: [{ POSITION: file.accessor([0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4], 'VEC3') }],
  });
  Object.assign(primitive.attributes, {
    TEXCOORD_1: file.accessor([0, 0, 0.5, 0, 0.5, 0.5, 0, 0.5], 'VEC2'),
    JOINTS_0: file.accessor(Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0), 'VEC4'),
    WEIGHTS_0: file.accessor([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 0, 0], 'VEC4'),
  });
  const body = file.show(primitive, { name: 'body', skin: 0, weights: [0] });
  const tip = file.add('nodes', { name: 'tip', translation: [0, 1, 0] });
  const base = file.root({ name: 'base', children: [tip] });
  const shifted = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];
  file.add('skins', { joints: [base, tip], inverseBindMatrices: file.accessor([shifted(0), shifted(-1)], 'MAT4') });
  const input = file.accessor([0, 2], 'SCALAR');
  file.add('animations', {
    name: 'wave',
    samplers: [
      { input, output: file.accessor([0, 0, 0, 1, 0, 0, 1, 0], 'VEC4'), interpolation: 'STEP' },
      { input, output: file.accessor([0, 0, 0.5, 0.5, 1, 0], 'SCALAR'), interpolation: 'CUBICSPLINE' },
    ],
    channels: [
      { sampler: 0, target: { node: tip, path: 'rotation' } },
      { sampler: 1, target: { node: body, path: 'weights' } },
    ],
  });
  return file;
}

/** What a GLB says of that rig, by its nodes' names. */
export function rigIn({ json, read }) {
  const name = (index) => json.nodes[index].name;
  const body = json.nodes.find((node) => node.name === 'body');
  const [{ attributes, targets }] = json.meshes[body.mesh].primitives;
  const [{ channels, samplers }] = json.animations;
  return {
    joints: json.skins[body.skin].joints.map(name),
    binds: read(json.skins[body.skin].inverseBindMatrices),
    morph: read(targets[0].POSITION),
    secondUvs: read(attributes.TEXCOORD_1),
    channels: channels.map(({ sampler, target }) => {
      const { input, output, interpolation } = samplers[sampler];
      return [name(target.node), target.path, interpolation, read(input), read(output)];
    }),
  };
}
