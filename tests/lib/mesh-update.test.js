import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fwgl from 'fwgl';
import { assertClose, fwglError } from '../support/expect.js';
import { triples, volumeOf } from '../support/solids.js';

const { Cube, Lines, Mesh, Plane, Points, Scene, Sphere, XMLReader, XMLWriter, memoryUse } = fwgl;
await fwgl.init();

const invalid = (message) => fwglError('INVALID_ARGUMENT', message);
const triangle = (side) => [0, 0, 0, side, 0, 0, 0, side, 0];
const withHeights = (positions, heightAt) => triples(positions).flatMap(([x, , z]) => [x, heightAt(x, z), z]);

test("geometry() has a shape's own size, and makes an equal Mesh", () => {
  const geometry = new Cube({ size: [1, 2, 3], scale: 5 }).geometry();
  assert.deepEqual(
    Object.values(geometry).map(({ length }) => length),
    [72, 36, 72, 48, 96],
  );
  assertClose(volumeOf(geometry), 6, 1e-6);
  assert.deepEqual(new Mesh(geometry).geometry(), geometry);
  // A cone's normal leans by its slope, however its unit mesh is scaled.
  assertClose(new fwgl.Cone({ radius: 3, height: 4 }).geometry().normals[1], 0.6, 1e-6);
  const lines = new Lines({ positions: [0, 0, 0, 1, 2, 3], colors: [1, 0, 0, 0, 1, 0] });
  assert.deepEqual([...lines.geometry().colors], [1, 0, 0, 1, 0, 1, 0, 1]);
  assert.deepEqual(lines.update(lines.geometry()).geometry(), new Lines(lines.geometry()).geometry());
});

test('an update changes what it is given, computes normals, and alters no other node', () => {
  const flat = new Plane({ segments: 4 }).geometry();
  const [mesh, twin] = [new Mesh(flat), new Mesh(flat)];
  assert.equal(mesh.update({ positions: withHeights(flat.positions, (x) => 0.75 * x) }), mesh);
  const copy = mesh.clone();
  for (const normal of triples(mesh.geometry().normals)) assertClose(normal, [-0.6, 0.8, 0], 1e-6);
  assert.deepEqual(mesh.bounds(), { min: [-1, -0.75, -1], max: [1, 0.75, 1] });
  assert.deepEqual([mesh.geometry().uvs, mesh.geometry().indices], [flat.uvs, flat.indices]);

  const sloped = mesh.geometry();
  mesh.update({ positions: flat.positions, normals: triples(flat.positions).map(() => [0, 0, 5]) });
  mesh.update({ colors: triples(flat.positions).map(() => [1, 0, 0]) });
  assert.deepEqual([...mesh.geometry().normals.subarray(0, 3)], [0, 0, 1]);
  assert.deepEqual([twin.geometry(), copy.geometry()], [flat, sloped]);
  assert.deepEqual(new Mesh(flat).geometry(), flat);
});

test('computed normals are those of the constructor, at any scale', () => {
  const { positions, indices } = new Sphere({ segments: 9, rings: 5 }).geometry();
  for (const scale of [1e-15, 1, 1e25]) {
    const scaled = positions.map((value, i) => value * scale * (1 + (i % 5) / 9));
    const updated = new Mesh({ positions, indices }).update({ positions: scaled }).geometry();
    assertClose([...updated.normals], [...new Mesh({ positions: scaled, indices }).geometry().normals], 1e-5);
  }
});

test('the count may grow, shrink, reach nothing and come back', () => {
  const scene = new Scene();
  for (const [Kind, corners] of [
    [Mesh, 3],
    [Lines, 2],
    [Points, 1],
  ]) {
    const node = scene.addObject(new Kind({ positions: [] }));
    for (const count of [6, 3000, 12, 0, 6]) {
      const positions = Float32Array.from({ length: count * 3 }, (_, i) => i % 7);
      const geometry = node.update({ positions }).geometry();
      assert.deepEqual([geometry.positions, [...geometry.indices]], [positions, triples(positions).map((_, i) => i)]);
      assert.equal(node.measure().triangles, corners === 3 ? count / 3 : 0);
    }
  }
  const indexed = new Mesh({ positions: triangle(1), indices: [0, 2, 1] });
  assert.equal(indexed.update({ indices: [] }).measure().triangles, 0);
  assertClose(indexed.update({ indices: [0, 1, 2] }).measure().area, 0.5, 1e-9);
});

test('a polyline stays joined as it grows, and dots take new sizes', () => {
  const trail = new Lines({ positions: [], joined: true });
  assert.deepEqual([...trail.update({ positions: triangle(1) }).geometry().indices], [0, 1, 1, 2]);
  assert.deepEqual([...trail.update({ positions: [...triangle(1), 5, 5, 5] }).geometry().indices], [0, 1, 1, 2, 2, 3]);
  const scene = new Scene();
  const dots = scene.addObject(new Points({ positions: triangle(1), sizes: [1, 2, 3] })).update({ sizes: [7, 8, 9] });
  assert.throws(() => dots.update({ sizes: [1, -2, 3] }), invalid(/sizes\[1\]/));
  assert.match(new XMLWriter().write(scene), /sizes="7 8 9"/);
});

test('a bad update is an error that names the number, and changes nothing', () => {
  const mesh = new Mesh({ positions: [...triangle(1), 1, 1, 0], indices: [0, 1, 2, 2, 1, 3] });
  for (const isDynamic of [false, true]) {
    if (isDynamic) mesh.update({});
    const [before, meshes] = [mesh.geometry(), memoryUse().meshes];
    const positions = before.positions.map((value) => value * 2);
    for (const [update, message] of [
      [{ positions: positions.with(11, Number.NaN) }, /positions\[11\] is NaN/i],
      [{ positions, colors: before.colors.with(2, Infinity) }, /colors\[2\]/],
      [{ positions, indices: [0, 1, 4] }, /indices\[2\] is 4, but the vertices are numbered 0 to 3/],
      [{ indices: [0, 1, Number.NaN] }, /indices\[2\]/],
      [{ indices: [0, 1] }, /each triangle takes three/],
      [{ positions: triangle(2) }, /give new indices too/],
      [{ positions, uvs: [0, 0] }, /4 vertices need 8/],
      [{ positions: [1, 2] }, /three for each vertex/],
      [{ position: positions }, /positions/],
    ])
      assert.throws(() => mesh.update(update), invalid(message));
    assert.deepEqual(mesh.geometry(), before);
    assert.ok(memoryUse().meshes <= meshes);
  }
});

test('rays meet the new surface, however often it moves', () => {
  const scene = new Scene();
  const flat = new Plane({ segments: 16, size: 8 }).geometry();
  const mesh = scene.addObject(new Mesh(flat));
  for (const slope of [0, 1, -3, 0.5, 40]) {
    mesh.update({ positions: withHeights(flat.positions, (x, z) => slope * x + z + 10) });
    for (const [x, z] of [
      [3.3, -1.2],
      [-2.1, 3.7],
    ])
      assertClose(scene.raycast([x, 500, z], [0, -1, 0]).point[1], slope * x + z + 10, 1e-4);
  }
  mesh.update({ positions: [] });
  assert.equal(scene.raycast([0, 500, 0], [0, -1, 0]), null);
});

test('steady updates take no more memory, and disposing gives it all back', () => {
  const flat = new Plane({ segments: 64 }).geometry();
  const mesh = new Mesh(flat).update(flat);
  const before = memoryUse().bytes;
  for (let i = 0; i < 50; i++) mesh.update({ positions: flat.positions.map((value) => value + i) });
  assert.ok(memoryUse().bytes <= before);
  mesh.dispose();
  assert.ok(memoryUse().bytes < before - 65 * 65 * 36);
});

test('files have the updated mesh, and the meshes that shared its geometry keep theirs', async () => {
  const shared = `<mesh geometry="g" positions="${triangle(1).join(' ')}"/><mesh geometry="g"/><mesh geometry="g"/>`;
  const areas = (scene) => scene.objects.map((node) => node.measure().area);
  for (const [index, positions, expected] of [
    [0, triangle(2), [2, 0.5, 0.5]],
    [1, triangle(4), [0.5, 8, 0.5]],
    [0, [], [0, 0.5, 0.5]],
  ]) {
    const scene = await new XMLReader().parseText(`<scene>${shared}</scene>`);
    scene.objects[index].update({ positions });
    assert.deepEqual(areas(await new XMLReader().parseText(new XMLWriter().write(scene))), expected);
    assert.deepEqual(areas(await fwgl.loadScene(await fwgl.writeArchive(scene))), expected);
    assert.equal((await fwgl.loadModel(await fwgl.writeGlb(scene))).measure().area, scene.measure().area);
  }
});

test("an updated part of a model is saved, and the model's other copies keep its file's mesh", async () => {
  const file = `<scene><mesh id="part" positions="${triangle(1).join(' ')}"><cube size="0"/></mesh></scene>`;
  const model = `<model src="data:application/xml,${encodeURIComponent(file)}"/>`;
  const scene = await new XMLReader().parseText(`<scene>${model}${model}</scene>`);
  scene.find('part').update({ positions: triangle(2) });
  const copy = await new XMLReader().parseText(new XMLWriter().write(scene));
  assert.deepEqual(
    copy.objects.map((node) => node.measure().area),
    [2, 0.5],
  );
  assert.equal(copy.measure().nodes, scene.measure().nodes);
});
