import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Euler, MathUtils, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { downloadOf, onlyChromium, touchesOn, useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';
import { assertClose, folderWith } from '../support/expect.js';

const browser = useBrowser();
const { degToRad } = MathUtils;
const oblique = [6, 5, 10];

/** Opens a scene whose camera looks at the origin from `eye`. three.js works out where its points are on the page. */
async function open(t, nodes, { eye = oblique, orthographic = false, hasTouch = false, files = {} } = {}) {
  const lens = orthographic ? 'projection="orthographic" viewHeight="10"' : 'fovY="45"';
  const text = `<scene><camera position="${eye.join(' ')}" target="0 0 0" ${lens}/>${nodes}</scene>`;
  const { url, stop } = await startViewer([join(folderWith({ 'scene.xml': text, ...files }), 'scene.xml')]);
  t.after(stop);
  const page = await browser.open(t, url, { viewport: { width: 1240, height: 620 }, hasTouch });
  page.setDefaultTimeout(8000);
  const settle = () =>
    page.evaluate(async () => {
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    });
  await page
    .getByText(/\d triangles/)
    .first()
    .waitFor();
  const box = await page.getByLabel('Editable view').boundingBox();
  const aspect = box.width / box.height;
  const camera = orthographic
    ? new OrthographicCamera(-5 * aspect, 5 * aspect, 5, -5)
    : new PerspectiveCamera(45, aspect);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();

  const pixelOf = (point) => {
    const { x, y } = new Vector3(...point).project(camera);
    return [box.x + ((1 + x) * box.width) / 2, box.y + ((1 - y) * box.height) / 2];
  };
  const field = (name) => page.getByLabel(name, { exact: true });
  const view = {
    page,
    box,
    pixelOf,
    field,
    settle,
    /** In the world, of the gizmo's arrows and rings at a point: 96 pixels. */
    sizeAt(point) {
      const above = new Vector3(0, 1, 0).applyQuaternion(camera.quaternion).add(new Vector3(...point));
      return 96 / (pixelOf(point)[1] - pixelOf(above.toArray())[1]);
    },
    async press(key) {
      await page.keyboard.press(key);
      await settle();
    },
    async click(point) {
      await page.mouse.click(...pixelOf(point));
      await settle();
    },
    /** Through points of the world, and without letting go. */
    async pull(first, ...rest) {
      await page.mouse.move(...pixelOf(first));
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...pixelOf(point));
    },
    async drag(...points) {
      await view.pull(...points);
      await page.mouse.up();
      await settle();
    },
    read: (name) => Promise.all([...'xyz'].map(async (axis) => Number(await field(`${name} ${axis}`).inputValue()))),
    selected: () => page.getByRole('treeitem', { selected: true }).allTextContents(),
    flip: (name) => page.getByRole('switch', { name, exact: true }).click(),
    /** The pixels of the page that have the colour of the selection's outline, once there are any. */
    async outlinePixels() {
      const find = (canvas) => {
        const { width, height } = canvas;
        const painter = new OffscreenCanvas(width, height).getContext('2d');
        painter.drawImage(canvas, 0, 0);
        const pixels = new Uint32Array(painter.getImageData(0, 0, width, height).data.buffer);
        const found = [...pixels.keys()].filter((i) => pixels[i] === 0xff2eabff);
        const { left, top } = canvas.getBoundingClientRect();
        return found.length > 0 && found.map((i) => [left + (i % width), top + Math.floor(i / width)]);
      };
      const canvas = await page.getByLabel('Editable view').elementHandle();
      return (await page.waitForFunction(find, canvas)).jsonValue();
    },
    /** Left, top, right and bottom of what is inside that outline, which is two pixels wide. */
    async outline() {
      const pixels = await view.outlinePixels();
      const [xs, ys] = [0, 1].map((axis) => pixels.map((pixel) => pixel[axis]));
      return [Math.min(...xs) + 2, Math.min(...ys) + 2, Math.max(...xs) - 1, Math.max(...ys) - 1];
    },
  };
  return view;
}

const at = (origin, direction, distance) => origin.map((value, i) => value + direction[i] * distance);
/** Anticlockwise about +y from +z. */
const roundY = (origin, radius, degrees) =>
  at(origin, [Math.sin(degToRad(degrees)), 0, Math.cos(degToRad(degrees))], radius);

test('a click selects an object, a marker or nothing, and an orbit selects nothing new', async (t) => {
  const view = await open(
    t,
    '<cube id="box" position="-3 0 0"/><sphere id="ball" position="2 0 0"/><light id="lamp" position="0 3 0"/>',
  );
  await view.click([2, 0, 0]);
  assert.deepEqual(await view.selected(), ['ball']);
  await view.click([0, 3, 0]);
  assert.deepEqual(await view.selected(), ['lamp']);
  // The grid's axes cross here.
  await view.click([0, 0, 0]);
  assert.equal(await view.field('Object position x').count(), 0);
  await view.flip('Markers');
  await view.click([-3, 0, 0]);
  await view.drag([2, 0, 0], [2, 1, 0], [2, 0, 0]);
  assert.deepEqual(await view.selected(), ['box']);
  await view.click([0, 3, 0]);
  assert.equal(await view.field('Object position x').count(), 0);
  assert.ok(await view.page.getByRole('button', { name: 'Undo' }).isDisabled());
});

test('the outline is the silhouette of a node and its children, and F frames them', async (t) => {
  const nodes = `<sphere id="ball" radius="1" segments="64" rings="32"><cube size="1" position="3 0 0"/></sphere>
    <cube size="20 20 1" position="0 0 -3"/><group id="empty"/>`;
  const view = await open(t, nodes, { eye: [0, 0, 10], orthographic: true });
  assertClose(await view.outline(), [...view.pixelOf([-1, 1, 0]), ...view.pixelOf([3.5, -1, 0])], 1.5);
  const pixels = await view.outlinePixels();
  const isOnOutline = (point) => {
    const [x, y] = view.pixelOf(point);
    return pixels.some((pixel) => Math.hypot(pixel[0] - x, pixel[1] - y) < 3);
  };
  assert.deepEqual([isOnOutline([-Math.SQRT1_2, Math.SQRT1_2, 0]), isOnOutline([-1, 1, 0])], [true, false]);

  await view.press('f');
  const [left, top, right, bottom] = await view.outline();
  const { x, y, width, height } = view.box;
  assertClose([(left + right) / 2, (top + bottom) / 2], [x + width / 2, y + height / 2], 2);
  assert.ok(right - left > height * 0.6 && right - left < width);

  await view.page.getByRole('treeitem', { name: 'empty' }).click();
  await view.page.locator('[data-shape=box]').waitFor({ state: 'attached' });
});

test("the selection is not saved as an outline, and leaves a node's own alone", async (t) => {
  const view = await open(t, '<cube id="box"/><sphere id="ball" position="3 0 0" outline="lime"/>');
  await view.outline();
  await view.field('Object position x').fill('-1');
  await view.press('Enter');
  await view.page.getByRole('treeitem', { name: 'ball' }).click();
  await view.page.locator('[data-shape=box]').waitFor({ state: 'attached' });
  await view.page.getByRole('button', { name: 'File', exact: true }).click();
  const saved = await downloadOf(view.page, () => view.page.getByRole('menuitem', { name: 'Download XML' }).click());
  assert.match(`${saved}`, /position="-1 0 0"/);
  assert.deepEqual(`${saved}`.match(/outline\w*="\w*"/g), ['outline="lime"']);
});

test('the outline follows a skin as it is posed', async (t) => {
  const nodes =
    '<model src="figure.glb" position="0 -1 0" rotation="0 90 0"><play clip="fall" time="9" loop="false" paused="true"/></model>';
  const files = { 'figure.glb': readFileSync(new URL('../../scenes/models/humanoid.glb', import.meta.url)) };
  const view = await open(t, nodes, { eye: [0, 0, 6], files });
  await view.flip('Grid and axes');
  await view.settle();
  const drawn = await view.page.getByLabel('Editable view').evaluate((canvas) => {
    const { width, height } = canvas;
    const painter = new OffscreenCanvas(width, height).getContext('2d');
    painter.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(painter.getImageData(0, 0, width, height).data.buffer);
    const covered = [...pixels.keys()].filter((i) => pixels[i] !== pixels[0]);
    const [xs, ys] = [covered.map((i) => i % width), covered.map((i) => Math.floor(i / width))];
    const { left, top } = canvas.getBoundingClientRect();
    return [left + Math.min(...xs), top + Math.min(...ys), left + Math.max(...xs) + 1, top + Math.max(...ys) + 1];
  });
  assertClose(
    await view.outline(),
    drawn.map((edge, i) => edge + (i < 2 ? 2 : -2)),
    2,
  );
  // It has fallen, where at rest it stands.
  assert.ok(drawn[2] - drawn[0] > drawn[3] - drawn[1]);
  // The bones of a part are elsewhere in the model. The suit covers all but the head, hands and feet.
  await view.page.getByRole('treeitem', { name: 'suit' }).click();
  await view.settle();
  const [left, , right] = await view.outline();
  assert.ok(right - left < drawn[2] - drawn[0] - 10 && right - left > (drawn[2] - drawn[0]) * 0.5);
});

test('arrows and squares move by what the pointer did, in one undo step, and Escape takes a drag back', async (t) => {
  const view = await open(t, '<cube id="box" position="0 0.12345 0"/>');
  const start = [0, 0.12345, 0];
  await view.press('t');
  const arrow = at(start, [1, 0, 0], view.sizeAt(start) * 0.8);
  await view.pull(arrow, at(arrow, [1, 0, 0], 3));
  await view.press('Escape');
  await view.page.mouse.up();
  assert.deepEqual(await view.read('Object position'), start);
  assert.ok(await view.page.getByRole('button', { name: 'Undo' }).isDisabled());

  await view.drag(arrow, at(arrow, [1, 0, 0], 1), at(arrow, [1, 0, 0], 2.37));
  assert.deepEqual(await view.read('Object position'), [2.37, 0.12345, 0]);
  await view.page.getByRole('button', { name: 'Undo' }).click();
  await view.page.getByRole('button', { name: 'Redo', disabled: false }).waitFor();
  await view.settle();
  assert.deepEqual(await view.read('Object position'), start);

  await view.flip('Snap');
  await view.field('Snap distance').fill('0,25');
  await view.field('Snap distance').fill('-1');
  assert.equal(await view.field('Snap distance').getAttribute('aria-invalid'), 'true');
  const square = at(start, [1, 0, 1], view.sizeAt(start) * 0.42);
  await view.pull(square, at(square, [-1.2, 0, 1.8], 1));
  assert.deepEqual(await view.read('Object position'), [-1.25, 0.12345, 1.75]);
  await view.page.keyboard.down('Control');
  assert.deepEqual(await view.read('Object position'), [-1.2, 0.12345, 1.8]);
});

for (const orthographic of [false, true]) {
  test(`handles follow the pointer in a turned, stretched and mirrored parent, ${orthographic ? 'orthographic' : 'in perspective'}`, async (t) => {
    // The parent's x is the world's +z, twice as long, and its z is the world's +x, twice as long.
    const nodes = '<group rotation="0 90 0" scale="-2 1 2"><cube id="box" size="0.4"/></group>';
    const view = await open(t, nodes, { orthographic });
    const origin = [0, 0, 0];
    const size = view.sizeAt(origin);
    await view.click(origin);
    await view.press('s');
    await view.drag([0, 0, size], [0, 0, size * 1.5]);
    assert.deepEqual(await view.read('Object scale'), [1.5, 1, 1]);

    await view.press('r');
    await view.pull(roundY(origin, size, 40), roundY(origin, size, 100), roundY(origin, size, 160));
    await view.page.locator('.reading', { hasText: '120°' }).waitFor();
    await view.page.mouse.up();
    assert.deepEqual(await view.read('Object rotation'), [0, -120, 0]);

    await view.press('t');
    await view.drag([size * 0.8, 0, 0], [size * 0.8 + 2, 0, 0]);
    assertClose(await view.read('Object position'), [0, 0, 1], 0.006);
    // Its own x has been turned 120 degrees from the world's +z.
    await view.flip('Local axes');
    const moved = [2, 0, 0];
    const grabbed = view.sizeAt(moved) * 0.8;
    await view.drag(roundY(moved, grabbed, 120), roundY(moved, grabbed + 2, 120));
    assertClose(await view.read('Object position'), [-0.5, 0, 1 + Math.sqrt(3) / 2], 0.011);
  });
}

test('a ring turns a tilted node about the world, a joint about its pivot, and a light by its target', async (t) => {
  const view = await open(
    t,
    `<cube id="tilted" rotation="20 0 35"/><joint id="hinge"><dof pivot="2 0 0"/></joint>
    <light id="spot" type="spot" position="-2 0 0" target="-2 -1 3"/>`,
  );
  const turn = async (name, origin, degrees) => {
    await view.page.getByRole('treeitem', { name }).click();
    await view.settle();
    const size = view.sizeAt(origin);
    await view.drag(roundY(origin, size, 40), roundY(origin, size, 40 + degrees));
  };
  await view.press('r');
  await turn('tilted', [0, 0, 0], 50);
  const expected = new Quaternion()
    .setFromAxisAngle(new Vector3(0, 1, 0), degToRad(50))
    .multiply(new Quaternion().setFromEuler(new Euler(degToRad(20), 0, degToRad(35), 'ZYX')));
  const angles = new Euler().setFromQuaternion(expected, 'ZYX').toArray().slice(0, 3).map(MathUtils.radToDeg);
  assertClose(await view.read('Object rotation'), angles, 0.006);

  await turn('hinge', [2, 0, 0], 90);
  assert.deepEqual(await view.read('Object position'), [2, 0, 2]);
  await turn('spot', [-2, 0, 0], 90);
  assert.deepEqual(await view.read('Light target'), [1, -1, 0]);
});

test('a finger selects, and takes a handle that it only comes near', onlyChromium, async (t) => {
  const view = await open(t, '<cube position="-3 0 0"/><cube id="box"/>', { eye: [0, 0, 10], hasTouch: true });
  const touch = touchesOn(view.page);
  const swipe = async (...pixels) => {
    for (const [i, pixel] of pixels.entries()) await touch(i ? 'touchMove' : 'touchStart', [pixel]);
    await touch('touchEnd', []);
    await view.settle();
  };
  const [x, y] = view.pixelOf([0, 0, 0]);
  await swipe([x, y]);
  assert.deepEqual(await view.selected(), ['box']);
  await view.press('s');
  await swipe([x - 14, y + 14], [x + 30, y + 14], [x + 86, y + 14]);
  assert.deepEqual(await view.read('Object scale'), [2, 2, 2]);
  // Seen from its edge, a ring rolls by an angle of the distance over its radius.
  await view.press('r');
  await swipe([x - 45, y + 18], [x, y + 18], [x - 45 + (96 * Math.PI) / 3, y + 18]);
  assert.deepEqual(await view.read('Object rotation'), [0, 60, 0]);
});

test('the grid is in the first view alone, adds no triangle, and an orbit draws once a frame', async (t) => {
  const view = await open(t, '<cube/><light position="3 9 9"/>');
  const { page } = view;
  const pictures = () => page.locator('canvas').evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  const before = await pictures();
  assert.equal(await page.locator('.views .count').textContent(), '12 triangles');
  await view.flip('Grid and axes');
  await view.settle();
  assert.deepEqual(
    (await pictures()).map((picture, i) => picture !== before[i]),
    [true, false],
  );

  await page.getByLabel('Editable view').evaluate((canvas) => {
    const gl = canvas.getContext('webgl2');
    const clear = gl.clear.bind(gl);
    window.draws = 0;
    // A draw may clear several targets, but all in one callback.
    let isCounted = false;
    gl.clear = (mask) => {
      if (!isCounted) window.draws++;
      isCounted = true;
      queueMicrotask(() => {
        isCounted = false;
      });
      clear(mask);
    };
  });
  await view.settle();
  assert.equal(await page.evaluate('draws'), 0);
  await page.getByLabel('Editable view').evaluate((canvas) => {
    for (let i = 0; i < 5; i++) canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: 50, bubbles: true }));
  });
  await view.settle();
  assert.equal(await page.evaluate('draws'), 1);

  await view.flip('Second view');
  assert.equal(await page.getByLabel('Fixed view').isVisible(), false);
});
