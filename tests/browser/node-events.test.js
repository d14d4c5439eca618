// Nodes' pointer events and DragControls, by a real mouse, keyboard and fingers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsDriver, onlyChromium, touchesOn, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

/** A canvas of 200 pixels at the page's corner, at 20 pixels a unit, with cubes at x = 60 and 140, 40 pixels wide. */
async function open(t, setUp, options) {
  const page = await browser.start(t, options);
  await page.evaluate(() => {
    document.body.style.cssText = 'margin: 0; height: 3000px';
    const scene = new Scene();
    const camera = scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: 10 }));
    const group = scene.addObject(new SceneNode('group'));
    const [a, b] = ['a', 'b'].map((id, i) => group.addObject(new Cube({ id, position: [i * 4 - 2, 0, 0] })));
    const log = [];
    const record = (node, ...types) =>
      types.map((type) =>
        node.on(type, ({ hit }) => log.push(`${node.id ?? 'scene'} ${type} ${hit?.object.id ?? ''}`.trim())),
      );
    Object.assign(window, { scene, camera, group, a, b, log, record, canvas: makeCanvas(200) });
    scene.draw(canvas);
  });
  await page.evaluate(setUp);
  await page.evaluate(() => scene.ready());
  page.takeLog = () => page.evaluate(() => log.splice(0));
  page.drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
  };
  return page;
}

test('events bubble until they are stopped, the cursor follows, and a drag is no click', needsDriver, async (t) => {
  const page = await open(t, () => {
    record(a, 'pointerenter', 'pointerdown', 'pointerup', 'click', 'pointerleave');
    record(group, 'click');
    record(scene, 'click', 'backgroundclick');
    b.on('click', (event) => event.stopPropagation());
    group.cursor = 'pointer';
    canvas.style.cursor = 'crosshair';
  });
  const cursor = () => page.evaluate(() => canvas.style.cursor);
  await page.mouse.click(60, 100);
  assert.equal(await cursor(), 'pointer');
  await page.mouse.click(140, 100);
  await page.mouse.click(100, 20);
  assert.equal(await cursor(), 'crosshair');
  assert.deepEqual(await page.takeLog(), [
    ...['a pointerenter a', 'a pointerdown a', 'a pointerup a', 'a click a', 'group click a', 'scene click a'],
    ...['a pointerleave a', 'scene backgroundclick'],
  ]);

  await page.mouse.click(60, 100, { button: 'right' });
  await page.evaluate(() => void new OrbitControls(camera, canvas, { damping: 0 }));
  await page.mouse.down();
  await page.mouse.move(75, 100);
  await page.mouse.move(60, 100);
  await page.mouse.up();
  assert.deepEqual(
    (await page.takeLog()).filter((line) => line.includes('click')),
    [],
  );
});

test(
  'what is in front takes the event, unless it is not pickable or is a line with no listener',
  needsDriver,
  async (t) => {
    const page = await open(t, () => {
      record(a, 'click');
      window.pane = scene.addObject(new Cube({ size: [9, 9, 0.1], position: [0, 0, 2] }));
      scene.addObject(new Lines({ positions: [-5, 0, 3, 5, 0, 3] }));
      const points = scene.addObject(new Points({ positions: [0, 4, 3, 1, 4, 3] }));
      for (const type of ['pointerenter', 'click']) points.on(type, ({ hit }) => log.push(`${type} ${hit.index}`));
    });
    await page.mouse.click(60, 100);
    await page.evaluate(() => Object.assign(pane, { pickable: false }) && null);
    await page.mouse.click(60, 100);
    await page.mouse.move(101, 22);
    await page.mouse.click(122, 21);
    assert.deepEqual(await page.takeLog(), ['a click a', 'pointerenter 0', 'pointerenter 1', 'click 1']);
  },
);

test('a listener may dispose of its node or throw, and a still pointer sees what moves', needsDriver, async (t) => {
  const page = await open(t, () => {
    a.on('click', () => a.dispose());
    a.on('click', () => log.push('too late'));
    group.on('click', () => {
      throw new Error('from a listener');
    });
    scene.on('click', ({ hit }) => log.push(`disposed ${hit.object.disposed}`));
    record(group, 'pointerenter', 'pointerleave');
  });
  await page.mouse.click(60, 100);
  assert.deepEqual(await page.takeLog(), ['group pointerenter a', 'group pointerleave a', 'disposed true']);
  assert.deepEqual(page.problems.splice(0), ['from a listener']);
  await page.evaluate(() => {
    b.position.x = -2;
    scene.draw(canvas);
  });
  await page.waitForFunction(() => log.includes('group pointerenter b'));
});

test(
  'with no listener nothing is fetched or picked, and a click made during the fetch arrives',
  needsDriver,
  async (t) => {
    const page = await open(t, () => {
      window.picks = 0;
      scene._pickForEvent = (...args) => ++picks && Scene.prototype._pickForEvent.apply(scene, args);
    });
    const fetched = () => performance.getEntriesByType('resource').some(({ name }) => name.includes('node-events'));
    await page.mouse.click(60, 100);
    assert.equal(await page.evaluate(fetched), false);
    await page.evaluate(async () => {
      [window.off] = record(a, 'click');
      record(b, 'click');
      for (const type of ['pointerdown', 'pointerup'])
        canvas.dispatchEvent(new PointerEvent(type, { clientX: 60, clientY: 100, bubbles: true }));
      await scene.ready();
    });
    assert.deepEqual([await page.takeLog(), await page.evaluate(fetched)], [['a click a'], true]);
    await page.evaluate(async () => {
      off();
      b.remove();
      await frames(2);
      picks = 0;
    });
    await page.mouse.click(62, 100);
    assert.equal(await page.evaluate(() => picks), 0);
  },
);

test("a scene file's cursor works with no script", needsDriver, async (t) => {
  const page = await open(t, async () => {
    window.scene = await new XMLReader().parseText('<scene><cube cursor="help"/></scene>');
    scene.draw(canvas);
  });
  await page.mouse.move(100, 100);
  assert.equal(await page.evaluate(() => canvas.style.cursor), 'help');
});

test('Tab reaches the shown nodes that have an alt and a click listener, with a ring', needsDriver, async (t) => {
  const page = await open(t, () => {
    const hidden = group.addObject(new Cube({ alt: 'Hidden', visible: false }));
    group.addObject(new Cube({ alt: 'Deaf', position: [0, 4, 0] }));
    for (const node of [b, hidden, a]) record(node, 'click', 'pointerenter');
    record(group, 'click');
    a.alt = 'Open <the> door';
    b.alt = 'Ring';
  });
  const buttons = () =>
    page.evaluate(() => [...canvas.querySelectorAll(':not([hidden])')].map((each) => each.textContent));
  assert.deepEqual(await buttons(), ['Open <the> door', 'Ring']);
  await page.keyboard.press('Tab');
  const ring = await page.evaluate(() => canvas.nextElementSibling.getBoundingClientRect().toJSON());
  assertClose([ring.left, ring.top, ring.right, ring.bottom], [34, 74, 86, 126], 0.1);
  for (const key of ['Enter', 'Tab', 'Space']) await page.keyboard.press(key);
  assert.deepEqual(await page.takeLog(), [
    ...['a pointerenter a', 'a click a', 'group click a'],
    ...['b pointerenter b', 'b click b', 'group click b'],
  ]);
  await page.evaluate(() => b.dispose());
  assert.deepEqual(await buttons(), ['Open <the> door']);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Open <the> door');
});

test('DragControls moves a node in its plane or along its axis, and the camera keeps still', needsDriver, async (t) => {
  const page = await open(t, () => {
    new OrbitControls(camera, canvas, { keys: false });
    group.setRotation(0, 180, 0).setScale(-1, 1, 1);
    const [onStart, onChange, onEnd] = ['start', 'change', 'end'].map((word) => () => log.push(word));
    new DragControls(a, canvas, { onStart, onChange, onEnd, step: 0.25 });
    new DragControls(b, canvas, { axis: 'y', constrain: (point) => point.map(Math.round) });
    record(a, 'click');
    a.alt = 'Point A';
  });
  const places = () => page.evaluate(() => [a, b, camera].flatMap((node) => node.worldPosition));
  await page.drag([70, 110], [90, 50]);
  assert.equal(await page.evaluate(() => canvas.style.cursor), 'grab');
  await page.drag([140, 100], [170, 144]);
  assertClose(await places(), [-1, 3, 0, 2, -2, 0, 0, 0, 5]);
  assert.deepEqual([...new Set(await page.takeLog())], ['start', 'change', 'end']);
  await page.evaluate(() => canvas.querySelector('button').focus());
  for (const key of ['ArrowLeft', 'ArrowDown']) await page.keyboard.press(key);
  assertClose((await places()).slice(0, 3), [-1.25, 2.75, 0]);
});

test('in perspective, the grabbed point stays under the pointer', needsDriver, async (t) => {
  const page = await open(t, () => {
    Object.assign(camera, { projection: 'perspective', position: [0, 9, 9] });
    new DragControls(a, canvas, { plane: 'ground' });
  });
  const screenOf = () => page.evaluate(() => Object.values(scene.toScreen(a.toWorld([0.5, 1, 0.5]))).slice(0, 2));
  await page.drag(await screenOf(), [120, 150]);
  assertClose(await screenOf(), [120, 150], 0.05);
  assertClose(await page.evaluate(() => a.position.y), 0);
});

test('a tap clicks, a pinch does not, and a finger drags a node without scrolling', onlyChromium, async (t) => {
  const setUp = () => {
    record(a, 'click', 'pointerleave');
    new DragControls(b, canvas);
  };
  const page = await open(t, setUp, { hasTouch: true });
  const touch = touchesOn(page);
  await touch('touchStart', [[60, 100]]);
  await touch('touchEnd', []);
  await touch('touchStart', [[60, 100]]);
  await touch('touchStart', [
    [60, 100],
    [60, 30],
  ]);
  await touch('touchEnd', []);
  assert.deepEqual(await page.takeLog(), ['a click a', 'a pointerleave a', 'a pointerleave a']);
  // It lands just beside the cube.
  await touch('touchStart', [[166, 100]]);
  for (const y of [80, 60, 40]) await touch('touchMove', [[166, y]]);
  await touch('touchEnd', []);
  assertClose(await page.evaluate(() => [...b.position, scrollY]), [2, 3, 0, 0]);
});
