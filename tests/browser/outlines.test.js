// `node.outline` on both renderers. The picture is 64 pixels wide, so a cube of size 1 covers columns 16 to 47.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { riggedGltf } from '../support/rigged.js';

const browser = useBrowser();
const side = 64;
const pixel = (picture, x, y = side / 2) => picture.slice((y * side + x) * 4, (y * side + x + 1) * 4);
const letters = { '255,0,0,255': 'r', '0,255,0,255': 'g', '0,0,255,255': 'b', '0,0,0,255': '.', '0,0,0,0': ' ' };

/** A row as runs of colours, such as `.13 r3 b32`. */
function runsOf(picture, y) {
  const row = Array.from({ length: side }, (_, x) => letters[pixel(picture, x, y)] ?? '?').join('');
  return row.replace(/(.)\1*/g, (run) => `${run[0]}${run.length} `).trimEnd();
}

function assertRuns(pictures, expected, y) {
  for (const picture of pictures) assert.equal(runsOf(picture, y), expected);
}

async function start(t) {
  const page = await browser.start(t);
  await page.evaluate(async () => {
    Object.assign(window, await import('/support/both-pictures.js'));
    window.cube = (options) => new Cube({ size: 1, color: 'blue', material: unlit(), ...options });
  });
  return page;
}

test('an outline has its width, round corners and smooth edges, and comes and goes', async (t) => {
  const page = await start(t);
  const [plain, shifted, wide, removed] = await page.evaluate(async () => {
    const box = cube({ outline: 'red' });
    const scene = flatScene(box);
    const after = (changes) => Object.assign(box, changes) && bothPictures(scene);
    return [
      await after({}),
      await after({ position: [1 / 64, 0, 0] }),
      await after({ position: [0, 0, 0], outlineWidth: 10 }),
      await after({ outline: null }),
    ];
  });
  assertRuns(plain, '.13 r3 b32 r3 .13');
  assertRuns(wide, '.6 r10 b32 r10 .6');
  assertRuns(removed, '.16 b32 .16');
  for (const picture of shifted)
    assertClose(
      [13, 14, 50, 51].map((x) => pixel(picture, x)[0]),
      [128, 255, 255, 128],
      1.5,
    );
  // From the corner pixel (16, 16), a pixel at distance d is covered by 11 - d.
  for (const picture of wide)
    assertClose(
      [7, 8, 9].map((x) => pixel(picture, x, 9)[0]),
      [0, (11 - Math.hypot(8, 7)) * 255, 255],
      1.5,
    );
});

test('it goes around all in a node, each in its own colour, and around only what shows', async (t) => {
  const page = await start(t);
  const [group, nested, hidden, transparent] = await page.evaluate(async () => {
    const top = new SceneNode({ outline: 'red' });
    const [, right] = [-0.25, 0.25].map((x) => top.addObject(cube({ size: 0.5, position: [x, 0, 0] })));
    const scene = flatScene(top);
    const pictures = [await bothPictures(scene)];
    right.outline = 'lime';
    pictures.push(await bothPictures(scene));
    scene.addObject(cube({ color: 'black', size: [1, 2, 0.1], position: [0.5, 0, 1] }));
    pictures.push(await bothPictures(scene));
    return [...pictures, await bothPictures(Object.assign(flatScene(cube({ outline: 'red' })), { background: null }))];
  });
  assertRuns(group, '.13 r3 b32 r3 .13');
  assertRuns(nested, '.13 r3 b13 g3 b16 g3 .13');
  assertRuns(hidden, '.13 r3 b16 r3 .29');
  assertRuns(transparent, ' 13 r3 b32 r3  13');
});

test('it follows cut-outs, vertex shaders, lines, skins and morphs', async (t) => {
  const page = await start(t);
  const { cutOut, moved, line, posed } = await page.evaluate(
    async (bytes) => {
      const data = new Uint8Array([0, 0, 255, 255, 0, 0, 0, 0]);
      const texture = new Texture({ width: 2, height: 1, data }, { filter: 'nearest' });
      const shader = new Shader('void vertex(inout Vertex v) { v.position.x += 0.25; }');
      const model = await loadModel(URL.createObjectURL(new Blob([new Uint8Array(bytes)])), { waitForTextures: true });
      Object.assign(model, { outline: 'red', scaling: [0.4, 0.4, 0.4], rotation: [0, 30, 0] });
      Object.assign(model.find('body'), { texture: null, color: 'blue', material: unlit() }).setMorph(0, 0.4);
      model.find('base').position = [-0.8, 0, 0];
      const scene = flatScene(model);
      const posed = [await bothPictures(scene)];
      model.outline = null;
      return {
        cutOut: await bothPictures(
          flatScene(cube({ texture, material: unlit({ alphaMode: 'mask' }), outline: 'red' })),
        ),
        moved: await bothPictures(flatScene(cube({ material: unlit({ shader }), outline: 'red' }))),
        line: await bothPictures(
          flatScene(new Lines({ positions: [0, -1, 0, 0, 1, 0], width: 4, color: 'blue', outline: 'red' })),
        ),
        posed: [...posed, await bothPictures(scene)],
      };
    },
    [...riggedGltf().glb()],
  );
  assertRuns(cutOut, '.13 r3 b16 r3 .29');
  assertRuns([moved[0]], '.21 r3 b32 r3 .5');
  assertRuns(line, '.27 r3 b4 r3 .27');
  const extent = (picture) => {
    const columns = Array.from({ length: side }, (_, x) => x).filter((x) =>
      pixel(picture, x).slice(0, 3).some(Boolean),
    );
    return [columns[0], columns.at(-1)];
  };
  const [left, right] = extent(posed[1][0]);
  for (const picture of posed[0]) assertClose(extent(picture), [left - 3, right + 3], 1);
});

test('a render loop downloads it when first used, and draws it in CSS pixels', async (t) => {
  const page = await browser.start(t, { deviceScaleFactor: 2 });
  const { before, picture } = await page.evaluate(async () => {
    const box = new Cube({ size: 1, color: 'blue', material: new Material({ model: 'unlit' }) });
    const canvas = makeCanvas(32);
    canvas.style.cssText = 'width: 32px; height: 32px';
    const scene = flatScene(box);
    scene.antialias = false;
    scene.run(canvas);
    await frames(3);
    const before = performance.getEntriesByType('resource').filter(({ name }) => /outline|transparency/.test(name));
    box.outline = 'red';
    for (let i = 0; i < 600 && colorAt(canvas, 0.22, 0.5)[0] === 0; i++) await frames(1);
    return { before: before.length, picture: pixelsIn(canvas) };
  });
  assert.equal(before, 0);
  assertRuns([picture], '.10 r6 b32 r6 .10');
});

test('it stays sharp over post effects, on the least device, and after a lost context', async (t) => {
  const { refusals, pictures } = await (await start(t)).evaluate(async () => {
    const { loseContext, useMinimalContexts } = await import('/support/minimal-context.js');
    const record = useMinimalContexts();
    const scene = flatScene(cube({ outline: 'red' }));
    scene.postEffects = [new PostEffect('void post(inout Pixel p) { p.color.rgb = p.color.rbg; }')];
    await scene.ready();
    const canvas = drawn(scene);
    const before = pixelsIn(canvas);
    await loseContext(canvas.getContext('webgl2'))();
    return { refusals: record.refusals, pictures: [before, pixelsIn(canvas)] };
  });
  assert.deepEqual(refusals, []);
  assertRuns(pictures, '.13 r3 g32 r3 .13');
});
