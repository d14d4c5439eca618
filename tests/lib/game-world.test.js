import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { Cube, Scene, init as startEngine, XMLReader, XMLWriter } from 'fwgl';
import { Behaviour, init, Random, Stage, World } from 'fwgl/game';
import { assertClose, folderWith, fwglError } from '../support/expect.js';

function quiet(scene = new Scene()) {
  scene.on('warning', () => {});
  return scene;
}
const read = async (body) => quiet(await new XMLReader().parseText(`<scene>\n${body}\n</scene>`));

test("use before this entry point's init says the mend", async () => {
  await startEngine();
  assert.throws(() => World.for(new Scene()), fwglError('NOT_INITIALIZED', /fwgl\/game.*await init\(\)/));
});

describe('the world', () => {
  before(() => init());

  test('takes as many steps as fit, at any frame rate, step length and time scale', async () => {
    for (const rate of [7, 30, 60, 144]) {
      const scene = await read('<world step=".02" timeScale=".5"/>');
      const lengths = [];
      World.for(scene).onStep((seconds) => lengths.push(seconds));
      for (let i = 0; i < 2 * rate; i++) scene.update(1 / rate);
      assert.deepEqual(lengths, new Array(50).fill(0.02));
      assert.equal(World.of(scene).time, 1);
    }
  });

  test('a pause stops steps at once, with nothing to catch up on, and frames go on', () => {
    const scene = new Scene();
    const world = World.for(scene);
    const frames = [];
    world.onFrame((seconds) => frames.push(seconds));
    world.after(0.05, () => (world.paused = true));
    scene.update(1);
    scene.update(1);
    assert.equal(world.stepCount, 3);
    world.paused = false;
    scene.update(1 / 60);
    assert.equal(world.stepCount, 4);
    assert.deepEqual(frames.slice(1), [0, 1 / 60]);
  });

  test('timers fire in order of time, do not drift, and can be cancelled by each other', () => {
    const scene = new Scene();
    const world = World.for(scene);
    const log = [];
    const note = (name) => () => log.push(`${name} ${world.stepCount}`);
    world.after(0.1, note('late'));
    const cancel = world.after(0.095, note('never'));
    world.after(0.09, () => [note('early')(), cancel(), world.after(0, note('next'))]);
    const counts = [0, 0];
    world.every(0.07, () => counts[0]++);
    world.every(0.005, () => counts[1]++);
    scene.update(70);
    assert.deepEqual(log, ['early 6', 'late 6', 'next 7']);
    assert.deepEqual(counts, [1000, 14_000]);
  });

  test('a frame listener sees a smoothed node between two steps, and the node itself is at the last', () => {
    const scene = new Scene();
    const cube = scene.addObject(new Cube());
    const world = World.for(scene);
    const undo = world.smooth(cube);
    let seen;
    world.onStep(() => cube.translate(1, 0, 0));
    world.onFrame(() => (seen = cube.position.x));
    scene.update(3.25 / 60);
    assertClose([seen, cube.position.x], [2.25, 3]);
    undo();
    scene.update(1 / 60);
    assertClose(seen, 4);
  });

  test('a listener that disposes the scene is the last to be called', () => {
    const scene = new Scene();
    const world = World.for(scene);
    let calls = 0;
    for (let i = 0; i < 3; i++) world.onStep(() => [calls++, scene.dispose()]);
    scene.update(1);
    assert.equal(calls, 1);
    assert.throws(() => world.after(1, () => {}), fwglError('DISPOSED', /world/));
  });

  test('bad values are refused and change nothing', () => {
    const world = World.for(new Scene());
    assert.throws(() => (world.step = 0), fwglError('INVALID_ARGUMENT', /step must be/));
    assert.throws(() => (world.seed = 0.5), fwglError('INVALID_ARGUMENT', /whole number/));
    assert.throws(() => world.every(0, () => {}), fwglError('INVALID_ARGUMENT', /at least 0.001/));
    assert.throws(() => world.after(() => {}, 1), fwglError('INVALID_ARGUMENT', /seconds.*not a function/));
    assert.throws(() => World.for(new Cube()), fwglError('INVALID_ARGUMENT', /a Scene/));
    assert.deepEqual([world.step, world.seed], [1 / 60, 1]);
  });
});

describe('random numbers', () => {
  before(() => init());

  test("are sfc32's, which stored recordings depend on", () => {
    const seed = 2 ** 40 + 12_345;
    const wrap = (value) => BigInt.asUintN(32, value);
    let [a, b, c, counter] = [0n, wrap(BigInt(seed)), BigInt(seed) >> 32n, 1n];
    const expected = Array.from({ length: 112 }, () => {
      const sum = wrap(a + b + counter++);
      [a, b, c] = [b ^ (b >> 9n), wrap(c * 9n), wrap(((c << 21n) | (c >> 11n)) + sum)];
      return Number(sum) / 2 ** 32;
    }).slice(12);
    const world = World.for(new Scene());
    world.seed = seed;
    assert.deepEqual(
      expected.map(() => world.random.next()),
      expected,
    );
  });

  test('a die and a shuffle are fair, by the chi-squared test', () => {
    const random = new Random(3);
    for (const draw of [() => random.whole(1, 6), () => random.shuffle('abc').join('')]) {
      const drawn = Array.from({ length: 6000 }, draw);
      const counts = [...new Set(drawn)].map((value) => drawn.filter((each) => each === value).length);
      assert.equal(counts.length, 6);
      // 20.5 is passed once in a thousand times, with five degrees of freedom.
      assert.ok(counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0) < 20.5);
    }
    assert.throws(() => random.pick([]), fwglError('INVALID_ARGUMENT', /not empty/));
  });
});

describe('behaviours', () => {
  before(() => init());

  test('an unregistered one is silent, is saved as it was, and starts when it is registered', async () => {
    const element = '<behaviour name="glide" parameters="speed: 2; way: 0 0 1"/>';
    const scene = await read(`<cube id="a">${element}</cube>`);
    scene.update(1);
    assert.deepEqual(scene.warnings, []);
    assert.ok(new XMLWriter().write(scene).includes(element));
    Behaviour.register('glide', { speed: 1, way: [1, 0, 0] }, (node, { speed, way }) => {
      return (seconds) => node.translate(way.map((part) => part * speed * seconds));
    });
    const copy = scene.addObject(scene.find('a').clone());
    let drawnAt;
    World.for(scene).onFrame(() => (drawnAt = copy.position.z));
    scene.update(1 + 0.5 / 60);
    assertClose(scene.find('a').position.z, 2);
    assertClose([copy.position.z, drawnAt], [2, 2 - 1 / 60]);
  });

  test('parameters come back as they were given, and slips are warnings with their line', async () => {
    const defaults = { count: 1, isOn: false, text: '', list: [0] };
    Behaviour.register('hold', defaults, (_node, parameters) => ({ parameters }));
    const scene = quiet();
    const parameters = { text: ' a; "b": c\\ ', count: -1.5e-7, isOn: true, list: [1, 2.5] };
    new Behaviour(scene.addObject(new Cube()), { name: 'hold', parameters });
    const again = await new XMLReader().parseText(new XMLWriter().write(scene));
    assert.deepEqual(Behaviour.allIn(again)[0].instance.parameters, parameters);

    const typed = await read(`<behaviour name="hold" parameters="COUNT = 2,5; isOn: maybe; txt: a; list;"/>
      <behaviour name="hodl"/>`);
    typed.update(1);
    assert.deepEqual(Behaviour.of(typed).instance.parameters, { ...defaults, count: 2.5 });
    const expected = [
      /line 2.*isOn: maybe.*true or false/,
      /"txt".*"text"/,
      /"list" is not written/,
      /line 3.*"hodl".*"hold"/,
    ];
    assert.equal(typed.warnings.length, expected.length);
    for (const [i, pattern] of expected.entries()) assert.match(typed.warnings[i].message, pattern);
  });

  test('one ends once, takes no step after its node goes, and starts again with new parameters', () => {
    const log = [];
    Behaviour.register('log', { tag: '' }, (_node, { tag }) => {
      log.push(`start ${tag}`);
      return { step: () => log.push(`step ${tag}`), end: () => log.push(`end ${tag}`) };
    });
    Behaviour.register('hunt', (_node, _parameters, world) => () => world.stepCount === 2 && prey.dispose());
    const scene = new Scene();
    const [hunter, prey] = [scene.addObject(new Cube()), scene.addObject(new Cube())];
    new Behaviour(hunter, { name: 'hunt' });
    new Behaviour(prey, { name: 'log', parameters: 'tag: prey' });
    scene.update(1);
    assert.deepEqual(log.splice(0), ['start prey', 'step prey', 'end prey']);

    const behaviour = new Behaviour(hunter, { name: 'log', parameters: { tag: 'a' } });
    scene.update(1 / 60);
    behaviour.enabled = false;
    scene.update(1);
    Object.assign(behaviour, { enabled: true, parameters: 'tag: b' });
    scene.update(1 / 60);
    assert.deepEqual(log, ['start a', 'step a', 'end a', 'start b', 'step b']);
  });
});

describe('a stage', () => {
  before(() => init());
  const folder = folderWith({ 'a.xml': '<scene><cube id="a"/></scene>', 'b.xml': '<scene><cube id="b"/></scene>' });

  test('changes scene from inside a step, disposes the old one, and restarts afresh', async () => {
    const stage = new Stage();
    let change;
    const first = await stage.show(join(folder, 'a.xml'), (scene) => {
      World.for(scene).after(
        0.5,
        () => (change = stage.show(join(folder, 'b.xml'), (next) => (World.for(next).seed = 5))),
      );
    });
    first.update(1);
    assert.equal(stage.scene, first);
    const second = await change;
    second.find('b').dispose();
    const third = await stage.restart();
    assert.deepEqual([first.disposed, second.disposed, third.find('b').id, World.of(third).seed], [true, true, 'b', 5]);
  });

  test('keeps the old scene when the new one fails, and lets the latest request win', async () => {
    const stage = new Stage();
    const first = await stage.show(() => new Scene());
    await assert.rejects(stage.show(join(folder, 'c.xml')), fwglError('FILE_NOT_FOUND', /c\.xml/));
    let failed;
    const fail = (scene) => {
      failed = scene;
      throw new Error('no hero');
    };
    await assert.rejects(stage.show(join(folder, 'a.xml'), fail), /no hero/);
    assert.deepEqual([stage.scene === first, first.disposed, failed.disposed], [true, false, true]);
    const [slow, quick] = await Promise.all([stage.show(join(folder, 'a.xml')), stage.show(new Scene())]);
    assert.deepEqual([slow, stage.scene === quick], [null, true]);
  });
});
