// What people from three.js are told.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import * as fwgl from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { fwglError } from '../support/expect.js';

const { Camera, Cube, Light, Material, OrbitControls, Scene, SceneNode, Texture, XMLReader } = fwgl;
await fwgl.init();
const pixel = { width: 1, height: 1, data: [0, 0, 0, 0] };
const refusal = (pattern) => fwglError('INVALID_ARGUMENT', pattern);

test("an option of three.js's gets FWGL's for that class", () => {
  for (const [make, pattern] of [
    [() => new Cube({ userData: {} }), /"userData". In FWGL, use "data"/],
    [() => new Cube({ name: 'a' }), /use "id"/],
    [() => new Cube({ castShadow: true }), /use "castsShadow"/],
    [() => new Light({ castShadow: true }), /use "shadows"/],
    [() => new Light({ color: 'red' }), /use "diffuseColor"/],
    [() => new Material({ color: 'red' }), /new Cube\(\{ color \}\)/],
    [() => new Material({ metalness: 1 }), /use "metallic"/],
    [() => new Material({ transparent: true }), /not needed/],
    [() => new Camera({ fov: 50 }), /use "fovY"/],
    [() => new Texture(pixel, { repeat: 2 }), /use "tiling"/],
    [() => new OrbitControls(new Camera(), null, { enableDamping: true }), /Set damping/],
    [() => new Cube({ color: 0xff8000 }), /as in '#ff8000'/],
  ])
    assert.throws(make, refusal(pattern));
});

test('a name that is near nothing gets no guess', async () => {
  assert.throws(() => new Cube({ banana: 1 }), refusal(/^There is no option "banana". The options are/));
  assert.throws(() => new Cube({ color: 'banana' }), refusal(/is not a colour\.$/));
  assert.throws(() => new Cube({ postiion: 1 }), refusal(/Did you mean "position"/));
  assert.throws(() => new Cube({ pos: 1 }), refusal(/Did you mean "position"/));
  const { warnings } = await new XMLReader().parseText(
    '<scene><cube banana="1"><material metalness="1"/></cube><banana/><pointLight/></scene>',
  );
  assert.deepEqual(
    warnings.map(({ message }) => message.match(/Did you mean (.*)/)?.[1]),
    [undefined, '"metallic"?', undefined, '<light>?'],
  );
});

test("a method of three.js's throws, and says what to call", () => {
  const [scene, cube] = [new Scene(), new Cube()];
  assert.throws(() => scene.add(cube), refusal(/no method "add" here. In FWGL, use "addObject"/));
  assert.throws(() => cube.traverse(() => {}), refusal(/findAll/));
  assert.throws(() => cube.rotateY(1), refusal(/rotate\(x, y, z\), in degrees/));
  assert.throws(() => cube.position.copy([1, 2, 3]), refusal(/set\(point\)/));
});

test("a property of three.js's warns once, and a program can still use the name", (t) => {
  const { mock } = t.mock.method(console, 'warn', () => {});
  const [a, b] = [new Cube(), new Cube()];
  assert.equal(a.userData, undefined);
  a.userData = { sku: 1 };
  assert.deepEqual([a.userData, b.userData], [{ sku: 1 }, undefined]);
  new Material().metalness = 1;
  class Inventory extends SceneNode {
    add = () => 'added';
    traverse() {
      return 'traversed';
    }
  }
  assert.deepEqual([new Inventory().add(), new Inventory().traverse()], ['added', 'traversed']);
  assert.deepEqual(
    mock.calls.map(({ arguments: [message] }) => message.match(/"\w+"/g).join(' ')),
    ['"userData" "data"', '"metalness" "metallic"'],
  );
});

test('each hint is for a name that FWGL has', async () => {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['web/lib/hints/three-names.ts'],
    write: false,
  });
  const tables = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const prototypes = Object.values(fwgl).flatMap((each) => each.prototype ?? []);
  const orbitOptions = await Promise.resolve()
    .then(() => new OrbitControls(new Camera(), null, { banana: 1 }))
    .catch(String);
  const isOurs = (name) => prototypes.some((each) => name in each) || orbitOptions.split(/[ ,.]+/).includes(name);
  assert.deepEqual(
    Object.values(tables)
      .flat()
      .filter(([, ours]) => !isOurs(ours)),
    [],
  );
});

test('a production bundle leaves the hints out, and a development one has them', async () => {
  const hasHints = async (mode) => {
    const { outputFiles } = await build({
      stdin: { contents: "export { Cube } from './dist/fwgl.js';", resolveDir: root },
      define: { 'process.env.NODE_ENV': `"${mode}"` },
      bundle: true,
      external: ['./fwgl-*', './dist/fwgl-*'],
      minify: true,
      format: 'esm',
      write: false,
    });
    return outputFiles[0].text.includes('getObjectByName');
  };
  assert.deepEqual([await hasHints('development'), await hasHints('production')], [true, false]);
});
