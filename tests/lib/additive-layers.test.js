import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, init, Scene, SceneNode, XMLReader } from 'fwgl';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { advance, placeOf, radians, slide } from '../support/animated.js';
import { assertClose } from '../support/expect.js';

await init();

const turned = (...degrees) => new Quaternion().setFromEuler(new Euler(...degrees.map(radians), 'ZYX'));

test("it adds the clip's change from its first frame to the layers below, by its weight", () => {
  const scene = new Scene();
  const cube = scene.addObject(new Cube());
  const tracksOf = (ends) =>
    Object.entries(ends).flatMap(([property, [from, to]]) => slide('', from, to, { property }).tracks);
  cube.addClip({
    name: 'walk',
    tracks: tracksOf({
      position: [
        [0, 0, 0],
        [8, 0, 0],
      ],
      rotation: [
        [0, 0, 0],
        [0, 80, 0],
      ],
    }),
  });
  cube.addClip({
    name: 'nod',
    tracks: tracksOf({
      position: [
        [5, 5, 5],
        [5, 9, 5],
      ],
      rotation: [
        [0, 0, 30],
        [40, 0, 30],
      ],
      scale: [1, 2],
    }),
  });
  cube.play('walk');
  const nod = cube.play('nod', { layer: 1, additive: true, weight: 0.5 });
  advance(scene, 0.5, 20);
  const wanted = new Matrix4().compose(
    new Vector3(4, 1, 0),
    turned(0, 40, 0).multiply(turned(10, 0, 0)),
    new Vector3().setScalar(1.25),
  );
  assertClose(cube.matrix, wanted.elements);
  nod.stop(0.5);
  scene.update(0.25);
  assertClose(placeOf(cube), [6, 0.75, 0]);
  cube.stop();
  assertClose(cube.matrix, new Matrix4().elements);
});

test('over nothing it adds to the rest pose, within its mask, and a higher layer replaces it', () => {
  const scene = new Scene();
  const top = scene.addObject(new SceneNode());
  const ids = ['a', 'b', 'c'];
  for (const id of ids) top.addObject(new Cube({ id, position: [10, 0, 0] }));
  top.addClip({ name: 'rise', tracks: ids.flatMap((target) => slide('', [0, 0, 0], [2, 0, 0], { target }).tracks) });
  top.addClip(slide('hold', [3, 0, 0], [3, 0, 0], { target: 'c' }));
  top.play('rise', { additive: true, except: 'b' });
  top.play('hold', { layer: 1 });
  advance(scene, 2.5, 50);
  assertClose(
    top.objects.map(({ position }) => position.x),
    [11, 10, 3],
  );
});

test("a controller's layer can be additive, and so can a <play>", async () => {
  const scene = await new XMLReader().parseText(`<scene><cube>
    <clip name="walk"><track property="position" times="0 1" values="0 0 0; 8 0 0"/></clip>
    <clip name="bob"><track property="position" times="0 1" values="1 1 1; 1 5 1"/></clip>
    <controller parameters="effort: .5">
      <state name="walk"/>
      <layer additive="true" weight="effort"><state name="bob"/></layer>
    </controller>
    <play clip="bob" additive="true"/>
  </cube></scene>`);
  scene.addObject(scene.objects[0].clone());
  scene.update(0.5);
  assertClose(scene.objects.flatMap(placeOf), [4, 3, 0, 4, 3, 0]);
  assert.deepEqual(scene.warnings, []);
});
