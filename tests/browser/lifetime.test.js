import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ routes: { '/stalls.webm': () => {} } });

/** These tests fail by hanging. */
const mayHang = { timeout: 60_000 };

test('memory stays near what is in use, in a page that never runs the garbage collector itself', async (t) => {
  const peaks = await browser.run(t, async () => {
    const { measureHabit } = await import('/support/habits.js');
    const frame = () => frames(1);
    return [await measureHabit('disposeScenes', 12, frame), await measureHabit('removeMeshes', 150, frame)];
  });
  // A scene has 16 MiB, and a mesh 4.
  assert.ok(peaks[0] < 2.5 * 16 && peaks[1] < (150 * 4) / 3, String(peaks));
});

test('a kept texture is drawn again after its scene is disposed, and one that is disposed frees its GL object', async (t) => {
  const [colors, freed] = await browser.run(t, async () => {
    const live = countGlObjects();
    const source = makeCanvas(256);
    const paint = (fillStyle) => Object.assign(source.getContext('2d'), { fillStyle }).fillRect(0, 0, 256, 256);
    paint('red');
    const texture = new Texture(source);
    const canvas = makeCanvas();
    const colors = [];
    const show = () => {
      const scene = flatScene(new Cube({ texture, color: 'blue' }));
      scene.draw(canvas);
      colors.push(colorAt(canvas));
      return scene;
    };
    show().dispose();
    show().dispose();
    paint('lime');
    texture.update();
    const scene = show();
    const before = live();
    texture.dispose();
    await frames(1);
    const freed = before - live();
    scene.draw(canvas);
    return [[...colors, colorAt(canvas)], freed];
  });
  assert.deepEqual(colors, [
    [255, 0, 0],
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ]);
  assert.ok(freed >= 1);
});

test('waiting for a video that never loads ends when its scene or its texture is disposed', mayHang, async (t) => {
  const outcomes = await browser.run(t, async () => {
    const outcomes = [];
    for (const attributes of [{}, { src: '/stalls.webm' }]) {
      const texture = new Texture(Object.assign(document.createElement('video'), attributes));
      const scene = flatScene(new Cube({ texture }));
      const waits = [scene.ready(), thrownBy(() => scene.snapshot()), thrownBy(() => texture.ready())];
      await frames(1);
      scene.dispose();
      await waits[0];
      outcomes.push((await waits[1]).code);
      texture.dispose();
      outcomes.push((await waits[2]).code);
    }
    return outcomes;
  });
  assert.deepEqual(outcomes, new Array(4).fill('DISPOSED'));
});

test('a video fails when none of its <source> elements can be played', mayHang, async (t) => {
  const error = await browser.run(t, () => {
    const video = document.createElement('video');
    video.innerHTML = '<source src="/gone.webm"><source src="/gone.mp4">';
    return thrownBy(() => new Texture(video).ready());
  });
  assert.equal(error.code, 'LOAD_FAILED');
});
