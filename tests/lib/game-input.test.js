import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { Cube, Scene, XMLReader, XMLWriter } from 'fwgl';
import { Actions, Behaviour, Input, init, Machine, Random, Recording, World } from 'fwgl/game';
import { assertClose, folderWith, fwglError } from '../support/expect.js';

before(() => init());

const stored = (name) => readFileSync(new URL(`../stored/${name}-version-1.json`, import.meta.url), 'utf8');

function controlled() {
  const scene = new Scene();
  const input = new Input(scene, {
    buttons: { jump: 'Space' },
    axes: { turn: 'A/D' },
    sticks: { move: 'WASD', look: 'Mouse' },
  });
  const flags = () => ['isDown', 'wasPressed', 'wasReleased'].map((name) => Number(input[name]('jump'))).join('');
  return { scene, input, flags, world: World.for(scene) };
}

test('an AI holds, presses and steers, with no more reach than a person', () => {
  const { scene, input, flags, world } = controlled();
  const script = ['hold', 'hold', 'press', null, null];
  const seen = [];
  input.driver = (controls) => {
    if (script[world.stepCount - 1]) controls[script[world.stepCount - 1]]('jump');
    controls.set('move', 30, -40);
    controls.set('look', 30, -40);
    controls.set('turn', -3);
  };
  world.onStep(() => seen.push(flags()));
  scene.update(5 / 60);
  assert.deepEqual(seen, ['110', '100', '111', '001', '000']);
  assertClose(
    [...Object.values(input.stick('move')), ...Object.values(input.stick('look')), input.axis('turn')],
    [0.6, -0.8, 30, -40, -1],
  );
  input.enabled = false;
  scene.update(1 / 60);
  assert.equal(input.axis('turn'), 0);
});

test('the same seed and inputs replay the same game, at any frame rate', async () => {
  const xml = `<scene><world seed="11"/>
    <cube id="hero">
      <input><button name="fire"/><stick name="move"/></input>
      <actions recovery="15"><action name="fire" duration=".1" windup=".05" cooldown=".2" cost="20"/></actions>
      <machine><state name="walk"/><state name="run"/>
        <transition from="walk" to="run" when="lucky"/><transition from="run" to="walk" after=".7"/></machine>
      <behaviour name="hero"/>
    </cube></scene>`;
  Behaviour.register('shot', { speed: 1 }, (node, { speed }, world) => {
    world.after(world.random.between(0.2, 2), () => node.dispose());
    return (seconds) => node.translate(speed * seconds, world.random.next(), 0).rotate(3, 1, 0);
  });
  Behaviour.register('hero', (node, _parameters, world) => {
    const [input, actions, machine] = [Input.of(node), Actions.of(node), Machine.of(node)];
    machine.condition('lucky', () => world.random.chance(0.02));
    actions.on('fire', () => {
      const shot = world.node.addObject(new Cube({ position: node.position }));
      new Behaviour(shot, { name: 'shot', parameters: { speed: world.random.between(1, 9) } });
    });
    return (seconds) => {
      const { x, y } = input.stick('move');
      node.translate(x * seconds * (machine.state === 'run' ? 5 : 2), 0, y * seconds);
      if (input.wasPressed('fire')) actions.perform('fire');
    };
  });
  const play = async (driver, nextFrame, seed = 11) => {
    const scene = await new XMLReader().parseText(xml);
    const [world, input] = [World.of(scene), Input.of(scene.find('hero'))];
    world.seed = seed;
    input.driver = driver;
    const recording = input.record();
    const history = [];
    world.onStep(() => history.push(scene.objects.map((node) => node.matrix).join()));
    world.onFrame(() => {});
    world.after(6, () => (world.paused = true));
    while (!world.paused) scene.update(nextFrame());
    scene.dispose();
    return { history, text: recording.save() };
  };
  const hand = new Random(99);
  const first = await play(
    (controls) => {
      if (hand.chance(0.2)) controls.press('fire');
      controls.set('move', hand.between(-1, 1), hand.between(-1, 1));
    },
    () => 1 / 60,
  );
  assert.ok(first.history.length === 360 && first.history.some((line) => line.split(',').length > 32));
  for (const nextFrame of [() => 1 / 144, () => 1 / 23, () => 10, () => hand.between(0, 0.1)])
    assert.deepEqual(await play(Recording.parse(first.text), nextFrame), first);
  assert.notDeepEqual((await play(Recording.parse(first.text), () => 10, 12)).history, first.history);
});

test('a stored recording plays as its numbers say, however its file was saved, and then rests', async () => {
  const text = stored('recording');
  const folder = folderWith({
    'utf-8': text,
    'utf-16': Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  });
  for (const name of ['utf-8', 'utf-16']) {
    const { scene, input, flags, world } = controlled();
    const recording = await Recording.load(join(folder, name));
    assert.throws(() => (input.driver = recording), fwglError('INVALID_ARGUMENT', /steps of 0.02 s/));
    world.step = recording.step;
    input.driver = recording;
    const seen = [];
    const { pointer } = input;
    world.onStep(() =>
      seen.push([flags(), input.axis('turn'), input.stick('move').y, pointer.y, pointer.wasTapped].join(' ')),
    );
    scene.update(0.1);
    assert.deepEqual(seen, [
      '000 -0.5 0 0 false',
      '110 -0.5 0 0.75 false',
      '100 0 0.8 0.75 true',
      '001 0 0.8 0.75 false',
      '000 0 0 0.75 false',
    ]);
    assert.deepEqual([recording.seed, input.isReplaying, JSON.parse(recording.save())], [7, false, JSON.parse(text)]);
  }
});

test('a damaged, newer or foreign recording is refused with its cause', () => {
  const changed = (change) => JSON.stringify({ ...JSON.parse(stored('recording')), ...change });
  for (const [text, code, message] of [
    [stored('recording').slice(0, 90), 'INVALID_ARCHIVE', /cut short/],
    [stored('bindings'), 'INVALID_ARCHIVE', /"format"/],
    [changed({ version: 2 }), 'UNSUPPORTED_VERSION', /version 2/],
    [changed({ axes: { turn: [2, 1, 1, 1] } }), 'INVALID_ARCHIVE', /"turn" must list rising steps/],
    [changed({ sticks: { move: [0, 1, null] } }), 'INVALID_ARCHIVE', /"move"/],
  ])
    assert.throws(() => Recording.parse(text), fwglError(code, message));
  const { input } = controlled();
  const foreign = Recording.parse(changed({ step: 1 / 60, axes: { lean: [] } }));
  assert.throws(() => (input.driver = foreign), fwglError('INVALID_ARGUMENT', /does not fit.*no control "lean"/));
  assert.equal(input.driver, null);
});

test('bindings are changed, saved and loaded, all or none', async () => {
  const { scene, input } = controlled();
  const original = input.saveBindings();
  input.loadBindings(stored('bindings'));
  input.rebind('turn', 'q/e, leftstickx');
  const expected = { jump: ['KeyJ', 'PadB'], turn: ['q/e', 'leftstickx'], move: ['I/J/K/L'], look: ['Mouse'] };
  assert.deepEqual(Input.of(await new XMLReader().parseText(new XMLWriter().write(scene))).bindings, expected);
  assert.throws(
    () => input.loadBindings(original.replace('WASD', 'WSAD')),
    fwglError('INVALID_ARGUMENT', /Did you mean "WASD"/),
  );
  assert.throws(() => input.loadBindings(undefined), fwglError('INVALID_ARGUMENT', /a string/));
  assert.deepEqual(input.bindings, expected);
  input.loadBindings(original);
  assert.deepEqual(input.bindings.jump, ['Space']);
});

test('slips in names and bindings say the mend', async () => {
  const { scene, input } = controlled();
  assert.throws(() => input.isDown('jmup'), fwglError('INVALID_ARGUMENT', /Did you mean "jump"/));
  assert.throws(() => input.axis('move'), fwglError('INVALID_ARGUMENT', /"move" is a stick, not an axis/));
  assert.throws(() => new Input(scene, { axes: { turn: 'A D' } }), fwglError('INVALID_ARGUMENT', /such as A\/D/));
  assert.equal(Input.of(scene), input);
  const xml = '<scene>\n<input><button name="jump" bind="Spcae"/></input></scene>';
  await assert.rejects(
    new XMLReader().parseText(xml),
    fwglError('INVALID_SCENE', /line 2.*"Spcae". Did you mean "Space"/),
  );
});
