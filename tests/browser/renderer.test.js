// What the renderer keeps from frame to frame must never show: a picture is the same as a new canvas's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

test('shadow maps that are repaired through random edits are those of a fresh draw', async (t) => {
  const { wrong, distinct } = await browser.run(t, () => {
    let seed = 7;
    const random = () => {
      seed = (seed * 48271) % 2147483647;
      return seed / 2147483647;
    };
    const place = () => [random() * 8 - 4, 0.3 + random(), random() * 8 - 4];
    const scene = Object.assign(new Scene(), { shadowResolution: 256 });
    const camera = scene.addCamera(new Camera([0, 12, 9], [0, 0, 0]));
    const lights = ['directional', 'point', 'spot'].map((type, i) =>
      scene.addLight(new Light({ type, position: [i * 3 - 3, 5, 1], angle: 50, intensity: 0.4, shadows: true })),
    );
    scene.addObject(new Cube({ size: [12, 0.2, 12] }));
    const veil = new Material({ opacity: 0.6 });
    const make = () => scene.addObject(new Cube({ size: 0.6, position: place() }));
    const things = Array.from({ length: 80 }, make);
    const edits = [
      (thing) => thing.setPosition(...place()),
      (thing) => thing.rotate(0, 45, 0),
      (thing) => Object.assign(thing, { visible: !thing.visible }),
      (thing) => Object.assign(thing, { castsShadow: !thing.castsShadow }),
      (thing) => Object.assign(thing, { size: 0.3 + random() }),
      (thing) => Object.assign(thing, { material: veil }),
      () => Object.assign(veil, { opacity: 1 - veil.opacity }),
      (thing, i) => things.splice(i, 1, make()) && thing.dispose(),
      () => camera.translate(0.2, 0, 0),
      (_, i) => lights[i % 3].translate(0.3, 0, 0),
    ];
    const [kept, fresh] = [drawn(scene, 64), makeCanvas(64)];
    // With a 2D context it has the shared WebGL context, which keeps its programs through a release.
    fresh.getContext('2d');
    const [wrong, pictures] = [[], new Set()];
    for (let round = 0; round < 60; round++) {
      const i = Math.floor(random() * things.length);
      edits[round % edits.length](things[i], i);
      scene.draw(kept);
      scene.draw(fresh);
      scene.release(fresh);
      const [a, b] = [kept, fresh].map(pixelsIn);
      pictures.add(String(a));
      // The two may draw overlapping cubes in another order.
      if (a.filter((value, at) => Math.abs(value - b[at]) > 4).length > 6) wrong.push(round);
    }
    return { wrong, distinct: pictures.size };
  });
  assert.deepEqual(wrong, []);
  assert.ok(distinct > 40, `only ${distinct} edits showed`);
});

test('each of 300 materials in one draw is its own', async (t) => {
  const { reds, drawCalls } = await browser.run(t, () => {
    const scene = flatScene();
    for (let i = 0; i < 300; i++) {
      const material = new Material({ tint: [(i % 256) / 255, 0, 0] });
      scene.addObject(new Cube({ size: [1 / 150, 2, 1], position: [(i + 0.5) / 150 - 1, 0, 0], material }));
    }
    const reds = pixelsIn(drawn(scene, 300)).filter((_, at) => at < 1200 && at % 4 === 0);
    return { reds, drawCalls: scene.stats.drawCalls };
  });
  assert.deepEqual({ reds, drawCalls }, { reds: Array.from({ length: 300 }, (_, i) => i % 256), drawCalls: 1 });
});

test('a large image that only the GPU has shows at once wherever it is next needed', async (t) => {
  const colors = await browser.run(t, async () => {
    const painter = new OffscreenCanvas(512, 512).getContext('2d');
    for (const [y, color] of ['#c84', '#26a'].entries()) {
      painter.fillStyle = color;
      painter.fillRect(0, y * 256, 512, 256);
    }
    const cube = new Cube({ texture: new Texture(await painter.canvas.convertToBlob()) });
    const scene = flatScene(cube);
    await scene.ready();
    const look = (canvas) => [colorAt(canvas, 0.5, 0.25), colorAt(canvas, 0.5, 0.75)];
    const canvases = [drawn(scene), drawn(scene)];
    const colors = canvases.map(look);
    for (const canvas of canvases) scene.release(canvas);
    const last = drawn(scene);
    colors.push(look(last));
    // PBR needs it in another format.
    cube.material = new Material({ model: 'pbr' });
    scene.draw(last);
    const { data } = await renderPixels(scene, { width: 4, height: 4 });
    return [...colors, look(last), [1, 2].map((y) => [...data.subarray(y * 16, y * 16 + 3)])];
  });
  const expected = [
    [0xcc, 0x88, 0x44],
    [0x22, 0x66, 0xaa],
  ];
  assert.deepEqual(colors, Array(5).fill(expected));
});

test("a custom shader's window depth runs from 0 at the near plane to 1 at the far one", async (t) => {
  const [red] = await browser.run(t, () => {
    const shader = new Shader('void surface(inout Surface s) { s.color.rgb = vec3(gl_FragCoord.z); }');
    const scene = flatScene(new Cube({ material: new Material({ shader }) }));
    Object.assign(scene.activeCamera, { nearPlaneDistance: 2, farPlaneDistance: 12 });
    return colorAt(drawn(scene));
  });
  // The face is 4 from the camera.
  assert.equal(red, 255 * 0.2);
});

test('a canvas whose context the program has made is drawn on, and a 61st shadow gets a warning', async (t) => {
  const { color, warnings } = await browser.run(t, () => {
    const scene = Object.assign(flatScene(new Cube({ material: new Material({ model: 'unlit' }), color: 'red' })), {
      shadowResolution: 256,
    });
    scene.on('warning', () => {});
    const canvas = makeCanvas();
    canvas.getContext('webgl2', { antialias: true, alpha: false });
    const warnings = [60, 1].map((count) => {
      for (let i = 0; i < count; i++) scene.addLight(new Light({ type: 'spot', position: [0, 0, 5], shadows: true }));
      scene.draw(canvas);
      return scene.warnings.map(({ code }) => code);
    });
    return { color: colorAt(canvas), warnings };
  });
  assert.deepEqual({ color, warnings }, { color: [255, 0, 0], warnings: [[], ['LIMIT_EXCEEDED']] });
});

test('a paused loop keeps its time, and an idle loop redraws a canvas that has been cleared', async (t) => {
  const seen = await browser.run(t, async () => {
    const [cube, canvas] = [new Cube({ color: 'red' }), makeCanvas()];
    const scene = flatScene(cube);
    const loop = scene.run(canvas);
    await frames(3);
    loop.paused = true;
    const { time } = scene;
    cube.color = 'blue';
    await frames(3);
    const changed = colorAt(canvas);
    canvas.setAttribute('width', canvas.width);
    await frames(2);
    return [time > 0, scene.time === time, changed, colorAt(canvas)];
  });
  assert.deepEqual(seen, [true, true, [0, 0, 255], [0, 0, 255]]);
});

test('each of twenty render targets is drawn', async (t) => {
  const colors = await browser.run(t, () => {
    const scene = flatScene(new Cube({ color: 'lime', position: [50, 0, 0] }));
    for (let i = 0; i < 20; i++) {
      const texture = new Texture(scene.addCamera(new Camera([50, 0, 2], [50, 0, 0])), { resolution: 4 });
      scene.addObject(new Cube({ size: 0.1, position: [i / 10 - 0.95, 0, 0], texture }));
    }
    const canvas = drawn(scene, 80);
    return Array.from({ length: 20 }, (_, i) => colorAt(canvas, (i + 0.5) / 20, 0.5));
  });
  assert.deepEqual(colors, Array(20).fill([0, 255, 0]));
});
