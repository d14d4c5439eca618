// Spaces, searching and pruning the graph, a node's data, and materials by name.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fwgl from 'fwgl';
import * as three from 'three';
import { assertClose, fwglError } from '../support/expect.js';

const { Camera, Cube, Light, Material, Scene, SceneNode, Sphere, XMLReader, XMLWriter, loadModel, loadScene } = fwgl;
await fwgl.init();

const invalid = (message) => fwglError('INVALID_ARGUMENT', message);
const ids = (nodes) => nodes.map(({ id }) => id).join(' ');

function twinOf(node, parent) {
  const twin = new three.Object3D();
  twin.position.set(...node.position);
  twin.rotation.set(...[...node.rotation].map(three.MathUtils.degToRad), 'ZYX');
  twin.scale.set(...node.scaling);
  parent?.add(twin);
  return twin;
}

test("world positions, rotations and conversions are three.js's", () => {
  const parent = new SceneNode({ position: [1, 2, 3], rotation: [20, 50, -70], scale: 2 });
  const child = parent.addObject(new Cube({ position: [4, 0, -1], rotation: [-35, 10, 5], scale: [1, 3, 0.5] }));
  const twin = twinOf(child, twinOf(parent));
  assertClose(child.worldPosition, twin.getWorldPosition(new three.Vector3()), 1e-9);
  const turn = twin.getWorldQuaternion(new three.Quaternion());
  assertClose(Math.abs(turn.dot(new three.Quaternion(...child.worldQuaternion))), 1, 1e-9);
  assertClose(child.forward, twin.getWorldDirection(new three.Vector3()), 1e-9);
  assertClose(child.toWorld([5, 6, 7]), twin.localToWorld(new three.Vector3(5, 6, 7)), 1e-9);
  assertClose(child.toLocal([5, 6, 7]), twin.worldToLocal(new three.Vector3(5, 6, 7)), 1e-9);
  child.worldPosition = [9, 8, 7];
  assertClose(child.worldMatrix.slice(12, 15), [9, 8, 7], 1e-9);
  assertClose(new Camera([3, 0, 4], [0, 0, 0]).forward, [-0.6, 0, -0.8]);
  assert.throws(() => child.setScale(0).toLocal([1, 1, 1]), invalid(/scaled to 0/));
});

test('keepWorld keeps a node in place under any parent, and a camera on its target', () => {
  const from = new SceneNode({ position: [1, 2, 3], rotation: [0, 30, 10] });
  const to = new SceneNode({ position: [-5, 0, 1], rotation: [45, 0, 80], scale: [1, -2, 4] });
  const cube = from.addObject(new Cube({ position: [0, 1, 0], rotation: [10, 20, 30] }));
  const before = cube.worldMatrix;
  to.addObject(cube, { keepWorld: true });
  assert.equal(cube.parentNode, to);
  assertClose(cube.worldMatrix, before);
  const camera = from.addObject(new Camera([0, 0, 5], [1, 0, 0]), { keepWorld: true });
  assertClose([...camera.worldPosition, ...from.toWorld(camera.target)], [0, 0, 5, 1, 0, 0]);

  assert.throws(() => cube.addObject(to, { keepWorld: true }), fwglError('CYCLE', /ancestor/));
  assert.throws(() => new SceneNode({ scale: 0 }).addObject(cube, { keepWorld: true }), invalid(/scaled to 0/));
  assert.throws(() => from.addObject(cube, { keepworld: true }), invalid(/keepWorld/));
  assert.equal(cube.parentNode, to);
  assertClose(cube.worldMatrix, before);
});

test('findAll goes depth first, and remove and clear leave nodes that can be added again', () => {
  const scene = new Scene();
  const a = scene.addObject(new SceneNode('a'));
  const b = a.addObject(new Cube({ id: 'b', data: { sku: 7 } }));
  b.addObject(new Light({ id: 'c' }));
  a.addObject(new Sphere({ id: 'd' }));
  scene.addObject(new Cube({ id: 'e' }));
  assert.deepEqual([scene.findAll(), a.findAll(), b.findAll(Cube)].map(ids), ['a b c d e', 'b c d', '']);
  assert.equal(ids(scene.findAll(Cube)), 'b e');
  assert.equal(ids(scene.findAll((each) => each.data.sku)), 'b');
  assert.throws(() => scene.findAll('b'), invalid(/a class such as Light/));
  assert.throws(() => a.remove(b), invalid(/child.remove\(\)/));
  assert.equal(b.scene, scene);
  assert.equal(b.remove().remove().scene, null);
  assert.equal(ids(scene.clear().findAll()), '');
  assert.equal(ids(scene.addObject(a).scene.findAll()), 'a d');
});

test('data is copied when set, live when read, and goes through clones, XML, archives and GLB', async () => {
  const given = { name: '<b> & "é"\n', sizes: [1.0000000001, null] };
  const scene = new Scene();
  const cube = scene.addObject(new Cube({ id: 'cube', data: given }));
  given.sizes.push('later');
  cube.data.stock = { left: 3 };
  const wanted = { name: given.name, sizes: [1.0000000001, null], stock: { left: 3 } };
  const copy = cube.clone();
  assert.deepEqual(copy.data, wanted);
  copy.data.stock.left = 0;
  cube.data.long = wanted.long = 'x'.repeat(100000);
  const saved = [
    await new XMLReader().parseText(new XMLWriter().write(scene)),
    await loadScene(await fwgl.writeArchive(scene)),
    await loadModel(await fwgl.writeGlb(scene)),
  ];
  for (const each of saved) assert.deepEqual(each.find('cube').data, wanted);
});

test('data that is not JSON is refused, and reading data does not change its file', async () => {
  const cube = new Cube({ data: { a: 1 } });
  const loop = {};
  loop.self = loop;
  for (const wrong of [{ b: Number.NaN }, { b: cube }, { b: new Map() }, { b() {} }, loop, [1], 5, null])
    assert.throws(() => Object.assign(cube, { data: wrong }), invalid(/data must be/));
  assert.deepEqual(cube.data, { a: 1 });
  for (const text of ['{a: 1}', '{"a": 01}', '{"a": 1,}', '[]', '{} {}', '{"a": "\\x"}', `{"a":${'['.repeat(3000)}`])
    await assert.rejects(new XMLReader().parseText(`<scene><cube data='${text}'/></scene>`), /must be a JSON object/);
  const xml = `<scene><cube data='{ "a" : [1.50, -2e3, true] }'/></scene>`;
  const scene = await new XMLReader().parseText(xml);
  assert.deepEqual(scene.objects[0].data, { a: [1.5, -2000, true] });
  assert.equal(new XMLWriter().write(scene), xml);
});

const triangle = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer).toString('base64');
const primitive = (material) => ({ attributes: { POSITION: 0 }, material });
const gltf = JSON.stringify({
  asset: { version: '2.0' },
  buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${triangle}` }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }],
  materials: [{ name: 'Brass' }, { name: 'Shade', pbrMetallicRoughness: { roughnessFactor: 0.25 } }],
  meshes: [{ primitives: [primitive(1), primitive(0)], extras: { sku: 1, maker: 'Us', targetNames: [] } }],
  nodes: [
    { name: 'lamp', mesh: 0, extras: { sku: 2 } },
    { name: 'note', mesh: 0 },
    { name: 'text', extras: 'a "word"' },
    { name: 'list', extras: [1, 2] },
  ],
});
const lamp = `data:model/gltf+json;base64,${btoa(gltf)}`;

test("glTF's extras are a node's data, over its mesh's, and an edit to them is an override", async () => {
  const xml = `<scene><model src="${lamp}"/></scene>`;
  const scene = await new XMLReader().parseText(xml);
  assert.deepEqual(
    ['lamp', 'note', 'text', 'list'].map((id) => scene.find(id).data),
    [{ sku: 2, maker: 'Us' }, { sku: 1, maker: 'Us' }, { value: 'a "word"' }, { value: [1, 2] }],
  );
  assert.equal(new XMLWriter().write(scene), xml);
  scene.find('lamp').data.sku = 3;
  const again = await new XMLReader().parseText(new XMLWriter().write(scene));
  assert.deepEqual(again.find('lamp').data, { sku: 3, maker: 'Us' });
});

test("a model's materials are found by name, and a clone of one is its own", async () => {
  const model = await loadModel(lamp);
  assert.equal(ids(model.materials), 'Shade Brass');
  assert.equal(model.findMaterial('Glass'), null);
  const shade = model.findMaterial('Shade');
  shade.normalMap = new fwgl.Texture({ width: 1, height: 1, data: [128, 128, 255, 255] });
  const copy = shade.clone();
  assert.deepEqual([copy.id, copy.roughness, copy.normalMap === shade.normalMap], ['Shade', 0.25, true]);
  Object.assign(copy, { id: 'Matt', roughness: 1 });
  assert.deepEqual([shade.id, shade.roughness], ['Shade', 0.25]);
});

test("a material's id is saved in XML, and follows a renaming", async () => {
  const text = '<scene><material id="old"/><cube material="old"/><sphere material="old"/></scene>';
  const scene = await new XMLReader().parseText(text);
  scene.objects[0].material.id = 'new';
  assert.equal(new XMLWriter().write(scene), text.replaceAll('old', 'new'));
  scene.addObject(new Cube({ material: new Material({ id: 'own' }) }));
  const again = await new XMLReader().parseText(new XMLWriter().write(scene));
  assert.equal(ids(again.objects.map(({ material }) => material)), 'new new own');
});
