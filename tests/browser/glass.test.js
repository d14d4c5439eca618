// Transmission, on both renderers, against Snell's law and the Beer-Lambert law.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColors, looker } from '../support/both-renderers.js';
import { useBrowser } from '../support/browser.js';
import { toLinear, toSrgb } from '../support/color.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();
const start = async (t) => looker(await browser.start(t));
const card = (color, more = '') => `<cube color="${color}" position="0 0 -3" ${more}><material model="unlit"/></cube>`;
const pane = (color, material = '', more = '') =>
  `<cube color="${color}" size="2 2 .1" ${more}><material model="pbr" roughness="0" transmission="1" ${material}/></cube>`;
const sun = '<light type="directional" position="1 0 1" specular="black"/>';
const through = (...linear) => linear.map(toSrgb);

test('glass shows what is behind it, less what it reflects, in its own colour', async (t) => {
  const look = await start(t);
  assertColors(await look(sun + card('red') + pane('white')), [through(0.96, 0, 0)]);
  assertColors(await look(sun + card('white') + pane('1 .5 0')), [through(0.96, 0.96 * toLinear(0.5), 0)]);
  assertColors(await look(card('red') + pane('white')), [[1, 0, 0]]);
  assertColors(await look(sun + card('red') + pane('white', 'metallic="1"')), [0]);
});

test('clear glass does not change what is not tone mapped', async (t) => {
  const look = await start(t);
  for (const curve of ['neutral', 'filmic', 'reinhard'])
    assertColors(
      await look(sun + card('.2 .5 .7') + pane('white', 'ior="1"'), [[0, 0]], `toneMapping="${curve}" exposure="2"`),
      [[0.2, 0.5, 0.7]],
    );
});

test('a volume absorbs by its thickness in the world', async (t) => {
  const look = await start(t);
  const volume = 'ior="1" thickness=".1" attenuationColor="1 .8 .5" attenuationDistance=".1"';
  const left = (distances) => through(1, toLinear(0.8) ** distances, toLinear(0.5) ** distances);
  assertColors(await look(sun + card('white') + pane('white', volume)), [left(1)]);
  assertColors(await look(sun + card('white') + pane('white', volume, 'scale="5 1 2"')), [left(2)]);
});

test("a volume bends rays by Snell's law, and dispersion bends blue more than red", async (t) => {
  const look = await start(t);
  // The pane faces 45 degrees to the right, so rays bend to the left. The card's left edge is at x = 0.
  const shift = (ior) => Math.sin(Math.PI / 4 - Math.asin(Math.SQRT1_2 / ior));
  const bent = (material, xs) =>
    look(
      card('white', 'size="1 2 1"').replace('0 0 -3', '.5 0 -3') +
        pane('white', `thickness="1" ${material}`, 'rotation="0 45 0"'),
      xs.map((x) => [x, 0]),
    );
  // A smooth surface blurs nothing.
  assertColors(await bent('', [shift(1.5) - 0.04, shift(1.5) + 0.04]), [0, 1]);
  assertColors(await bent('dispersion="24"', [(shift(1.2) + shift(1.5)) / 2, shift(1.8) + 0.04]), [[1, 0, 0], 1]);
});

test('glass shows the glass and the blended surfaces behind it, and its own far side', async (t) => {
  const look = await start(t);
  const grey = toLinear(0.8);
  const shared = '<material id="glass" model="pbr" roughness="0" transmission="1"/>';
  const row = [0, -1]
    .map((z) => `<cube color=".8 .8 .8" size="2 2 .1" position="0 0 ${z}" material="glass"/>`)
    .join('');
  assertColors(await look(shared + card('white') + row), [toSrgb(grey ** 2)]);
  assertColors(await look(card('white') + pane('.8 .8 .8', 'doubleSided="true"')), [toSrgb(grey ** 2)]);
  const veil = '<cube color="red" size="2 2 .1" position="0 0 -1"><material model="unlit" opacity=".999"/></cube>';
  assertColors(await look(card('black') + veil + pane('white')), [[1, 0, 0]]);
  // A drink inside its tumbler has the same centre.
  assertColors(await look(card('white') + pane('yellow') + pane('cyan', '', 'scale=".5"')), [[0, 1, 0]]);
});

test('glass casts no shadow', async (t) => {
  const look = await start(t);
  const light = '<light type="directional" position="0 0 1" specular="black" shadows="true"/>';
  assertColors(await look(`${light}<cube color=".5 .5 .5" position="0 0 -3"/>${pane('white', 'ior="1"')}`), [0.5]);
});

/** Runs in the page. */
async function glassOver(background, behind, options) {
  const material = new Material({ model: 'pbr', transmission: 1, roughness: 0, ...options });
  const scene = flatScene(new Cube({ material }), new Light({ type: 'directional', position: [1, 0, 0] }), ...behind);
  scene.background = background;
  await scene.ready();
  return scene;
}

test('rough glass blurs an edge and keeps its mean, and dark glass shows light that is brighter than white', async (t) => {
  const page = await browser.start(t);
  await page.evaluate(`window.glassOver = ${glassOver}`);
  const [blurred, dimmed] = await page.evaluate(async () => {
    const half = new Cube({ position: [1, 0, -3], material: new Material({ model: 'unlit' }) });
    const rough = drawn(await glassOver('black', [half], { roughness: 0.5, specularIntensity: 0 }), 101);
    const glow = new Material({ model: 'pbr', emissive: 'white', emissiveStrength: 8 });
    const lamp = new Cube({ position: [0, 0, -3], color: 'black', material: glow });
    const dark = drawn(await glassOver('black', [lamp], { ior: 1, tint: [0.25, 0.25, 0.25] }));
    return [[0.1, 0.45, 0.5, 0.55, 0.9].map((x) => colorAt(rough, x)[0]), colorAt(dark)];
  });
  const [far, near, middle, nearRight, farRight] = blurred.map((value) => toLinear(value / 255));
  assertClose([far, middle, near + nearRight, farRight], [0, 0.5, 1, 1], 0.04);
  assert.ok(near > 0.05 && near < 0.4, `${near}`);
  assertColors([dimmed], [toSrgb(8 * toLinear(0.25))]);
});

test('the background and the page show through glass, whatever the tone mapping', async (t) => {
  const page = await browser.start(t);
  await page.evaluate(`window.glassOver = ${glassOver}`);
  const pixels = await page.evaluate(async () => {
    const all = [];
    for (const [background, tint] of [
      ['white', [0.5, 0.5, 0.5]],
      [null, [0.6, 0.6, 0.6]],
      [null, 'red'],
    ]) {
      const scene = Object.assign(await glassOver(background, [], { ior: 1, tint }), { toneMapping: 'neutral' });
      const { data } = await renderPixels(scene, { width: 1, height: 1 });
      all.push([pixelAt(drawn(scene)), [...data]]);
    }
    return all;
  });
  const expected = [
    [128, 128, 128, 255],
    [0, 0, 0, 0.4 * 255],
    [255, 0, 0, 255],
  ];
  for (const [i, both] of pixels.entries()) assertClose(both.flat(), [...expected[i], ...expected[i]], 1.5);
});

test('on both renderers, light far beyond white is dimmed by dark glass before it is clipped', async (t) => {
  const look = await start(t);
  const lamp =
    '<cube color="black" position="0 0 -3"><material model="pbr" emissive="white" emissiveStrength="8"/></cube>';
  const light = 8 * toLinear(0.25);
  const dark = sun + lamp + pane('.25 .25 .25', 'ior="1"');
  assertColors(await look(dark), [toSrgb(light)]);
  assertColors(await look(dark, [[0, 0]], 'toneMapping="reinhard"'), [toSrgb(light / (1 + light))]);
});
