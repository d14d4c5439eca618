// Contact shadows on both renderers, against the formula of docs/lighting.md.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();
const layers = [
  { opacity: 0.7, blur: 0.008, reach: 0.03 },
  { opacity: 0.6, blur: 0.022, reach: 0.1 },
  { opacity: 0.55, blur: 0.06, reach: 0.35 },
  { opacity: 0.55, blur: 0.16, reach: 1.4 },
];
/** The normal distribution's CDF, to within 0.0004. */
const cdf = (x) => 0.5 + 0.5 * Math.tanh(0.7979 * x * (1 + 0.04472 * x * x));

/** The alpha at a distance inside the edge of a wide underside at this height, in a scene whose scale is 1. */
function expectedAlpha(height, inside, strength = 1, softness = 1) {
  const clear = layers.map(
    ({ opacity, blur, reach }) => 1 - (opacity * cdf(inside / (blur * softness))) / (1 + (height / reach) ** 2) ** 2,
  );
  return 255 * strength * (1 - clear.reduce((a, b) => a * b));
}

/** A square from -1 to 1 that faces down, so that the camera sees the ground through it. */
const lid = (y, more = '') => `<plane position="0 ${y} 0" rotation="180 0 0" ${more}/>`;
const fromAbove = '<camera id="eye" projection="orthographic" viewHeight="4.05" position="0 9 0" up="0 0 -1"/>';

/** Gives `look(attributes, xml, xs)`: the pixels at these X on the X axis, where WebGL2 and the CPU agree. */
async function start(t) {
  const page = await browser.start(t);
  await page.evaluate(() => {
    window.parse = (attributes, xml) =>
      new XMLReader().parseText(`<scene background="none" ${attributes}>${xml}</scene>`, '/');
    // The pixels' centres are at multiples of 0.05.
    window.canvas = makeCanvas(81);
    window.at = (picture, x) => pixelAt(picture, (x + 2.025) / 4.05);
  });
  const look = async (attributes, xml, xs, camera = fromAbove) => {
    const [onGpu, onCpu] = await page.evaluate(
      async ([attributes, xml, xs]) => {
        const scene = await parse(attributes, xml);
        scene.draw(canvas);
        const { data } = await renderPixels(scene, { width: 81, height: 81 });
        return [canvas, await createImageBitmap(new ImageData(data, 81))].map((each) => xs.map((x) => at(each, x)));
      },
      [attributes, xml + camera, xs],
    );
    assertClose(onCpu.flat(), onGpu.flat(), 3);
    return onGpu;
  };
  const alphas = async (...args) => (await look(...args)).map((pixel) => pixel[3]);
  return { page, look, alphas };
}

test('it is dark and tight where something touches the ground, and faint and wide under what is high', async (t) => {
  const { alphas } = await start(t);
  const xs = [0, 0.8, 0.95, 1.05, 1.2, 1.9];
  const expected = (height, ...rest) => xs.map((x) => expectedAlpha(height, 1 - x, ...rest));
  assertClose(await alphas('contactShadow="1" groundLevel="0"', lid(1), xs), expected(1), 3);
  assertClose(await alphas('contactShadow="1" groundLevel="0"', lid(1) + lid(0.2), xs), expected(0.2), 4);
  assertClose(await alphas('contactShadow=".6" groundLevel="0"', lid(1) + lid(0.01), xs), expected(0.01, 0.6), 4);
  const softer = 'contactShadow="1" groundLevel="0" contactShadowSoftness="1.5"';
  assertClose(await alphas(softer, lid(1), xs), expected(1, 1, 1.5), 3);
});

test('it lies under the lowest vertex, and looks the same at any scale and place', async (t) => {
  const { alphas } = await start(t);
  const beside = [1.05, 1.2];
  const expected = beside.map((x) => expectedAlpha(0, 1 - x));
  for (const [scale, place] of [
    [1, 0],
    [0.001, 3],
    [500, -90000],
  ]) {
    const camera = `<camera projection="orthographic" viewHeight="${4.05 * scale}" position="0 ${place + 9 * scale} 0"
      up="0 0 -1" target="0 ${place} 0" near="${scale}" far="${20 * scale}"/>`;
    const box = `<cube size="2 1 2" scale="${scale}" position="0 ${place} 0"/>`;
    assertClose(await alphas('contactShadow="1"', box, beside, camera), expected, 4);
  }
  // A tilted sphere's box reaches 0.2 lower than it does.
  const ball = (rotation) => `<sphere radius=".5" segments="64" rotation="${rotation}"/>`;
  const upright = await alphas('contactShadow="1"', ball('0 0 0'), [0.55]);
  assert.ok(upright[0] > 20);
  const level = await alphas('contactShadow="1" groundLevel="-.5"', ball('45 0 0'), [0.55]);
  assertClose(await alphas('contactShadow="1"', ball('45 0 0'), [0.55]), level, 1);
});

test('it lies on a floor and ends at its edge, but not on a table', async (t) => {
  const { look, alphas } = await start(t);
  const floor = (more = '') => `<cube size="2.3 .2 8" position="0 -.1 0" ${more}/>`;
  const grey = 255 - expectedAlpha(1, 1);
  for (const more of ['', 'castsShadow="false"']) {
    const [under, beyond] = await look('contactShadow="1"', floor(more) + lid(1), [0, 1.25]);
    assertClose([under, beyond].flat(), [grey, grey, grey, 255, 0, 0, 0, 0], 3);
  }
  const table = `${floor()}<cube size=".2 1 .2" position="0 -.7 0"/><cube size=".1 .1 .1" position="0 .05 0"/>`;
  assert.ok((await alphas('contactShadow="1"', table, [1.25]))[0] > 10);
});

test('glass casts one, what does not cast shadows does not, and from below there is none', async (t) => {
  const { alphas } = await start(t);
  const glass = (more) => `<cube size="2 1 2" ${more}><material model="pbr" transmission="1"/></cube>`;
  assertClose(await alphas('contactShadow="1"', glass(''), [1.2]), [expectedAlpha(0, -0.2)], 3);
  assert.deepEqual(await alphas('contactShadow="1"', glass('castsShadow="false"'), [1.2]), [0]);
  const below = fromAbove.replace('0 9 0', '0 -9 0');
  assert.deepEqual(await alphas('contactShadow="1"', '<cube size="2 1 2"/>', [1.2], below), [0]);
});

test('its texture is drawn again only when an object moves, and the ground stays under what jumps', async (t) => {
  const { page } = await start(t);
  const seen = await page.evaluate(async (camera) => {
    const scene = await parse('contactShadow="1"', `<cube id="box" size="2 1 2"/><light id="light"/>${camera}`);
    const [box, light, eye] = ['box', 'light', 'eye'].map((id) => scene.find(id));
    let count = 0;
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (...args) {
      count++;
      drawArrays.apply(this, args);
    };
    const after = (change) => {
      change();
      count = 0;
      scene.update(0.1);
      scene.draw(canvas);
      return { isRedrawn: count > 1, alpha: at(canvas, 1.05)[3] };
    };
    const steps = [
      () => {},
      () => eye.translate(0, 1, 0),
      () => light.translate(1, 0, 0),
      () => box.translate(0, 0.5, 0),
      () => scene.update(1),
      () => Object.assign(scene, { contactShadow: 0 }),
    ];
    return { steps: steps.map(after), bounds: scene.bounds(), hit: scene.raycast([1.05, 5, 0], [0, -1, 0]) };
  }, fromAbove);
  assert.deepEqual(
    seen.steps.map((step) => step.isRedrawn),
    [true, false, false, true, true, false],
  );
  const resting = expectedAlpha(0, -0.05);
  assertClose(
    seen.steps.map((step) => step.alpha),
    [resting, resting, resting, expectedAlpha(0.5 / 1.5, -0.05 / 1.5), resting, 0],
    4,
  );
  assert.deepEqual(seen.bounds.max, [1, 1, 1]);
  assert.equal(seen.hit, null);
});

test('its code is downloaded on first use, and it works on 32 canvases and after a lost context', async (t) => {
  const page = await browser.start(t);
  const seen = await page.evaluate(async () => {
    const isFetched = () => performance.getEntriesByType('resource').some(({ name }) => name.includes('fwgl-contact'));
    const sceneOf = (contactShadow) => {
      const scene = Object.assign(new Scene(), { background: null, groundLevel: 0, contactShadow });
      scene.addObject(new Plane({ position: [0, 1, 0], rotation: [180, 0, 0] }));
      scene.addCamera(new Camera({ position: [0, 9, 0], upVec: [0, 0, -1] }));
      return scene;
    };
    const scene = sceneOf(0);
    await scene.ready();
    const canvas = drawn(scene, 33);
    const wasFetched = isFetched();
    scene.contactShadow = 1;
    scene.draw(canvas);
    for (let i = 0; i < 600 && pixelAt(canvas)[3] === 0; i++) await frames(1);
    const arrived = pixelAt(canvas)[3];

    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    extension.loseContext();
    await next('webglcontextlost');
    extension.restoreContext();
    await next('webglcontextrestored');
    const restored = pixelAt(canvas)[3];

    const scenes = Array.from({ length: 32 }, (_, i) => sceneOf((i + 1) / 32));
    // Each has a texture of its own, which must outlast the others' turns.
    for (const [i, each] of scenes.entries()) each.groundLevel = i % 2 ? 0 : 2;
    const canvases = scenes.map((each) => drawn(each, 33));
    for (const [i, each] of scenes.entries()) each.draw(canvases[i]);
    return { wasFetched, alphas: [arrived, restored, ...canvases.map((each) => pixelAt(each)[3])] };
  });
  const many = Array.from({ length: 32 }, (_, i) => (i % 2 ? expectedAlpha(1, 1, (i + 1) / 32) : 0));
  assert.equal(seen.wasFetched, false);
  assertClose(seen.alphas, [expectedAlpha(1, 1), expectedAlpha(1, 1), ...many], 2);
});

test('it looks the same with bloom and ambient occlusion', async (t) => {
  const { alphas } = await start(t);
  const attributes = 'contactShadow="1" groundLevel="0" bloom=".6" ambientOcclusion="1"';
  assertClose(await alphas(attributes, lid(1), [0, 1.2]), [expectedAlpha(1, 1), expectedAlpha(1, -0.2)], 3);
});
