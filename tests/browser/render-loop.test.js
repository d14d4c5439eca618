// When a render loop draws, and what can be prepared before it does.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertSamePicture, runnerIn } from '../support/yard-page.js';

const run = runnerIn(useBrowser());

describe('a render loop', () => {
  test('draws nothing while nothing changes, still calls onFrame, and draws each kind of change', async (t) => {
    const { idleCalls, idleDraws, stale } = await run(t, [], async () => {
      const [material, texture] = [new Material(), new Texture({ width: 1, height: 1, data: [255, 255, 255, 255] })];
      const [cube, light] = [new Cube({ size: 1, material, texture }), new Light([1, 2, 4])];
      const [scene, canvas] = [flatScene(cube, light), makeCanvas()];
      let calls = 0;
      scene.run(canvas, () => calls++, { refine: false });
      const changes = {
        start: () => {},
        rotation: () => cube.rotate(20, 30, 0),
        material: () => Object.assign(material, { tint: 'gold' }),
        pixels: () => texture.update({ width: 1, height: 1, data: [255, 0, 0, 255] }),
        light: () => Object.assign(light, { intensity: 0.5 }),
        camera: () => Object.assign(scene.activeCamera, { viewHeight: 3 }),
        background: () => Object.assign(scene, { background: 'navy' }),
        child: () => cube.addObject(new Sphere({ radius: 0.6 })),
        tween: () => cube.tween({ position: [0.5, 0, 0] }, 0.05),
        size: () => Object.assign(canvas.style, { width: '48px', height: '48px' }),
        visibility: () => Object.assign(cube, { visible: false }),
      };
      const [stale, idleDraws] = [[], {}];
      for (const [name, change] of Object.entries(changes)) {
        const before = String(pixelsIn(canvas));
        await change();
        if (!(await eventually(() => String(pixelsIn(canvas)) !== before))) stale.push(name);
        await frames(5);
        idleDraws[name] = await drawsDuring(3);
      }
      calls = 0;
      await frames(5);
      return { idleCalls: calls, idleDraws, stale };
    });
    assert.deepEqual({ idleCalls, stale }, { idleCalls: 5, stale: [] });
    assert.deepEqual(
      Object.entries(idleDraws).filter(([, count]) => count > 0),
      [],
    );
  });

  test('refines a still picture toward the true coverage of each pixel, and then stops', async (t) => {
    const seen = await run(t, [], async () => {
      // Its top edge crosses the middle row, and rises by one pixel from the left of the picture to the right.
      const slope = new Cube({ size: 8, position: [0, -4 + 1 / 64, 0], color: [1, 0.4, 0.2] });
      const tilted = new SceneNode({ rotation: [0, 0, (Math.atan(1 / 64) * 180) / Math.PI] });
      tilted.addObject(slope);
      const scene = flatScene(tilted);
      const rowsOf = (canvas) => [31, 40].map((row) => pixelsIn(canvas).slice(row * 256, (row + 1) * 256));
      // The fifth canvas and the sixth share a context.
      const canvases = Array.from({ length: 6 }, () => drawn(scene));
      const plain = rowsOf(canvases[0]);
      for (const canvas of canvases) scene.run(canvas);
      await eventually(() => String(rowsOf(canvases[5])) !== String(plain));
      await frames(12);
      const refined = [0, 5].map((i) => rowsOf(canvases[i]));
      const idleDraws = await drawsDuring(10);
      scene.draw(canvases[0]);
      return { plain, refined, idleDraws, again: rowsOf(canvases[0]) };
    });
    const errorOf = ([edge]) =>
      edge.reduce((sum, value, i) => sum + (i % 4 ? 0 : Math.abs(value / 255 - (i / 4 + 0.5) / 64) / 64), 0);
    // Four samples are off by 1/16 on average.
    assert.ok(errorOf(seen.plain) > 0.055 && errorOf(seen.refined[0]) < 0.025, `${errorOf(seen.refined[0])}`);
    assert.deepEqual(seen.refined[0][1], seen.plain[1]);
    assert.deepEqual(seen.refined[1], seen.refined[0]);
    assert.equal(seen.idleDraws, 0);
    assert.deepEqual(seen.again, seen.plain);
  });

  test('keeps drawing a shader that reads the time', async (t) => {
    const draws = await run(t, [], async () => {
      const shader = new Shader('void surface(inout Surface s) { s.color.rgb = vec3(1.0, 0.0, fract(s.time)); }');
      flatScene(new Cube({ material: new Material({ shader }) })).run(makeCanvas());
      await frames(10);
      return [await drawsDuring(2), await drawsDuring(2)];
    });
    assert.ok(
      draws.every((count) => count > 0),
      `${draws}`,
    );
  });

  for (const [where, style] of Object.entries({ 'below the window': 'margin-top: 5000px', hidden: 'display: none' }))
    test(`draws nothing while its canvas is ${where}, and catches up when it is back`, async (t) => {
      const body = async (style) => {
        const [cube, canvas] = [new Cube({ color: 'red' }), makeCanvas()];
        let calls = 0;
        flatScene(cube).run(canvas, () => cube.rotate(0, 0, ++calls));
        await shows(canvas, [255, 0, 0]);
        canvas.style = style;
        // An observer reports in a task of its own, some frames later.
        for (let i = 0; i < 20 && (await drawsDuring(3)) > 0; i++);
        cube.color = 'blue';
        calls = 0;
        const away = { draws: await drawsDuring(5), calls };
        canvas.style = '';
        return { ...away, caughtUp: await shows(canvas, [0, 0, 255]) };
      };
      assert.deepEqual(await run(t, [], body, style), { draws: 0, calls: 5, caughtUp: true });
    });

  test('takes a new light and fog without waiting for a program or dropping a frame', async (t) => {
    const outcome = await run(t, ['KHR_parallel_shader_compile'], async () => {
      const sun = () => new Light({ type: 'directional', position: [0, 0, 1], intensity: 0.4, specularColor: 'black' });
      const cube = new Cube({ color: 'white' });
      const [scene, canvas] = [flatScene(cube, sun()), makeCanvas()];
      const drawsAtFrame = [];
      scene.run(canvas, () => {
        cube.rotate(0, 0, 1);
        drawsAtFrame.push(record.draws.length);
      });
      const grey = (value) => shows(canvas, Array(3).fill(value * 255));
      const shown = [await grey(0.4)];
      drawsAtFrame.length = record.blockingQueries.length = 0;
      scene.addLight(sun());
      shown.push(await grey(0.8));
      // The cube's face is 4 from the camera, which is half way into the fog.
      Object.assign(scene, { fog: 'linear', fogNear: 0, fogFar: 8 });
      shown.push(await grey(0.4));
      const dropped = drawsAtFrame.filter((count, i) => count === drawsAtFrame[i - 1]).length;
      return { blocking: record.blockingQueries, shown, dropped };
    });
    assert.deepEqual(outcome, { blocking: [], shown: [true, true, true], dropped: 0 });
  });
});

describe('scene.prepare', () => {
  /** Runs in the page. The scene needs several programs, and has an image of a size that nothing else has. */
  async function prepareAndDraw(prepares) {
    const scene = yard({ type: 'directional', shadows: true });
    const texture = new Texture({ width: 37, height: 37, data: new Uint8Array(37 * 37 * 4).fill(255) });
    scene.addObject(new Cube({ size: 1, position: [2, 0.5, 0], texture, material: new Material({ model: 'pbr' }) }));
    const canvas = makeCanvas(96);
    const counts = () => [record.programs.length, record.textures.filter(({ width }) => width === 37).length];
    if (prepares) await scene.prepare(canvas);
    const prepared = counts();
    scene.draw(canvas);
    const { blockingQueries, mostLinking } = record;
    return { picture: pixelsIn(canvas), prepared, drawn: counts(), blockingQueries, mostLinking };
  }

  for (const extensions of [[], ['KHR_parallel_shader_compile']])
    test(`leaves the next draw nothing to link or upload, with the extensions [${extensions}]`, async (t) => {
      const { picture, prepared, drawn, blockingQueries, mostLinking } = await run(t, extensions, prepareAndDraw, true);
      assert.deepEqual(drawn, prepared);
      assert.ok(prepared.every((count) => count > 0));
      assertSamePicture(picture, (await run(t, [], prepareAndDraw, false)).picture, 0);
      if (extensions.length === 0) return;
      assert.deepEqual(blockingQueries, []);
      assert.ok(mostLinking > 1, 'the programs linked one after another');
    });
});
