// What the package's types accept and refuse. tests/lib/types.test.js compiles this, and nothing runs it.
import { Cube, Light, Material, Plane, type PointLike, Scene, SceneNode, type SceneOrNode } from 'fwgl';
import type { Emitter } from 'fwgl/effects';
import type { Body } from 'fwgl/physics';

const [scene, cube] = [new Scene({ background: 'white' }), new Cube()];

cube.tween({ position: [0, 1, 0], scale: 2, color: 'red', 'material.roughness': 1, 'morph.smile': 1 });
cube.tween({ 'texture.offset': [1, 0], 'material.normalMap.tiling': 2 });
scene.find('lamp')?.tween({ intensity: 2 });
// @ts-expect-error: a misspelt key
cube.tween({ postion: [0, 1, 0] });
// @ts-expect-error: a misspelt key of the material
cube.tween({ 'material.roughnes': 1 });
// @ts-expect-error: a number for a point
cube.tween({ position: 1 });

const numbers = [1, 2, 3];
const points: PointLike[] = [
  numbers,
  [...numbers],
  [1, 2, 3, 1],
  new Float32Array(3),
  cube.position,
  { x: 1, y: 2, z: 3 },
];
cube.position = points[0];
// @ts-expect-error: too few
cube.position = [1, 2];
// @ts-expect-error: too many
new Plane({ size: [1, 2, 3] });
// @ts-expect-error: too few
new Light({ diffuseColor: [1, 0] });

// Whatever XML takes.
cube.size = 2;
cube.matrix = cube.worldMatrix;
cube.texture = 'crate.png';
new Material().normalMap = 'bumps.png';
scene.environment = 'evening.hdr';
export function restyle(body: Body, emitter: Emitter): void {
  body.size = 2;
  body.lock = 'x y';
  emitter.color = 'gold';
}

export function addMarker(parent: SceneOrNode): number {
  const marker: SceneNode = parent.addObject(new SceneNode('marker'));
  parent.tween({ visible: true });
  return parent.find('marker') === marker ? parent.findAll(Cube)[0].size.x : parent.bounds().max[0];
}
addMarker(scene);
addMarker(cube);
