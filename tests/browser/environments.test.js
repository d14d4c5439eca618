// The built-in environment map, sharp mirrors, and prefiltering that is spread over many tasks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { encodeHdr } from '../../scripts/samples/skies.mjs';
import { useBrowser } from '../support/browser.js';
import { toLinear } from '../support/color.js';
import { assertClose } from '../support/expect.js';

const uniform = (color) => ['image/vnd.radiance', encodeHdr({ width: 64, lightFrom: () => color })];
const dark = 2 ** -20;
const browser = useBrowser({
  routes: { '/red.hdr': uniform([1, dark, dark]), '/green.hdr': uniform([dark, 1, dark]) },
});

test("'studio' needs no download, and lights a grey wall in its own colour from every side", async (t) => {
  const page = await browser.start(t);
  const before = browser.server.requests.length;
  const colors = await page.evaluate(() => {
    const material = new Material({ model: 'pbr', diffuse: [0.5, 0.5, 0.5], metallic: 0, roughness: 1 });
    const scene = flatScene(new Cube({ material }));
    scene.environment = 'studio';
    const canvas = makeCanvas(16);
    return [0, 45, 90, 135, 180, 225, 270, 315].map((environmentRotation) => {
      Object.assign(scene, { environmentRotation }).draw(canvas);
      return colorAt(canvas);
    });
  });
  assert.deepEqual(browser.server.requests.slice(before), []);
  for (const [red, green, blue] of colors) {
    assertClose([green, blue], [red, red], 0);
    const gain = toLinear(red / 255) / toLinear(0.5);
    assert.ok(gain > 0.95 && gain < 1.4, `${gain}`);
  }
});

test("files name 'studio' wherever they are saved, and do not hold it", async (t) => {
  const [xml, size, reopened, refusal] = await browser.run(t, async () => {
    const scene = await new XMLReader().parseText('<scene environment="studio"><cube/></scene>', '/a/b/');
    await scene.ready();
    const archive = await writeArchive(scene);
    const made = Object.assign(new Scene(), { environment: 'studio' });
    const xml = [scene, made].map((each) => new XMLWriter().write(each, { baseUrl: '/c/scene.xml' }));
    const { environment, warnings } = await loadScene(archive, { waitForTextures: true });
    const refusal = await thrownBy(() => Object.assign(scene, { environment: 'sunset' }));
    return [
      xml,
      archive.length,
      [environment.source, environment.state, warnings.length + scene.warnings.length],
      refusal,
    ];
  });
  for (const text of xml) assert.match(text, /<scene[^>]* environment="studio"/);
  assert.ok(size < 2000, `${size}`);
  assert.deepEqual(reopened, ['studio', 'ready', 0]);
  assert.match(JSON.stringify(refusal), /'studio', a Texture/);
});

test('a flat mirror shows stripes two texels wide, of a panorama 4,096 wide', async (t) => {
  const rows = await browser.run(t, async () => {
    const [width, height] = [4096, 2048];
    const data = new Uint8Array(width * height * 4).map((_, i) => (i % 4 === 3 || i & 8 ? 255 : 0));
    const scene = Object.assign(new Scene(), { environment: new Texture({ width, height, data }) });
    scene.addObject(
      new Cube({ material: new Material({ model: 'pbr', diffuse: 'white', metallic: 1, roughness: 0 }) }),
    );
    // 1.4 degrees are 16 texels, and so four dark stripes.
    scene.addCamera(new Camera({ fovY: (360 * 16) / width }));
    const canvas = makeCanvas(64);
    scene.draw(canvas);
    const { data: onCpu } = await renderPixels(scene, { width: 64, height: 64 });
    const pictures = [canvas, await createImageBitmap(new ImageData(onCpu, 64))];
    return pictures.map((picture) => Array.from({ length: 64 }, (_, x) => colorAt(picture, (x + 0.5) / 64, 0.5)[0]));
  });
  for (const row of rows) {
    assert.equal(row.filter((value) => value < 20).length, 16, `${row}`);
    assert.equal(row.filter((value) => value > 245).length, 16);
  }
});

test('a running scene keeps its map until the next has been prefiltered, over many tasks', async (t) => {
  const { seen, tasks } = await browser.run(t, async () => {
    const [red, green] = await Promise.all(['/red.hdr', '/green.hdr'].map((url) => new Texture(url).ready()));
    const scene = flatScene(new Cube({ material: new Material({ model: 'pbr', diffuse: 'white', roughness: 1 }) }));
    scene.environment = red;
    const canvas = makeCanvas(16);
    const seen = [];
    const look = () =>
      seen.push(
        colorAt(canvas)
          .map((value) => Math.round(value / 255))
          .join(''),
      );
    scene.run(canvas);
    while (colorAt(canvas)[0] < 128) await frames(1);

    // Each reading of the clock is later by a millisecond, so that the slices do not depend on the machine.
    let [time, tasks, isReady] = [performance.now(), 0, false];
    performance.now = () => ++time;
    scene.environment = green;
    scene.ready().then(() => {
      isReady = true;
    });
    for (const { port1, port2 } = new MessageChannel(); !isReady; tasks++) {
      look();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(0);
      });
    }
    await frames(2);
    look();
    return { seen: [...new Set(seen)], tasks };
  });
  assert.deepEqual(seen, ['100', '010']);
  assert.ok(tasks >= 3, `${tasks}`);
});
