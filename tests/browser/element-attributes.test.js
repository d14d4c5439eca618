// What <fwgl-scene> has for a product page.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, onlyChromium, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { blue, png } from '../support/files.js';
import { installFrameClock } from '../support/frame-clock.js';
import { html } from '../support/server.js';
import { chairGltf } from '../support/variants.js';

const browser = useBrowser({
  routes: { '/chair.glb': ['model/gltf-binary', chairGltf().glb()], '/blue.png': ['image/png', png([[blue, blue]])] },
  folders: { '/scenes/': join(root, 'scenes') },
});

const inline = (body, attributes = '') => `<script type="text/xml"><scene ${attributes}>${body}</scene></script>`;
const redCube = '<cube id="box" color="#ff0000"><material model="unlit"/></cube>';

function recordEvents() {
  window.events = [];
  window.warnings = [];
  for (const type of ['load', 'error', 'reveal', 'play', 'pause', 'variant-change', 'environment-change'])
    document.addEventListener(type, ({ target }) => target.localName === 'fwgl-scene' && events.push(type), true);
  document.addEventListener('warning', (event) => warnings.push(event.detail.message), true);
  window.next = (type) => new Promise((resolve) => element.addEventListener(type, resolve, { once: true }));
}

let pages = 0;

async function open(t, body, options) {
  const path = `/page-${pages++}`;
  browser.server.routes[path] = html(
    `<script>(${recordEvents})()</script><script type="module" src="/fwgl/fwgl-element.js"></script>${body}`,
  );
  const page = await browser.open(t, path, { viewport: { width: 320, height: 240 }, ...options });
  await page.evaluate(async () => {
    Object.assign(window, await import('/support/in-page.js'), { element: document.querySelector('fwgl-scene') });
  });
  return page;
}

const revealed = (page) => page.waitForFunction(() => events.includes('reveal'));
const orbitOf = (page) => page.evaluate(() => ['yaw', 'pitch', 'distance'].map((name) => element.orbit.view[name]));

/** The share of the canvas's width and height that its opaque pixels span. */
function coverage() {
  const { width, height } = element.canvas;
  const alphas = pixelsIn(element.canvas).filter((_, i) => i % 4 === 3);
  const covered = alphas.flatMap((alpha, i) => (alpha > 0 ? [[i % width, Math.floor(i / width)]] : []));
  const span = (axis) => Math.max(...covered.map((at) => at[axis])) - Math.min(...covered.map((at) => at[axis])) + 1;
  return [span(0) / width, span(1) / height];
}

test('a model fills a picture of any shape on the page, and attributes dress it and come off again', async (t) => {
  const page = await open(t, '<fwgl-scene src="chair.glb" variant="Oak" exposure="1.5"></fwgl-scene>');
  await revealed(page);
  const [wide] = await page.evaluate(coverage);
  assert.ok(wide > 0.75 && wide < 0.95, `it spans ${wide}`);
  await page.evaluate(() => Object.assign(element.style, { width: '100px', height: '240px' }) && frames(4));
  const [narrow] = await page.evaluate(coverage);
  assert.ok(narrow > 0.75 && narrow < 0.95, `it spans ${narrow}`);

  const states = await page.evaluate(async () => {
    const { scene, model } = element;
    const read = () => [
      model.variant,
      scene.exposure,
      scene.toneMapping,
      scene.contactShadow,
      scene.environment.source,
    ];
    const states = [[...read(), pixelAt(element.canvas, 0, 0)]];
    const dress = { variant: 'Walnut', exposure: 2, toneMapping: 'filmic', contactShadow: 0.5, skybox: 'blue.png' };
    for (const values of [dress, Object.fromEntries(Object.keys(dress).map((name) => [name, null]))]) {
      Object.assign(element, values);
      await Promise.all([next('environment-change'), next('variant-change')]);
      await scene.prepare(element.canvas);
      await frames(3);
      states.push([...read(), pixelAt(element.canvas, 0, 0).map((value) => (value > 100 ? 255 : 0))]);
    }
    return states;
  });
  assert.deepEqual(states, [
    ['Oak', 1.5, 'neutral', 0, 'studio', [0, 0, 0, 0]],
    ['Walnut', 2, 'filmic', 0.5, 'blue.png', [0, 0, 255, 255]],
    [null, 1, 'neutral', 0, 'studio', [0, 0, 0, 0]],
  ]);
  assert.deepEqual(await page.evaluate(() => warnings), []);
});

test('a bad attribute is a warning, and the rest still shows', async (t) => {
  const page = await open(
    t,
    `<fwgl-scene src="chair.glb" variant="Oka" exposure="bright" camera-orbit="1 2 3 4" tone-mapping="aces" damping="-1"
       environment="gone.hdr" animation="Open" camera-controls><i slot="hotspot" data-node="nothing"></i></fwgl-scene>`,
  );
  await revealed(page);
  const found = await page.evaluate(() => [warnings, element.scene.stats.objects, element.scene.environment.source]);
  const expected = [
    /"Oka".*Oak/,
    /bright/,
    /30 20 auto/,
    /aces.*filmic/,
    /damping/,
    /gone\.hdr/,
    /Open/,
    /Write controls/,
    /nothing/,
  ];
  for (const pattern of expected)
    assert.equal(found[0].filter((each) => pattern.test(each)).length, 1, `${pattern} in ${found[0].join('\n')}`);
  assert.deepEqual([found[0].length, ...found.slice(1)], [expected.length, 3, 'studio']);
});

test('the poster shows until the first frame, and a lazy element fetches nothing from afar', needsDriver, async (t) => {
  browser.server.requests.length = 0;
  const page = await open(
    t,
    `<div style="height: 3000px"></div><fwgl-scene src="chair.glb" poster="blue.png" loading="lazy" alt="A chair"></fwgl-scene>`,
  );
  await page.evaluate(() => frames(5));
  assert.deepEqual(
    browser.server.requests.filter((path) => /wasm|glb/.test(path)),
    [],
  );
  const poster = page.locator('[part=poster]');
  assert.equal(await poster.getAttribute('alt'), 'A chair');
  await page.evaluate(() => scrollTo(0, 2700));
  await page.waitForFunction(() => events.includes('load'));
  assert.ok(await poster.isVisible());
  await page.evaluate(() => element.scrollIntoView());
  await poster.waitFor({ state: 'hidden' });
  assert.deepEqual(await page.evaluate(() => events), ['load', 'reveal']);
});

test('inline XML loads and reloads, and what leaves the picture empty is said in place', needsDriver, async (t) => {
  const page = await open(t, `<fwgl-scene>${inline(redCube)}</fwgl-scene>`);
  await revealed(page);
  assert.deepEqual(await page.evaluate(() => colorAt(element.canvas)), [255, 0, 0]);
  const write = (xml) =>
    page.evaluate((xml) => Object.assign(element.firstChild, { textContent: xml }) && next('load'), xml);
  await write('<scene><cuub/></scene>');
  await page
    .getByRole('alert')
    .getByText(/cuub.*not known/)
    .waitFor();
  await write('<scene><camera/><cube id="crate" position="0 0 20"/></scene>');
  await page
    .getByRole('alert')
    .getByText(/crate.*behind/)
    .waitFor();
  await page.evaluate(() => element.scene.find('crate').setPosition(0, 0, 0) && frames(4));
  assert.equal(await page.getByRole('alert').textContent(), '');
  await write(`<scene><cuub/>${redCube}</scene>`);
  await page.evaluate(() => frames(4));
  assert.equal(await page.getByRole('alert').textContent(), '');
});

test('the camera follows its attributes and limits, and mouse or keys bring it back', needsDriver, async (t) => {
  const page = await open(
    t,
    `<fwgl-scene controls camera-orbit="30 20 800cm" camera-target="0 1 auto" min-camera-orbit="0 auto 5"
       max-camera-orbit="auto 40deg" field-of-view="40">${inline(redCube)}</fwgl-scene>`,
  );
  await revealed(page);
  const [yaw, pitch] = [30, 20].map((degrees) => (degrees * Math.PI) / 180);
  assertClose(
    await page.evaluate(() => [...element.scene.activeCamera.position.toArray(), element.scene.activeCamera.fovY]),
    [8 * Math.sin(yaw) * Math.cos(pitch), 1 + 8 * Math.sin(pitch), 8 * Math.cos(yaw) * Math.cos(pitch), 40],
    1e-3,
  );
  const reset = page.getByRole('button', { name: 'Reset view' });
  const home = () => page.waitForFunction(() => Math.abs(element.orbit.view.yaw - 30) < 1e-3);
  assert.equal(await reset.isVisible(), false);
  await page.evaluate(() => element.addEventListener('camera-change', ({ detail }) => Object.assign(window, detail)));
  await page.mouse.move(100, 50);
  await page.mouse.down();
  await page.mouse.move(150, 100);
  await page.mouse.up();
  await page.mouse.wheel(0, -2000);
  await page.waitForFunction(() => element.orbit.view.distance < 5.001);
  await page.evaluate(() => frames(10));
  assertClose(await orbitOf(page), [0, 40, 5], 1e-2);
  assert.equal(await page.evaluate(() => byVisitor), true);
  await reset.click();
  await home();
  assertClose(await orbitOf(page), [30, 20, 8], 1e-2);
  assert.equal(await page.evaluate(() => byVisitor), false);

  // The button has gone, and left the focus with the canvas.
  await page.keyboard.down('ArrowLeft');
  await page.waitForFunction(() => element.orbit.view.yaw < 25);
  await page.keyboard.up('ArrowLeft');
  await page
    .locator('[aria-live]')
    .getByText(/Turned \d+ degrees, tilted 20 degrees/)
    .waitFor();
  await page.keyboard.press('Home');
  await home();

  const path = await page.evaluate(async () => {
    element.cameraOrbit = '90 20 8';
    const yaws = [];
    while (!(yaws.at(-1) > 89.999)) yaws.push(await next('camera-change').then(() => element.orbit.view.yaw));
    return yaws;
  });
  assert.ok(path.length > 2 && path.every((yaw, i) => i === 0 || yaw >= path[i - 1]), `it went by ${path}`);
});

test('hotspots follow their points, hide behind the model, and can be tapped', onlyChromium, async (t) => {
  const page = await open(
    t,
    `<fwgl-scene controls camera-orbit="0 0 5" field-of-view="90">${inline(redCube)}
      <button slot="hotspot" data-position="0.5 0.5 1" onclick="events.push('tap')">Front</button>
      <button slot="hotspot-2" data-node="box" data-position="0 0 -1">Back</button></fwgl-scene>`,
    { hasTouch: true },
  );
  const [front, back] = ['Front', 'Back'].map((name) => page.getByText(name, { exact: true }));
  await front.waitFor();
  const { x, y, width, height } = await front.boundingBox();
  // At a depth of 4, half the picture's height of 200 pixels is 4 units.
  assertClose([x + width / 2, y + height / 2], [160 + 12.5, 100 - 12.5], 0.6);
  assert.equal(await back.isVisible(), false);
  await front.tap();
  assert.equal(await page.evaluate(() => events.at(-1)), 'tap');
  await page.evaluate(() => element.orbit.flyTo({ yaw: 180 }, 0));
  await Promise.all([back.waitFor(), front.waitFor({ state: 'hidden' })]);
  await page.evaluate(() => Object.assign(element.querySelector('button').dataset, { position: '3 0 0' }) && frames(3));
  assert.ok((await front.boundingBox()).x < 100 && (await front.isVisible()));
});

test(
  'it starts on request, passes axe, plays the chosen clip, and keeps still for reduced motion',
  onlyChromium,
  async (t) => {
    const page = await open(
      t,
      '<fwgl-scene src="scenes/models/humanoid.glb" alt="A fighter" loading="interaction" controls auto-rotate animation="walk"></fwgl-scene>',
      { reducedMotion: 'reduce' },
    );
    await page.evaluate(() => Object.assign(element, { strings: { start: 'Ver em 3D' } }) && frames(3));
    assert.deepEqual(await page.evaluate(() => [events, element.scene]), [[], null]);
    await page.getByRole('button', { name: 'Ver em 3D' }).press('Enter');
    await revealed(page);
    await page.evaluate(() => frames(4));
    const state = () =>
      page.evaluate(() => [element.playback.name, element.scene.time > 0, Math.round(element.orbit.view.yaw)]);
    assert.deepEqual(await state(), ['walk', false, 30]);
    assert.ok(await page.evaluate(() => element.canvas.matches(':focus')));
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
    assert.deepEqual(await page.evaluate(async () => (await axe.run(element)).violations.map(({ id }) => id)), []);

    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.evaluate(() => Object.assign(element, { animation: 'run' }) && frames(4));
    assert.deepEqual(await state(), ['run', true, 30]);
    await page.evaluate(() => Object.assign(element, { animation: 'none', animationFade: 0 }) && frames(2));
    assert.deepEqual(await page.evaluate(() => [element.model.playbacks.length, events.at(-1), warnings]), [
      0,
      'play',
      [],
    ]);
  },
);

test('it rotates at the speed given, and draws fewer pixels only while slow frames move', async (t) => {
  const page = await open(t, `<fwgl-scene>${inline(redCube)}</fwgl-scene>`, { deviceScaleFactor: 2 });
  await revealed(page);
  await page.evaluate(installFrameClock);
  // The loop's last real frame asks for its next from the new clock.
  await page.waitForFunction(() => framesWaiting() > 0, null, { polling: 20 });
  const found = await page.evaluate(async () => {
    const { canvas } = element;
    const run = async (values, count, milliseconds) => {
      await Object.assign(element, values);
      for (let i = 0; i < count; i++) tick(1, milliseconds());
      return canvas.width;
    };
    // At full size a frame takes 60 ms, and the time goes with the pixels.
    const slow = () => Math.max(16, 60 * (canvas.width / 640) ** 2);
    const quick = await run({ autoRotate: 10 }, 50, () => 20);
    const { yaw } = element.orbit.view;
    const widths = [quick, await run({}, 30, slow), await run({ paused: true }, 20, () => 16)];
    return { yaw, widths: [...widths, await run({ paused: false, fixedResolution: true }, 20, slow)] };
  });
  assertClose(found.yaw, 40, 0.3);
  assert.deepEqual(found.widths, [640, Math.round(640 * 0.64), 640, 640]);
});
