import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { blue, gif, green, png, quartersPng, red, squareObj, tga, yellow } from '../support/files.js';

const upright = [red, green, blue, yellow];
const stripes = Array.from({ length: 256 }, () =>
  Array.from({ length: 256 }, (_, x) => (x % 4 === 0 ? [255, 255, 255] : [0, 0, 0])),
);
const browser = useBrowser({
  routes: {
    '/q.png': ['image/png', quartersPng],
    '/q.gif': ['image/gif', gif(upright)],
    '/dot.tga': ['application/octet-stream', tga([10, 120, 230])],
    '/stripes.png': ['image/png', png(stripes)],
    '/holes.png': [
      'image/png',
      png([
        [
          [255, 0, 0, 0],
          [0, 255, 0, 255],
        ],
      ]),
    ],
    '/veil.png': ['image/png', png([[[255, 0, 0, 102]]])],
    '/page.png': ['text/html', '<!doctype html><p>App'],
    '/sq.obj': ['text/plain', squareObj('sq.mtl', 'm')],
    '/sq.mtl': ['text/plain', 'newmtl m\nKd 1 1 0\nmap_Kd q.png'],
  },
});

function quartersOf(t, source, options) {
  return browser.run(
    t,
    async ([source, options]) => {
      const scene = flatScene(
        new Cube({ color: 'purple', texture: new Texture(source, { filter: 'nearest', ...options }) }),
      );
      await scene.ready();
      return quarters(drawn(scene));
    },
    [source, options],
  );
}

test('PNG and GIF lie upright, in place of the colour, and TGA is read too', async (t) => {
  assert.deepEqual(await quartersOf(t, 'q.png'), upright);
  assert.deepEqual(await quartersOf(t, 'q.gif'), upright);
  assert.deepEqual((await quartersOf(t, 'dot.tga'))[0], [10, 120, 230]);
});

test("a JPEG is read by the browser, and the same by the engine's own decoder", async (t) => {
  const colors = await browser.run(t, async () => {
    const painter = new OffscreenCanvas(16, 16).getContext('2d');
    Object.assign(painter, { fillStyle: '#c08040' }).fillRect(0, 0, 16, 16);
    const jpeg = await painter.canvas.convertToBlob({ type: 'image/jpeg', quality: 1 });
    const show = async () => colorAt(drawn(flatScene(new Cube({ texture: await new Texture(jpeg).ready() }))));
    const first = await show();
    window.createImageBitmap = undefined;
    return [first, await show()];
  });
  for (const color of colors) assertClose(color, [0xc0, 0x80, 0x40], 2);
});

test('offset, rotation, tiling and wrap move the picture as documented', async (t) => {
  assert.deepEqual(await quartersOf(t, 'q.png', { offset: [0.5, 0] }), [green, red, yellow, blue]);
  assert.deepEqual(await quartersOf(t, 'q.png', { rotation: 90 }), [green, yellow, red, blue]);
  assert.deepEqual(await quartersOf(t, 'q.png', { tiling: 0.4 }), [blue, blue, blue, blue]);
  assert.deepEqual(await quartersOf(t, 'q.png', { offset: [1, 0], wrap: 'clamp' }), [green, green, yellow, yellow]);
  assert.deepEqual(await quartersOf(t, 'q.png', { offset: [1, 1], wrapV: 'mirror' }), [blue, yellow, red, green]);
});

test('mipmaps average what is too fine to see', async (t) => {
  assertClose((await quartersOf(t, 'stripes.png', { filter: 'linear' }))[0], [64, 64, 64], 2);
  assertClose((await quartersOf(t, 'stripes.png', { filter: 'linear', mipmaps: false }))[0], [0, 0, 0], 2);
});

test("an image's alpha cuts out or blends", async (t) => {
  assert.deepEqual(await quartersOf(t, 'holes.png'), [[0, 0, 0], green, [0, 0, 0], green]);
  assertClose((await quartersOf(t, 'veil.png'))[0], [102, 0, 0], 1);
});

test('a texture is never black while it loads, and the canvas draws itself again when it arrives', async (t) => {
  const asked = new Promise((resolve) => Object.assign(browser.server.routes, { '/slow.png': resolve }));
  const page = await browser.start(t);
  const waiting = await page.evaluate(() => {
    window.scene = flatScene(
      new Cube({ id: 'box', color: 'teal', texture: new Texture('slow.png', { filter: 'nearest' }) }),
    );
    window.canvas = drawn(scene);
    return colorAt(canvas);
  });
  assert.ok(Math.min(...waiting) > 100);
  (await asked).end(quartersPng);
  await page.waitForFunction((expected) => String(quarters(canvas)) === expected, String(upright));
  const removed = await page.evaluate(() => {
    scene.find('box').setTexture(null);
    scene.draw(canvas);
    return colorAt(canvas);
  });
  assert.deepEqual(removed, [0, 128, 128]);
});

test('a texture that fails shows a checker, and says why', async (t) => {
  for (const [source, reason] of [
    ['gone.png', /gone\.png.*404/],
    ['page.png', /page\.png.*web page/],
  ]) {
    const { squares, heard } = await browser.run(
      t,
      async (source) => {
        const scene = flatScene(new Cube({ texture: new Texture(source) }));
        const canvas = drawn(scene);
        const heard = await new Promise((resolve) => scene.on('warning', resolve));
        return { squares: [1, 3, 5].map((x) => colorAt(canvas, x / 16, 1 / 16)), heard: heard.message };
      },
      source,
    );
    assert.deepEqual(squares, [
      [255, 0, 255],
      [224, 224, 224],
      [255, 0, 255],
    ]);
    assert.match(heard, reason);
  }
});

test("an OBJ's texture lies upright, times its Kd", async (t) => {
  const colors = await browser.run(t, async () => {
    const scene = flatScene(await loadModel('sq.obj'));
    scene.find('square').texture.filter = 'nearest';
    await scene.ready();
    return quarters(drawn(scene));
  });
  assert.deepEqual(colors, [red, green, [0, 0, 0], yellow]);
});

test('a new Texture for each of many cubes is one fetch and one draw', async (t) => {
  browser.server.requests.length = 0;
  const stats = await browser.run(t, async () => {
    const scene = flatScene(
      ...Array.from({ length: 300 }, (_, i) => new Cube({ texture: new Texture('q.png', { offset: [i, 0] }) })),
    );
    await scene.ready();
    drawn(scene, 4);
    return scene.stats;
  });
  assert.deepEqual(
    [stats.drawCalls, stats.objects, browser.server.requests.filter((path) => path === '/q.png').length],
    [1, 300, 1],
  );
});
