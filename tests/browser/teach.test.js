import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import axe from 'axe-core';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();
let server;
before(async () => {
  server = await startViewer();
});
after(() => server?.stop());

const [first, second] = ['Editable view', 'Fixed view'];
const isRed = '(r, g, b) => r > 200 && g < 30 && b < 30';
const isFrustum = '(r, g, b) => r < 90 && g > 120 && b > g + 20';
const isNormal = '(r, g, b) => g > 110 && g > r * 2 && g > b * 1.4';
const isRing = '(r, g, b) => r > 230 && g < 80 && b > 120 && b < 180';

/** The Learn tab, on a scene's text or on one of the lessons. */
async function learn(t, { text, lesson, ...options }) {
  const page = await browser.open(t, '/', { viewport: { width: 1100, height: 560 }, ...options });
  await page.route('**/scenes/own.xml', (route) => route.fulfill({ contentType: 'application/xml', body: text }));
  await page.goto(`${server.url}?scene=scenes/${lesson ? `lessons/${lesson}` : 'own.xml'}`);
  await page.getByRole('treeitem', { selected: true }).waitFor();
  const click = (role, name) => page.getByRole(role, { name, exact: true }).click();
  if (!lesson) {
    await click('switch', 'Grid and axes');
    await click('tab', 'Learn');
  }
  const numbersIn = async (part) =>
    (await part.getByRole('cell').allTextContents()).filter(Boolean).map((cell) => Number(cell.replace('−', '-')));
  const table = (name) => page.getByRole('table', { name: `${name} transform` });
  /** The centres of a view's pixels that pass a test, and the colour of the one in its middle. */
  const look = (view, passes = '() => false') =>
    page.locator(`canvas[aria-label="${view}"]`).evaluate(async (canvas, source) => {
      for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
      const { width, height } = canvas;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const isWanted = new Function(`return ${source}`)();
      const found = [];
      for (let i = 0; i < width * height; i++) {
        if (isWanted(data[i * 4], data[i * 4 + 1], data[i * 4 + 2]))
          found.push([(i % width) + 0.5, Math.floor(i / width) + 0.5]);
      }
      return {
        width,
        height,
        found,
        middle: [...context.getImageData(width >> 1, height >> 1, 1, 1).data].slice(0, 3),
      };
    }, passes);
  return {
    page,
    click,
    look,
    flip: (name) => click('switch', name),
    matrix: (name) => numbersIn(table(name)),
    marked: (name) =>
      table(name)
        .getByRole('cell')
        .evaluateAll((cells) => cells.flatMap((cell, i) => (cell.querySelector('mark') ? [i] : []))),
    space: (name) => numbersIn(page.getByRole('row', { name: new RegExp(`^${name} `) })),
  };
}

const centreOf = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const hasNear = (points, [x, y]) => points.some((point) => Math.hypot(point[0] - x, point[1] - y) < 2);

test('parent × local = world, and the cells that an edit or its undoing changes are marked', async (t) => {
  const { page, click, matrix, marked } = await learn(t, {
    text: `<!-- Lesson: <i>Mine</i>\n\n1. Select "child", and not\n"nobody" <img src=x>. -->
      <scene><group position="1 2 3" rotation="0 0 90"><cube id="child" position="4 0 0" scale="2"/></group></scene>`,
  });
  assert.equal(await page.getByRole('heading', { name: '<i>Mine</i>' }).count(), 1);
  const step = page.getByRole('list', { name: 'Things to try' }).getByRole('listitem');
  assert.equal(await step.textContent(), 'Select child, and not "nobody" <img src=x>.');

  await click('button', 'Select child');
  assert.deepEqual(await matrix('Parent'), [0, -1, 0, 1, 1, 0, 0, 2, 0, 0, 1, 3, 0, 0, 0, 1]);
  assert.deepEqual(await matrix('Local'), [2, 0, 0, 4, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1]);
  assert.deepEqual(await matrix('World'), [0, -2, 0, 1, 2, 0, 0, 6, 0, 0, 2, 3, 0, 0, 0, 1]);
  const allMarked = () => Promise.all(['Parent', 'Local', 'World'].map(marked));
  assert.deepEqual(await allMarked(), [[], [], []]);

  // The parent's quarter turn makes the child's x the world's y.
  for (const key of ['t', 'ArrowRight']) await page.keyboard.press(key);
  assert.deepEqual(await allMarked(), [[], [3], [7]]);
  for (const key of ['s', 'PageUp']) await page.keyboard.press(key);
  assert.deepEqual(await allMarked(), [[], [10], [10]]);
  await click('button', 'Undo');
  await page.getByRole('table', { name: 'Local transform' }).locator('mark', { hasText: /^2$/ }).waitFor();
  assert.deepEqual(await allMarked(), [[], [10], [10]]);
});

test('a vertex is drawn and ringed where its screen coordinates say, in both projections', async (t) => {
  const { page, click, flip, look, space } = await learn(t, {
    deviceScaleFactor: 2,
    text: `<scene background="black"><camera position="3 2 6" target="0 .5 0" up=".3 1 0" fov="50" near="1" far="30"/>
      <points position="-1 0 0" rotation="0 0 90" scale="2 1 1" positions="0 0 40, .5 -1.5 1" color="red" size="4"/></scene>`,
  });
  await flip('Follow a vertex');
  await page.getByText('it is behind the camera').waitFor();
  assert.deepEqual([await space('Screen'), (await look(first, isRing)).found], [[], []]);

  await click('button', 'Next vertex');
  assert.deepEqual(await space('Model'), [0.5, -1.5, 1, 1]);
  assert.deepEqual(await space('World'), [0.5, 1, 1, 1]);
  // Its depth is its offset from the eye, along the line of sight.
  const depth = (2.5 * 3 + 1 * 1.5 + 5 * 6) / Math.hypot(3, 1.5, 6);
  const expected = { perspective: [depth, (31 - 60 / depth) / 29], orthographic: [1, (2 * depth - 31) / 29] };
  for (const [w, z] of Object.values(expected)) {
    const [red, ring] = [await look(first, isRed), await look(first, isRing)];
    assertClose(
      [(await space('View'))[2], (await space('Clip'))[3], (await space('Device'))[2]],
      [-depth, w, z],
      0.006,
    );
    const onCanvas = (await space('Screen')).map((pixels) => pixels * 2);
    assertClose(centreOf(red.found), onCanvas, 1);
    assertClose(centreOf(ring.found), onCanvas, 1);
    await flip('Orthographic');
  }

  await page.getByLabel('Vertex number').fill('2');
  assert.equal(await page.getByLabel('Vertex number').getAttribute('aria-invalid'), 'true');
  assert.deepEqual(await space('World'), [0.5, 1, 1, 1]);
});

test("the second view alone shows the first camera's frustum", async (t) => {
  const { page, flip, look } = await learn(t, {
    text: `<scene background="black"><camera position="0 0 3" fov="50" near="2" far="6"/>
      <camera projection="orthographic" viewHeight="12" position="0 20 0" target="0 0 0" up="0 0 -1"/><cube color="#333"/></scene>`,
  });
  const { width, height, found } = await look(first, isFrustum);
  assert.deepEqual(found, []);
  const slope = (Math.tan((25 * Math.PI) / 180) * width) / height;
  /** From above, the planes are lines across the picture, and nothing is wider or deeper than the far one. */
  const assertPlanes = async (nearHalf, farHalf) => {
    const above = await look(second, isFrustum);
    const pixel = (x, z) => [above.width / 2 + (x * above.height) / 12, above.height / 2 + (z * above.height) / 12];
    for (const point of [pixel(-nearHalf, 1), pixel(nearHalf, 1), pixel(0.5, 1), pixel(0.5, -3)])
      assert.ok(hasNear(above.found, point), `Nothing is drawn at ${point}`);
    const [xs, ys] = [0, 1].map((axis) => above.found.map((point) => point[axis]));
    assertClose([Math.max(...xs), Math.min(...ys)], pixel(farHalf, -3), 1.5);
  };
  await assertPlanes(2 * slope, 6 * slope);
  await flip('Orthographic');
  await assertPlanes(3 * slope, 3 * slope);
  assert.equal(await page.getByText('the drawing stops short').count(), 0);
  await flip('Show frustum');
  assert.deepEqual((await look(second, isFrustum)).found, []);
});

test("each light term can be taken out, by Phong's formula, and the file never knows", async (t) => {
  const { page, click, flip, look } = await learn(t, {
    text: `<scene><camera position="0 0 6"/><cube color="white" size="4 4 1"/>
      <light type="directional" position="0 0 9" ambient=".2 0 0" diffuse="0 .4 0" specular="0 0 .6"/></scene>`,
  });
  await page.getByText('The far plane is 1000 away, so the drawing stops short').waitFor();
  const assertColor = async (color) => assertClose((await look(first)).middle, color, 2);
  await assertColor([51, 102, 153]);
  await flip('Ambient');
  await assertColor([0, 102, 153]);
  await flip('Specular');
  await assertColor([0, 102, 0]);
  await flip('Diffuse');
  await flip('Ambient');
  await assertColor([51, 0, 0]);

  // An edit writes the file, and undoing a second one reads it back.
  for (const key of ['s', 'ArrowUp', 'ArrowRight', 'Control+z']) await page.keyboard.press(key);
  await page.getByRole('table', { name: 'Local transform' }).locator('mark', { hasText: /^1$/ }).waitFor();
  await assertColor([51, 0, 0]);
  await click('tab', 'Inspect');
  const reminder = page.getByRole('region', { name: 'Light terms' });
  assert.match(await reminder.textContent(), /off: diffuse, specular/);
  await click('button', 'Switch on');
  await assertColor([51, 102, 153]);
  assert.equal(await reminder.count(), 0);
});

test("normals are the mesh's own, turned by the inverse transpose", async (t) => {
  const { flip, look } = await learn(t, {
    text: `<scene background="black"><camera projection="orthographic" viewHeight="4" position="0 0 9"/>
      <mesh scale="3 1 1" color="#222" positions="0 0 0, -2 0 -1, 0 -4 -1" normals="1 1 0, -1 0 0, 0 -1 0"/></scene>`,
  });
  await flip('Normals');
  let picture;
  do picture = await look(first, isNormal);
  while (picture.found.length === 0 && !t.signal.aborted);
  // Stretching x by 3 takes the normal (1, 1) to (1/3, 1). The other two vertices are out of sight.
  const [x, y] = centreOf(picture.found);
  assertClose((x - picture.width / 2) / (picture.height / 2 - y), 1 / 3, 0.03);
  await flip('Normals');
  assert.deepEqual((await look(first, isNormal)).found, []);
});

test('each lesson opens on the Learn tab, names only nodes that it has, and is accessible', async (t) => {
  const names = readdirSync(join(root, 'scenes/lessons'));
  assert.equal(names.length, 5);
  for (const [i, lesson] of names.entries()) {
    const viewport = { width: i < 2 ? 390 : 1000, height: 500 };
    const { page, flip } = await learn(t, { lesson, viewport, colorScheme: i % 2 ? 'dark' : 'light' });
    const text = readFileSync(join(root, 'scenes/lessons', lesson), 'utf8');
    const steps = page.getByRole('list', { name: 'Things to try' });
    await steps.waitFor();
    assert.equal(await steps.getByRole('listitem').count(), text.match(/^ +\d\. /gm).length);
    assert.doesNotMatch(await steps.textContent(), /"/);
    assert.deepEqual(await page.locator('.messages p').allTextContents(), []);
    if (i < 2) {
      await flip('Follow a vertex');
      for (const key of ['t', 'ArrowRight']) await page.keyboard.press(key);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run('.teach'));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.ok(await page.locator('.teach').evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
    }
    await page.close();
  }
});
