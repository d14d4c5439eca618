import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fwgl from 'fwgl';
import { assertClose, fwglError } from '../support/expect.js';

const { Camera, Color, Cube, Light, Lines, Material, Mesh, Point4D, Scene, SceneNode, Sphere, memoryUse } = fwgl;
await fwgl.init();

const invalid = (message) => fwglError('INVALID_ARGUMENT', message);

test('a parent moved by 20 and its child by 10 puts the child at 30', () => {
  const parent = new Cube().translate(20, 0, 0);
  const child = parent.addObject(new Cube()).translate([10, 0, 0]);
  assert.deepEqual(child.worldMatrix.slice(12), [30, 0, 0, 1]);
  assert.deepEqual(child.bounds(), { min: [29, -1, -1], max: [31, 1, 1] });
});

test('values are live, read back as set, and are copied when set', () => {
  const point = new Point4D(0.1, 0.2, 0.3);
  const cube = new Cube({ position: point, rotation: [0, 450, 0], color: new Color(0.1, 0.2, 0.3) });
  point.x = 9;
  cube.position.y += 5;
  cube.scaling.z = 2;
  cube.color.r = 1;
  assert.deepEqual([...cube.position], [0.1, 5.2, 0.3]);
  assert.equal(cube.rotation.getY(), 450);
  assert.deepEqual(cube.matrix, [0, 0, -1, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0.1, 5.2, 0.3, 1]);
  assert.deepEqual([cube.color.getRed(), cube.color.g], [1, 0.2]);
  assert.ok(cube.position instanceof Point4D && cube.color instanceof Color);
  assert.equal(JSON.stringify(cube.position), '{"x":0.1,"y":5.2,"z":0.3}');
  cube.color = '#336699';
  assert.equal(String(cube.color), '#336699');
});

test('the same turn of many nodes reaches each in order, whatever comes between', () => {
  const nodes = Array.from({ length: 3000 }, () => new SceneNode());
  const camera = new Camera([0, 0, 5]);
  for (const [i, node] of nodes.entries()) {
    node.rotate(0, 30, 0).rotate(0, 30, 0);
    if (i % 700 === 1) assert.equal(node.rotation.y, 60);
    if (i === 1500) new Sphere({ segments: 512, rings: 512 }).dispose();
    if (i === 2000) node.setRotation(0, 10, 0);
    if (i === 2001) node.dispose();
    if (i === 2002) nodes[2001] = new SceneNode({ rotation: [0, 60, 0] });
  }
  camera.rotate(0, 30, 0).setPosition(1, 1, 1);
  assert.deepEqual(
    nodes.flatMap((node, i) => (node.rotation.y === 60 ? [] : [[i, node.rotation.y]])),
    [[2000, 10]],
  );
  assert.deepEqual([camera.target, camera.rotation.y], [null, 30]);

  const gone = nodes[0].addObject(new Cube());
  nodes[0].dispose();
  nodes[1].rotate(0, 30, 0);
  assert.throws(() => gone.rotate(0, 30, 0), { code: 'DISPOSED' });
});

test('a node is always the same object, and the graph follows adding, moving and removing', () => {
  const scene = new Scene();
  const [a, b, c] = ['a', 'b', 'c'].map((id) => scene.addObject(new SceneNode(id)));
  const camera = scene.addCamera(new Camera());
  a.addObject(c);
  scene.addObject(a);
  assert.deepEqual(
    scene.objects.map((node) => node.id),
    ['b', '', 'a'],
  );
  assert.ok(scene.find('c') === c && c.parentNode === a && a.parentNode === null && scene.activeCamera === camera);
  assert.throws(() => scene.removeObject(c), invalid(/direct child/));
  scene.removeObject(scene.removeObject(a));
  assert.equal(scene.find('c'), null);
  assert.ok(b.addObject(a) === a && scene.find('c') === c);
});

test('a clone has the same classes, shares materials, and goes its own way', () => {
  const material = new Material({ shininess: 5 });
  const original = new Sphere({ id: 'ball', radius: 0.1, material });
  original.addObject(new Light({ id: 'glow', range: 3 }));
  const copy = original.clone().translate(1, 0, 0);
  copy.find('glow').range = 4;
  assert.ok(copy instanceof Sphere && copy.objects[0] instanceof Light && copy.material === material);
  assert.deepEqual([copy.radius, original.position.x, original.find('glow').range], [0.1, 0, 3]);
});

test("the 2012 engine's constructors give its defaults", () => {
  const camera = new Camera(new Point4D(3, 3, 5), new Point4D(0, 1, 0), new Point4D(0, 1, 0));
  assert.deepEqual([camera.location.getZ(), camera.target.getY(), camera.fovY, camera.aspectRatio], [5, 1, 45, null]);
  const light = new Light([0, 0, 1]);
  assert.deepEqual(
    [[...light.lightPosition], [...light.ambientColor], [...light.diffuseColor]],
    [
      [0, 0, 1],
      [0, 0, 0],
      [1, 1, 1],
    ],
  );
  const cube = new Cube(undefined, [1, 0, 0], 'red');
  assert.deepEqual([cube.id, [...cube.color], cube.measure().area], ['red', [1, 0, 0], 24]);
  assertClose(new SceneNode().rotate(0, 0, 90).quaternion, [0, 0, Math.SQRT1_2, Math.SQRT1_2]);
});

test('meshes take flat lists, typed arrays or points', () => {
  const points = [
    [0, 0, 0],
    [2, 0, 0],
    [0, 2, 0],
  ];
  for (const positions of [
    points,
    points.flat(),
    new Float32Array(points.flat()),
    points.map((p) => new Point4D(...p)),
  ]) {
    assert.equal(new Mesh({ positions, indices: new Uint16Array([0, 1, 2]) }).measure().area, 2);
  }
  assert.deepEqual(new Lines({ positions: points, indices: [0, 1, 1, 2] }).bounds().max, [2, 2, 0]);
});

test('a refused call names the cause, and changes nothing', () => {
  const scene = new Scene();
  const cube = scene.addObject(new Cube({ id: 'box', position: [1, 2, 3] }));
  const child = cube.addObject(new Cube());
  const before = [memoryUse().nodes, cube.matrix, String(cube.color)];
  const cases = [
    [() => cube.translate(1, Number.NaN, 0), /\(1, NaN, 0\)/],
    [() => cube.rotate(Number.POSITIVE_INFINITY, 0, 0), /Infinity/],
    [() => cube.setPosition(1, 2), /three numbers.*\[1, 2, undefined\]/],
    [() => Object.assign(cube.scale, { x: 2 }), /scaling\.x/],
    [() => cube.scale('2'), /the text "2"/],
    [() => Object.assign(cube.position, { x: Number.NaN }), /NaN/],
    [() => Object.assign(cube.position, { x: undefined }), /x must be a number/],
    [() => cube.position.set(7, 7, Number.NaN), /NaN/],
    [() => Object.assign(cube, { color: [255, 0, 0] }), /Divide by 255/],
    [() => Object.assign(cube, { color: 'tomatoe' }), /Did you mean "tomato"/],
    [() => Object.assign(cube, { color: null }), /needs a value/],
    [() => cube.setTexture(5), /a Texture, an address/],
    [() => scene.addObject(Promise.resolve(cube)), /await/],
    [() => scene.addObject(new Point4D()), /class Point4D/],
    [() => scene.addCamera(cube), /a Camera, not an object of the class Cube/],
    [() => scene.update(Number.NaN), /NaN/],
    [() => scene.draw(null), /is its id right/],
    [() => new Cube({ colour: 'red' }), /Did you mean "color"/],
    [() => new Cube([1, 2, 3]), /24 points/],
    [() => new Sphere({ radius: -1 }), /radius must be at least 0/],
    [() => new Mesh({ positions: [0, 0, 0, 1, 0, 0, 0, 1, null] }), /positions\[8\]/],
    [() => new Camera({ projection: 'flat' }), /"perspective" or "orthographic"/],
  ];
  for (const [call, message] of cases) assert.throws(call, invalid(message));
  assert.throws(() => child.addObject(cube), fwglError('CYCLE', /"box".*own ancestor/));
  assert.deepEqual([memoryUse().nodes, cube.matrix, String(cube.color)], before);
  assert.ok(scene.objects[0] === cube && child.parentNode === cube);
});

test('what has been disposed says so, though its slot is used again', () => {
  const scene = new Scene();
  const cube = scene.addObject(new Cube());
  const child = cube.addObject(new Cube());
  const { position } = child;
  cube.dispose();
  cube.dispose();
  const fresh = [new Cube(), new Cube()];
  const uses = [
    () => child.translate(1, 0, 0),
    () => position.x,
    () => cube.objects,
    () => cube.id,
    () => cube.clone(),
    () => scene.addObject(child),
  ];
  for (const use of uses) assert.throws(use, fwglError('DISPOSED', /disposed/));
  assert.deepEqual([scene.objects, child.disposed, fresh[0].disposed], [[], true, false]);
  scene.dispose();
  assert.throws(() => scene.addObject(fresh[0]), { code: 'DISPOSED' });
});

test('every option of every class is a property that reads back', () => {
  const classes = { ...fwgl };
  const samples = {
    Cube: { size: [1, 2, 3], visible: false },
    Sphere: { radius: 2, segments: 5, rings: 4 },
    Cylinder: { radius: 2, topRadius: 1, height: 3, segments: 5 },
    Cone: { radius: 2, height: 3, segments: 5 },
    Torus: { radius: 2, tube: 0.1, segments: 5, rings: 4 },
    Capsule: { radius: 2, height: 9, segments: 5, rings: 4 },
    Camera: {
      target: [1, 2, 3],
      upVec: [0, 0, 1],
      projection: 'orthographic',
      fovY: 9,
      viewHeight: 8,
      nearPlaneDistance: 2,
      farPlaneDistance: 7,
      aspectRatio: 3,
    },
    Light: {
      type: 'spot',
      target: [1, 2, 3],
      ambientColor: [0, 1, 2],
      specularColor: [1, 0, 0],
      range: 5,
      attenuation: [1, 2, 3],
      angle: 10,
      softness: 1,
    },
    Material: {
      model: 'unlit',
      ambient: [1, 0, 0],
      diffuse: [0, 1, 0],
      specular: [0, 0, 1],
      tint: [1, 1, 0],
      emissive: [0, 1, 1],
      opacity: 0.5,
      doubleSided: true,
    },
  };
  for (const [name, options] of Object.entries(samples)) {
    const made = new classes[name](options);
    assert.deepEqual(
      Object.fromEntries(Object.keys(options).map((key) => [key, made[key]?.toArray?.() ?? made[key]])),
      options,
    );
  }
  assert.deepEqual(new fwgl.Plane({ size: [4, 6] }).bounds(), { min: [-2, 0, -3], max: [2, 0, 3] });
});

test('a chain of 100,000 nodes can be built, cloned, searched and disposed', () => {
  const top = new SceneNode();
  let last = top;
  for (let i = 0; i < 100_000; i++) last = last.addObject(new SceneNode()).translate(1, 0, 0);
  last.id = 'end';
  const copy = top.clone();
  assert.equal(copy.find('end').worldMatrix[12], 100_000);
  top.dispose();
  assert.ok(last.disposed && !copy.disposed);
});

test('find gives the very object, however its siblings have been added, moved, removed and disposed', () => {
  const scene = new Scene();
  const parents = [scene, scene.addObject(new SceneNode())];
  const nodes = Array.from({ length: 12 }, (_, i) => new Cube({ id: `n${i}` }));
  const parentOf = new Map();
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  for (let edit = 0; edit < 3000; edit++) {
    const i = below(nodes.length);
    const action = below(4);
    if (action < 2) parents[action].addObject(nodes[i]);
    else if (action === 2) parentOf.get(i)?.removeObject(nodes[i]);
    else {
      nodes[i].dispose();
      nodes[i] = new Cube({ id: `n${i}` });
    }
    parentOf.set(i, parents[action]);
    const asked = below(nodes.length);
    assert.equal(scene.find(`n${asked}`), parentOf.get(asked) ? nodes[asked] : null, `edit ${edit}`);
  }
});
