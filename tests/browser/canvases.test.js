import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { otherBrowser, useBrowser } from '../support/browser.js';
import { blue, green, red } from '../support/files.js';

const black = [0, 0, 0];

describe('with WebGL2', () => {
  const browser = useBrowser();

  test('thousands of cubes are one draw, and each has its own place and colour through every change', async (t) => {
    const results = await browser.run(t, () => {
      const side = 61;
      const group = new SceneNode();
      const placeOf = (i) => [((i % side) * 2 + 1) / side - 1, 1 - (Math.floor(i / side) * 2 + 1) / side, 0];
      const colorOf = (i) => [(i % side) * 4, Math.floor(i / side) * 4, 255];
      const make = (i) =>
        group.addObject(new Cube({ size: 2 / side, position: placeOf(i), color: colorOf(i).map((c) => c / 255) }));
      const cubes = Array.from({ length: side * side }, (_, i) => make(i));
      const scene = flatScene(group);
      const canvas = makeCanvas(side * 3);
      const check = (expected) => {
        scene.draw(canvas);
        const painter = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        painter.drawImage(canvas, 0, 0);
        const { data } = painter.getImageData(0, 0, canvas.width, canvas.height);
        const at = (i) => ((Math.floor(i / side) * 3 + 1) * canvas.width + (i % side) * 3 + 1) * 4;
        const wrong = cubes.filter((_, i) => String(data.subarray(at(i), at(i) + 3)) !== String(expected(i))).length;
        return [wrong, scene.stats.drawCalls];
      };
      const results = [check(colorOf)];
      for (let turns = 1; turns <= 6; turns++) {
        group.rotate(0, 0, 180);
        results.push(check((i) => colorOf(turns % 2 ? cubes.length - 1 - i : i)));
      }
      cubes[700].translate(9, 0, 0);
      cubes[3000].color = 'red';
      results.push(check((i) => ({ 700: [0, 0, 0], 3000: [255, 0, 0] })[i] ?? colorOf(i)));
      for (const [i, cube] of cubes.entries()) if (i % 5) cube.dispose();
      make(1);
      results.push(
        check((i) => ({ 1: colorOf(1), 700: [0, 0, 0], 3000: [255, 0, 0] })[i] ?? (i % 5 ? [0, 0, 0] : colorOf(i))),
      );
      return results;
    });
    assert.deepEqual(results, new Array(9).fill([0, 1]));
  });

  test('one scene shows on two canvases through two cameras', async (t) => {
    const seen = await browser.run(t, () => {
      const front = new Cube({ color: 'red', position: [0, 0, 1] });
      const scene = flatScene(front, new Cube({ color: 'blue', position: [0, 0, -1] }));
      const behind = scene.addCamera(new Camera([0, 0, -9]));
      const canvases = [makeCanvas(), makeCanvas(40, 20)];
      const look = () => [scene.draw(canvases[0]), scene.draw(canvases[1], behind)].map((_, i) => colorAt(canvases[i]));
      const before = look();
      front.setPosition(0, 0, -3);
      return [...before, ...look(), [canvases[1].width, canvases[1].height]];
    });
    assert.deepEqual(seen, [red, blue, blue, red, [40, 20]]);
  });

  test('32 canvases of different sizes all draw, and keep their pictures', async (t) => {
    const seen = await browser.run(t, async () => {
      const canvases = Array.from({ length: 32 }, (_, i) =>
        drawn(flatScene(new Cube({ position: [-1, 1, 0], color: [(i * 8) / 255, 0, 1] })), 20 + ((i * 37) % 50)),
      );
      await frames(3);
      return canvases.map(quarters);
    });
    assert.deepEqual(
      seen,
      Array.from({ length: 32 }, (_, i) => [[i * 8, 0, 255], black, black, black]),
    );
  });

  test('a scene with no camera is framed, and snapshot gives a PNG of it', async (t) => {
    const seen = await browser.run(t, async () => {
      const scene = Object.assign(new Scene(), { background: 'blue' });
      scene.addObject(new Sphere({ radius: 500, position: [9000, 0, 0], color: 'red' }));
      const canvas = drawn(scene, 50);
      const png = await scene.snapshot();
      const image = await createImageBitmap(png);
      return [
        png.type,
        image.width,
        ...[canvas, image].flatMap((picture) => [colorAt(picture), colorAt(picture, 0.02, 0.5)]),
      ];
    });
    assert.deepEqual(seen, ['image/png', 50, red, blue, red, blue]);
  });

  test('run follows the CSS size, updates once for two canvases, and stops on a throw', async (t) => {
    const deviceScaleFactor = otherBrowser === 'WebKit' ? 1 : 2;
    const page = await browser.start(t, { deviceScaleFactor });
    const facts = await page.evaluate(async () => {
      const scene = flatScene(new Cube());
      const [styled, bare] = [makeCanvas(), makeCanvas(30, 20)];
      styled.style.cssText = 'width: 50px; height: 25px';
      const calls = [0, 0];
      let seconds = 0;
      const loop = scene.run(styled, (step) => {
        calls[0]++;
        seconds += step;
      });
      scene.run(bare, () => {
        if (++calls[1] === 4) throw new Error('from onFrame');
      });
      await frames(8);
      loop.stop();
      await frames(3);
      return {
        calls,
        once: seconds > 0 && scene.time === seconds,
        sizes: [styled.width, styled.height, bare.width, bare.clientWidth],
      };
    });
    const pixels = [50, 25, 30].map((size) => size * deviceScaleFactor);
    assert.deepEqual(facts, { calls: [8, 4], once: true, sizes: [...pixels, 30] });
    assert.deepEqual(page.problems.splice(0), ['from onFrame']);
  });

  test('the last scene drawn has the canvas, and a released canvas can be used again', async (t) => {
    const seen = await browser.run(t, async () => {
      const [first, second] = ['red', 'lime'].map((color) => flatScene(new Cube({ color })));
      const canvas = makeCanvas();
      first.run(canvas);
      await frames(2);
      second.draw(canvas);
      await frames(2);
      const taken = colorAt(canvas);
      second.release(canvas);
      second.dispose();
      first.draw(canvas);
      return [taken, colorAt(canvas)];
    });
    assert.deepEqual(seen, [green, red]);
  });

  test('the picture comes back after a lost context', async (t) => {
    const color = await browser.run(t, async () => {
      const scene = flatScene(new Cube({ texture: new Texture({ width: 1, height: 1, data: [0, 0, 255, 255] }) }));
      const canvas = drawn(scene);
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
      extension.loseContext();
      await next('webglcontextlost');
      scene.draw(canvas);
      extension.restoreContext();
      await next('webglcontextrestored');
      return colorAt(canvas);
    });
    assert.deepEqual(color, blue);
  });

  test('a steady frame reads nothing back and makes nothing, a change of a light compiles nothing, and dispose frees all', async (t) => {
    const { steady, leaked } = await browser.run(t, () => {
      const calls = [];
      const gl = WebGL2RenderingContext.prototype;
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(gl))) {
        if (typeof value !== 'function') continue;
        gl[name] = function (...args) {
          calls.push(name);
          return value.apply(this, args);
        };
      }
      const cube = new Cube({ texture: new Texture({ width: 1, height: 1, data: [9, 9, 9, 255] }) });
      const light = new Light();
      const scene = flatScene(cube, light, new Sphere());
      const canvas = drawn(scene);
      const start = calls.length;
      cube.rotate(0, 5, 0);
      Object.assign(light, { position: [1, 2, 3], diffuseColor: 'gold', range: 9 });
      scene.draw(canvas);
      const steady = calls.slice(start);
      scene.dispose();
      const count = (pattern) => calls.filter((name) => pattern.test(name)).length;
      return { steady, leaked: count(/^create/) - count(/^delete/) };
    });
    assert.ok(steady.includes('drawElementsInstanced'));
    assert.deepEqual(
      steady.filter((name) => /^(get|read|create|compile|bufferData|texStorage|texImage)/.test(name)),
      [],
    );
    assert.equal(leaked, 0);
  });
});

describe('without WebGL2', () => {
  const browser = useBrowser({ args: ['--disable-webgl2'], firefoxSettings: { 'webgl.enable-webgl2': false } });

  test('the CPU draws in its place, at once, and again when a texture arrives', async (t) => {
    const seen = await browser.run(t, async () => {
      const cube = new Cube({ color: 'red' });
      const scene = flatScene(cube);
      const canvas = drawn(scene);
      const first = colorAt(canvas);
      const source = new OffscreenCanvas(1, 1);
      source.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.of(0, 0, 255, 255), 1), 0, 0);
      cube.texture = new Texture(await source.convertToBlob());
      await scene.ready();
      return [first, colorAt(canvas), colorAt(await createImageBitmap(await scene.snapshot())), scene.stats.triangles];
    });
    assert.deepEqual(seen, [red, blue, blue, 12]);
  });
});
