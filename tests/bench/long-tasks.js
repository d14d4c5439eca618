// How long a page is held up while a 30 MB model loads and first appears.
import { Gltf } from '../support/gltf.js';
import { terrainGlb } from './load-files.js';

/** Runs in a page, whose encoders are far quicker than Node's. Noise gives it the size of a photograph. */
async function encodeNoise([side, type, hasAlpha]) {
  const tile = new ImageData(side / 2, side / 2);
  for (let i = 0; i < tile.data.length; i++)
    tile.data[i] = i % 4 === 3 ? (hasAlpha ? (i / 4096) % 256 : 255) : 96 + Math.random() * (type === 'png' ? 8 : 96);
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext('2d').drawImage(await createImageBitmap(tile), 0, 0, side, side);
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob({ type: `image/${type}`, quality: 0.85 }));
  await new Promise((resolve) => reader.addEventListener('load', resolve));
  return reader.result.split(',')[1];
}

async function texturedGlb(arena, side) {
  const images = [...Array(5).fill([side, 'jpeg', false]), [side / 2, 'png', false], [side / 2, 'png', true]];
  const page = await arena.openPage();
  const file = new Gltf();
  for (const [i, image] of images.entries()) {
    const [, type, hasAlpha] = image;
    const index = file.texture(Buffer.from(await page.evaluate(encodeNoise, image), 'base64'));
    file.json.images[i].mimeType = `image/${type}`;
    const material = file.add('materials', {
      pbrMetallicRoughness: { baseColorTexture: { index } },
      alphaMode: hasAlpha ? 'BLEND' : 'OPAQUE',
    });
    file.show(file.square({ material }), { translation: [i * 2, 0, 0] });
  }
  await page.close();
  return file.glb();
}

/** Adds the longest task on the page's thread, by the clock and in CPU time, to what the contestant reports. */
async function traceLoad(arena, entry, url) {
  const page = await arena.openPage('long-tasks');
  await arena.browser.startTracing(page, {
    categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
  });
  const sample = await page.evaluate(
    async ([entry, url]) => (await import('/long-tasks.js'))[entry](url),
    [entry, url],
  );
  const { traceEvents } = JSON.parse(await arena.browser.stopTracing());
  await page.close();
  const start = traceEvents.find(({ name, cat }) => name === 'load' && cat === 'blink.user_timing');
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts, dur }) =>
      name === 'RunTask' && pid === start.pid && tid === start.tid && ts + dur > start.ts,
  );
  const most = (key) => tasks.reduce((longest, task) => Math.max(longest, task[key] ?? 0), 0) / 1000;
  return { ...sample, longest: most('dur'), longestCpu: most('tdur') };
}

/** Yields each case with the samples of FWGL and of three.js. Each sample is the first load of a new page. */
export async function* raceLongTasks(arena, { isSmall = false, rounds = 5, only = /./ } = {}) {
  const cases = {
    'GLB, one mesh': () => terrainGlb(1, isSmall ? 10 : 1000, 540),
    'GLB, 2,300 meshes': () => terrainGlb(isSmall ? 23 : 2300, 25, 10),
    'GLB, five 4K JPEGs and two 2K PNGs': () => texturedGlb(arena, isSmall ? 64 : 4096),
  };
  for (const [name, make] of Object.entries(cases).filter(([each]) => only.test(each))) {
    const file = await make();
    const url = arena.serveModel('large', file);
    const samples = { fwgl: [], three: [] };
    for (let round = 0; round < rounds; round++) {
      for (const [entry, list] of Object.entries(samples)) {
        list.push(await traceLoad(arena, entry, url));
      }
    }
    yield { name, bytes: file.length, ...samples };
  }
}
