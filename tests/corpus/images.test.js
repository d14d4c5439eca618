// Real KTX2, EXR and WebP files, against three.js's decoders and Chromium's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { init, Texture } from 'fwgl';
import { FloatType } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import { transcodedByThree } from '../support/basis-oracle.js';
import { useBrowser } from '../support/browser.js';
import { corpus, corpusFiles, modernCorpus, needsCorpus, needsModernCorpus, urlOf } from '../support/corpus.js';
import { largestDifference, texelsOf } from '../support/texels.js';

await init();
const basisFiles = [
  join(corpus, 'images/ktx2/color_grid_basis.ktx2'),
  join(corpus, 'images/ktx2/color_grid_uastc_zstd.ktx2'),
  join(modernCorpus, 'images/test_etc1s.ktx2'),
];

test("Basis files give the pixels that three.js's transcoder does", needsModernCorpus, async () => {
  for (const path of basisFiles)
    assert.equal(largestDifference(await texelsOf(new Texture(path)), transcodedByThree(readFileSync(path))), 0, path);
});

test("a PIZ-compressed EXR gives three.js's light, with a gamma of 2.2", needsModernCorpus, async () => {
  const path = join(modernCorpus, 'images/piz_compressed.exr');
  const { width, height, data } = new EXRLoader()
    .setDataType(FloatType)
    .parse(new Uint8Array(readFileSync(path)).buffer);
  const stride = width * 4;
  // Its rows run from the bottom up.
  const expected = data.map((_, i) => {
    const light = data[(height - 1 - Math.floor(i / stride)) * stride + (i % stride)];
    return 255 * Math.min(Math.max(light, 0), 1) ** (1 / 2.2);
  });
  assert.ok(largestDifference(await texelsOf(new Texture(path)), expected) <= 1);
});

describe('in a browser', needsModernCorpus, () => {
  const browser = useBrowser({ folders: { '/corpus/': corpus } });

  test('WebP files decode in Node as they do in Chromium', needsCorpus, async (t) => {
    const names = corpusFiles('images', /\.webp$/);
    const decode = (urls) =>
      Promise.all(
        urls.map(async (url) =>
          pixelsIn(await createImageBitmap(await (await fetch(url)).blob(), { colorSpaceConversion: 'none' })),
        ),
      );
    const theirs = await browser.run(t, decode, names.map(urlOf));
    assert.ok(names.length >= 4);
    // Each side premultiplies to eight bits, and rounds in its own way.
    for (const [i, name] of names.entries())
      assert.ok(largestDifference(await texelsOf(new Texture(join(corpus, name))), theirs[i]) <= 2, name);
  });

  for (const family of ['astc', 'bptc', 'etc', 's3tc']) {
    test(`a UASTC file that is transcoded to ${family} looks like its pixels`, async (t) => {
      const body = async ([url, family]) => {
        const { texelScene, texelsOf } = await import('/support/texels.js');
        const gl = WebGL2RenderingContext.prototype;
        const { getExtension, compressedTexImage2D } = gl;
        let levels = 0;
        gl.getExtension = function (name) {
          return name.includes('compress') && !name.includes(`_${family}`) ? null : getExtension.call(this, name);
        };
        gl.compressedTexImage2D = function (...args) {
          levels++;
          compressedTexImage2D.apply(this, args);
        };
        const texture = await new Texture(url).ready();
        const [onGpu, onCpu] = [pixelsIn(drawn(texelScene(texture), texture.width)), await texelsOf(texture)];
        return { levels, error: onGpu.reduce((sum, value, i) => sum + Math.abs(value - onCpu[i]), 0) / onGpu.length };
      };
      const { levels, error } = await browser.run(t, body, [urlOf('images/ktx2/color_grid_uastc_zstd.ktx2'), family]);
      assert.equal(levels, 1);
      // UASTC is a subset of ASTC and is close to BC7, but the older formats are lossy.
      assert.ok(error <= (['astc', 'bptc'].includes(family) ? 0.5 : 3), `the mean error is ${error}`);
    });
  }
});
