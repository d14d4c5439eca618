// Transforms, geometry and bad files. fbx-animation.test.js and fbx-materials.test.js have the rest.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { Camera, init, Light, Lines, loadScene, Mesh, Points, XMLWriter } from 'fwgl';
import { Euler, Matrix4, Vector3 } from 'three';
import { root } from '../../scripts/lib/shell.mjs';
import { assertClose, fwglError } from '../support/expect.js';
import { Fbx, square } from '../support/fbx.js';
import { assertPoints, bytesOf, nodesIn, open, pointsOf, pose } from '../support/fbx-scenes.js';

await init();

const move = (v = [0, 0, 0]) => new Matrix4().makeTranslation(...v);
const scale = (v = [1, 1, 1]) => new Matrix4().makeScale(...v);
/** FBX names the axes in the order in which they are applied, and three.js in that of the product. */
const turn = (v = [0, 0, 0], order = 0) =>
  new Matrix4().makeRotationFromEuler(
    new Euler(...v.map((each) => (each * Math.PI) / 180), ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ'][order]),
  );
const product = (...matrices) => matrices.reduce((a, b) => a.multiply(b), new Matrix4());

/** The formula of the FBX SDK's manual. */
const localOf = (p) =>
  product(
    ...[move(p['Lcl Translation']), move(p.RotationOffset), move(p.RotationPivot), turn(p.PreRotation)],
    ...[turn(p['Lcl Rotation'], p.RotationOrder), turn(p.PostRotation).invert(), move(p.RotationPivot).invert()],
    ...[move(p.ScalingOffset), move(p.ScalingPivot), scale(p['Lcl Scaling']), move(p.ScalingPivot).invert()],
  );
const geometricOf = (p) => product(move(p.GeometricTranslation), turn(p.GeometricRotation), scale(p.GeometricScaling));

const local = { 'Lcl Translation': [1, 2, 3], 'Lcl Rotation': [10, 20, 30] };
const pivots = {
  RotationOffset: [1, 0, 2],
  RotationPivot: [0, 3, 1],
  ScalingOffset: [2, 1, 0],
  ScalingPivot: [1, 1, 4],
};
const turns = { PreRotation: [40, 0, 15], PostRotation: [0, 25, 5] };
const geometric = { GeometricTranslation: [5, 0, 1], GeometricRotation: [0, 45, 10], GeometricScaling: [1, 2, 3] };

describe("a node's transform follows the SDK's formula, at rest and in a clip", () => {
  const kinds = {
    plain: { ...local, 'Lcl Scaling': [1, 2, 3] },
    'another rotation order': { ...local, RotationOrder: 4, ...turns },
    'pre- and post-rotation': { ...local, 'Lcl Scaling': [2, 2, 2], ...turns },
    'pre-rotation and an uneven scale': { ...local, 'Lcl Scaling': [1, 2, 3], PreRotation: turns.PreRotation },
    'pivots alone': pivots,
    'a geometric transform': { ...local, ...geometric },
    'an uneven scale and a tiny geometric offset': { 'Lcl Scaling': [1, 2, 3], GeometricTranslation: [0, 0, 0.0005] },
    everything: { ...local, 'Lcl Scaling': [1, 2, 3], ...pivots, ...turns, ...geometric },
  };
  for (const [name, rest] of Object.entries(kinds)) {
    test(name, async () => {
      const file = new Fbx();
      const node = file.node('node', rest, { parts: [file.geometry()] });
      file.node('child', { 'Lcl Translation': [0, 1, 0] }, { parent: node });
      const keys = { 'Lcl Translation': [4, 0, 2], 'Lcl Rotation': [80, 40, -120], 'Lcl Scaling': [3, 1, 5] };
      const tracks = Object.entries(keys).map(([key, end]) => [node, key, [0, 1], [[1, 1, 1], end]]);
      file.take('move', tracks);
      const { model } = await open(file);
      const check = (values) => {
        assertClose(model.find('node').worldMatrix, product(localOf(values), geometricOf(values)).elements, 1e-4);
        assertClose(model.find('child').worldMatrix, product(localOf(values), move([0, 1, 0])).elements, 1e-4);
      };
      check(rest);
      for (const time of [0, 0.5, 1]) {
        pose(model, 'move', time);
        const now = Object.entries(keys).map(([key, end]) => [key, end.map((each) => 1 + (each - 1) * time)]);
        check({ ...rest, ...Object.fromEntries(now) });
      }
    });
  }
});

test('a clip whose keys are the rest pose moves nothing, under a pre-rotation', async () => {
  const file = new Fbx();
  const door = file.node(
    'door',
    { PreRotation: [0, 0, 30], 'Lcl Translation': [0, 5, 0] },
    { parts: [file.geometry()] },
  );
  const still = (key, value) => [door, key, [0, 1], [value, value]];
  file.take('still', [still('Lcl Translation', [0, 5, 0]), still('Lcl Rotation', [0, 0, 0])]);
  const { model } = await open(file);
  const before = pointsOf(model);
  pose(model, 'still', 0.5);
  assertPoints(model, before);
});

describe("inherit modes keep a parent's scale from shearing or stretching its child", () => {
  const child = { 'Lcl Translation': [1, 1, 0], 'Lcl Rotation': [0, 0, 30], 'Lcl Scaling': [1, 2, 1] };
  const expected = {
    0: (s) => product(move([s[0], s[1], 0]), turn([0, 0, 30]), scale(s), scale([1, 2, 1])),
    1: (s) => product(scale(s), localOf(child)),
    2: (s) => product(move([s[0], s[1], 0]), turn([0, 0, 30]), scale([1, 2, 1])),
  };
  for (const [InheritType, matrixFor] of Object.entries(expected)) {
    test(['RrSs', 'RSrs', 'Rrs'][InheritType], async () => {
      const file = new Fbx();
      const parent = file.node('parent', { 'Lcl Scaling': [2, 3, 4] });
      file.node('child', { ...child, InheritType: Number(InheritType) }, { parent, parts: [file.geometry()] });
      file.take('grow', [
        [
          parent,
          'Lcl Scaling',
          [0, 0.5],
          [
            [1, 1, 1],
            [5, 1, 3],
          ],
        ],
      ]);
      const { model } = await open(file);
      assertClose(model.find('child').worldMatrix, matrixFor([2, 3, 4]).elements, 1e-4);
      pose(model, 'grow', 0.25);
      assertClose(model.find('child').worldMatrix, matrixFor([3, 1, 2]).elements, 1e-4);
    });
  }
});

test('every system of axes becomes Y-up and right-handed', async () => {
  for (const [settings, expected] of [
    [{}, [1, 2, 3]],
    [{ UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 }, [1, 3, -2]],
    [{ UpAxis: 0, CoordAxis: 1, CoordAxisSign: -1 }, [-2, 1, 3]],
    [{ UpAxisSign: -1, FrontAxisSign: -1 }, [1, -2, -3]],
    [{ FrontAxisSign: -1 }, [1, 2, -3]],
  ]) {
    const file = new Fbx(settings);
    file.node('mark', { 'Lcl Translation': [1, 2, 3] }, { parts: [file.geometry()] });
    assertClose((await open(file)).model.find('mark').worldMatrix.slice(12, 15), expected);
  }
});

test("a door is 2 high in metres from any unit, and otherwise keeps the file's numbers", async () => {
  for (const UnitScaleFactor of [1, 100, 2.54]) {
    const height = 200 / UnitScaleFactor;
    const file = new Fbx({ UnitScaleFactor });
    file.node(
      'door',
      {},
      { parts: [file.geometry({ ...square, positions: square.positions.map((each) => each * height) })] },
    );
    const heightWith = async (options) => (await open(file, options)).model.bounds().max[1];
    assertClose([await heightWith({ units: 'metres' }), await heightWith()], [2, height], 1e-4);
  }
});

test('concave polygons, materials by face, instances with their own materials, lines and points', async () => {
  const file = new Fbx();
  const [red, blue] = [
    ['red', [1, 0, 0]],
    ['blue', [0, 0, 1]],
  ].map(([name, DiffuseColor]) => file.material(name, { DiffuseColor }));
  const positions = [2, 0, 0, 2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1];
  const shape = file.geometry({
    positions,
    faces: [[0, 1, 2, 3, 4, 5], [5, 0, 6], [0, 4], [6]],
    materials: [1, 0, 0, 0],
  });
  file.node('first', {}, { parts: [shape, red, blue] });
  file.node('second', {}, { parts: [shape, blue, red] });
  const { model } = await open(file);
  const [first, second] = ['first', 'second'].map((id) => model.find(id).objects);
  assert.deepEqual(
    first.map((part) => [part.id, part.constructor]),
    [
      ['blue', Mesh],
      ['red', Points],
      ['red', Lines],
      ['red', Mesh],
    ],
  );
  assertClose([first[0].measure().area, first[3].measure().area], [3, 1]);
  assertClose([...first[0].color, ...second[0].color], [0, 0, 1, 1, 0, 0]);
});

test('lines and NURBS', async () => {
  const file = new Fbx();
  file.node(
    'line',
    {},
    {
      type: 'Line',
      parts: [
        file.line(square.positions, [
          [0, 1, 2],
          [3, 0],
        ]),
      ],
    },
  );
  const arc = file.nurbsCurve(3, [1, 0, 0, 1, 1, 1, 0, Math.SQRT1_2, 0, 1, 0, 1], [0, 0, 0, 1, 1, 1]);
  file.node('arc', {}, { type: 'NurbsCurve', parts: [arc] });
  const patch = file.nurbsSurface([0, 0, 0, 1, 2, 0, 0, 1, 0, 3, 0, 1, 2, 3, 0, 1]);
  file.node('patch', {}, { type: 'NurbsSurface', parts: [patch] });
  const { model } = await open(file);
  assert.match(new XMLWriter().write((await open(file)).scene), /<lines id="line" [^>]*indices="0 1\s+1 2\s+3 0"/);
  const radii = pointsOf(model.find('arc')).map((point) => point.length());
  assert.ok(radii.length > 10);
  assertClose(
    radii,
    radii.map(() => 1),
  );
  assertClose(model.find('patch').measure().area, 6);
  assert.ok(model.find('patch').material.doubleSided);
});

test('a texture covers a NURBS surface once, whatever its knots', async () => {
  const file = new Fbx();
  const patch = file.nurbsSurface([0, 0, 0, 1, 2, 0, 0, 1, 0, 3, 0, 1, 2, 3, 0, 1]);
  file.node('patch', {}, { type: 'NurbsSurface', parts: [patch] });
  const scene = await loadScene(Buffer.from(file.text().replaceAll('0,0,1,1\n', '2,2,7,7\n')));
  const { positions, uvs } = scene.find('patch').geometry();
  for (let i = 0; i < uvs.length / 2; i++)
    assertClose(uvs.subarray(i * 2, i * 2 + 2), [positions[i * 3] / 2, positions[i * 3 + 1] / 3]);
});

test('a NURBS surface whose knots leave it no width is left out, with a warning', async () => {
  const file = new Fbx();
  const patch = file.nurbsSurface([0, 0, 0, 1, 2, 0, 0, 1, 0, 3, 0, 1, 2, 3, 0, 1]);
  file.node('patch', {}, { type: 'NurbsSurface', parts: [patch] });
  for (const axis of 'UV') {
    const text = file.text().replace(new RegExp(`(?<=KnotVector${axis}.*\\s+a: )0,0,1,1`), '0,0,0,0');
    const scene = await loadScene(Buffer.from(text));
    assert.match(scene.warnings[0].message, /"patch" is drawn without its NURBS surface/);
  }
});

test('geometry in survey coordinates keeps its shape, with children too', async () => {
  const far = [500000.1, 4000000.2, 0];
  const file = new Fbx();
  const tile = () =>
    file.geometry({ ...square, positions: square.positions.map((each, i) => each * 0.2 + far[i % 3]) });
  file.node('alone', {}, { parts: [tile()] });
  file.node('child', {}, { parent: file.node('parent', {}, { parts: [tile()] }) });
  const { model } = await open(file);
  for (const id of ['alone', 'parent']) {
    assertClose(model.find(id).measure().area, 0.04, 1e-6);
    assertClose(model.find(id).bounds().min, far, 1e-4);
  }
  assertClose(model.find('child').worldMatrix, new Matrix4().elements);
});

test('hidden nodes are hidden, and only the finest level of detail shows', async () => {
  const file = new Fbx();
  file.node('hidden', { Visibility: 0 }, { parts: [file.geometry()] });
  const parent = file.node('lod', {}, { type: 'LodGroup', parts: [file.attribute('LodGroup', {})] });
  for (const name of ['fine', 'coarse']) file.node(name, {}, { parent, parts: [file.geometry()] });
  const { model } = await open(file);
  assert.deepEqual(
    ['hidden', 'fine', 'coarse'].map((id) => model.find(id).visible),
    [false, true, false],
  );
});

const forwardOf = (node) => new Vector3().fromArray(node.worldMatrix, 8).normalize().negate();

test('cameras face +X and lights -Y, and their distances follow the units', async () => {
  const file = new Fbx();
  file.node('floor', {}, { parts: [file.geometry()] });
  const lens = { ApertureMode: 2, FieldOfView: 40, NearPlane: 10, FarPlane: 4000, AspectWidth: 3, AspectHeight: 2 };
  const camera = file.node(
    'camera',
    { 'Lcl Rotation': [0, 0, 90] },
    { type: 'Camera', parts: [file.attribute('Camera', lens)] },
  );
  const cone = { LightType: 2, Color: [1, 0.5, 0], Intensity: 300, InnerAngle: 30, OuterAngle: 60, DecayType: 2 };
  const lamp = file.node('lamp', {}, { type: 'Light', parts: [file.attribute('Light', cone)] });
  file.node('shade', { 'Lcl Translation': [0, 0, 100] }, { parent: lamp });
  file.take('pan', [
    [
      camera,
      'Lcl Rotation',
      [0, 1],
      [
        [0, 0, 0],
        [0, 90, 0],
      ],
    ],
  ]);
  const { model } = await open(file, { units: 'metres' });
  const [eye, light] = [model.find('camera'), model.find('lamp').objects[0]];
  assert.ok(eye instanceof Camera && light instanceof Light);
  assertClose([eye.fovY, eye.nearPlaneDistance, eye.farPlaneDistance, ...forwardOf(eye)], [40, 0.1, 40, 0, 1, 0]);
  assert.equal(light.type, 'spot');
  assertClose([light.angle, light.softness, light.intensity, ...forwardOf(light)], [30, 0.5, 3, 0, -1, 0]);
  assertClose([...light.attenuation], [0, 0, 1e4], 0.01);
  assertClose(model.find('shade').worldMatrix.slice(12, 15), [0, 0, 1]);
  pose(model, 'pan', 1);
  assertClose(forwardOf(eye), [0, 0, -1]);
});

test('cameras and lights face their look-at targets, and stay upright', async () => {
  const file = new Fbx({ UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 });
  const target = file.node('target', { 'Lcl Translation': [3, 4, 0] }, { parts: [file.geometry()] });
  for (const [type, values] of Object.entries({ Camera: {}, Light: { LightType: 1 } })) {
    const own = { 'Lcl Rotation': [10, 20, 30], LookAtProperty: '' };
    file.connect(target, file.node(type, own, { type, parts: [file.attribute(type, values)] }), 'LookAtProperty');
  }
  const { model } = await open(file);
  for (const id of ['Camera', 'Light']) {
    const node = model.find(id);
    assertClose([...forwardOf(node), ...node.worldMatrix.slice(4, 7)], [0.6, 0, -0.8, 0, 1, 0], 1e-4);
  }
});

describe('a scene that was stored when Assimp read FBX', () => {
  const folder = join(root, 'tests/stored/fbx');
  const stored = JSON.parse(readFileSync(join(folder, 'parts.json'), 'utf8'));
  const partsOf = (scene) => nodesIn(scene).filter(({ id }) => !id.endsWith('ScaleCompensation'));

  for (const name of ['saved', 'numbered']) {
    test(`${name}.xml reaches the same parts, and puts them in the same places`, async () => {
      const scene = await loadScene(join(folder, `${name}.xml`));
      assert.deepEqual(scene.warnings, []);
      pose(scene.objects[0], 'open', 1);
      const parts = partsOf(scene);
      assert.deepEqual(
        parts.map(({ id }) => id),
        stored[name].map(({ id }) => id),
      );
      stored[name].forEach(({ matrix, color, points }, i) => {
        assertClose(parts[i].worldMatrix, matrix, 1e-3);
        if (color) assertClose(parts[i].color, color, 0.01);
        if (points?.length) assertPoints(parts[i], points, 1e-3);
      });
      assert.equal(new XMLWriter().write(scene), readFileSync(join(folder, `${name}.xml`), 'utf8'));
    });
  }
});

describe('files', () => {
  const sample = () => {
    const file = new Fbx();
    const shape = file.geometry({
      ...square,
      normals: new Array(4).fill([0, 0, 1]).flat(),
      uvs: { map: new Array(40).fill(0.5) },
    });
    const node = file.node('café', local, { parts: [shape, file.material('paint')] });
    file.take('move', [
      [
        node,
        'Lcl Translation',
        [0, 1],
        [
          [0, 0, 0],
          [1, 0, 0],
        ],
      ],
    ]);
    return file;
  };

  test('binary, deflated, and text as editors save it read alike', async () => {
    const text = sample().text();
    const forms = [
      ...[sample().binary(), sample().binary(deflateSync), Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
      ...[
        Buffer.from(`\ufeff${text}`, 'utf16le'),
        Buffer.from(text, 'latin1'),
        Buffer.from(text.replace(/^;.*\n/, '')),
      ],
    ];
    const expected = new XMLWriter().write((await open(sample())).scene);
    assert.match(expected, /id="café"/);
    for (const bytes of forms) assert.equal(new XMLWriter().write(await loadScene(bytes)), expected);
  });

  test("the fuzzer's binary seed is read", async () => {
    const scene = await loadScene(join(root, 'tests/stored/fbx/binary.fbx'));
    assert.deepEqual(scene.objects[0].animations, [{ name: 't', duration: 1 }]);
    scene.dispose();
  });

  test('one that is cut short is refused', async () => {
    for (const bytes of [bytesOf(sample()), sample().binary()]) {
      for (const part of [0.2, 0.3, 0.45, 0.6, 0.75, 0.9])
        await assert.rejects(loadScene(bytes.subarray(0, bytes.length * part)), fwglError('INVALID_MODEL', /FBX file/));
    }
  });

  test('a face with a vertex that does not exist is refused', async () => {
    const file = new Fbx();
    file.node('wall', {}, { parts: [file.geometry({ ...square, faces: [[0, 1, 9]] })] });
    await assert.rejects(loadScene(bytesOf(file)), fwglError('INVALID_MODEL', /damaged/));
  });

  test('one that asks for far more memory than its size is refused', async () => {
    const file = new Fbx();
    const count = 30000;
    const faces = Array.from({ length: count / 3 }, (_, i) => [i * 3, i * 3 + 1, i * 3 + 2]);
    const shape = file.geometry({ positions: new Array(count * 3).fill(0), faces });
    file.blendShapes(shape, new Array(2000).fill({ name: 'a', shapes: [{ offsets: { 0: [0, 0, 1] } }] }));
    file.node('face', {}, { parts: [shape] });
    await assert.rejects(loadScene(file.binary(deflateSync)), fwglError('LIMIT_EXCEEDED', /1,024 times/));
  });

  test('one with nothing to draw says so, unless it has a clip', async () => {
    const file = new Fbx();
    const hips = file.node('hips', {}, { type: 'LimbNode' });
    assert.match((await loadScene(bytesOf(file))).warnings[0].message, /nothing that can be drawn/);
    file.take('jump', [
      [
        hips,
        'Lcl Translation',
        [0, 1],
        [
          [0, 0, 0],
          [0, 1, 0],
        ],
      ],
    ]);
    assert.deepEqual((await open(file)).model.animations, [{ name: 'jump', duration: 1 }]);
  });
});
