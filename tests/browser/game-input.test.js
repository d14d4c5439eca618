import assert from 'node:assert/strict';
import { test } from 'node:test';
import { onlyChromium, touchesOn, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

/** A 400 x 400 canvas at the page's top left. `steps(count, read)` takes steps by hand, and lists what `read` gives in each. */
async function game(t, options, pageOptions) {
  const page = await browser.start(t, { viewport: { width: 500, height: 500 }, ...pageOptions });
  await page.evaluate(async (options) => {
    Object.assign(window, await import('fwgl/game'));
    await init();
    window.scene = new Scene();
    scene.addCamera(new Camera([0, 0, 10]));
    scene.addObject(new Cube({ id: 'crate', position: [2, 0, 0] }));
    window.canvas = drawn(scene, 400);
    window.world = World.for(scene);
    window.input = new Input(scene, options);
    window.flags = (name) => ['isDown', 'wasPressed', 'wasReleased'].map((each) => Number(input[each](name))).join('');
    window.xy = (name, own = input) => Object.values(own.stick(name));
    window.steps = (count, read) => Array.from({ length: count }, () => [scene.update(1 / 60), read()][1]);
    scene.update(1 / 60);
  }, options);
  return page;
}

test('no press between two steps is lost or doubled, and none comes from a pause or a text field', async (t) => {
  const page = await game(t, { buttons: { jump: 'Space', pause: 'Esc' }, axes: { turn: 'A/D' } });
  const jumps = (count) => page.evaluate((count) => steps(count, () => flags('jump')), count);
  for (const key of ['Space', 'Space', 'a']) await page.keyboard.press(key);
  // A frame that is too short for a step uses nothing up.
  await page.evaluate(() => scene.update(0));
  assert.deepEqual(await page.evaluate(() => steps(4, () => `${flags('jump')} ${input.axis('turn')}`)), [
    '110 -1',
    '111 0',
    '001 0',
    '000 0',
  ]);
  for (let i = 0; i < 3; i++) await page.keyboard.down('Space');
  assert.deepEqual(await jumps(3), ['110', '100', '100']);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  assert.deepEqual(await jumps(1), ['001']);
  await page.keyboard.up('Space');

  await page.evaluate(() => void input.onPress('pause', () => (world.paused = !world.paused)));
  for (const key of ['Escape', 'Space', 'Escape']) await page.keyboard.press(key);
  await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
  await page.keyboard.type('a d');
  assert.deepEqual(await jumps(2), ['000', '000']);
  assert.deepEqual(await page.evaluate(() => [world.paused, document.activeElement.value]), [false, 'a d']);
});

test('a button that was clicked last gives Space to the game, and one that was reached by keyboard keeps it', async (t) => {
  const page = await game(t, { buttons: { jump: 'Space' } });
  await page.evaluate(() => {
    // However slow the machine, the game counts as running.
    const now = performance.now();
    performance.now = () => now;
    window.clicks = [];
    for (const id of ['a', 'b'])
      document.body.append(
        Object.assign(document.createElement('button'), { id, textContent: id, onclick: () => clicks.push(id) }),
      );
    scene.update(1 / 60);
  });
  await page.click('#a');
  for (const key of ['Space', 'Tab', 'Space']) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => clicks), ['a', 'b']);
});

test('two people share a keyboard, and one rebinds a key without the game hearing it', async (t) => {
  const page = await game(t, { buttons: { jump: 'Space' }, sticks: { move: 'WASD' } });
  await page.evaluate(() => {
    window.other = new Input(scene.find('crate'), { sticks: { move: 'Arrows' }, buttons: { jump: 'J' } });
  });
  for (const key of ['w', 'd', 'ArrowLeft']) await page.keyboard.down(key);
  const [sticks] = await page.evaluate(() => steps(1, () => [...xy('move'), ...xy('move', other)]));
  assertClose(sticks, [Math.SQRT1_2, Math.SQRT1_2, -1, 0], 1e-4);

  await page.evaluate(() => void input.listen().then((word) => input.rebind('jump', word)));
  await page.keyboard.press('j');
  await page.keyboard.press('Space');
  assert.deepEqual(await page.evaluate(() => steps(1, () => [flags('jump'), other.wasPressed('jump')])), [
    ['000', false],
  ]);
  await page.keyboard.press('j');
  assert.deepEqual(await page.evaluate(() => steps(1, () => flags('jump'))), ['110']);
});

test('the mouse taps, drags and picks, and its recording replays the same', async (t) => {
  const page = await game(t, {
    buttons: { use: 'Tap', aim: 'MouseRight' },
    axes: { zoom: 'Wheel' },
    sticks: { look: 'Drag' },
  });
  await page.evaluate(() => {
    window.recording = input.record();
    window.seen = [];
    window.read = () => {
      const on = Object.keys(input.pointer).filter((name) => input.pointer[name] === true);
      const { x, y } = input.pointer;
      return [
        on.join('+'),
        x,
        y,
        input.pick()?.object.id,
        flags('use'),
        flags('aim'),
        ...xy('look'),
        input.axis('zoom'),
      ].join(' ');
    };
    addEventListener('wheel', () => (window.hasTurned = true));
  });
  const next = (count) => page.evaluate((count) => seen.push(...steps(count, read)) && seen.slice(-count), count);
  await page.mouse.click(300, 200);
  await page.mouse.click(450, 450);
  assert.deepEqual(await next(3), [
    'isDown+wasPressed 0.75 0.5 crate 110 000 0 0 0',
    'wasReleased+wasTapped 0.75 0.5 crate 001 000 0 0 0',
    ' 0.75 0.5 crate 000 000 0 0 0',
  ]);
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await next(1);
  await page.mouse.move(140, 80, { steps: 2 });
  await page.mouse.down({ button: 'right' });
  await page.mouse.wheel(0, -200);
  await page.waitForFunction('window.hasTurned');
  assert.deepEqual(await next(1), ['isDown+isDragging 0.35 0.2  000 110 40 20 2']);
  await page.mouse.up({ button: 'right' });
  await page.mouse.move(440, 80);
  await page.mouse.up();
  assert.deepEqual(await next(1), ['wasReleased+isDragging 1.1 0.2  000 001 300 0 0']);
  const [seen, replayed] = await page.evaluate(() => {
    scene.update(1 / 60);
    input.driver = Recording.parse(recording.save());
    return [seen, steps(seen.length, read)];
  });
  assert.deepEqual(replayed, seen);
});

test('the pointer picks on its own canvas, whichever was drawn last', async (t) => {
  const page = await game(t, {});
  await page.evaluate(() => {
    input.attach(canvas);
    scene.draw(makeCanvas(40, 40), scene.addCamera(new Camera([0, 0, -10])));
  });
  await page.mouse.click(300, 200);
  assert.deepEqual(await page.evaluate(() => steps(1, () => input.pick()?.object.id)), ['crate']);
});

test('a canvas keeps fingers from scrolling the page until its last scene has gone', async (t) => {
  const page = await game(t, {});
  const styles = await page.evaluate(async () => {
    canvas.style.touchAction = 'pan-y';
    input.attach(canvas);
    const next = new Scene();
    new Input(next, {}).attach(canvas);
    const seen = [];
    for (const each of [scene, next]) {
      each.dispose();
      await frames(1);
      seen.push(canvas.style.touchAction);
    }
    return seen;
  });
  assert.deepEqual(styles, ['none', 'pan-y']);
});

test(
  'three fingers work the stick, a button and the canvas at once, and the controls go with the scene',
  onlyChromium,
  async (t) => {
    const page = await game(t, { buttons: { jump: 'Touch' }, sticks: { move: 'Touch' } }, { hasTouch: true });
    await page.evaluate(() => void input.attach(canvas, { labels: { jump: '<b>Up' } }));
    const centre = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      assert.ok(x >= 0 && x + width <= 400 && y + height <= 400 && height >= 44);
      return [x + width / 2, y + height / 2];
    };
    const [stick, button] = [
      await centre(page.locator('.fwgl-touch-stick')),
      await centre(page.getByRole('button', { name: '<b>Up' })),
    ];
    const touch = touchesOn(page);
    const read = (count) =>
      page.evaluate(
        (count) => steps(count, () => [...xy('move'), flags('jump'), input.pointer.isDown].join(' ')),
        count,
      );
    const pushed = [stick[0], stick[1] - 150];
    await touch('touchStart', [stick]);
    await touch('touchMove', [pushed]);
    await page.waitForFunction(() => document.querySelector('.fwgl-touch-stick').style.getPropertyValue('--y') === '1');
    await touch('touchStart', [pushed, button, [200, 50]]);
    assert.deepEqual(await read(2), ['0 1 110 true', '0 1 100 true']);
    await touch('touchEnd', []);
    assert.deepEqual(await read(1), ['0 0 001 false']);
    await page.touchscreen.tap(...button);
    assert.deepEqual(await read(2), ['0 0 110 false', '0 0 001 false']);
    await page.evaluate(() => scene.dispose());
    assert.deepEqual(await page.evaluate(() => [document.querySelector('.fwgl-touch'), canvas.style.touchAction]), [
      null,
      '',
    ]);
  },
);

test('each person has a gamepad, with a dead zone and analogue triggers', async (t) => {
  const options = { buttons: { fire: 'PadRT', pause: 'PadStart' }, sticks: { move: 'LeftStick DPad' } };
  const page = await game(t, { ...options, gamepad: 0 });
  const seen = await page.evaluate((options) => {
    const pad = () => ({
      connected: true,
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
    });
    const [first, second] = [pad(), pad()];
    navigator.getGamepads = () => [null, first, null, second];
    const other = new Input(scene.find('crate'), { ...options, gamepad: 1 });
    const read = () =>
      steps(1, () => [...xy('move'), input.axis('fire'), Number(input.wasPressed('fire')), ...xy('move', other)])[0];
    first.axes = [0.1, 0.1, 0, 0];
    first.buttons[7].value = 0.25;
    const resting = read();
    first.axes = [0.36, -0.48, 0, 0];
    first.buttons[7].value = 0.75;
    second.buttons[14].value = 1;
    const pushed = read();
    world.paused = true;
    input.onPress('pause', () => (world.paused = false));
    first.buttons[9].value = 1;
    scene.update(0);
    return { resting, pushed, paused: world.paused };
  }, options);
  assertClose(seen.resting, [0, 0, 0.25, 0, 0, 0]);
  // 0.6 is half of the way from the dead zone to the rim.
  assertClose(seen.pushed, [0.3, 0.4, 0.75, 1, -1, 0], 2e-4);
  assert.equal(seen.paused, false);
});

/** `pads` is what the browser gives, and `read()` takes a step and gives each player's stick and button. */
async function twoPlayers(t) {
  const options = { buttons: { fire: 'PadA' }, sticks: { move: 'LeftStick RightStick DPad' } };
  const page = await game(t, { ...options, gamepad: 0 });
  await page.evaluate((options) => {
    const other = new Input(scene.find('crate'), { ...options, gamepad: 1 });
    const buttons = () => Array.from({ length: 17 }, () => ({ value: 0 }));
    window.pad = (id, axes, mapping = 'standard') => ({ id, axes, mapping, connected: true, buttons: buttons() });
    window.pads = [];
    navigator.getGamepads = () => pads;
    window.read = () =>
      steps(1, () => [input, other].map((each) => [...xy('move', each), each.axis('fire')].join()))[0];
  }, options);
  return page;
}

test('a player keeps a gamepad when the other leaves, and gets their own back', async (t) => {
  const page = await twoPlayers(t);
  const seen = await page.evaluate(() => {
    const [left, right] = [pad('left', [-1, 0, 0, 0]), pad('right', [1, 0, 0, 0])];
    return [[left, right], [null, right], [], [right], [right, left]].map((list) => {
      pads = list;
      return read();
    });
  });
  const [left, right, none] = ['-1,0,0', '1,0,0', '0,0,0'];
  assert.deepEqual(seen, [
    [left, right],
    [none, right],
    [none, none],
    [none, right],
    [left, right],
  ]);
});

test('a device with no standard mapping does nothing until it is touched, and takes no place meanwhile', async (t) => {
  const page = await twoPlayers(t);
  const seen = await page.evaluate(() => {
    const [pedals, generic] = [pad('pedals', [-1, 1, -1], ''), pad('generic', [0, 0, 0, 0, 0, 0], '')];
    for (const i of [0, 13]) pedals.buttons[i].value = 1;
    pads = [pedals, generic, pad('standard', [0, -1, 0, 0])];
    const changes = [
      () => {},
      // A trigger reads 0 until its first use, and a pedal passes through 0.
      () => [generic.axes.fill(-1, 2), pedals.axes.fill(0)],
      () => pedals.axes.fill(-1),
      () => [generic.axes.fill(1, 0, 1), generic.buttons.fill({ value: 1 }, 0, 1)],
    ];
    return changes.map((change) => [change(), read()][1]);
  });
  assert.deepEqual(seen, [...Array(3).fill(['0,1,0', '0,0,0']), ['0,1,0', '1,0,1']]);
});

test('before the pointer has been on a canvas, pick looks through the one that was drawn', async (t) => {
  const page = await game(t, {});
  const id = await page.evaluate(() => {
    scene.find('crate').setPosition(0, 0, 0);
    return steps(1, () => input.pick()?.object.id)[0];
  });
  assert.equal(id, 'crate');
});

test('waiting for a key to bind ends with its scene', { timeout: 60_000 }, async (t) => {
  const page = await game(t, {});
  assert.equal(await page.evaluate(() => [input.listen(), scene.dispose()][0]), null);
});

test('a tab that was hidden comes back with no jump, and a stage hands the canvas on', async (t) => {
  const page = await game(t, {});
  const seen = await page.evaluate(async () => {
    let [waiting, now] = [[], 0];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    const frame = (milliseconds) => {
      now += milliseconds;
      for (const callback of waiting.splice(0)) callback(now);
      return World.for(stage.scene).stepCount;
    };
    const stage = new Stage(canvas);
    const first = await stage.show(() => new Scene());
    const counts = [frame(0), frame(50)];
    for (const hidden of [true, false]) {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }
    counts.push(frame(60_000), frame(50));
    await stage.restart();
    return [...counts, frame(50), frame(50), first.disposed];
  });
  assert.deepEqual(seen, [0, 3, 3, 6, 0, 3, true]);
});
