import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../scripts/lib/shell.mjs';

const imports = ['vec', 'quat', 'mat'].map((name) => `import * as ${name} from './web/lib/math/${name}.js';`).join('');

async function bundle(code) {
  const stdin = { contents: imports + code, resolveDir: root };
  return (await build({ stdin, bundle: true, format: 'esm', write: false })).outputFiles[0].text;
}

const code = await bundle('export { vec, quat, mat };');
const { vec, quat, mat } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
const rounded = (numbers) => numbers.map((value) => Math.round(value * 1e12) / 1e12 + 0);

test('results are plain arrays of doubles', () => {
  assert.deepEqual(vec.add([0.1, 2 ** 30, 0], new Float64Array([0.2, 1, 0])), [0.1 + 0.2, 2 ** 30 + 1, 0]);
  assert.deepEqual(mat.multiply(mat.identity, mat.identity.with(12, 0.1)), mat.identity.with(12, 0.1));
  assert.deepEqual(vec.normalize([0, 0, 0]), [0, 0, 0]);
});

test('rotations are in degrees and right-handed, and a product applies its right side first', () => {
  const [aboutX, aboutZ] = [quat.fromAxisAngle([1, 0, 0], 90), quat.fromAxisAngle([0, 0, 1], 90)];
  assert.deepEqual(rounded(quat.rotate(aboutZ, [1, 0, 0])), [0, 1, 0]);
  assert.deepEqual(rounded(quat.rotate(quat.conjugate(aboutZ), [1, 0, 0])), [0, -1, 0]);
  assert.deepEqual(rounded(quat.rotate(quat.multiply(aboutX, aboutZ), [1, 0, 0])), [0, 0, 1]);
});

test('a matrix translates points but not directions, and has no inverse with a scale of 0', () => {
  const matrix = [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 4, 0, 10, 20, 30, 1];
  assert.deepEqual(mat.transformPoint(matrix, [1, 2, 3]), [6, 22, 42]);
  assert.deepEqual(mat.transformDirection(matrix, [1, 2, 3]), [-4, 2, 12]);
  assert.deepEqual(mat.transformPoint(mat.invert(matrix), [6, 22, 42]), [1, 2, 3]);
  assert.equal(mat.invert(matrix.with(10, 0)), null);
});

test('a bundle holds only the functions that it calls', async () => {
  const text = await bundle('console.log(vec.cross, quat.rotate, mat.column);');
  assert.match(text, /function cross/);
  assert.doesNotMatch(text, /function (normalize|slerp|invert)/);
});
