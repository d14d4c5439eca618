// What beginners do with points, colours, methods, empty lists and large numbers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  Camera,
  Color,
  Cube,
  init,
  Light,
  Lines,
  loadModel,
  Material,
  Mesh,
  Point4D,
  Points,
  renderPixels,
  renderSvg,
  Scene,
  SceneNode,
  writeArchive,
  writeGlb,
  XMLReader,
  XMLWriter,
} from 'fwgl';
import { assertClose, fwglError } from '../support/expect.js';
import { assertValidGlb } from '../support/validate.js';

await init();
const refusal = (message) => fwglError('INVALID_ARGUMENT', message);

test('live points and colours can be spread, listed and cloned, and the copies stand still', () => {
  const cube = new Cube({ position: [1, 2, 3], rotation: [1, 2, 3], scale: [1, 2, 3], color: [1, 0.5, 0] });
  const points = [cube.position, cube.rotation, cube.scaling, new Camera([0, 0, 9], [1, 2, 3]).target];
  const colors = [
    cube.color,
    new Material({ tint: [1, 0.5, 0] }).tint,
    new Light({ diffuseColor: [1, 0.5, 0] }).diffuseColor,
  ];
  for (const [values, plain] of [
    [points, { x: 1, y: 2, z: 3 }],
    [colors, { r: 1, g: 0.5, b: 0, a: 1 }],
  ]) {
    for (const value of values) {
      for (const copy of [{ ...value }, structuredClone(value), JSON.parse(JSON.stringify(value))])
        assert.deepEqual(copy, plain);
      assert.deepEqual(Object.keys(value), Object.keys(plain));
    }
  }
  const before = { ...cube.position };
  cube.position = { ...before, y: 7 };
  cube.color = { ...cube.color, a: 0.5 };
  assert.deepEqual([before.y, [...cube.position], cube.color.a], [2, [1, 7, 3], 0.5]);
});

test('setting scale scales, and setting another method says what to write', () => {
  const cube = new Cube();
  cube.scale = 2;
  assert.deepEqual([...cube.scale(3).scaling], [6, 6, 6]);
  cube.scale = [1, 2, 3];
  assert.throws(() => (cube.scale *= 2), refusal(/use scaling/));
  assert.throws(() => (cube.scale.x = 2), refusal(/scale is a method/));
  assert.throws(() => (cube.rotate = [0, 45, 0]), refusal(/rotate is a method.*set rotation/));
  assert.throws(() => (cube.translate = 1), refusal(/set position/));
  for (const name of ['lookAt', 'setPosition', 'setRotation', 'setScale', 'setMatrix', 'setTexture', 'play', 'tween']) {
    assert.throws(() => (cube[name] = [1, 2, 3]), refusal(new RegExp(`call ${name}\\(`)));
    assert.equal(typeof cube[name], 'function');
  }
  assert.deepEqual([...cube.scaling], [1, 2, 3]);
});

test('a subclass or a function can still take the place of a method', () => {
  class Slow extends SceneNode {
    translate(x, y, z) {
      return super.translate(x / 2, y, z);
    }
  }
  const [slow, stuck] = [new Slow(), new SceneNode()];
  stuck.translate = () => stuck;
  assert.deepEqual(
    [slow, stuck, new SceneNode()].map((node) => node.translate(4, 0, 0).position.x),
    [2, 0, 4],
  );
});

test('Color and Point4D take every form that setters do, and refuse the rest', () => {
  assert.deepEqual({ ...new Color('red') }, { r: 1, g: 0, b: 0, a: 1 });
  assertClose(Object.values(new Color('#ff800033')), [1, 128 / 255, 0, 0.2]);
  for (const given of [[0, 0, 1], new Color(0, 0, 1), new Cube({ color: 'blue' }).color, 'hsl(240 100% 50%)'])
    assertClose(Object.values(new Color(given)), [0, 0, 1, 1]);
  assert.deepEqual([String(new Color()), String(new Color(1))], ['#000000', '#ff0000']);
  assert.throws(() => new Color('rde'), refusal(/rde/));
  assert.throws(() => new Color(0xff8000), refusal(/as in '#ff8000'/));
  assert.throws(() => new Color('1', 0, 0), refusal(/the text "1"/));

  const { position } = new Cube({ position: [1, 2, 3] });
  for (const point of [new Point4D([1, 2, 3]), new Point4D(position), new Point4D().set([1, 2, 3])])
    assert.deepEqual({ ...point }, { x: 1, y: 2, z: 3, w: 1 });
  assert.deepEqual([...position.set(new Point4D(4, 5, 6))], [4, 5, 6]);
  for (const make of [() => new Point4D('1', 2, 3), () => new Point4D([1, 2]), () => new Point4D().set(1, 2)])
    assert.throws(make, refusal(/numbers/));
});

test('points, lines and meshes with no positions draw nothing, are not picked, and are saved', async () => {
  const scene = new Scene();
  const blank = await renderPixels(scene, { width: 4, height: 4 });
  const types = [Points, Lines, Mesh];
  for (const Type of types) {
    const node = scene.addObject(new Type({ id: Type.name, positions: [], colors: [], indices: [], color: 'red' }));
    node.addObject(new Type({ positions: new Float32Array(0) }).clone());
    assert.deepEqual(node.vertexPositions(), []);
  }
  assert.deepEqual(await renderPixels(scene, { width: 4, height: 4 }), blank);
  assert.doesNotMatch(await renderSvg(scene), /<(polygon|path|line)/);
  assert.deepEqual([scene.pick(400, 300), scene.raycast([0, 0, 5], [0, 0, -1])], [null, null]);
  assert.equal(scene.measure().triangles, 0);
  const copies = [
    await new XMLReader().parseText(new XMLWriter().write(scene)),
    await loadModel(await writeArchive(scene)),
  ];
  for (const copy of copies) {
    for (const Type of types) {
      const node = copy.find(Type.name);
      assert.deepEqual([node.constructor, String(node.color), node.objects.length], [Type, '#ff0000', 1]);
    }
  }
  await assertValidGlb(await writeGlb(scene));
  assert.deepEqual(scene.warnings, []);
  assert.throws(() => new Mesh({ positions: [], indices: [0, 1, 2] }), refusal(/no positions/));
  assert.throws(() => new Points({ positions: [], colors: [1, 0, 0] }), refusal(/colors has 3 numbers/));
});

/** Each puts a number where the limit of 1e30 applies. */
const uses = {
  position: (n) => new Cube({ position: [n, 0, 0] }),
  rotation: (n) => new Cube().rotate(n, 0, 0),
  scale: (n) => new Cube({ scale: n }),
  size: (n) => new Cube({ size: n }),
  quaternion: (n) => Object.assign(new Cube(), { quaternion: [n, n, 0, 0] }),
  lookAt: (n) => new SceneNode({ scale: 0.5 }).addObject(new Cube()).lookAt(n, 0, 0),
  matrix: (n) => new Cube().setMatrix([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, n, 0, 0, 1]),
  far: (n) => new Camera({ farPlaneDistance: n }),
  intensity: (n) => new Light({ intensity: n }),
  vertex: (n) => new Points({ positions: [n, 0, 0] }),
  update: (n) => new Scene().update(n),
  ray: (n) => new Scene().raycast([n, 0, 0], [1, 0, 0]),
  xml: (n) => new XMLReader().parseText(`<scene><cube position="${n} 0 0"/></scene>`),
};

test('1e30 is taken, and saved, and the refusal of more names the limit', async () => {
  const scene = new Scene();
  for (const [name, use] of Object.entries(uses)) {
    const made = await use(1e30);
    if (made instanceof SceneNode && !made.parentNode) scene.addObject(made).id = name;
    await assert.rejects(async () => use(2e30), { message: /1e30/ }, name);
  }
  const copies = [
    await new XMLReader().parseText(new XMLWriter().write(scene)),
    await loadModel(await writeArchive(scene)),
    await loadModel(await writeGlb(scene)),
  ];
  for (const copy of copies) {
    const numbers = [copy.find('position').position.x, copy.find('scale').scaling.x, copy.find('far').farPlaneDistance];
    assertClose([...numbers, copy.find('vertex').vertexPositions()[0]], [1e30, 1e30, 1e30, 1e30], 1e23);
  }
});
