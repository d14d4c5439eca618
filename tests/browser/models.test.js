import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { needsDriver, otherBrowser, useBrowser } from '../support/browser.js';
import { toSrgb } from '../support/color.js';
import { dracoGltf } from '../support/compressed.js';
import { assertClose } from '../support/expect.js';
import { blue, green, jpeg, png, quartersPng, red, squareObj, squareX, yellow } from '../support/files.js';
import { Gltf } from '../support/gltf.js';

const browser = useBrowser();
const black = [0, 0, 0];

function offer(files) {
  for (const [name, body] of Object.entries(files))
    browser.server.routes[`/${name}`] = ['application/octet-stream', body];
}

/** The colours of the picture's quarters: as it is loaded, and after saving and loading in each format. */
async function seen(page, name, isClassic = false) {
  const pictures = await page.evaluate(async (name) => {
    const first = flatScene(await loadModel(name));
    const saved = [await writeGlb(first), await writeArchive(first)];
    const scenes = [
      first,
      flatScene(await loadModel(saved[0])),
      await loadScene(saved[1]),
      await new XMLReader().parseText(new XMLWriter().write(first)),
    ];
    await Promise.all(scenes.map((scene) => scene.ready()));
    return scenes.map((scene) => quarters(drawn(scene)));
  }, name);
  // In GLB every material is PBR, whose textures are filtered in linear light.
  for (const picture of isClassic ? pictures.toSpliced(1, 1) : pictures)
    assertClose(picture.flat(), pictures[0].flat(), 1);
  return pictures[0];
}

function square(image, textureInfo, material, change = () => {}) {
  const file = new Gltf();
  const index = file.texture(image, { sampler: file.add('samplers', { magFilter: 9728, minFilter: 9728 }) });
  const primitive = file.square({
    material: file.add('materials', {
      pbrMetallicRoughness: { baseColorTexture: { index, ...textureInfo } },
      ...material,
    }),
  });
  file.show(primitive);
  change(file, primitive);
  return file.glb();
}

test("glTF's textures lie as its formula says: upright, transformed, and by either set of coordinates", async (t) => {
  const page = await browser.start(t);
  const texel = ([u, v]) => [red, green, blue, yellow][(Math.floor(u * 2) & 1) + 2 * (Math.floor(v * 2) & 1)];
  const middles = [
    [0.25, 0.25],
    [0.75, 0.25],
    [0.25, 0.75],
    [0.75, 0.75],
  ];
  for (const transform of [
    {},
    { offset: [0.5, 0] },
    { rotation: Math.PI / 2 },
    { offset: [0.1, 0.3], rotation: 0.5, scale: [2.2, 0.7] },
  ]) {
    const { offset = [0, 0], rotation = 0, scale = [1, 1] } = transform;
    const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
    const moved = ([u, v]) => [
      offset[0] + cos * u * scale[0] + sin * v * scale[1],
      offset[1] - sin * u * scale[0] + cos * v * scale[1],
    ];
    offer({ 'a.glb': square(quartersPng, { extensions: { KHR_texture_transform: transform } }) });
    assert.deepEqual(await seen(page, 'a.glb'), middles.map(moved).map(texel), JSON.stringify(transform));
  }
  const mirrored = (file, { attributes }) =>
    Object.assign(attributes, { TEXCOORD_1: file.accessor([1, 1, 0, 1, 0, 0, 1, 0], 'VEC2') });
  offer({ 'a.glb': square(quartersPng, { texCoord: 1 }, {}, mirrored) });
  assert.deepEqual(await seen(page, 'a.glb'), [green, red, yellow, blue]);
});

test('each alpha mode shows what glTF says, an opaque surface even the colour of transparent pixels', async (t) => {
  const page = await browser.start(t);
  const image = png([
    [
      [...red, 0],
      [...green, 51],
    ],
    [[...blue, 102], yellow],
  ]);
  const cases = [
    [{}, [red, green, blue, yellow]],
    [{ alphaMode: 'MASK', alphaCutoff: 0.3 }, [black, black, blue, yellow]],
    [{ alphaMode: 'BLEND' }, [black, [0, 51, 0], [0, 0, 102], yellow]],
  ];
  for (const [material, expected] of cases) {
    offer({ 'a.glb': square(image, {}, material) });
    assertClose((await seen(page, 'a.glb')).flat(), expected.flat(), 1);
  }
});

test("a WebP texture is drawn, and a model's JPEG is not turned though a photo is", async (t) => {
  const page = await browser.start(t);
  const webp = await page.evaluate(async () => {
    const painter = new OffscreenCanvas(2, 2).getContext('2d');
    painter.fillStyle = 'blue';
    painter.fillRect(0, 0, 2, 2);
    return [
      ...new Uint8Array(await (await painter.canvas.convertToBlob({ type: 'image/webp', quality: 1 })).arrayBuffer()),
    ];
  });
  const withWebp = (file) => {
    const source = file.add('images', { bufferView: file.view(Uint8Array.from(webp)), mimeType: 'image/webp' });
    file.json.textures[0].extensions = { EXT_texture_webp: { source } };
  };
  offer({
    'a.glb': square(quartersPng, {}, {}, withWebp),
    'a.obj': squareObj('a.mtl', 'x'),
    'a.mtl': 'newmtl x\nmap_Kd a.jpg',
    'a.jpg': jpeg(
      [
        [0, 80],
        [160, 240],
      ],
      6,
    ),
  });
  assert.deepEqual(await seen(page, 'a.glb'), [blue, blue, blue, blue]);
  const greys = (colors) => colors.map(([grey]) => grey);
  assertClose(greys(await seen(page, 'a.obj')), [0, 80, 160, 240], 1);
  const photo = await page.evaluate(async () =>
    quarters(drawn(flatScene(new Cube({ texture: await new Texture('a.jpg').ready() })))),
  );
  assertClose(greys(photo), [160, 0, 240, 80], 1);
});

test('Draco and Assimp are fetched from the package, and only by a model that needs them', async (t) => {
  const page = await browser.start(t);
  offer({
    'plain.glb': square(quartersPng),
    'draco.glb': (await dracoGltf()).glb(),
    'sq.x': squareX('Q.PNG'),
    'q.png': quartersPng,
  });
  const parts = () => browser.server.requests.filter((path) => /fwgl-(draco|import|assimp)/.test(path)).toSorted();
  await seen(page, 'plain.glb');
  assert.deepEqual(parts(), []);
  assert.deepEqual((await seen(page, 'draco.glb'))[0], [255, 255, 255]);
  assert.deepEqual(parts(), ['/fwgl/fwgl-draco.js', '/fwgl/fwgl-draco.wasm']);
  assertClose((await seen(page, 'sq.x', true)).flat(), [red, green, blue, yellow].flat(), 12);
});

test("points are drawn, and glTF's materials add up light in linear terms", async (t) => {
  const [dot, beside, lit] = await browser.run(t, () => {
    const canvas = drawn(flatScene(new Points({ positions: [0, 0, 0], color: 'red' })));
    const matte = new Cube({ material: new Material({ model: 'pbr', roughness: 1 }) });
    const light = new Light({ type: 'directional', position: [0, 0, 9], diffuseColor: [0.25, 0.5, 1] });
    return [colorAt(canvas), colorAt(canvas, 0.6), colorAt(drawn(flatScene(matte, light)))];
  });
  assert.deepEqual([dot, beside], [red, black]);
  // Head on, 4% is reflected, and the roughest highlight, which is white here, has a quarter of that.
  assertClose(
    lit,
    [0.25, 0.5, 1].map((light) => 255 * toSrgb(light * 0.96 + 0.04 / 4)),
    1,
  );
});

test('an image that tiles unevenly and is turned looks the same in GLB, which cannot say that', async (t) => {
  const [before, after] = await browser.run(
    t,
    async (data) => {
      const texture = new Texture(
        { width: 2, height: 2, data },
        { tiling: [3, 1], rotation: 70, offset: [0.1, 0], filter: 'nearest', mipmaps: false },
      );
      const cube = new Cube({ texture });
      const copy = flatScene(await loadModel(await writeGlb(cube)));
      await copy.ready();
      return [flatScene(cube), copy].map((scene) => quarters(drawn(scene)));
    },
    [red, green, blue, yellow].flatMap((color) => [...color, 255]),
  );
  assert.deepEqual(after, before);
});

test(
  'under a policy with no eval and no workers all but Assimp works, and that says why not',
  needsDriver,
  async (t) => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'">`;
    // A task of the page's own, since what a test evaluates is exempt from the policy.
    const script = `import { init, loadScene, XMLWriter } from '/fwgl/fwgl.js';
    await init();
    const outcome = (name) => loadScene(name).then((scene) => new XMLWriter().write(scene), (error) => error.message);
    console.log(JSON.stringify([await outcome('draco.glb'), await outcome('sq.x'), await outcome('shop.fbx')]));`;
    Object.assign(browser.server.routes, {
      '/strict': ['text/html', `<!doctype html>${policy}<script type="module" src="strict.js"></script>`],
      '/strict.js': ['text/javascript', script],
    });
    offer({
      'draco.glb': (await dracoGltf()).glb(),
      'sq.x': squareX('q.png'),
      'shop.fbx': readFileSync(new URL('../stored/fbx/binary.fbx', import.meta.url)),
    });
    const page = await browser.open(t, '/');
    // Firefox reports a refused eval even when it is caught.
    if (otherBrowser) page.removeAllListeners('pageerror');
    const [logged] = await Promise.all([
      page.waitForEvent('console', (message) => message.type() === 'log'),
      page.goto(`${browser.server.url}strict`),
    ]);
    const outcomes = JSON.parse(logged.text());
    assert.match(outcomes[0], /<model src="draco\.glb"\/>/);
    assert.match(outcomes[1], /'unsafe-eval'/);
    assert.match(outcomes[2], /<model src="shop\.fbx"\/>/);
  },
);
