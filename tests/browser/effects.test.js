// In flatScene the picture is the square from -1 to 1, and `at` gives the colour at a point of that.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { blue, green, quartersPng, red, yellow } from '../support/files.js';

const browser = useBrowser({ routes: { '/quarters.png': ['image/png', quartersPng] } });
const [black, white] = [0, 255].map((value) => [value, value, value]);

async function run(t, body) {
  const page = await browser.start(t);
  await page.evaluate(async () => {
    const effects = await import('fwgl/effects');
    await effects.init();
    const canvas = makeCanvas(128);
    const node = new SceneNode();
    const scene = flatScene(node);
    Object.assign(window, effects, {
      canvas,
      node,
      scene,
      still: { rate: 0, speed: 0, life: 4, look: 'square', opacity: 1, size: 0.4 },
      at(x = 0, y = 0) {
        scene.draw(canvas);
        return colorAt(canvas, (x + 1) / 2, (1 - y) / 2);
      },
    });
  });
  return page.evaluate(body);
}

test('the GPU draws a particle where the CPU says that it is', async (t) => {
  const pairs = await run(t, () => {
    const centre = () => {
      scene.draw(canvas);
      const painter = new OffscreenCanvas(128, 128).getContext('2d');
      painter.drawImage(canvas, 0, 0);
      const { data } = painter.getImageData(0, 0, 128, 128);
      let [x, y, sum] = [0, 0, 0];
      for (let i = 0; i < 128 * 128; i++) {
        x += data[i * 4] * (((i % 128) + 0.5) / 64 - 1);
        y += data[i * 4] * (1 - ((i >> 7) + 0.5) / 64);
        sum += data[i * 4];
      }
      return [x / sum, y / sum];
    };
    const motion = { speed: 0.8, spread: 60, gravity: [0.1, -0.4, 0], turbulence: 0.2, look: 'soft', size: 0.15 };
    const emitter = new Emitter(node, { ...still, ...motion });
    return [0, 0.05, 2].flatMap((drag) => {
      emitter.drag = drag;
      emitter.clear().emit(1);
      return [0.6, 0.3].map((seconds) => {
        scene.update(seconds);
        const pair = [centre(), [...emitter.positions().slice(0, 2)]];
        emitter.drag += 0.5;
        return pair;
      });
    });
  });
  for (const [drawn, expected] of pairs) assertClose(drawn, expected, 0.003);
});

test('colour, opacity, size and spin follow its life, and blending covers or adds, in fog too', async (t) => {
  const seen = await run(t, () => {
    scene.background = [0, 0, 0.4];
    const looks = { color: 'red', endColor: 'lime', opacity: [1, 0.5, 0], size: [0, 4], spin: 45 };
    const emitter = new Emitter(node, { ...still, ...looks }).emit(1);
    scene.update(1);
    const covering = [at(), at(0.6, 0), at(0.45, 0.45)];
    emitter.blending = 'additive';
    const adding = at();
    Object.assign(scene, { fog: 'linear', fogColor: 'white', fogNear: 0, fogFar: scene.activeCamera.position.z * 2 });
    const addingInFog = at();
    emitter.blending = 'normal';
    const inFog = at();
    scene.update(3.1);
    return [...covering, adding, addingInFog, inFog, at()];
  });
  const [r, g, behind] = [255 * 0.75 * 0.75, 255 * 0.25 * 0.75, 102];
  const mist = (255 * 0.75) / 2;
  const expected = [
    [r, g, behind / 4],
    [r, g, behind / 4],
    [0, 0, behind],
    [r, g, behind],
    [r / 2, g / 2, behind],
    [r / 2 + mist, g / 2 + mist, mist + behind / 4],
    [0, 0, behind],
  ];
  assertClose(seen.flat(), expected.flat(), 1.5);
});

test('a texture is upright, a sheet plays from its top left, and lit particles take the light', async (t) => {
  const { corners, cells, lit } = await run(t, async () => {
    const emitter = new Emitter(node, { ...still, size: 2, texture: '/quarters.png' }).emit(1);
    await scene.ready();
    const corners = [at(-0.9, 0.9), at(0.9, 0.9), at(-0.9, -0.9), at(0.9, -0.9)];
    emitter.setTexture(await new Texture('/quarters.png', { filter: 'nearest' }).ready());
    emitter.sheet = [2, 2];
    const cells = [0.5, 1, 1, 1].map((seconds) => {
      scene.update(seconds);
      return at();
    });
    scene.addLight(new Light({ ambientColor: [0.2, 0.4, 0.6], diffuseColor: 'black' }));
    Object.assign(emitter.setTexture(null), { texture: null, lit: true });
    return { corners, cells, lit: at() };
  });
  assert.deepEqual(corners, [red, green, blue, yellow]);
  assert.deepEqual(cells, [red, green, blue, yellow]);
  assertClose(lit, [51, 102, 153], 1);
});

test('local ones ride on their node; all hide with it, outlive it, and are hidden by what is in front', async (t) => {
  const seen = await run(t, () => {
    new Emitter(node, { ...still, color: 'red' }).emit(1);
    new Emitter(node, { ...still, color: 'lime', space: 'local', offset: [0.25, 0, 0], size: 0.2 }).emit(1);
    node.setPosition(0.6, 0, 0).setRotation(0, 0, 90).setScale(2, 2, 2);
    const both = () => [at(), at(0.75, 0.65)];
    const seen = { moved: both() };
    node.visible = false;
    seen.hidden = both();
    node.visible = true;
    at();
    node.dispose();
    scene.update(1);
    seen.left = both();
    const wall = scene.addObject(new Cube({ size: 0.2, position: [0, 0, 1], color: 'blue' }));
    seen.behind = at();
    wall.dispose();
    for (const seconds of [4, 1]) scene.update(seconds);
    return { ...seen, gone: both(), triangles: scene.measure().triangles };
  });
  const [shown, none] = [
    [red, green],
    [black, black],
  ];
  assert.deepEqual(seen, { moved: shown, hidden: none, left: shown, behind: blue, gone: none, triangles: 0 });
});

test('bursts that look alike are one draw, which a second canvas and a restored context have too', async (t) => {
  const seen = await run(t, async () => {
    const { rate, ...looks } = { ...still, size: 0.1, gravity: [0, 0, 0] };
    for (let i = 0; i < 40; i++) {
      burst(scene, [i / 25 - 0.8, 0.5, 0], { ...looks, drag: 0, count: 10 });
      if (i % 10 === 0) at();
    }
    scatter(scene, [0, 0, 0], [0, -0.5, 0], looks);
    scene.update(1);
    const all = () => [at(-0.8, 0.5), at(0.75, 0.5), at(0, -0.5), at()];
    const first = all();
    const { drawCalls } = scene.stats;
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    extension.loseContext();
    await next('webglcontextlost');
    extension.restoreContext();
    await next('webglcontextrestored');
    const restored = all();
    window.canvas = makeCanvas(128);
    return [drawCalls, first, restored, all()];
  });
  const expected = [white, white, white, black];
  assert.deepEqual(seen, [1, expected, expected, expected]);
});

test('a frame of particles uploads only its births, and leaves the shadows as they were', async (t) => {
  const { texels, draws } = await run(t, () => {
    scene.addLight(new Light({ type: 'directional', position: [1, 2, 3], shadows: true }));
    scene.addObject(new Cube({ size: 0.1 }));
    scene.shadowResolution = 256;
    new Emitter(node, { rate: 6400, life: 1, size: 0.001, warmUp: 2 });
    const frame = () => {
      scene.update(1 / 64);
      scene.draw(canvas);
    };
    for (let i = 0; i < 3; i++) frame();
    const counts = { texels: 0, draws: 0 };
    const gl = canvas.getContext('webgl2');
    gl.texSubImage2D = (...args) => {
      counts.texels += args[4] * args[5];
    };
    gl.drawElementsInstanced = () => counts.draws++;
    frame();
    return counts;
  });
  assert.equal(draws, 2);
  assert.ok(texels >= 300 && texels < 700, `${texels} texels, for 100 births of 3`);
});

test('a trail follows a bone along a curve, narrows, and ends a life ago; a blade sweeps its span', async (t) => {
  const { ribbon, blade } = await run(t, () => {
    node.addObject(new SceneNode({ id: 'tip', position: [0.7, 0, 0] }));
    const trail = new Trail(node, { bone: 'tip', life: 5.5, width: [0.4, 0.04], opacity: 1, softness: 0 });
    scene.update(0);
    // Eighths of a turn, whose chords pass 0.053 inside the circle.
    const turn = (count) => {
      for (let i = 0; i < count; i++) {
        node.rotate(0, 0, 45);
        scene.update(1);
      }
    };
    const polar = (radius, degrees) =>
      at(radius * Math.cos((degrees * Math.PI) / 180), radius * Math.sin((degrees * Math.PI) / 180))[0];
    turn(6);
    const ribbon = [
      polar(0.82, 255),
      polar(0.85, 90),
      polar(0.73, 67.5),
      polar(0.675, 28),
      polar(0.675, 15),
      polar(0.7, 285),
    ];
    trail.span = [-0.4, 0, 0];
    trail.clear();
    turn(4);
    return { ribbon, blade: [0.25, 0.35, 0.65, 0.75].map((radius) => polar(radius, 22.5)) };
  });
  assert.deepEqual(ribbon, [255, 0, 255, 255, 0, 0]);
  assert.deepEqual(blade, [0, 255, 255, 0]);
});
