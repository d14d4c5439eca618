// Labels from the glyph atlas, beside the browser's own drawing of the same text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

async function start(t) {
  const page = await browser.start(t);
  await page.evaluate(() => {
    const [width, height] = [400, 120];
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    window.scene = new Scene({ background: 'black' });
    scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: height }));
    window.picture = () => {
      scene.draw(canvas);
      copy.drawImage(canvas, 0, 0);
      return copy.getImageData(0, 0, width, height).data;
    };
    window.pictureOf = (options) => {
      const label = scene.addObject(new Label(options));
      const pixels = picture();
      label.dispose();
      return pixels;
    };
    /** An em is 0.8 of a line, whose baseline is 0.76 of the way down. */
    window.byBrowser = ({ text, size, font = 'sans-serif' }) => {
      // Four times as large, so that hinting plays no part.
      const large = new OffscreenCanvas(width * 4, height * 4).getContext('2d');
      large.fillRect(0, 0, width * 4, height * 4);
      Object.assign(large, { font: `${size * 3.2}px ${font}`, fillStyle: 'white', textAlign: 'center' });
      large.fillText(text, width * 2, (height / 2 + size * 0.26) * 4);
      copy.imageSmoothingQuality = 'high';
      copy.drawImage(large.canvas, 0, 0, width, height);
      return copy.getImageData(0, 0, width, height).data;
    };
    /** As a fraction of the ink of both. */
    window.difference = (a, b) => {
      let [apart, ink] = [0, 0];
      for (let i = 0; i < a.length; i++)
        if (i % 4 < 3) [apart, ink] = [apart + Math.abs(a[i] - b[i]), ink + a[i] + b[i]];
      return apart / ink;
    };
  });
  return page;
}

test('text in any script looks as the browser draws it', async (t) => {
  const page = await start(t);
  const texts = [
    'AVATAR To 12',
    'office fjord',
    'Привет',
    'مرحبا بك',
    'مدينة 12 34',
    'a שלום 1, b',
    'क्षत्रिय',
    '日本語',
    'e\u0301 😀',
  ];
  const differences = await page.evaluate(
    (texts) => texts.map((text) => difference(pictureOf({ text, size: 60 }), byBrowser({ text, size: 60 }))),
    texts,
  );
  for (const [i, text] of texts.entries()) assert.ok(differences[i] < 0.15, `${text}: ${differences[i]}`);
});

test('an edge is one pixel wide however large the text, and small text keeps its weight', async (t) => {
  const page = await start(t);
  const { greys, weight } = await page.evaluate(() => {
    const row = pictureOf({ text: 'I', size: 2000 })
      .filter((_, i) => i % 4 === 0)
      .slice(400 * 60, 400 * 61);
    const ink = (size) => pictureOf({ text: 'Hamburg', size }).reduce((sum, value, i) => sum + (i % 4 ? 0 : value), 0);
    return {
      greys: [row.filter((value) => value > 10 && value < 245).length, row[0], row[200]],
      weight: (ink(10) * 64) / ink(80),
    };
  });
  assert.ok(greys[0] <= 4, `${greys[0]} grey pixels`);
  assert.deepEqual(greys.slice(1), [0, 255]);
  assertClose(weight, 1, 0.1);
});

test('a halo extends by its width, under every letter', async (t) => {
  const page = await start(t);
  const [plain, haloed] = await page.evaluate(() =>
    [null, 'blue'].map((halo) => {
      const row = pictureOf({ text: 'll', size: 100, color: 'red', halo, haloWidth: 0.15 }).slice(1600 * 60, 1600 * 61);
      const sumOf = (channel) => row.reduce((sum, value, i) => sum + (i % 4 === channel ? value / 255 : 0), 0);
      const inked = [...Array(400).keys()].filter((x) => row[x * 4] + row[x * 4 + 2] > 128);
      return { red: sumOf(0), span: inked.at(-1) - inked[0] };
    }),
  );
  assertClose(haloed.red, plain.red, 0.2);
  assertClose(haloed.span - plain.span, 30, 1.5);
});

test('a label is picked across its whole width, from its anchor', async (t) => {
  const page = await start(t);
  const hits = await page.evaluate(() => {
    scene.addObject(new Label({ text: 'MMMM', size: 40, anchor: [0, 0.5] }));
    picture();
    const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext('2d'), { font: '32px sans-serif' });
    const end = 200 + ruler.measureText('MMMM').width + 10;
    return [197, 203, end - 3, end + 3].map((x) => scene.pick(x, 60) !== null);
  });
  assert.deepEqual(hits, [false, true, true, false]);
});

test('memory is bounded as texts change, and the labels that stay look the same', async (t) => {
  const page = await start(t);
  const { peaks, change } = await page.evaluate(() => {
    scene.addObject(new Label({ text: 'Stays 😀', size: 60 }));
    const before = picture();
    const changing = scene.addObject(new Label({ visible: false }));
    const peaks = [0, 0];
    for (let i = 0; i < 600; i++) {
      // Each is a new word, of about 15 kB in the atlas.
      changing.text = `${[...String(1000 + i)].map((digit) => 'سشصضطظعغفق'[digit]).join('')} ${'1'.repeat(50)}`;
      scene.pick(0, 0);
      const half = Math.floor(i / 300);
      peaks[half] = Math.max(peaks[half], memoryUse().bytes);
    }
    return { peaks, change: difference(before, picture()) };
  });
  assert.ok(peaks[1] - peaks[0] < 500_000, String(peaks));
  assert.ok(change < 0.001, String(change));
});

test('the software renderer draws the same label', async (t) => {
  const page = await start(t);
  const change = await page.evaluate(async () => {
    scene.addObject(new Label({ text: 'Two 😀\nlines', size: 40, color: 'gold', halo: 'blue', anchor: [0.3, 0.6] }));
    return difference(picture(), (await renderPixels(scene, { width: 400, height: 120 })).data);
  });
  assert.ok(change < 0.02, String(change));
});

test('a halo stays under its letters where the label crosses a translucent surface', async (t) => {
  const page = await start(t);
  const change = await page.evaluate(async () => {
    scene.addObject(new Label({ text: 'Across', size: 60, color: 'red', halo: 'blue' }));
    const alone = picture();
    scene.addObject(
      new Cube({ size: [300, 100, 2], color: 'black', opacity: 0.01, material: new Material({ doubleSided: true }) }),
    );
    await scene.ready();
    return difference(alone, picture());
  });
  assert.ok(change < 0.03, String(change));
});

test("a file's arrows and empty labels show the text that they are given", async (t) => {
  const page = await start(t);
  const inks = await page.evaluate(async () => {
    const file = await new XMLReader().parseText('<scene><label size="60"/><arrow labelSize="60" radius="0"/></scene>');
    const ink = () => picture().some((value, i) => i % 4 === 0 && value > 200);
    return file.objects.flatMap((node) => {
      const before = scene.addObject(node) && ink();
      node[node instanceof Label ? 'text' : 'label'] = 'N';
      const after = ink();
      node.dispose();
      return [before, after];
    });
  });
  assert.deepEqual(inks, [false, true, false, true]);
});
