// Opacity, tint, onTop, layers, clipping planes, discs and dashes on the GPU.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { styleCases } from '../support/style-cases.js';

const browser = useBrowser();

async function start(t) {
  const page = await browser.start(t);
  await page.evaluate(() => {
    const camera = '<camera projection="orthographic" viewHeight="4" position="0 0 10"/>';
    window.read = async (content) => {
      const scene = await new XMLReader().parseText(`<scene background="black">${camera}${content}</scene>`);
      await scene.ready();
      return scene;
    };
    window.canvas = Object.assign(document.createElement('canvas'), { width: 40, height: 40 });
    window.colorsOf = (scene, points) => {
      scene.draw(canvas);
      const copy = new OffscreenCanvas(40, 40).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      return points.map(([x, y]) =>
        [...copy.getImageData(Math.floor(20 + x * 10), Math.floor(20 - y * 10), 1, 1).data].slice(0, 3),
      );
    };
  });
  return page;
}

test('each scene has the colours that were worked out for it', async (t) => {
  const page = await start(t);
  for (const [name, { content, colors, draws }] of Object.entries(styleCases)) {
    await t.test(name, async () => {
      const [found, drawCalls] = await page.evaluate(
        async ([content, colors]) => {
          const scene = await read(content);
          return [colorsOf(scene, colors), scene.stats.drawCalls];
        },
        [content, colors],
      );
      for (const [i, [, , expected]] of colors.entries()) assertClose(found[i], expected, 2);
      if (draws) assert.equal(drawCalls, draws);
    });
  }
});

test("a cached shadow follows a plane that moves, and the camera's layers", async (t) => {
  const page = await start(t);
  const shadows = await page.evaluate(async (content) => {
    const scene = await read(content);
    const caster = scene.objects.at(-1);
    const isShadowed = () => colorsOf(scene, [[-0.5, -0.5]])[0][0] < 90;
    const changes = [
      () => {},
      () => (caster.clipPlanes = [{ point: [0, -0.8, 0], normal: [0, 1, 0] }]),
      () => (caster.layers = ['guides']),
      () => (scene.activeCamera.layers = ['default', 'guides']),
      () => (scene.activeCamera.layers = ['default']),
    ];
    return changes.map((change) => {
      change();
      return isShadowed();
    });
  }, styleCases['what is cut away casts no shadow'].content);
  assert.deepEqual(shadows, [false, true, false, true, false]);
});

test('what is on top leaves the depth that depth of field reads', async (t) => {
  const page = await start(t);
  const colors = await page.evaluate(async () => {
    const scene = await read('<sprite size="2"/><cube size="0.4" color="red" position="0 0 -0.3" onTop="true"/>');
    Object.assign(scene.activeCamera, { projection: 'perspective', fovY: 22.62, aperture: 0.5, focusDistance: 10 });
    await scene.ready();
    return colorsOf(scene, [
      [0, 0],
      [0.85, 0],
      [1.15, 0],
    ]);
  });
  assertClose(colors.flat(), [255, 0, 0, 255, 255, 255, 0, 0, 0], 6);
});
