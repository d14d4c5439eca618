// KTX2 on the GPU, and the decoders that a page fetches only when it needs them.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { noise } from '../support/bits.js';
import { onlyChromium, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { exr } from '../support/exr.js';
import { blue, green, red, yellow } from '../support/files.js';
import { blockFormats, etc1s, ktx2, uastc } from '../support/ktx2.js';
import { html } from '../support/server.js';
import { losslessWebp, lossyWebp } from '../support/webp.js';
import { runnerIn } from '../support/yard-page.js';

const four = [red, green, blue, yellow];
const quartersOf = (side) => (x, y, level) =>
  four[((y * 8) << level >= side ? 2 : 0) + ((x * 8) << level >= side ? 1 : 0)];
const withAlpha = (x, y, level) => [...quartersOf(16)(x, y, level), x < 2 ? 255 : 128];
const mipmapped = { width: 16, mipLevels: 5 };

/** Random blocks are valid in every format but ASTC. These have a 4 x 4 grid of weights, and RGBA endpoints. */
function noiseBlocks(name, [vkFormat, bytes, blockWidth = 4, blockHeight = 4]) {
  const blocks = noise(Math.ceil(128 / blockWidth) * Math.ceil(128 / blockHeight) * bytes);
  for (let at = 0; name.startsWith('ASTC') && at < blocks.length; at += 16) {
    blocks.writeUInt16LE(0x8042, at);
    blocks[at + 2] |= 1;
  }
  return ktx2({ vkFormat, width: 128, levels: [blocks], isSrgb: false });
}
const gpuFormats = Object.entries(blockFormats).filter(([name]) => !/^(BC4|BC5|EAC)/.test(name));

const files = {
  'uastc.ktx2': uastc({ ...mipmapped, scheme: 'zstd' }, quartersOf(16)),
  'uastc-alpha.ktx2': uastc(mipmapped, withAlpha),
  'etc1s.ktx2': etc1s(mipmapped, quartersOf(16)),
  'etc1s-alpha.ktx2': etc1s(mipmapped, withAlpha),
  'odd.ktx2': uastc({ width: 15, mipLevels: 2 }, quartersOf(16)),
  'unfinished.ktx2': uastc({ width: 16, levelCount: 0 }, quartersOf(16)),
  'wide.ktx2': uastc({ width: 4096, height: 8, mipLevels: 3 }, (_x, _y, level) => four[level]),
  'wide-alone.ktx2': uastc({ width: 4096, height: 8 }, () => blue),
  'holes.ktx2': uastc({ width: 16 }, (x) => [...green, x < 2 ? 0 : 255]),
  'grey.ktx2': uastc({ width: 8, height: 4 }, () => [128, 128, 128]),
  ...Object.fromEntries(gpuFormats.map(([name, format], i) => [`noise${i}.ktx2`, noiseBlocks(name, format)])),
  'a.exr': exr({ width: 2, channels: { Y: () => 1 } }),
  'lossy.webp': lossyWebp,
  'hidden.webp': losslessWebp([[[...green, 0]]]),
};
const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'">`;
const routes = {
  ...Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [`/${name}`, ['application/octet-stream', bytes]]),
  ),
  '/strict': [
    html()[0],
    `<!doctype html>${policy}<link rel="icon" href="/a.exr"><script type="module" src="/strict.js"></script>`,
  ],
  '/strict.js': [
    'text/javascript',
    `import { init, Texture } from '/fwgl/fwgl.js';
    window.widths = init().then(() => Promise.all(['/etc1s.ktx2', '/a.exr'].map(async (url) => (await new Texture(url).ready()).width)));`,
  ],
};
const browser = useBrowser({ routes });
const run = runnerIn(browser);

/** Runs in the page. It hides the compressed formats that do not match, and lists the levels that are uploaded. */
function watchUploads(pattern) {
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, compressedTexImage2D } = gl;
  window.uploads = [];
  window.offered = new RegExp(pattern);
  gl.getExtension = function (name) {
    return /compress/.test(name) && !offered.test(name) ? null : getExtension.call(this, name);
  };
  gl.compressedTexImage2D = function (...args) {
    uploads.push({ level: args[1], format: args[2], width: args[3] });
    compressedTexImage2D.apply(this, args);
  };
  /** An unlit square with that texture, or a PBR one, which shows its colour too when there is no light. */
  window.showing = async (url, model = 'unlit') => {
    const scene = flatScene(new Cube({ texture: new Texture(url), material: new Material({ model }) }));
    await scene.ready();
    return scene;
  };
}

async function runWith(t, pattern, body, argument) {
  const page = await browser.start(t);
  await page.evaluate(watchUploads, pattern);
  return page.evaluate(body, argument);
}

describe('KTX2', onlyChromium, () => {
  // The formats for UASTC and ETC1S, each opaque and with alpha, and then the sRGB one for opaque UASTC.
  const devices = {
    'astc|_etc': [0x93b0, 0x93b0, 0x9274, 0x9278, 0x93d0],
    'bptc|s3tc': [0x8e8c, 0x8e8c, 0x8e8c, 0x8e8c, 0x8e8d],
    _etc: [0x9274, 0x9278, 0x9274, 0x9278, 0x9275],
    s3tc: [0x83f0, 0x83f3, 0x83f0, 0x83f3, 0x8c4c],
  };
  for (const [pattern, formats] of Object.entries(devices)) {
    test(`with ${pattern}, the GPU gets every level compressed, and shows it`, async (t) => {
      const found = await runWith(t, pattern, async () => {
        const found = [];
        for (const [name, model] of [['uastc'], ['uastc-alpha'], ['etc1s'], ['etc1s-alpha'], ['uastc', 'pbr']]) {
          const scene = await showing(`/${name}.ktx2`, model);
          found.push({ colors: quarters(drawn(scene)), uploads: uploads.splice(0) });
        }
        return found;
      });
      found.forEach(({ colors, uploads }, i) => {
        assert.deepEqual(
          uploads,
          [16, 8, 4, 2, 1].map((width, level) => ({ level, format: formats[i], width })),
        );
        // The right half of those with alpha is half transparent, over black.
        const expected = four.flatMap((color, k) => color.map((value) => (i % 2 && k % 2 ? value / 2 : value)));
        assertClose(colors.flat(), expected, 8);
      });
    });
  }

  test('sides that are not multiples of four stay compressed where WebGL allows that, and are pixels elsewhere', async (t) => {
    const body = async () => {
      const colors = [];
      for (const name of ['odd', 'unfinished']) colors.push(quarters(drawn(await showing(`/${name}.ktx2`))));
      return { colors, widths: uploads.map(({ width }) => width) };
    };
    assert.deepEqual(await runWith(t, '.', body), { colors: [four, four], widths: [15, 7] });
    assert.deepEqual(await runWith(t, 'bptc|s3tc', body), { colors: [four, four], widths: [] });
  });

  test('a device with no extension gets pixels, and levels that are too large for a device are skipped', async (t) => {
    const minimal = await run(t, [], async () => {
      const scene = flatScene(new Cube({ texture: await new Texture('/etc1s.ktx2').ready() }));
      return { colors: quarters(drawn(scene)).flat(), refusals: record.refusals };
    });
    assertClose(minimal.colors, four.flat(), 2);
    assert.deepEqual(minimal.refusals, []);

    const small = await runWith(t, '.', async () => {
      const gl = WebGL2RenderingContext.prototype;
      const { getParameter } = gl;
      gl.getParameter = function (name) {
        return name === gl.MAX_TEXTURE_SIZE ? 2048 : getParameter.call(this, name);
      };
      const colors = [];
      for (const name of ['wide', 'wide-alone']) {
        const scene = await showing(`/${name}.ktx2`);
        scene.objects[1].texture.mipmaps = false;
        colors.push(...colorAt(drawn(scene)));
      }
      return { colors, widths: uploads.map(({ width }) => width) };
    });
    assertClose(small.colors, [...green, ...blue], 1);
    assert.deepEqual(small.widths, [2048, 1024]);
  });

  test('a second canvas, a restored context, one that lacks the format, and a texture that was idle all show it', async (t) => {
    const found = await runWith(t, '.', async () => {
      const { loseContext } = await import('/support/minimal-context.js');
      const scene = await showing('/uastc.ktx2');
      const [first, second] = [drawn(scene), drawn(scene)];
      await loseContext(first.getContext('webgl2'))();
      const pictures = [first, second].map((canvas) => quarters(canvas));
      const levels = uploads.length;
      const { texture } = scene.objects[1];
      scene.dispose();
      offered = /none/;
      pictures.push(quarters(drawn(flatScene(new Cube({ texture })))));
      return { pictures, levels };
    });
    assertClose(found.pictures.flat(2), [four, four, four].flat(2), 1);
    assert.equal(found.levels, 15);
  });

  test("an idle image's file leaves the engine's memory, and is back for saving", async (t) => {
    const found = await runWith(t, '.', async () => {
      const file = new Uint8Array(await (await fetch('/noise2.ktx2')).arrayBuffer());
      const texture = await new Texture(new Blob([file])).ready();
      const scene = flatScene(new Cube({ texture }));
      const before = memoryUse().bytes;
      scene.dispose();
      const freed = before - memoryUse().bytes;
      const archive = await writeArchive(new Cube({ texture }));
      return { isFreed: freed >= file.length, isSaved: archive.join().includes(file.join()) };
    });
    assert.deepEqual(found, { isFreed: true, isSaved: true });
  });

  test('the software renderer, picking and an environment read its pixels', async (t) => {
    const found = await runWith(t, '.', async () => {
      const { data } = await renderPixels(await showing('/uastc.ktx2'), { width: 16, height: 16 });
      const holed = await showing('/holes.ktx2');
      const canvas = drawn(holed);
      const { left, top } = canvas.getBoundingClientRect();
      const picks = [8, 56].map((x) => holed.pick({ target: canvas, clientX: left + x, clientY: top + 32 }) !== null);
      const mirror = flatScene(new Sphere({ material: new Material({ model: 'pbr', metallic: 1, roughness: 0 }) }));
      mirror.environment = await new Texture('/grey.ktx2').ready();
      return { onCpu: [...data.subarray(15 * 4, 16 * 4)], picks, reflected: colorAt(drawn(mirror)) };
    });
    assert.deepEqual(
      [found.onCpu, found.picks],
      [
        [...green, 255],
        [false, true],
      ],
    );
    assertClose(found.reflected, [128, 128, 128], 3);
  });

  test("files in the GPU's own formats are uploaded as they are, and decode to the pixels that the GPU shows", async (t) => {
    const found = await runWith(
      t,
      '.',
      async (count) => {
        const { largestDifference, texelScene, texelsOf } = await import('/support/texels.js');
        const canvas = makeCanvas(128);
        const found = [];
        for (let i = 0; i < count; i++) {
          const texture = await new Texture(`/noise${i}.ktx2`).ready();
          texelScene(texture).draw(canvas);
          found.push([uploads.splice(0).length, largestDifference(pixelsIn(canvas), await texelsOf(texture))]);
        }
        return found;
      },
      gpuFormats.length,
    );
    found.forEach(([levels, difference], i) => {
      assert.ok(
        levels === 1 && difference <= 3,
        `${gpuFormats[i][0]}: ${levels} levels, and a difference of ${difference}`,
      );
    });
  });

  test('it loads under a strict Content Security Policy, as EXR does', async (t) => {
    const page = await browser.open(t, '/strict');
    assert.deepEqual(await page.evaluate(() => window.widths), [16, 2]);
  });
});

test('each decoder is fetched only by a file that needs it', async (t) => {
  const fetched = await browser.run(t, async () => {
    const fetched = [];
    for (const url of ['/lossy.webp', '/a.exr', '/uastc.ktx2']) {
      await new Texture(url).ready();
      const names = performance.getEntriesByType('resource').map(({ name }) => name.match(/fwgl-(\w+)\.wasm/)?.[1]);
      fetched.push(names.filter((name) => /webp|exr|ktx2|formats/.test(name)));
    }
    return fetched;
  });
  assert.deepEqual(fetched, [[], ['exr'], ['exr', 'ktx2']]);
});

test("WebP decodes as the browser does, and keeps the colour of an opaque material's transparent pixels", async (t) => {
  const found = await browser.run(t, async () => {
    const { largestDifference, texelsOf } = await import('/support/texels.js');
    const xml = '<scene version="1"><cube><texture src="/hidden.webp" ignoreAlpha="true"/></cube></scene>';
    const hidden = await texelsOf((await new XMLReader().parseText(xml)).objects[0].texture);
    const file = await (await fetch('/lossy.webp')).blob();
    const theirs = pixelsIn(await createImageBitmap(file));
    window.createImageBitmap = undefined;
    return { hidden: [...hidden], difference: largestDifference(await texelsOf(new Texture(file)), theirs) };
  });
  assert.deepEqual(found.hidden, [...green, 255]);
  assert.ok(found.difference <= 1.5, `they differ by ${found.difference}`);
});

test('a large image that only a lost context had is decoded again for whatever reads its pixels', async (t) => {
  const found = await run(t, null, async () => {
    const lose = async (read) => {
      const painter = new OffscreenCanvas(512, 512).getContext('2d');
      painter.fillStyle = '#00f';
      painter.fillRect(0, 0, 512, 512);
      const texture = await new Texture(await painter.canvas.convertToBlob()).ready();
      const scene = flatScene(new Cube({ texture }));
      // The read comes before the browser's event for the loss.
      loseContext(drawn(scene).getContext('webgl2'));
      return read(scene, texture);
    };
    await renderPixels(flatScene(), { width: 1, height: 1 });
    const onCpu = await lose(async (scene) => [...(await renderPixels(scene, { width: 1, height: 1 })).data]);
    const reflects = await lose((_, texture) => {
      const mirror = flatScene(new Sphere({ material: new Material({ model: 'pbr', metallic: 1, roughness: 0 }) }));
      mirror.environment = texture;
      const canvas = drawn(mirror);
      return eventually(() => colorAt(canvas)[0] < 5 && colorAt(canvas)[2] > 250);
    });
    return { onCpu, reflects };
  });
  assert.deepEqual(found, { onCpu: [...blue, 255], reflects: true });
});
