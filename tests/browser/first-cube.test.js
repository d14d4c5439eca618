import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { init, Scene, Sphere, writeGlb } from 'fwgl';
import * as vite from 'vite';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';
import { assertClose, folderWith } from '../support/expect.js';
import { gif } from '../support/files.js';
import { html } from '../support/server.js';

const wood = [200, 140, 60];
const browser = useBrowser({
  routes: { '/crate.gif': ['image/gif', gif([wood, wood, wood, wood])] },
  folders: { '/textures/': join(root, 'scenes/textures') },
});

/** Waits until the middle of the page's canvas is neither blank nor grey. */
async function colorInMiddle(page) {
  const found = await page.waitForFunction(
    () => {
      const canvas = document.querySelector('canvas');
      const painter = new OffscreenCanvas(1, 1).getContext('2d');
      if (canvas) painter.drawImage(canvas, -Math.floor(canvas.width / 2), -Math.floor(canvas.height / 2));
      const color = [...painter.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
      return Math.max(...color) - Math.min(...color) > 15 && color;
    },
    undefined,
    { polling: 100 },
  );
  return found.jsonValue();
}

/** Of all that the server has been asked for, gzipped. */
async function downloadSize(t, leftOut) {
  const sizes = {};
  for (const path of browser.server.requests.filter((each) => each !== leftOut)) {
    sizes[path] = gzipSync(await (await fetch(new URL(path, browser.server.url))).arrayBuffer(), { level: 9 }).length;
  }
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes gzipped: ${JSON.stringify(sizes)}`);
  return total;
}

test("a program for the 2012 engine runs with an import and init added, though its cube's faces wind both ways", async (t) => {
  const program = `
    import { init, Scene, Cube, Light, Camera, Color, Point4D, Texture } from 'fwgl';
    await init();
    var scene = new Scene();
    scene.addCamera(new Camera(new Point4D(3, 3, 5), new Point4D(0, 0, 0), new Point4D(0, 1, 0)));
    scene.addLight(new Light([0, 0, 1], new Color(0.5, 0.5, 0.5), new Color(0.7, 0.7, 0.7), new Color(0.8, 0.8, 0.8)));
    var vertices = [];
    for (var axis = 0; axis < 3; axis++) for (var side of [1, -1]) for (var corner of [[1, 1], [-1, 1], [-1, -1], [1, -1]]) {
      vertices.push(new Point4D(...corner.toSpliced(axis, 0, side)));
    }
    var cube = new Cube(vertices);
    cube.setTexture(new Texture('crate.gif'));
    scene.addObject(cube);
    scene.draw(document.getElementById('myCanvas'));`;
  browser.server.routes['/old.html'] = html(
    `<canvas id="myCanvas" height=500 width=500></canvas><script type="module">${program}</script>`,
  );
  // The light lies on the cube's own face, so only its ambient part counts.
  assertClose(
    await colorInMiddle(await browser.open(t, 'old.html')),
    wood.map((value) => value / 2),
    1,
  );
});

const pageOf = (program) => `<canvas></canvas><script type="module">${program}</script>`;

/** Serves the program as Vite builds it, and returns the page's path. */
async function builtByVite(name, program) {
  const { output } = await vite.build({
    root: folderWith({ 'index.html': `<link rel="icon" href="data:,">${pageOf(program)}` }),
    resolve: { alias: { fwgl: join(root, 'dist/fwgl.js') } },
    build: { write: false },
    logLevel: 'error',
  });
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
  for (const { fileName, code, source } of output)
    browser.server.routes[`/${fileName.replace('index.html', name)}`] = [types[extname(fileName)], code ?? source];
  return name;
}

const [, readmeProgram] = readFileSync(join(root, 'README.md'), 'utf8').match(/```js\n([\s\S]*?)```/);

async function crateDownloadSize(t, path) {
  browser.server.routes['/crate.png'] = ['image/png', readFileSync(join(root, 'scenes/textures/crate.png'))];
  browser.server.requests.length = 0;
  const [r, g, b] = await colorInMiddle(await browser.open(t, path));
  assert.ok(r > g && g > b);
  return downloadSize(t);
}

test("the README's program draws its crate from at most 255 kB after Vite, gzipped, everything counted", async (t) => {
  assert.ok((await crateDownloadSize(t, await builtByVite('crate.html', readmeProgram))) <= 255_000);
});

test('with no bundler, it takes at most 365 kB', async (t) => {
  browser.server.routes['/readme.html'] = html(pageOf(readmeProgram));
  assert.ok((await crateDownloadSize(t, 'readme.html')) <= 365_000);
});

test('a page that shows a glTF model costs at most 385 kB after Vite, beside the model', async (t) => {
  await init();
  const ball = new Scene();
  ball.addObject(new Sphere({ color: 'red' }));
  browser.server.routes['/ball.glb'] = ['model/gltf-binary', await writeGlb(ball)];
  const path = await builtByVite(
    'model.html',
    `import { init, loadScene } from 'fwgl';
    await init();
    (await loadScene('ball.glb')).run(document.querySelector('canvas'));`,
  );
  browser.server.requests.length = 0;
  const [r, g] = await colorInMiddle(await browser.open(t, path));
  assert.ok(r > g);
  assert.ok((await downloadSize(t, '/ball.glb')) <= 385_000);
});

test('a scene file that names no model fetches only the XML reader', async (t) => {
  browser.server.routes['/cube.xml'] = ['text/xml', '<scene><cube/></scene>'];
  const page = await browser.start(t);
  browser.server.requests.length = 0;
  await page.evaluate(async () => void (await (await import('fwgl')).loadScene('/cube.xml')));
  assert.deepEqual(browser.server.requests.toSorted(), ['/cube.xml', '/fwgl/fwgl-xml.wasm']);
});

test('after Vite, the procedural shapes are fetched only by a program that imports one, or a file that has one', async (t) => {
  const lathe = '<scene><lathe profile="0 -1, 1 0, 0 1" color="red"/></scene>';
  for (const [names, making, isFetched] of [
    ['XMLReader', `await new XMLReader().parseText('<scene><cube color="red"/></scene>')`, false],
    ['XMLReader', `await new XMLReader().parseText('${lathe}')`, true],
    ['Scene, Lathe', "new Scene(); scene.addObject(new Lathe({ profile: [0, -1, 1, 0, 0, 1], color: 'red' }))", true],
  ]) {
    const program = `import { init, ${names} } from 'fwgl';
      await init();
      const scene = ${making};
      scene.run(document.querySelector('canvas'));`;
    const path = await builtByVite('shapes.html', program);
    browser.server.requests.length = 0;
    await colorInMiddle(await browser.open(t, path));
    assert.equal(
      browser.server.requests.some((each) => each.includes('fwgl-shapes')),
      isFetched,
    );
  }
});

test('after Vite, labels are fetched only by a program that imports them, or a file that has one', async (t) => {
  const file = (content) => `await new XMLReader().parseText('<scene>${content}</scene>')`;
  for (const [names, making, isFetched] of [
    ['XMLReader', file('<cube color="red"/>'), false],
    ['XMLReader', file('<label text="███" color="red"/>'), true],
    ['Scene, Label', "new Scene(); scene.addObject(new Label({ text: '███', color: 'red' }))", true],
  ]) {
    const program = `import { init, ${names} } from 'fwgl';
      await init();
      const scene = ${making};
      scene.run(document.querySelector('canvas'));`;
    const path = await builtByVite('labels.html', program);
    browser.server.requests.length = 0;
    await colorInMiddle(await browser.open(t, path));
    assert.equal(
      browser.server.requests.some((each) => each.includes('fwgl-labels')),
      isFetched,
    );
  }
});

/** Whether the page's last canvas has a dozen colours that are not grey. */
function showsSomething() {
  const canvas = document.querySelector('fwgl-scene')?.canvas ?? [...document.querySelectorAll('canvas')].at(-1);
  const painter = new OffscreenCanvas(64, 64).getContext('2d');
  if (canvas) painter.drawImage(canvas, 0, 0, 64, 64);
  const colors = new Set(new Uint32Array(painter.getImageData(0, 0, 64, 64).data.buffer));
  return [...colors].filter((color) => (color & 0xffff) !== ((color >> 8) & 0xffff)).length >= 12;
}

test('every example that has a canvas draws', async (t) => {
  const { url, stop } = await startViewer();
  t.after(stop);
  const names = readdirSync(join(root, 'web/examples')).filter(
    (name) => name.endsWith('.html') && !['index.html', 'learner.html'].includes(name),
  );
  assert.ok(names.length >= 4);
  for (const name of names) {
    await t.test(name, async (t) => {
      const page = await browser.open(t, `${url}examples/${name}`, { viewport: { width: 400, height: 400 } });
      await page.waitForFunction(showsSomething, undefined, { polling: 100 });
    });
  }
});
