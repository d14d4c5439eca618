// What all game systems share: their elements in files, in copies, and on the clock of fixed steps.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  Camera,
  Cube,
  init,
  loadModel,
  loadScene,
  renderPixels,
  Scene,
  writeArchive,
  XMLReader,
  XMLWriter,
} from 'fwgl';
import { Emitter, init as initEffects } from 'fwgl/effects';
import { Body, init as initPhysics } from 'fwgl/physics';
import { Wave } from 'fwgl/wave';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { schemaErrors } from '../support/validate.js';

await Promise.all([init(), initPhysics(), initEffects()]);
const parse = (text) => new XMLReader().parseText(text);
const write = (scene, options) => new XMLWriter().write(scene, options);

const typed = `<scene>
  <cube id="crate">
    <!-- Heavy. -->
    <Body  MASS='2,5' frction="1"/> <!-- Not too heavy. -->
    <emitter color="tomato">
      <burst count="5"/>
    </emitter>
  </cube>
</scene>
`;

test('elements are read as people type them, and an unknown attribute is a warning with its line', async () => {
  const scene = await parse(typed);
  const crate = scene.find('crate');
  assert.deepEqual(
    crate.components.map(({ elementName }) => elementName),
    ['body', 'emitter'],
  );
  assert.equal(Body.of(crate).mass, 2.5);
  assertClose(Emitter.of(crate).color, [1, 99 / 255, 71 / 255, 1]);
  assert.deepEqual(
    scene.warnings.map(({ message }) => message),
    ['Scene text, line 4: <Body> has no attribute "frction". Did you mean "friction"?'],
  );
  assert.deepEqual(crate.objects, []);
});

test('a bad value is an error with its line, and a refused change changes nothing', async () => {
  await assert.rejects(
    parse('<scene>\n<cube><body mass="-1"/></cube></scene>'),
    fwglError('INVALID_SCENE', /line 2: <body> mass="-1"/),
  );
  await assert.rejects(
    parse('<scene>\n\n<body/></scene>'),
    fwglError('INVALID_SCENE', /line 3: <body>.*must be a node/),
  );
  const body = new Body(new Cube(), { mass: 3 });
  assert.throws(() => Object.assign(body, { mass: Number.NaN }), fwglError('INVALID_ARGUMENT', /mass must be/));
  assert.throws(() => new Body(body.node, { mas: 1 }), fwglError('INVALID_ARGUMENT', /Did you mean "mass"/));
  assert.equal(Body.of(body.node).mass, 3);
});

test('saving mends only what has changed, and leaves out what a system draws', async () => {
  const scene = await parse(typed);
  scene.update(0);
  assert.equal(write(scene), typed);
  const body = Body.of(scene.find('crate'));
  Object.assign(body, { mass: 4, bounce: 0.5 });
  assert.equal(write(scene), typed.replace(`'2,5' frction="1"`, `'4' frction="1" bounce="0.5"`));
  body.dispose();
  assert.doesNotMatch(write(scene), /<body/i);
});

test('clones and archives have components of their own', async () => {
  const scene = await parse(typed);
  const crate = scene.find('crate');
  Body.of(crate).bounce = 0.25;
  const copy = scene.addObject(crate.clone());
  Body.of(copy).mass = 9;
  assert.deepEqual(copy.objects, []);
  const again = await loadScene(await writeArchive(scene));
  assert.deepEqual(
    Body.allIn(again).map(({ mass, bounce }) => [mass, bounce]),
    [
      [2.5, 0.25],
      [9, 0.25],
    ],
  );
  assert.equal(Emitter.allIn(again)[1].bursts[0].count, 5);
  assert.equal(again.objects.flatMap(({ objects }) => objects).length, 0);
});

test("an included file's components work, and are not repeated in the scene that names it", async () => {
  const level = '<scene>\n  <include src="parts/crate.xml"/>\n</scene>\n';
  const folder = folderWith({ 'level.xml': level, 'parts/crate.xml': '<scene><cube><body mass="7"/></cube></scene>' });
  const scene = await loadScene(join(folder, 'level.xml'));
  assert.equal(write(scene), level);
  Body.allIn(scene)[0].mass = 8;
  const edited = await new XMLReader().parseText(write(scene), folder);
  edited.addObject(await loadModel(join(folder, 'parts/crate.xml')));
  assert.deepEqual(
    Body.allIn(edited).map(({ mass }) => mass),
    [8, 7],
  );
});

test('a wave is a node in files and in copies', async () => {
  const text = '<scene>\n  <wave id="sea" speed="3" position="0 1 0">\n    <cube/>\n  </wave>\n</scene>\n';
  const scene = await parse(text);
  const wave = scene.find('sea');
  assert.ok(wave instanceof Wave && wave.clone() instanceof Wave);
  assert.deepEqual(scene.warnings, []);
  wave.speed = 4;
  wave.position.y = 2;
  assert.equal(write(scene), text.replace('"3"', '"4"').replace('0 1 0', '0 2 0'));
  scene.addObject(new Wave({ id: 'new', speed: 5 }));
  assert.match(write(scene), /<wave id="new" speed="5"\/>/);
  assert.deepEqual(await schemaErrors([write(scene), '<scene><cube><body mass="2"/></cube></scene>']), []);
  assert.equal((await schemaErrors(['<scene><cube><body mass="-2"/></cube></scene>'])).length, 1);
});

test('a stepped node is drawn between its last two steps, and is read at the last', async () => {
  const scene = new Scene();
  scene.background = 'black';
  scene.addCamera(new Camera({ position: [0, 0, 5], projection: 'orthographic', viewHeight: 10 }));
  const cube = scene.addObject(new Cube({ size: 1 }));
  new Body(cube, { gravityScale: 0, startVelocity: [120, 0, 0] });
  const drawnX = async () => {
    const { data } = await renderPixels(scene, { width: 100, height: 100 });
    const lit = Array.from({ length: 100 }, (_, x) => x).filter((x) => data[(50 * 100 + x) * 4] > 127);
    return (lit[0] + lit.at(-1) + 1) / 20 - 5;
  };
  scene.update(1.25 / 60);
  assertClose(await drawnX(), 0.5, 0.06);
  scene.update(0.5 / 60);
  assertClose(await drawnX(), 1.5, 0.06);
  assertClose(cube.position.x, 2, 1e-3);
  cube.position.x = -3;
  assertClose(await drawnX(), -3, 0.06);
});
