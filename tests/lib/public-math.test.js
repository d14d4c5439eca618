// fwgl/math, against formulas and three.js. Only the last test starts the engine.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fwgl from 'fwgl';
import { clamp, damp, lerp, mat, mixColors, quat, Spline, vec } from 'fwgl/math';
import * as three from 'three';
import { assertClose, fwglError } from '../support/expect.js';

const invalid = (message) => fwglError('INVALID_ARGUMENT', message);

test('vectors take arrays and points, and give plain arrays', () => {
  assert.deepEqual(vec.add(new fwgl.Point4D(1, 2, 3), new Float32Array([4, 5, 6])), [5, 7, 9]);
  assert.deepEqual(vec.subtract({ x: 1, y: 2, z: 3 }, [2, 2, 2, 2]), [0, 1, 2]);
  assert.deepEqual(vec.cross([1, 0, 0], [0, 1, 0]), [0, 0, 1]);
  assert.equal(vec.dot([1, 2, 3], [4, 5, 6]), 32);
  assert.equal(vec.length([2, 3, 6]), 7);
  assert.deepEqual(vec.reflect([1, -1, 0], [0, 5, 0]), [1, 1, 0]);
  assert.deepEqual(vec.project([3, 4, 0], [2, 0, 0]), [3, 0, 0]);
  assertClose(vec.angle([2, 0, 0], [-1, 1, 0]), 135, 1e-12);
  assertClose(vec.angle([1, 0, 0], [1, 1e-10, 0]), 1e-10 * (180 / Math.PI), 1e-20);
  assert.equal(vec.angle([0, 0, 0], [-1, -1, -1]), 0);
});

test('a slip is an error that names the argument, and never NaN', () => {
  assert.throws(() => vec.add([1, 2], [1, 2, 3]), invalid(/vec.add's a must be three numbers/));
  assert.throws(() => vec.scale([1, 2, 3]), invalid(/vec.scale's k must be a number, not undefined/));
  assert.throws(() => vec.length([1, Number.NaN, 3]), fwgl.FwglError);
  assert.throws(() => quat.rotate(new fwgl.Point4D(0, 90, 0), [1, 0, 0]), invalid(/a quaternion/));
  assert.throws(() => quat.fromAxisAngle([0, 0, 0], 90), invalid(/a direction/));
  assert.throws(() => mat.invert(mat.compose([1, 2, 3], undefined, 0)), invalid(/no inverse/));
  assert.throws(() => mixColors('tomatoe', 'red', 0.5), invalid(/mixColors's a must be a colour/));
});

test('quaternions and matrices agree with three.js', () => {
  const p = quat.fromAxisAngle([1, 2, 2], 70);
  const q = quat.fromEuler([10, 200, -35]);
  const radians = three.MathUtils.degToRad;
  const theirP = new three.Quaternion().setFromAxisAngle(new three.Vector3(1, 2, 2).normalize(), radians(70));
  const theirQ = new three.Quaternion().setFromEuler(new three.Euler(...[10, 200, -35].map(radians), 'ZYX'));
  assertClose(quat.multiply(p, q), theirP.clone().multiply(theirQ), 1e-12);
  assertClose(quat.slerp(p, q, 0.3), theirP.clone().slerp(theirQ, 0.3), 1e-12);
  const matrix = mat.compose([1, 2, 3], q, [2, 3, -4]);
  const theirs = new three.Matrix4().compose(new three.Vector3(1, 2, 3), theirQ, new three.Vector3(2, 3, -4));
  assertClose(matrix, theirs.elements, 1e-12);
  assertClose(mat.transformPoint(matrix, [5, 6, 7]), new three.Vector3(5, 6, 7).applyMatrix4(theirs), 1e-12);
  assertClose(mat.multiply(mat.invert(matrix), matrix), mat.identity(), 1e-12);
  for (const to of [
    [0, 3, 4],
    [-5, 0, 0],
    [5, 0, 0],
  ])
    assertClose(quat.rotate(quat.between([2, 0, 0], to), [5, 0, 0]), to, 1e-12);
});

test('damping is the same at any frame rate', () => {
  let value = 10;
  for (let i = 0; i < 120; i++) value = damp(value, 2, 3, 1 / 120);
  assertClose([value, damp(10, 2, 3, 1)], new Array(2).fill(2 + 8 * Math.exp(-3)), 1e-12);
  assert.deepEqual([damp(1, 5, Infinity, 0), damp(1, 5, Infinity, 0.1), clamp(7, 0, 5), lerp(2, 4, 2)], [1, 5, 5, 6]);
});

test('colours mix in sRGB, in linear light or in Oklab, and a fade to transparent does not darken', () => {
  assert.deepEqual(mixColors('red', '#00f', 0.25), [0.75, 0, 0.25, 1]);
  assert.deepEqual(mixColors('red', 'transparent', 0.5), [1, 0, 0, 0.5]);
  const encoded = (light) => 1.055 * light ** (1 / 2.4) - 0.055;
  assertClose(mixColors('black', 'white', 0.5, 'linear')[1], encoded(0.5));
  assertClose(mixColors('black', 'white', 0.5, 'oklab')[1], encoded(0.5 ** 3));
  assertClose(mixColors('black', [0.2, 0.9, 0.4], 7, 'oklab'), [0.2, 0.9, 0.4, 1]);
});

const points = [
  [0, 0, 0],
  [0.2, 0.1, 0],
  [4, 1, 2],
  [4, 5, -1],
  [-3, 2, 0],
];

test("a spline is three.js's centripetal Catmull-Rom curve, by arc length", () => {
  for (const closed of [false, true]) {
    const ours = new Spline(points, { closed });
    const theirs = new three.CatmullRomCurve3(
      points.map((point) => new three.Vector3(...point)),
      closed,
    );
    theirs.arcLengthDivisions = 50000;
    assertClose(ours.length, theirs.getLength(), 1e-6);
    for (let i = 1; i < 40; i++) {
      assertClose(ours.pointAt(i / 40), theirs.getPointAt(i / 40));
      assertClose(ours.tangentAt(i / 40), theirs.getTangentAt(i / 40), 1e-3);
    }
    assertClose(ours.pointAt(1), closed ? points[0] : points[4], 1e-9);
    assertClose(ours.pointAt(1.25), closed ? ours.pointAt(0.25) : points[4], 1e-9);
  }
});

test('a degenerate spline is a sane curve or a clear error', () => {
  const [a, b] = [
    [0, 0, 0],
    [2, 0, 0],
  ];
  assertClose(
    new Spline([a, a, b, b]).sample(5).flat(),
    [0, 0.5, 1, 1.5, 2].flatMap((x) => [x, 0, 0]),
    1e-12,
  );
  const thereAndBack = new Spline([a, b, a], { closed: true });
  assertClose(thereAndBack.length, 4, 1e-12);
  for (const t of [0, 0.25, 0.5, 1]) assertClose(vec.length(thereAndBack.tangentAt(t)), 1, 1e-12);
  for (const few of [[], [a], [b, b]]) assert.throws(() => new Spline(few), invalid(/two different points/));
  assert.throws(() => new Spline([a, [1, Infinity, 0]]), invalid(/Point 1 of a Spline/));
  assert.throws(() => new Spline([a, b], { close: true }), invalid(/closed/));
  assert.equal(Spline, fwgl.Spline);
});

test('CSS colours are read as the engine reads them', async () => {
  await fwgl.init();
  const texts = ['RebeccaPurple', '#1a2', '#1a2b', ' #10203040', 'rgb(255 99 71 / 50%)', 'rgba(1, 2, 300, 0.5)'];
  for (const text of [...texts, 'hsl(-40deg 80% 30%)', 'hsla(200, 10%, 90%, 0.2)', '0.1 0.2 0.3'])
    assertClose(mixColors(text, text, 0.5), Object.values(new fwgl.Color(text).toJSON()), 1e-12);
});
