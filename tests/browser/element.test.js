import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root, run } from '../../scripts/lib/shell.mjs';
import { needsDriver, useBrowser } from '../support/browser.js';
import { folderWith } from '../support/expect.js';
import { html } from '../support/server.js';

const xml = (body) => ['text/xml', `<scene version="1" background="black">${body}</scene>`];
const flat = (color, inside = '') =>
  xml(`<camera/><cube id="box" color="${color}"><material model="unlit"/>${inside}</cube>`);
const slide = (play) =>
  `<clip name="slide"><track property="position" times="0 0.3" values="0 0 0; 0.5 0 0"/></clip><play clip="slide" ${play}/>`;

const browser = useBrowser({
  routes: {
    '/red.xml': flat('#ff0000'),
    '/blue.xml': flat('#0000ff'),
    '/looping.xml': flat('#ff0000', slide('')),
    '/once.xml': flat('#ff0000', slide('loop="false"')),
    '/far.xml': xml('<cube position="500 300 -900" size="40" color="#00ff00"/>'),
    '/broken.xml': ['text/xml', '<scene version="1">\n<cube color="&lt;img src=x&gt;"/></scene>'],
  },
  folders: { '/scenes/': join(root, 'scenes') },
});

/** Runs in the page before its scripts. Draws are counted where they reach WebGL. */
function instrument() {
  window.events = [];
  for (const type of ['load', 'error'])
    document.addEventListener(type, ({ target }) => target.localName === 'fwgl-scene' && events.push(type), true);
  let clears = 0;
  const { clear } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.clear = function (...args) {
    clears++;
    clear.apply(this, args);
  };
  const frames = async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  };
  window.drawsSoFar = () => clears;
  window.drawsOnceSettled = async () => {
    // A picture that has come to rest is refined during its next 13 frames.
    await frames(5 + 13);
    const before = clears;
    await frames(8);
    return clears - before;
  };
}

let pages = 0;

/** A plain module script, on a page whose import map leads `fwgl` to the same folder. */
async function open(t, body, script = '/fwgl/fwgl-element.js') {
  const path = `/page-${pages++}`;
  browser.server.routes[path] = html(
    `<script>(${instrument})()</script><script type="module" src="${script}"></script>${body}`,
  );
  const page = await browser.open(t, path, { viewport: { width: 320, height: 240 } });
  await page.evaluate(async () => {
    Object.assign(window, await import('/support/in-page.js'), { element: document.querySelector('fwgl-scene') });
  });
  return page;
}

const shows = (page, color) =>
  page.waitForFunction((wanted) => element.scene && String(colorAt(element.canvas)) === String(wanted), color);
const draws = (page) => page.evaluate(() => drawsOnceSettled());
const loaded = (page) => page.waitForFunction(() => events.includes('load'));

test('it shows a scene on the engine of the page, and draws again only for a change', needsDriver, async (t) => {
  const page = await open(t, '<fwgl-scene src="red.xml" alt="A red box"></fwgl-scene>');
  await shows(page, [255, 0, 0]);
  assert.ok(await page.getByRole('img', { name: 'A red box' }).isVisible());
  assert.ok(await page.evaluate(async () => element.scene instanceof (await import('fwgl')).Scene));
  assert.equal(await draws(page), 0);

  await page.evaluate(() =>
    element.canvas.addEventListener('click', (event) => {
      element.scene.pick(event).object.color = '#00ff00';
    }),
  );
  await page.locator('fwgl-scene').click();
  await shows(page, [0, 255, 0]);
  await page.setViewportSize({ width: 160, height: 240 });
  await page.waitForFunction(() => element.canvas.width === 160 && element.canvas.height === 100);
  await shows(page, [0, 255, 0]);
  assert.equal(await draws(page), 0);
  assert.deepEqual(await page.evaluate(() => events), ['load']);
});

test('animation plays only on screen and while not paused', needsDriver, async (t) => {
  const page = await open(t, '<div style="height: 2000px"></div><fwgl-scene src="looping.xml" controls></fwgl-scene>');
  const time = () => page.evaluate(() => element.scene.time);
  await loaded(page);
  await draws(page);
  assert.deepEqual([await page.evaluate(() => drawsSoFar()), await time()], [0, 0]);

  await page.evaluate(() => element.scrollIntoView());
  assert.ok((await draws(page)) >= 8);
  await page.getByRole('button', { name: 'Pause' }).click();
  assert.equal(await draws(page), 0);
  const pausedAt = await time();
  await page.evaluate(async () => {
    for (let i = 1; i <= 5; i++) {
      element.scene.find('box').color = `#00000${i}`;
      await frames(1);
    }
  });
  await shows(page, [0, 0, 5]);
  assert.equal(await time(), pausedAt);

  await page.getByRole('button', { name: 'Play' }).click();
  await page.waitForFunction((before) => element.scene.time > before, pausedAt);
  await page.evaluate(() => scrollTo(0, 0));
  assert.equal(await draws(page), 0);
});

test('drawing ends with the last clip, and a tween runs by itself', async (t) => {
  const page = await open(t, '<fwgl-scene src="once.xml"></fwgl-scene>');
  await page.waitForFunction(() => element.scene?.time >= 0.3);
  assert.equal(await draws(page), 0);
  await page.evaluate(async () => {
    await element.scene.find('box').tween({ color: '#0000ff' }, 0.1);
  });
  await shows(page, [0, 0, 255]);
  assert.equal(await draws(page), 0);
});

test('what brings no camera or light is framed and lit, however narrow the element', async (t) => {
  const page = await open(t, '<fwgl-scene src="far.xml" style="width: 60px; height: 240px"></fwgl-scene>');
  await page.waitForFunction(() => colorAt(element.canvas)[1] > 50);
  const { edges, faces } = await page.evaluate(() => ({
    edges: [0, 0.99].map((x) => colorAt(element.canvas, x, 0.5)[1]),
    faces: [0.35, 0.68].map((x) => colorAt(element.canvas, x, 0.51)[1]),
  }));
  assert.deepEqual(edges, [0, 0]);
  assert.ok(faces[0] > 0 && faces[1] > 0 && faces[0] !== faces[1], `the faces are ${faces}`);

  await page.evaluate(() => element.setAttribute('src', 'scenes/models/humanoid.glb'));
  await page.waitForFunction(() => events.length === 2 && element.scene.time > 0);
  assert.deepEqual(await page.evaluate(() => [element.scene.environment.state, element.scene.warnings]), ['ready', []]);
});

test('controls move the camera, and leave the wheel to the page until it is clicked', needsDriver, async (t) => {
  const page = await open(t, '<fwgl-scene src="red.xml" damping="0"></fwgl-scene><div style="height: 2000px"></div>');
  const camera = () => page.evaluate(() => element.scene.activeCamera.position.toArray());
  const drag = async () => {
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(150, 100);
    await page.mouse.up();
  };
  await shows(page, [255, 0, 0]);
  await drag();
  assert.deepEqual(await camera(), [0, 0, 5]);
  await page.evaluate(() => element.toggleAttribute('controls'));
  await page.mouse.wheel(0, 10);
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual(await camera(), [0, 0, 5]);

  // A drag across the height of 200 pixels is a whole turn, so this is a quarter.
  await drag();
  assert.deepEqual(
    (await camera()).map((value) => Math.round(value) + 0),
    [-5, 0, 0],
  );
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => element.scene.activeCamera.position.x < -5.1);
  await page.keyboard.down('ArrowUp');
  await page.waitForFunction(() => element.scene.activeCamera.position.y > 0.1);
  await page.keyboard.up('ArrowUp');
  assert.equal(await draws(page), 0);
});

test('progress and failures are shown in place, as text', needsDriver, async (t) => {
  const [, text] = flat('#ff0000');
  const body = text.padEnd(4000);
  const response = new Promise((resolve) => {
    browser.server.routes['/slow.xml'] = resolve;
  });
  const page = await open(t, '<fwgl-scene src="slow.xml"></fwgl-scene>');
  (await response).writeHead(200, { 'Content-Type': 'text/xml', 'Content-Length': 4000 }).write(body.slice(0, 3000));
  await page.getByRole('status').getByText('Loading… 75%').waitFor();
  (await response).end(body.slice(3000));
  await shows(page, [255, 0, 0]);
  assert.equal(await page.getByRole('status').textContent(), '');

  const fail = (src) =>
    page.evaluate(async (src) => {
      element.src = src;
      const { error } = await new Promise((resolve) => element.addEventListener('error', resolve));
      return [error.code, element.error === error, element.scene];
    }, src);
  assert.deepEqual(await fail('broken.xml'), ['INVALID_SCENE', true, null]);
  assert.match(await page.getByRole('alert').textContent(), /broken\.xml.*2.*<img src=x>/);
  assert.deepEqual(await fail('late.xml'), ['FILE_NOT_FOUND', true, null]);
  browser.server.routes['/late.xml'] = flat('#0000ff');
  await page.evaluate(() => element.setAttribute('src', 'late.xml'));
  await shows(page, [0, 0, 255]);
  assert.equal(await page.getByRole('alert').textContent(), '');
});

test('the latest src wins, a move keeps the scene, and removal frees it', async (t) => {
  const asked = new Promise((resolve) => {
    browser.server.routes['/never.xml'] = resolve;
  });
  const page = await open(t, '<fwgl-scene controls></fwgl-scene>');
  await page.evaluate(async () => {
    window.fwgl = await import('fwgl');
    window.glObjects = countGlObjects();
    element.src = 'never.xml';
  });
  await asked;
  await page.evaluate(() => element.setAttribute('src', 'red.xml'));
  await shows(page, [255, 0, 0]);
  await page.evaluate(() => {
    window.first = element.scene;
    element.src = 'blue.xml';
  });
  await shows(page, [0, 0, 255]);
  const found = await page.evaluate(async () => {
    const { scene } = element;
    document.body.prepend(element);
    await frames(3);
    const kept = element.scene === scene && glObjects() > 0;
    element.remove();
    await frames(1);
    return [first.disposed, kept, element.scene, fwgl.memoryUse().nodes, glObjects(), events];
  });
  assert.deepEqual(found, [true, true, null, 0, 0, ['load', 'load']]);
  await page.evaluate(() => document.body.append(element));
  await shows(page, [0, 0, 255]);
});

test('another project can import it in Node, check its types and bundle it', async (t) => {
  const project = folderWith({
    'package.json': '{ "type": "module" }',
    'main.ts': `import 'fwgl/element';
import { init, type Scene } from 'fwgl';
init({ wasm: '/fwgl/fwgl.wasm' });
const element = document.querySelector('fwgl-scene');
export const scene: Scene | null | undefined = element?.scene;
// @ts-expect-error: the element owns its scene
() => element && (element.scene = null);
element?.addEventListener('camera-change', ({ detail }) => detail.byVisitor);`,
    'page.tsx': `import type { SceneElement } from 'fwgl/element';
import { useRef } from 'react';
export const Page = () => (
  <fwgl-scene ref={useRef<SceneElement>(null)} src="sofa.glb" controls auto-rotate exposure="1.2" contactShadow={0.6}
    className="hero" style={{ height: 400 }} onwarning={({ detail }) => detail.code}>
    <button slot="hotspot" data-position="0 1 0">Velvet</button>
  </fwgl-scene>
);
// @ts-expect-error: there is no such way to load
export const Wrong = () => <fwgl-scene loading="later" />;`,
  });
  const installed = join(project, 'node_modules/fwgl');
  mkdirSync(installed, { recursive: true });
  for (const name of ['package.json', 'dist']) cpSync(join(root, name), join(installed, name), { recursive: true });
  const inProject = (command, ...args) => run(command, args, { cwd: project, quiet: true });
  inProject(process.execPath, '--input-type=module', '-e', "import 'fwgl/element'");
  inProject(join(root, 'node_modules/.bin/tsc'), 'main.ts', '--strict', '--noEmit', '--module', 'nodenext');

  symlinkSync(join(root, 'node_modules/@types'), join(project, 'node_modules/@types'));
  const jsx = ['--jsx', 'react-jsx', '--strict', '--noEmit', '--module', 'nodenext'];
  inProject(join(root, 'node_modules/.bin/tsc'), 'page.tsx', ...jsx);

  const outfile = join(project, 'bundle.js');
  await build({ absWorkingDir: project, entryPoints: ['main.ts'], bundle: true, format: 'esm', outfile });
  browser.server.routes['/bundle.js'] = ['text/javascript', readFileSync(outfile)];
  await shows(await open(t, '<fwgl-scene src="red.xml"></fwgl-scene>', '/bundle.js'), [255, 0, 0]);
});
