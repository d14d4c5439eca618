import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fwgl from 'fwgl';
import { Spline } from 'fwgl/math';
import { assertClose, fwglError } from '../support/expect.js';
import { circle, isWatertight, polygonArea, triples, volumeOf, worstNormalOf } from '../support/solids.js';

const { Extrusion, Lathe, Mesh, Plane, Scene, Surface, Tube, XMLReader, XMLWriter, memoryUse } = fwgl;
await fwgl.init();

const invalid = (message) => fwglError('INVALID_ARGUMENT', message);
const parse = (content) => new XMLReader().parseText(`<scene>${content}</scene>`);
const square = (x, y, side) => [x, y, x + side, y, x + side, y + side, x, y + side];

function assertSolid(shape, volume, tolerance = 1e-4) {
  const geometry = shape.geometry();
  assertClose(volumeOf(geometry), volume, tolerance);
  assert.ok(isWatertight(geometry), 'It has a gap');
  assert.ok(geometry.uvs.every((value) => value >= -1e-6 && value <= 1 + 1e-6));
}

test('a plane of n segments has 2 n n triangles, and the area and texture of one with none', () => {
  const plane = new Plane({ size: [3, 5], segments: 7 });
  assert.equal(plane.measure().triangles, 98);
  assertClose(plane.measure().area, 15, 1e-5);
  for (const { positions, uvs, ...rest } of [plane.geometry(), new Plane({ size: [3, 5] }).geometry()]) {
    assertClose(
      [...uvs],
      triples(positions).flatMap(([x, , z]) => [x / 3 + 0.5, 0.5 - z / 5]),
      1e-6,
    );
    assertClose(worstNormalOf({ positions, ...rest }), 0, 0.1);
  }
});

test("a mitred tube's volume is its cross-section times its length, open or closed", () => {
  const path = [0, 0, 0, 3, 0, 0, 3, 4, 0, 3, 4, 5];
  const tube = new Tube({ path, radius: 0.25, segments: 12 });
  assertSolid(tube, polygonArea(12, 0.25) * 12);
  // Each corner is a crease, so a normal is off its face only by the half of a side.
  assertClose(worstNormalOf(tube.geometry()), 15, 0.1);
  const frame = new Tube({ path: [0, 0, 0, 2, 0, 0, 2, 0, 2, 0, 0, 2], closed: true, radius: 0.25, segments: 12 });
  assertSolid(frame, polygonArea(12, 0.25) * 8);
  tube.capped = false;
  assertClose(tube.measure().area, 12 * 0.5 * Math.sin(Math.PI / 12) * 12, 1e-4);
});

test('a tube follows a Spline, and a knot closes with no gap', () => {
  const points = circle(9, 1).map(([x, y], i) => [x * (2 + (i % 2)), (i % 3) - 1, y * 3]);
  for (const closed of [false, true]) {
    const path = new Spline(points, { closed });
    const tube = new Tube({ path, radius: 0.1 });
    assert.deepEqual([tube.smooth, tube.closed, tube.path], [true, closed, points]);
    const volume = polygonArea(16, 0.1) * path.length;
    assertSolid(tube, volume, volume * 0.005);
    const curve = path.sample(3000);
    for (const vertex of triples(tube.geometry().positions).filter((_, i) => i % 29 === 0)) {
      const distance = Math.min(...curve.map((point) => Math.hypot(...point.map((value, k) => value - vertex[k]))));
      assertClose(distance, 0.1, 0.003);
    }
  }
});

test('a degenerate path gives nothing, or finite vertices within the radius of it', () => {
  for (const path of [[], [1, 2, 3], [1, 2, 3, 1, 2, 3]]) assert.equal(new Tube({ path }).measure().triangles, 0);
  for (const smooth of [false, true]) {
    for (const closed of [false, true]) {
      const tube = new Tube({ path: [0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 1, 0], radius: 0.5, smooth, closed });
      assert.ok(isWatertight(tube.geometry()) && tube.geometry().normals.every(Number.isFinite));
      const { min, max } = tube.bounds();
      assert.ok(min[1] >= -0.51 && max[1] <= 2.51 && max[0] <= 0.51, JSON.stringify({ min, max }));
    }
  }
  assert.throws(() => new Tube({ path: [0, 0, 0, 1, Number.NaN, 0] }), invalid(/path: Point 2 has "NaN"/));
});

test("an extrusion's volume is its outline less its holes, times its depth, whichever way they run", () => {
  const outline = [0, 0, 6, 0, 6, 2, 2, 2, 2, 5, 0, 5];
  const holes = [circle(24, 0.5, [4, 1]), square(0.5, 3, 1)];
  const area = 18 - polygonArea(24, 0.5) - 1;
  const shape = new Extrusion({ outline, holes, depth: 3 });
  assertSolid(shape, area * 3);
  assert.deepEqual(shape.bounds(), { min: [0, 0, 0], max: [6, 5, 3] });
  assertClose(shape.measure().area, 2 * area + 3 * (22 + 4 + 24 * Math.sin(Math.PI / 24)), 1e-4);
  // The round hole is smooth, and every other corner is a crease.
  assertClose(worstNormalOf(shape.geometry()), 7.5, 0.1);
  assertSolid(
    shape.update({ outline: shape.profile.toReversed(), holes: shape.holes.map((hole) => hole.toReversed()) }),
    area * 3,
  );
  shape.depth = -2;
  assertSolid(shape, area * 2);
  shape.depth = 0;
  assertClose(shape.measure().area, 2 * area, 1e-4);
});

test('a bad outline or hole is an error that says where, and changes nothing', () => {
  const shape = new Extrusion({ outline: square(0, 0, 4), holes: [square(1, 1, 1)], position: [1, 2, 3] });
  const [before, nodes] = [shape.geometry(), memoryUse().nodes];
  for (const [options, message] of [
    [{ outline: [0, 0, 4, 4, 4, 0, 0, 4], holes: [] }, /the outline crosses another at \(2, 2\)/],
    [{ outline: [0, 0, 2, 2, 8, 8, 8, -4, 2, 2, 0, 4], holes: [] }, /crosses itself/],
    [{ outline: [0, 0, 1, 1, 2, 2], holes: [] }, /no area/],
    [{ outline: [0, 0, 1, 1, 1, 1] }, /three different points/],
    [{ outline: [0, 0, 1, 0, 1] }, /5 numbers, but each point takes 2/],
    [{ holes: [square(5, 5, 1)] }, /Hole 1 is not inside the outline/],
    [{ holes: [square(-1, -1, 6)] }, /Hole 1 is not inside the outline/],
    [{ holes: [square(1, 1, 1), square(3, 1, 2)] }, /hole 2 crosses the outline/],
    [{ holes: [square(0.5, 0.5, 3), square(1, 1, 1)] }, /Hole 2 overlaps another hole/],
    [{ holes: circle(3, 1) }, /a list of outlines/],
    [{ depth: Number.NaN }, /finite/],
  ]) {
    assert.throws(() => shape.update({ position: [0, 0, 0], ...options }), invalid(message));
    assert.throws(() => new Extrusion({ outline: square(0, 0, 4), ...options }), invalid(message));
  }
  assert.throws(() => Object.assign(shape, { outline: square(9, 9, 1) }), invalid(/not inside/));
  assert.deepEqual([shape.geometry(), shape.profile.flat(), [...shape.position]], [before, square(0, 0, 4), [1, 2, 3]]);
  assert.ok(memoryUse().nodes <= nodes);
  assertSolid(shape.update({ outline: square(9, 9, 3), holes: [square(10, 10, 1)] }), 8);
});

test("a colour as an extrusion's outline highlights it, as on any node, and leaves its points", async () => {
  const scene = new Scene();
  const shape = scene.addObject(new Extrusion({ outline: square(0, 0, 2) }));
  assert.equal(shape.outline, null);
  shape.outline = '#ffd700';
  const text = new XMLWriter().write(scene);
  assert.match(text, /<extrusion outline="0 0, 2 0, 2 2, 0 2" outlineColor="#ffd700"/);
  const [copy] = (await new XMLReader().parseText(text)).objects;
  assert.equal(String(copy.outline), '#ffd700');
  copy.outline = null;
  assertSolid(copy, 4);
});

test('an outline may have 65,536 points, and no more', () => {
  assertClose(new Extrusion({ outline: circle(65536, 1), depth: 0 }).measure().area, 2 * Math.PI, 1e-4);
  assert.throws(() => new Extrusion({ outline: circle(65537, 1) }), fwglError('LIMIT_EXCEEDED', /65536/));
});

test("a lathe's volume follows Pappus's theorem, whichever way its profile runs", () => {
  const perRadius = polygonArea(32, 1);
  const cup = [0, 0, 2, 0, 2, 3, 1.5, 3, 1.5, 1, 0, 1];
  const lathe = new Lathe({ profile: cup });
  assertSolid(lathe, perRadius * (4 * 3 - 2.25 * 2));
  assertClose(worstNormalOf(lathe.geometry()), 180 / 32, 0.1);
  lathe.profile = lathe.profile.toReversed();
  assertSolid(lathe, perRadius * (4 * 3 - 2.25 * 2));
  const ring = circle(20, 1, [3, 0]);
  assertSolid(new Lathe({ profile: [...ring, ring[0]] }), 2 * perRadius * 3 * polygonArea(20, 1));
  assertClose(new Lathe({ profile: [1, 0, 1, 2], angle: 90, segments: 512 }).measure().area, Math.PI, 1e-4);
  assertClose(triples(new Lathe({ profile: [0, 0, 1, 0] }).geometry().normals)[0], [0, 1, 0], 1e-6);
  assert.throws(() => new Lathe({ profile: [1, 0, -1, 1] }), invalid(/profile: Point 2 has a radius of -1/));
});

test('a surface has the normals of its formula, across its seam and at its poles', () => {
  const sphere = new Surface({
    segments: [48, 24],
    at: (u, v) => {
      const [around, down] = [2 * Math.PI * u, Math.PI * v];
      return [Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)];
    },
  });
  const { positions, normals } = sphere.geometry();
  assertClose([...normals], [...positions], 0.03);
  assertClose(triples(normals)[12 * 49], [0, 0, 1], 0.003);
  assertClose(volumeOf(sphere.geometry()), (4 * Math.PI) / 3, 0.04);
});

test('a surface samples its function again, and refuses a point that is not finite', () => {
  let slope = 0;
  const surface = new Surface({ segments: 4, at: (u, v) => [u, slope * u, v], colorAt: (u) => [u, 0, 1] });
  const copy = surface.clone();
  slope = 0.75;
  assertClose(surface.update().measure().area, 1.25, 1e-6);
  assertClose(triples(surface.geometry().normals)[7], [-0.6, 0.8, 0], 1e-6);
  assertClose([...surface.geometry().colors.subarray(16, 20)], [1, 0, 1, 1], 1e-6);
  assertClose(copy.measure().area, 1, 1e-6);
  assertClose(copy.update().measure().area, 1.25, 1e-6);
  assert.throws(() => surface.update({ at: (u, v) => [u, 1 / (u - 0.5), v] }), invalid(/at\(0\.5, 0\).*finite/));
  assertClose(surface.update().measure().area, 1.25, 1e-6);
  assert.throws(() => new Surface({ at: (u, v) => [u, v] }), invalid(/three numbers/));
  assert.throws(() => new Surface({ at: () => [0, 0, 0], segments: 0 }), invalid(/segments/));
});

test('points may be typed in any of the usual ways, and an ambiguous comma is an error', async () => {
  for (const [outline, holes] of [
    ['0 0, 4 0, 4 4, 0 4', '.5 .5, 1.5 .5, 1.5 1.5, .5 1.5; 2 2, 3 2, 3 3, 2 3;'],
    ['0,0 4,0 4,4 0,4 0,0', '.5,.5 1.5,.5 1.5,1.5 .5,1.5 ;\n2,2 3,2 3,3 2,3'],
    ['0 0,4 0,4 4,0 4', '.5 .5  1.5 .5  1.5 1.5  .5 1.5;2 2 3 2 3 3 2 3'],
    ['(0, 0) (4, 0) (4, 4) (0, 4)', '[[[0.5,0.5],[1.5,0.5],[1.5,1.5],[0.5,1.5]], [[2,2],[3,2],[3,3],[2,3]]]'],
  ]) {
    const scene = await parse(`<extrusion holes="${holes}" outline="${outline}"/>`);
    assertSolid(scene.objects[0], 14);
  }
  const wrong = (message) => fwglError('INVALID_SCENE', message);
  await assert.rejects(parse('\n<lathe profile="0,5 0 1,5 1"/>'), wrong(/line 2.*Point 2 does not have 2 numbers/));
  await assert.rejects(parse('<lathe profile="1 0 0, 1 2 0"/>'), wrong(/Point 2 does not have 2 numbers/));
});

function sceneOfShapes() {
  const scene = new Scene();
  scene.addObject(
    new Tube({
      path: new Spline([
        [0, 0, 0],
        [1, 2, 0],
        [3, 0, 1 / 3],
      ]),
      radius: 0.2,
      segments: 5,
    }),
  );
  scene.addObject(new Extrusion({ outline: circle(400, 9), holes: [square(1, 1, 1), square(-3, -3, 2)], depth: 2 }));
  scene.addObject(new Lathe({ profile: [0, 0, 1, 0.2, 0.5, 2, 0, 3], smooth: true, angle: 270 }));
  scene.addObject(new Plane({ segments: 3 }));
  scene.addObject(new Surface({ segments: 3, at: (u, v) => [u, u * v, v] }));
  return scene;
}

test('they survive XML, an archive, cloning and a GLB', async () => {
  const scene = sceneOfShapes();
  const geometries = (nodes) => nodes.map((node) => node.geometry());
  const text = new XMLWriter().write(scene);
  assert.match(text, /<tube path="0 0 0, 1 2 0, 3 0 0\.3333333333333333" radius="0.2" segments="5" smooth="true"\/>/);
  for (const copy of [await new XMLReader().parseText(text), await fwgl.loadScene(await fwgl.writeArchive(scene))]) {
    assert.deepEqual(
      copy.objects.map((node) => node.constructor),
      [Tube, Extrusion, Lathe, Plane, Mesh],
    );
    assert.deepEqual(geometries(copy.objects), geometries(scene.objects));
  }
  const copies = scene.objects.map((node) => node.clone());
  assert.deepEqual(geometries(copies), geometries(scene.objects));
  copies[0].radius = 1;
  assert.equal(scene.objects[0].radius, 0.2);
  const model = await fwgl.loadModel(await fwgl.writeGlb(scene, { onWarning() {} }));
  assert.equal(model.measure().triangles, scene.measure().triangles);
  assertClose(model.measure().area, scene.measure().area, 1e-3);
});

test('a file keeps the points as they were typed until they change, and equal shapes share a mesh', async () => {
  const text = '<scene><lathe profile="0,0 1,0\n  1,2"/><lathe profile="0 0, 1 0, 1 2"/></scene>';
  const before = memoryUse().meshes;
  const scene = await new XMLReader().parseText(text);
  assert.ok(memoryUse().meshes <= before + 1);
  assert.equal(new XMLWriter().write(scene), text);
  scene.objects[1].profile = [0, 0, 2, 1];
  assert.equal(new XMLWriter().write(scene), text.replace('1 0, 1 2', '2 1'));
});
