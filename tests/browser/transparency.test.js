// Blended surfaces on both renderers, against the over operator in order of depth.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { Gltf } from '../support/gltf.js';

const browser = useBrowser();
const side = 64;
const pixel = (picture, x, y = side / 2) => picture.slice((y * side + x) * 4, (y * side + x + 1) * 4);
const [red, green, blue] = [0, 1, 2].map((axis) => (alpha) => [...[0, 1, 2].map((i) => Number(i === axis)), alpha]);

async function start(t) {
  const page = await browser.start(t);
  await page.evaluate(async () => void Object.assign(window, await import('/support/both-pictures.js')));
  return page;
}

/** Porter and Duff's over, for colours that are listed near to far. The result is in bytes, and not premultiplied. */
function over(...colors) {
  const sum = [0, 0, 0, 0];
  for (const [r, g, b, alpha] of colors) {
    const weight = alpha * (1 - sum[3]);
    for (const [i, value] of [r, g, b, 1].entries()) sum[i] += value * weight;
  }
  return sum.map((value, i) => (i < 3 ? value / sum[3] : value) * 255);
}
const black = [0, 0, 0, 1];

/** Checks a row of each picture of `sheets`, except where two of them cross. */
function assertSheets(pictures, list, behind = [black], tolerance = 2.5) {
  for (let column = 0; column < side; column++) {
    const depthOf = ({ z = 0, slope = 0 }) => -z - slope * ((2 * column + 1) / side - 1);
    const sorted = list.toSorted((a, b) => depthOf(a) - depthOf(b));
    if (sorted.some((each, i) => i > 0 && depthOf(each) - depthOf(sorted[i - 1]) < 0.04)) continue;
    const expected = over(...sorted.map(({ color }) => color), ...behind);
    for (const picture of pictures) assertClose(pixel(picture, column), expected, tolerance);
  }
}

const crossing = [
  { color: red(0.6), slope: 1 },
  { color: green(0.4), slope: -1 },
  { color: blue(0.8), z: 0.3 },
];

test('a glTF mesh in blend mode is right whichever of its faces comes first', async (t) => {
  const fileWith = (alpha, texels) => {
    const file = new Gltf();
    const pbrMetallicRoughness = { baseColorFactor: [1, 1, 1, alpha] };
    if (texels) {
      const image = PNG.sync.write({
        width: texels.length,
        height: 1,
        data: texels.flatMap((a) => [255, 255, 255, a]),
      });
      pbrMetallicRoughness.baseColorTexture = { index: file.texture(image) };
    }
    const square = (z) => [-1, -1, z, 1, -1, z, 1, 1, z, -1, 1, z];
    const attributes = {
      POSITION: file.accessor([square(0.5), square(-0.5)], 'VEC3'),
      COLOR_0: file.accessor([...new Array(4).fill([1, 0, 0]), ...new Array(4).fill([0, 0, 1])], 'VEC3'),
      TEXCOORD_0: file.accessor(new Array(16).fill(0.3), 'VEC2'),
    };
    const extensions = { KHR_materials_unlit: {} };
    const material = file.add('materials', { pbrMetallicRoughness, extensions, alphaMode: 'BLEND', doubleSided: true });
    const indices = file.accessor(Uint16Array.of(0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7), 'SCALAR');
    file.show({ attributes, indices, material });
    return [...file.glb()];
  };
  const page = await start(t);
  for (const [alpha, texels] of [[1, [255, 255, 255, 255, 255, 255, 128, 0]], [0.5], [1]]) {
    // No `ready()`: loading the model is enough.
    const [color, onCpu] = await page.evaluate(
      async (bytes) => {
        const scene = flatScene(
          await loadModel(URL.createObjectURL(new Blob([new Uint8Array(bytes)])), { waitForTextures: true }),
        );
        return [pixelAt(drawn(scene)), (await bothPictures(scene))[1]];
      },
      fileWith(alpha, texels),
    );
    for (const each of [color, pixel(onCpu, 32)]) assertClose(each, over(red(alpha), blue(alpha), black), 1.5);
  }
});

test('surfaces that cross are in order at each pixel, in one mesh or several, and on a transparent canvas', async (t) => {
  const stack = [3, 0, 6, 1, 7, 4, 2, 5].map((n, i) => ({ color: [red, green, blue][i % 3](0.2), z: n / 10 }));
  const page = await start(t);
  const [oneMesh, several, transparent, deep] = await page.evaluate(
    async ([list, stack]) => {
      const apart = flatScene(...list.map((each) => sheets([each])));
      return [
        await bothPictures(flatScene(sheets(list))),
        await bothPictures(apart),
        await bothPictures(Object.assign(apart, { background: null })),
        await bothPictures(flatScene(sheets(stack))),
      ];
    },
    [crossing, stack],
  );
  assertSheets(oneMesh, crossing);
  assertSheets(several, crossing);
  assertSheets(transparent, crossing, []);
  assertSheets(deep, stack);
});

test('a label between surfaces that cross keeps its halo, and leaves them in order', async (t) => {
  const list = [
    { color: red(0.5), slope: 1, z: 0.1 },
    { color: blue(0.5), slope: -1, z: -0.1 },
  ];
  const pictures = await (await start(t)).evaluate((list) => {
    const label = new Label({ text: 'Hi', color: 'black', halo: 'lime', position: [0, 0.6, 0] });
    return bothPictures(flatScene(...list.map((each) => sheets([each])), label));
  }, list);
  assertSheets(pictures, list);
  for (const picture of pictures) assert.ok(picture.some((value, i) => i % 4 === 1 && value > 100));
});

test('an opaque texel hides all that is behind it, under any number of faint layers', async (t) => {
  const faint = Array.from({ length: 12 }, (_, i) => ({ color: green(0.02), z: 1 - i / 20 }));
  const list = [{ color: red(1), z: -0.2 }, { color: blue(1), z: -0.5 }, ...faint];
  const pictures = await (await start(t)).evaluate((list) => bothPictures(flatScene(sheets(list))), list);
  assertSheets(pictures, list, [black], 4);
});

test('a two-sided surface shows its near side over its far side', async (t) => {
  const page = await start(t);
  const results = await page.evaluate(async () => {
    const shader = new Shader(
      'void surface(inout Surface s) { s.color.rgb = s.position.z > 0.0 ? vec3(1, 0, 0) : vec3(0, 0, 1); }',
    );
    const material = unlit({ shader, opacity: 0.5, doubleSided: true });
    const results = [];
    for (const shape of [new Cube({ material }), new Sphere({ material }), new Cylinder({ material })]) {
      const scene = flatScene(shape);
      for (const turn of [0, 180]) {
        shape.rotation = [0, turn, 0];
        results.push((await bothPictures(scene))[0]);
      }
    }
    return results;
  });
  for (const picture of results) assertClose(pixel(picture, 32), over(red(0.5), blue(0.5), black), 1.5);
});

test('the order follows a vertex shader, and edges stay antialiased and seamless', async (t) => {
  const page = await start(t);
  const list = [{ color: red(0.5) }, { color: blue(0.5), z: 0.5 }];
  const [[flipped], edge, torus] = await page.evaluate(async (list) => {
    const shader = new Shader('void vertex(inout Vertex v) { v.position.z = -v.position.z; }');
    const ring = new Torus({
      color: 'white',
      rotation: [60, 0, 20],
      material: unlit({ opacity: 0.4, doubleSided: true }),
    });
    return [
      await bothPictures(flatScene(sheets(list, { material: unlit({ shader }) }))),
      // Its left edge is in the middle of column 32.
      await bothPictures(flatScene(sheets(list.toReversed(), { position: [1 + 1 / 64, 0, 0] }))),
      await bothPictures(flatScene(ring)),
    ];
  }, list);
  assertClose(pixel(flipped, 32), over(red(0.5), blue(0.5), black), 1.5);
  for (const picture of edge) assertClose(pixel(picture, 32), [32, 0, 64, 255], 1.5);
  // One colour blends alike in any order, so a fragment that was lost or drawn twice would show.
  const differing = torus[0].filter((value, i) => Math.abs(value - torus[1][i]) > 3);
  assert.ok(differing.length < 60, `${differing.length} values differ`);
});

test('it needs no more than the least device has, and survives a lost context', async (t) => {
  const { refusals, pictures } = await (await start(t)).evaluate(async (list) => {
    const { loseContext, useMinimalContexts } = await import('/support/minimal-context.js');
    const record = useMinimalContexts();
    const scene = flatScene(sheets(list));
    await scene.ready();
    const canvas = drawn(scene);
    const before = pixelsIn(canvas);
    await loseContext(canvas.getContext('webgl2'))();
    return { refusals: record.refusals, pictures: [before, pixelsIn(canvas)] };
  }, crossing);
  assert.deepEqual(refusals, []);
  assertSheets(pictures, crossing);
});

test('objects that sorting puts right, and crowds, are drawn only once', async (t) => {
  const counts = await (await start(t)).evaluate(async () => {
    let calls = 0;
    const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawElementsInstanced = function (...args) {
      calls++;
      drawElementsInstanced.apply(this, args);
    };
    const material = unlit({ opacity: 0.5 });
    const callsFor = async (count, place) => {
      calls = 0;
      await bothPictures(flatScene(...Array.from({ length: count }, (_, i) => new Cube({ material, ...place(i) }))));
      return calls;
    };
    return [
      await callsFor(5, (i) => ({ position: [i / 10, 0, -2.5 * i] })),
      await callsFor(2000, (i) => ({ size: 0.05, position: [Math.sin(i), Math.cos(i * 1.3), Math.sin(i * 2.1)] })),
    ];
  });
  assert.deepEqual(counts, [1, 1]);
});

test('a translucent wide line is no denser at its joints', async (t) => {
  const page = await start(t);
  const around = (i) => [0.6 * Math.cos((i * Math.PI) / 32), 0.6 * Math.sin((i * Math.PI) / 32), 0];
  const zigzag = [-0.8, -0.5, 0, -0.3, 0.5, 0, 0.2, -0.5, 0, 0.8, -0.5, 0];
  const circle = Array.from({ length: 64 }, (_, i) => [around(i), around(i + 1)]).flat(2);
  for (const [options, joint] of [
    [{ positions: zigzag, indices: [0, 1, 1, 2, 2, 3] }, [22, 16]],
    [{ positions: circle }, [51, 32]],
  ]) {
    for (const antialias of [false, true]) {
      const pictures = await page.evaluate(
        ([options, antialias]) =>
          bothPictures(
            Object.assign(flatScene(new Lines({ ...options, width: 10, color: [1, 1, 1, 0.5] })), { antialias }),
          ),
        [options, antialias],
      );
      for (const picture of pictures) {
        // A bead would be about 80 pixels of 191. With MSAA, a few pixels have a sample or two that are blended twice.
        const reds = picture.filter((_, i) => i % 4 === 0);
        assertClose(Math.max(...reds), 128, antialias ? 33 : 1);
        const denser = reds.filter((value) => value > 140).length;
        assert.ok(denser < 16, `${denser} pixels are denser`);
        for (const offset of [-2, -1, 0, 1, 2]) assertClose(pixel(picture, joint[0] + offset, joint[1])[0], 128, 3);
      }
    }
  }
});
