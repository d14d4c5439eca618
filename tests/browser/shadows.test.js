// The shadow material, and the filtering of shadows in corners and between cascades, on both renderers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

/** The RGBA of a picture by WebGL2, and of one on the CPU. */
function drawBoth(page, xml, width, height = width) {
  return page.evaluate(
    async ([xml, width, height]) => {
      const scene = await new XMLReader().parseText(xml, '/');
      window.canvas = Object.assign(window.canvas ?? makeCanvas(), { width, height });
      scene.draw(canvas);
      return [pixelsIn(canvas), [...(await renderPixels(scene, { width, height })).data]];
    },
    [xml, width, height],
  );
}

const sun = (position, more = 'shadows="true"') =>
  `<light type="directional" position="${position}" specular="black" ${more}/>`;

test('a shadow material shows the share of the light that is blocked, times its opacity', async (t) => {
  const page = await browser.start(t);
  // From 45 degrees, the slab's shadow covers the first of four pixels, and the slab the second.
  const check = async (lights, material, first, background = 'none') => {
    const xml = `<scene background="${background}" shadowResolution="256">
      <camera projection="orthographic" viewHeight="1" position="0 9 0" up="0 0 -1"/>${lights}
      <plane size="6 6"><material model="shadow" ${material}/></plane>
      <plane size="1 3" position="-.5 1 0" rotation="180 0 0"/></scene>`;
    const clear = background === 'none' ? [0, 0, 0, 0] : [255, 255, 255, 255];
    for (const pixels of await drawBoth(page, xml, 4, 1))
      assertClose([...pixels.slice(0, 4), ...pixels.slice(12)], [...first, ...clear], 2);
  };
  const right = sun('1 1 0');
  await check(right, 'opacity=".4"', [0, 0, 0, 102]);
  await check(right, '', [0, 0, 0, 255]);
  await check(right, 'opacity=".4"', [153, 153, 153, 255], 'white');
  await check(right, 'opacity=".4" diffuse="blue"', [0, 0, 255, 102]);
  await check(right + sun('0 1 0', ''), 'opacity=".4"', [0, 0, 0, 102]);
  await check(right + sun('0 1 0', '').repeat(11), 'opacity=".4"', [0, 0, 0, 102]);
  await check(right + sun('-1 1 0', 'shadows="true" intensity="3"'), 'opacity=".4"', [0, 0, 0, 102 / 4]);
  await check(sun('1 1 0', ''), 'opacity=".4"', [0, 0, 0, 0]);
  await check('', 'opacity=".4"', [0, 0, 0, 0]);
});

test('a lit corner is as bright as with no shadows, and none leaks under a thin wall', async (t) => {
  const page = await browser.start(t);
  const room = (light, eye) => `<scene shadowResolution="512" antialias="false">
    <camera position="${eye}" target="0 0 0" fov="20"/>${light}<plane size="8 8"/>
    <cube size=".02 2 6" position="0 1 0"/></scene>`;
  for (const light of [sun('3 4 1', 'SHADOWS'), '<light position="2 2 .5" specular="black" SHADOWS/>']) {
    const [plain] = await drawBoth(page, room(light.replace('SHADOWS', ''), '2 2 1'), 64);
    const shadowed = light.replace('SHADOWS', 'shadows="true"');
    for (const pixels of await drawBoth(page, room(shadowed, '2 2 1'), 64)) assertClose(pixels, plain, 12);
  }
  for (const pixels of await drawBoth(page, room(sun('3 4 1'), '-2 2 1'), 64)) {
    const brightest = Math.max(...pixels.filter((_, i) => i % 4 === 0));
    assert.ok(brightest < 128, `${brightest}`);
  }
});

test("a shadow's blur grows gradually from one cascade to the next", async (t) => {
  const page = await browser.start(t);
  // The edge of the shadow runs away from the camera, up the middle of the picture.
  const xml = `<scene shadowResolution="512"><camera position="0 4 0" target="0 0 -12" fov="26"/>${sun('0 1 0')}
    <plane size="120 120"/><plane size="20 110" position="-10 20 -5" rotation="180 0 0"/></scene>`;
  const [width, height] = [400, 200];
  for (const pixels of await drawBoth(page, xml, width, height)) {
    // With the lit fraction f, the sum of f (1 - f) along a row is in proportion to the penumbra's width.
    const widths = Array.from({ length: height }, (_, y) => {
      const row = Array.from({ length: width }, (_, x) => pixels[(y * width + x) * 4] / 255);
      return row.reduce((sum, f) => sum + f * (1 - f), 0);
    });
    const mean = (from) => (widths[from] + widths[from + 1] + widths[from + 2]) / 3;
    const jumps = Array.from({ length: height - 7 }, (_, y) => mean(y) / mean(y + 4));
    assert.ok(Math.max(...jumps) < 1.6 && Math.min(...jumps) > 1 / 1.6, `${Math.max(...jumps)} ${Math.min(...jumps)}`);
  }
});
