import { Gltf } from './gltf.js';

/**
 * A white unlit square, each of whose vertices has these weights, one for each of the joints `bone0`, `bone1` and so on.
 * Its morph target moves it up by 1.
 */
export function manyBonesGltf(weights) {
  const file = new Gltf();
  const primitive = file.square({
    material: file.add('materials', { extensions: { KHR_materials_unlit: {} } }),
    targets: [{ POSITION: file.accessor(new Array(4).fill([0, 1, 0]), 'VEC3') }],
  });
  for (let set = 0; set * 4 < weights.length; set++) {
    const joints = [0, 1, 2, 3].map((k) => set * 4 + k);
    const ofEach = (pick) =>
      new Array(4).fill(joints.map((joint) => (joint < weights.length ? pick(joint) : 0))).flat();
    primitive.attributes[`JOINTS_${set}`] = file.accessor(Uint8Array.from(ofEach((joint) => joint)), 'VEC4');
    primitive.attributes[`WEIGHTS_${set}`] = file.accessor(
      ofEach((joint) => weights[joint]),
      'VEC4',
    );
  }
  file.show(primitive, { name: 'skin', skin: 0 });
  const joints = weights.map((_, i) => file.add('nodes', { name: `bone${i}` }));
  file.root({ name: 'bones', children: joints });
  file.add('skins', { joints });
  return file.glb();
}
