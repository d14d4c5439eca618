// Scenes at the ends of the renderer's range.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { assertSamePicture, runnerIn } from '../support/yard-page.js';

const run = runnerIn(useBrowser());

describe('range', () => {
  for (const type of ['directional', 'point']) {
    test(`a scene with a ${type} light draws and picks 1,000,000 from the origin as it does there`, async (t) => {
      const body = (type) =>
        [0, 1e6].map((offset) => {
          const scene = yard({ type, shadows: true }, offset);
          const picture = pixelsIn(drawn(scene, 128));
          const hits = [scene.pick(64, 50), scene.pick(70, 56), scene.pick(40, 90)];
          const points = hits.flatMap((hit) => [...hit.point].slice(0, 3).map((value) => value - offset));
          return { picture, ids: hits.map((hit) => hit.object.id), points };
        });
      const [near, far] = await run(t, null, body, type);
      assertSamePicture(far.picture, near.picture);
      assert.deepEqual([near.ids, far.ids], Array(2).fill(['ball', 'ball', 'floor']));
      assertClose(far.points, near.points, 1e-3);
    });

    test(`one unseen far object leaves a ${type} light's nearby shadows as they were`, async (t) => {
      const body = (type) => {
        const scene = yard({ type, shadows: true });
        const canvas = drawn(scene, 192);
        const alone = pixelsIn(canvas);
        scene.addObject(new Cube({ position: [-100_000, 0, 0] }));
        scene.draw(canvas);
        return [pixelsIn(canvas), alone];
      };
      assertSamePicture(...(await run(t, null, body, type)));
    });
  }

  for (const [device, extensions] of Object.entries({ 'this device': null, 'a minimal device': [] }))
    test(`a 2 mm plate on a building in millimetres shows at every zoom, on ${device}`, async (t) => {
      const spoilt = await run(t, extensions, () => {
        const scene = new Scene();
        const camera = scene.addCamera(new Camera({ farPlaneDistance: 200_000 }));
        scene.addObject(new Cube({ size: 20_000, position: [0, 0, -10_000], color: 'white' }));
        scene.addObject(new Cube({ size: [8000, 8000, 2], position: [0, 0, 1], color: 'red' }));
        const canvas = makeCanvas(128);
        return [100, 1000, 5000, 12_000, 30_000, 60_000].filter((distance) => {
          camera.position = [0.4, 0.3, 0.87].map((part) => part * distance);
          scene.draw(canvas);
          // The middle 8 x 8 pixels are all on the plate.
          const isMiddle = (at) => at >= 60 && at < 68;
          const greens = pixelsIn(canvas).filter((_, i) => i % 4 === 1);
          return greens.some((green, i) => green > 0 && isMiddle(i % 128) && isMiddle(i >> 7));
        });
      });
      assert.deepEqual(spoilt, []);
    });

  test('each of nine point lights has its shadow', async (t) => {
    const [height, range, aside] = [2, 4, 1.125];
    const body = ([height, range, aside]) => {
      const scene = new Scene();
      scene.addCamera(
        new Camera({ projection: 'orthographic', viewHeight: 24, position: [0, 10, 0], upVec: [0, 0, -1] }),
      );
      scene.addObject(new Plane({ size: 24, color: 'white' }));
      const places = [-8, 0, 8].flatMap((x) => [-8, 0, 8].map((z) => [x, z]));
      for (const [x, z] of places) {
        scene.addLight(new Light({ position: [x, height, z], range, specularColor: 'black', shadows: true }));
        scene.addObject(new Cube({ size: 0.4, position: [x + 0.5, height / 2, z] }));
      }
      const canvas = drawn(scene, 96);
      return places.map(([x, z]) =>
        [-aside, aside].map((step) => colorAt(canvas, (x + step) / 24 + 0.5, z / 24 + 0.5)[0]),
      );
    };
    const found = await run(t, null, body, [height, range, aside]);
    // The pixel's centre is an eighth from the light's row.
    const distance = Math.hypot(height, aside, 0.125);
    const lit = 255 * (height / distance) * (1 - (distance / range) ** 2) ** 2;
    assertClose(found.flat(), Array(9).fill([lit, 0]).flat(), 2);
  });
});
