// glTF's material extensions and bump maps, on both renderers, against the formulas of their specifications.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColors, looker } from '../support/both-renderers.js';
import { useBrowser } from '../support/browser.js';
import { toLinear, toSrgb } from '../support/color.js';
import { assertClose } from '../support/expect.js';
import { png } from '../support/files.js';

const image = (...rows) => ['image/png', png(rows)];
const ramp = Array.from({ length: 64 }, (_, i) => [i * 4, i * 4, i * 4]);
const browser = useBrowser({
  routes: {
    '/channels.png': image([[51, 102, 153]]),
    '/faint.png': image([[255, 255, 255, 51]]),
    '/along-v.png': image([[128, 255, 255]]),
    '/tilted-right.png': image([[204, 128, 230]]),
    '/rises-right.png': image(ramp),
    '/rises-down.png': image(...ramp.map((grey) => new Array(64).fill(grey))),
  },
});
const start = async (t) => looker(await browser.start(t));
const sun = (position = '0 0 1') => `<light type="directional" position="${position}"/>`;
const pbr = (material, color = 'black') => `<cube color="${color}"><material model="pbr" ${material}/></cube>`;
const srgb = (...linear) => (linear.length === 1 ? toSrgb(linear[0]) : linear.map(toSrgb));

// Head on, at a roughness of 1, D is 1 / pi and V is 1 / 4, so a surface reflects a quarter of its F0.
test('the index of refraction, specular and specular-glossiness set the reflectance', async (t) => {
  const look = await start(t);
  const reflected = (material) => look(sun() + pbr(`roughness="1" ${material}`));
  assertColors(await reflected('ior="3"'), [srgb(0.25 / 4)]);
  assertColors(await reflected('ior="3" specularIntensity=".5" specularColor="1 0 2"'), [srgb(0.125 / 4, 0, 0.5 / 4)]);
  assertColors(await reflected('ior="3" specularIntensityMap="faint.png" specularColorMap="channels.png"'), [
    srgb(...[0.2, 0.4, 0.6].map((channel) => (0.25 * 0.2 * toLinear(channel)) / 4)),
  ]);
  // The base keeps what the strongest channel does not reflect.
  assertColors(await look(sun() + pbr('glossiness="0" metallic="1" specularColor=".8 0 0"', 'white')), [
    srgb(1 - toLinear(0.8) + toLinear(0.8) / 4, 1 - toLinear(0.8), 1 - toLinear(0.8)),
  ]);
  assertColors(await reflected('glossiness="1" glossinessMap="faint.png"'), [srgb(1 / 4 / 0.8 ** 4)]);
});

test('with no lights, a metal shows its colour in each workflow, and a non-metal its base colour', async (t) => {
  const look = await start(t);
  const gold = 'specularColor="1 .8 .4"';
  for (const xml of [pbr('metallic="1"', '1 .8 .4'), pbr(`glossiness=".5" ${gold}`), pbr(`ior="1e6" ${gold}`)])
    assertColors(await look(xml), [[1, 0.8, 0.4]]);
  assertColors(await look(pbr('glossiness=".5" specularColor=".3 .3 .3"', 'red')), [[1, 0, 0]]);
});

test('a clear coat adds a highlight of its own, and dims what is under it', async (t) => {
  const look = await start(t);
  const coated = (more) => pbr(`specularIntensity="0" emissive="1 0 0" clearcoat="1" ${more}`);
  assertColors(await look(sun() + coated('clearcoatRoughness="1"')), [srgb(0.96 + 0.01, 0.01, 0.01)]);
  const highlight = (0.2 * 0.01) / 0.4 ** 4;
  assertColors(
    await look(
      sun() + coated('clearcoatRoughness="1" clearcoatMap="channels.png" clearcoatRoughnessMap="channels.png"'),
    ),
    [srgb(1, highlight, highlight)],
  );
  // A coat that is tilted 37 degrees to the right mirrors a light at twice that, which the base's normal map cannot change.
  const [mirrored] = await look(
    sun('.96 0 .28') + coated('clearcoatRoughness=".2" clearcoatNormalMap="tilted-right.png"'),
  );
  const [dull] = await look(sun('.96 0 .28') + coated('clearcoatRoughness=".2" normalMap="tilted-right.png"'));
  assert.ok(mirrored[1] === 255 && dull[1] < 10, `${mirrored} and ${dull}`);
});

test('sheen follows the Charlie distribution', async (t) => {
  const look = await start(t);
  // The light is 60 degrees from the normal, so H is at 30. Neubelt's term is 1 / 4 when seen head on.
  const light = sun(`${Math.sqrt(3)} 0 1`);
  const lobe = (alpha) => ((2 + 1 / alpha) * 0.5 ** (1 / alpha)) / 2 / 4 / 2;
  const sheen = (more) => look(light + pbr(`specularIntensity="0" ${more}`));
  assertColors(await sheen('sheenColor="1 0 1" sheenRoughness="1"'), [srgb(lobe(1), 0, lobe(1))]);
  assertColors(await sheen('sheenColor="white" sheenRoughness=".7" sheenColorMap="channels.png"'), [
    srgb(...[0.2, 0.4, 0.6].map((channel) => toLinear(channel) * lobe(0.49))),
  ]);
  assertColors(await sheen('sheenColor="white" sheenRoughness="1" sheenRoughnessMap="faint.png"'), [0]);
});

test('anisotropy stretches a highlight along U, or as it is turned', async (t) => {
  const look = await start(t);
  const [sin, cos] = [0.5, Math.sqrt(0.75)];
  /** A white metal, lit 60 degrees from the normal. `along` is its alpha toward the light. */
  const expected = (along, across) => {
    const D = 1 / (along * across * ((sin / along) ** 2 + cos ** 2) ** 2);
    return srgb(0.5 * D * (0.5 / (0.5 + Math.hypot(along * cos, 0.5))));
  };
  const metal = (from, more = '') =>
    look(sun(from) + pbr(`metallic="1" roughness=".5" anisotropy="1" ${more}`, 'white'));
  const [right, above] = [`${Math.sqrt(3)} 0 1`, `0 ${Math.sqrt(3)} 1`];
  assertColors(await metal(right), [expected(1, 0.25)]);
  assertColors(await metal(above), [expected(0.25, 1)]);
  assertColors(await metal(above, 'anisotropyMap="along-v.png"'), [expected(1, 0.25)]);
  // Anticlockwise.
  assertColors(await metal(`${Math.sqrt(1.5)} ${Math.sqrt(1.5)} 1`, 'anisotropyRotation="45"'), [expected(1, 0.25)]);
});

test('a thin film cancels green at a quarter of its wavelength, and not at half', async (t) => {
  const look = await start(t);
  // An antireflective coating has the square root of the base's index. The base reflects 0.36.
  const green = async (nanometres) => {
    const film = `iridescence="1" iridescenceIOR="2" iridescenceThicknessRange="0 ${nanometres}"`;
    const [[, value]] = await look(sun() + pbr(`roughness="1" ior="4" ${film}`));
    return toLinear(value / 255) * 4;
  };
  assertClose([await green(0), await green(540 / 2 / 4), await green(540 / 2 / 2)], [0.36, 0, 0.36], 0.03);
  // A thick film does not interfere, and each of its two faces reflects a ninth.
  assertClose([await green(1e30)], [2 / 9 / (1 + 1 / 9)], 0.01);
});

test('a bump map tilts the normal by its slope, or is read as the normal map that it is', async (t) => {
  const look = await start(t);
  const from = (position) => `<light type="directional" position="${position}" specular="black"/>`;
  const bumpy = (map) => `<cube><material bumpMap="${map}" bumpScale=".75"/></cube>`;
  assertColors(await look(from('-1 0 0') + bumpy('rises-right.png')), [0.6], 3);
  assertColors(await look(from('0 1 0') + bumpy('rises-down.png')), [0.6], 3);
  assertColors(await look(from('1 0 0') + bumpy('tilted-right.png')), [0.6]);
});

test('their code is downloaded when a material first needs it, and the canvas is then drawn again', async (t) => {
  const page = await browser.start(t);
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('fwgl-materials')));
  await page.evaluate(async () => {
    window.material = new Material({ model: 'pbr', roughness: 1 });
    window.scene = flatScene(
      new Cube({ color: 'black', material }),
      new Light({ type: 'directional', position: [0, 0, 1] }),
    );
    await scene.ready();
    window.canvas = drawn(scene);
  });
  assert.equal(await fetched(), false);
  const color = await page.evaluate(async () => {
    const [before] = colorAt(canvas);
    material.ior = 3;
    scene.draw(canvas);
    for (let i = 0; i < 600 && colorAt(canvas)[0] === before; i++) await frames(1);
    return colorAt(canvas);
  });
  assertColors([color], [srgb(0.25 / 4)]);
  assert.equal(await fetched(), true);
});
