// It keeps drawing: through a lost context, growing memory and many loads.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, useBrowser } from '../support/browser.js';
import { html } from '../support/server.js';

const browser = useBrowser({ folders: { '/scenes/': join(root, 'scenes') } });

for (const name of ['surfaces', 'evening']) {
  test(`the picture of ${name}.xml is the same after a lost context, and after the memory has grown`, async (t) => {
    const { pictures, hasGrown } = await browser.run(
      t,
      async (name) => {
        const scene = await loadScene(`/scenes/${name}.xml`);
        scene.shadowResolution = 256;
        await scene.ready();
        const canvas = drawn(scene, 96);
        const pictures = [canvas.toDataURL()];
        const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
        extension.loseContext();
        await next('webglcontextlost');
        extension.restoreContext();
        await next('webglcontextrestored');
        pictures.push(canvas.toDataURL());
        const before = memoryUse().heapBytes;
        window.ballast = new Texture({ width: 4096, height: 4096, data: new Uint8Array(4096 * 4096 * 4) });
        scene.draw(canvas);
        pictures.push(canvas.toDataURL(), drawn(scene, 96).toDataURL());
        return { pictures, hasGrown: memoryUse().heapBytes > before };
      },
      name,
    );
    assert.ok(hasGrown && pictures[0].length > 5000);
    assert.equal(new Set(pictures).size, 1);
  });
}

test('a thousand rounds of load and dispose leave the heap and the count of GL objects flat', async (t) => {
  const [early, late] = await browser.run(t, async () => {
    const live = countGlObjects();
    const light = new Light({ type: 'spot', position: [0, 9, 0], shadows: true });
    const scene = Object.assign(flatScene(light, new Cube()), { shadowResolution: 256 });
    const canvas = drawn(scene, 8);
    const counts = [];
    for (let round = 1; round <= 1050; round++) {
      const xml = `<scene><camera id="eye"/><sphere segments="${3 + (round % 50)}" rings="2" texture="/scenes/textures/crate.png"/>
        <cube><texture src="camera:eye" resolution="4"/></cube><label text="${round % 10}"/><lines positions="0 0 0 1 1 ${round}" width="3"/></scene>`;
      const model = scene.addObject(await loadModel(new Blob([xml])));
      await scene.ready();
      scene.draw(canvas);
      model.dispose();
      if (round % 1000 !== 50) continue;
      scene.draw(canvas);
      counts.push({ ...memoryUse(), objects: live() });
    }
    return counts;
  });
  assert.ok(Math.abs(late.bytes - early.bytes) < 4096, `${early.bytes} became ${late.bytes}`);
  assert.deepEqual({ ...late, bytes: 0 }, { ...early, bytes: 0 });
});

test('past ten lights, adding hundreds more of every kind, with shadows too, compiles no shader', async (t) => {
  const [linked, before, after] = await browser.run(t, () => {
    const scene = Object.assign(flatScene(new Cube({ color: 'grey' })), { shadowResolution: 256 });
    const addLights = (from, to) => {
      for (let i = from; i < to; i++) {
        const type = ['point', 'spot', 'directional', 'hemisphere'][i % 4];
        const shadows = i < 8 || (i >= 12 && i < 40);
        scene.addLight(new Light({ type, position: [1, 1, 3], range: 9, intensity: 0.002, shadows }));
      }
    };
    addLights(0, 12);
    const canvas = drawn(scene);
    const before = colorAt(canvas);
    let linked = 0;
    WebGL2RenderingContext.prototype.linkProgram = () => linked++;
    addLights(12, 400);
    scene.draw(canvas);
    return [linked, before[0], colorAt(canvas)[0]];
  });
  assert.equal(linked, 0);
  assert.ok(after > before + 20);
});

test('meshes that come and go, on canvases that share a context, are all drawn right', async (t) => {
  const wrong = await browser.run(t, () => {
    const views = [0, 1].map(() => ({ scene: flatScene(), canvas: makeCanvas(16) }));
    for (const { canvas } of views) canvas.getContext('2d');
    let wrong = 0;
    for (let round = 0; round < 60; round++) {
      const { scene, canvas } = views[round % 2];
      if (round % 3 === 0) scene.objects[1]?.dispose();
      scene.addObject(new Sphere({ segments: 40 + round, position: [0, 0, round / 20], color: [round / 255, 1, 0] }));
      scene.draw(canvas);
      const other = views[1 - (round % 2)];
      other.scene.draw(other.canvas);
      wrong += Number(colorAt(canvas)[0] !== round) + Number(round > 0 && colorAt(other.canvas)[0] !== round - 1);
    }
    return wrong;
  });
  assert.equal(wrong, 0);
});

test(
  'a site that serves only fwgl.js and fwgl.wasm still reads scenes and renders on the CPU',
  needsDriver,
  async (t) => {
    browser.server.routes['/two-files.html'] = html();
    const page = await browser.open(t, 'two-files.html');
    await page.route(/fwgl-[\w-]+\.wasm/, (route) => route.fulfill({ status: 404 }));
    const pixel = await page.evaluate(async () => {
      const { init, renderPixels, XMLReader } = await import('fwgl');
      await init();
      const scene = await new XMLReader().parseText('<scene background="#123456"/>');
      return [...(await renderPixels(scene, { width: 1, height: 1 })).data];
    });
    assert.deepEqual(pixel, [0x12, 0x34, 0x56, 255]);
  },
);

test('a pointer picks what is under it, through a border and a CSS size', needsDriver, async (t) => {
  const page = await browser.start(t);
  await page.evaluate(() => {
    const scene = flatScene(new Cube({ id: 'box', size: 1, position: [0.5, 0.5, 0] }));
    const canvas = drawn(scene);
    canvas.style = 'position: absolute; left: 30px; top: 0; width: 200px; border: 7px solid; padding: 3px';
    window.hits = [];
    canvas.addEventListener('click', (event) => {
      const hit = scene.pick(event);
      window.hits.push(hit && [hit.object.id, ...hit.point.map((value) => Number(value.toFixed(6)))]);
    });
  });
  await page.mouse.click(190, 35);
  await page.mouse.click(100, 35);
  assert.deepEqual(await page.evaluate(() => window.hits), [['box', 0.5, 0.75, 0.5], null]);
});
