// Maps, live textures, lines, sprites and labels.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColors, looker } from '../support/both-renderers.js';
import { otherBrowser, useBrowser } from '../support/browser.js';
import { toSrgb } from '../support/color.js';
import { assertClose } from '../support/expect.js';
import { blue, green, png, quartersPng, red, yellow } from '../support/files.js';

const image = (...row) => ['image/png', png([row])];
const [black, white] = [
  [0, 0, 0],
  [255, 255, 255],
];
const browser = useBrowser({
  routes: {
    '/quarters.png': ['image/png', quartersPng],
    '/red.png': image(red),
    '/blue.png': image(blue),
    '/grey.png': image([102, 102, 102]),
    '/tilted-right.png': image([204, 128, 230]),
    '/tilted-up.png': image([128, 204, 230]),
  },
});
const start = async (t) => looker(await browser.start(t));
const cube = (material, more = '') => `<cube ${more}><material ${material}/></cube>`;
const corners = [
  [-0.5, 0.5],
  [0.5, 0.5],
  [-0.5, -0.5],
  [0.5, -0.5],
];

test("a normal map's red is to the right and its green up, mirrored or not", async (t) => {
  const look = await start(t);
  const from = (position) => `<light type="directional" position="${position}" specular="black"/>`;
  assertColors(await look(from('1 0 0') + cube('normalMap="tilted-right.png"')), [0.6]);
  assertColors(await look(from('0 1 0') + cube('normalMap="tilted-up.png"')), [0.6]);
  assertColors(await look(from('-1 0 0') + cube('normalMap="tilted-right.png"', 'scale="-1 1 1"')), [0.6]);
  assertColors(await look(from('0 1 0') + cube('normalMap="tilted-up.png" normalScale="2"')), [
    1.2 / Math.hypot(1.2, 0.8),
  ]);
});

test('a specular map multiplies highlights', async (t) => {
  const look = await start(t);
  const light = '<light type="directional" position="0 0 1"/>';
  assertColors(await look(light + cube('specular="1 .5 0" specularColorMap="grey.png"', 'color="black"')), [
    [0.4, 0.2, 0],
  ]);
});

test('occlusion dims ambient light, an emissive map glows, and a map sets metalness', async (t) => {
  const look = await start(t);
  const ambient = '<light ambient="white" diffuse="black" specular="black"/>';
  assertColors(await look(ambient + cube('occlusionMap="grey.png" occlusionStrength=".5"')), [0.7]);
  assertColors(await look(cube('emissive="1 .5 0" emissiveMap="grey.png"', 'color="black"')), [[0.4, 0.2, 0]]);
  const lit = (map) =>
    look(
      `<light type="directional" position="0 0 1"/>${cube(`model="pbr" metallic="1" roughness="1" metallicRoughnessMap="${map}"`)}`,
      [[0.5, 0]],
    );
  // A grey map gives 0.4 of each, so the highlight head on is F0 / (4 x 0.4^4).
  assertColors(await lit('grey.png'), [toSrgb(Math.min(0.424 / (4 * 0.4 ** 4), 1))]);
  assertColors(
    await look(
      `<light type="directional" position="4 0 3"/>${cube('model="pbr" metallic="1" metallicRoughnessMap="red.png"')}`,
    ),
    [toSrgb(0.6 * 0.96)],
  );
});

test('layers cover, multiply or add, through a mask', async (t) => {
  const look = await start(t);
  const over = (layers) => cube(layers, 'color=".5 .5 .5"');
  assertColors(await look(over('layer1="red.png" layer1Opacity=".5"')), [[0.75, 0.25, 0.25]]);
  assertColors(await look(over('layer1="grey.png" layer1Blend="multiply" layer2="blue.png" layer2Blend="add"')), [
    [0.2, 0.2, 1],
  ]);
  const mask = '<texture id="mask" src="quarters.png" filter="nearest"/>';
  assertColors(await look(mask + over('layer1="red.png" layer2="blue.png" layerMask="#mask"'), corners), [
    [1, 0, 0],
    [0, 0, 1],
    0.5,
    [0, 0, 1],
  ]);
});

test('a texture can follow the second UVs', async (t) => {
  const look = await start(t);
  const square = (
    set,
  ) => `<mesh positions="-1 -1 0 1 -1 0 1 1 0 -1 1 0" indices="0 1 2 0 2 3" uvs="0 0 1 0 1 1 0 1" secondUvs="1 0 0 0 0 1 1 1">
    <texture src="quarters.png" filter="nearest" uvSet="${set}"/></mesh>`;
  assert.deepEqual(await look(square(0), corners), [red, green, blue, yellow]);
  assert.deepEqual(await look(square(1), corners), [green, red, yellow, blue]);
});

test('each face of a cube can have its own texture, and the rest keep the colour', async (t) => {
  const look = await start(t);
  const turned = (rotation) =>
    look(cube('frontFace="red.png" topFace="blue.png" leftFace="grey.png"', `color="lime" rotation="${rotation}"`));
  const seen = [];
  for (const rotation of ['0 0 0', '90 0 0', '0 90 0', '0 180 0']) seen.push(...(await turned(rotation)));
  assert.deepEqual(seen, [red, blue, [102, 102, 102], green]);
});

test("a camera's picture is a texture, upright, and grey inside itself", async (t) => {
  const look = await start(t);
  const far = `<camera projection="orthographic" viewHeight="2"/><group position="50 0 0">
    <camera id="eye" projection="orthographic" viewHeight="2"/><cube><texture src="quarters.png" filter="nearest"/></cube></group>`;
  assert.deepEqual(await look(`${far}<cube texture="camera:eye"/>`, corners), [red, green, blue, yellow]);
  assert.deepEqual(await look('<camera id="eye"/><cube texture="camera:eye"/>'), [[176, 176, 176]]);
  const seen = await browser.run(t, () => {
    const shown = new Cube({ color: 'red' });
    const other = flatScene(shown);
    const scene = flatScene(new Cube({ texture: new Texture(other.activeCamera, { resolution: 8 }) }));
    const before = colorAt(drawn(scene));
    shown.color = 'blue';
    return [before, colorAt(drawn(scene))];
  });
  assert.deepEqual(seen, [red, blue]);
});

const skip = otherBrowser === 'WebKit' && "WebKitGTK's stream of a canvas often stalls, for drawImage too";
test('a canvas is copied when asked, and a video plays', { skip }, async (t) => {
  const seen = await browser.run(t, async () => {
    const source = makeCanvas(16);
    const paint = (color) => Object.assign(source.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 16, 16);
    paint('red');
    const cube = new Cube({ texture: new Texture(source) });
    const scene = flatScene(cube);
    const canvas = drawn(scene);
    const now = () => {
      scene.draw(canvas);
      return colorAt(canvas);
    };
    paint('blue');
    const colors = [now()];
    cube.texture.update();
    colors.push(now());

    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: source.captureStream() });
    cube.texture = new Texture(video);
    video.play();
    const painting = setInterval(paint, 20, 'blue');
    await scene.ready();
    colors.push(now());
    clearInterval(painting);
    for (let i = 0; i < 600 && now()[1] < 200; i++) await frames(1).then(() => paint('lime'));
    return [...colors, now(), [...(await renderPixels(scene, { width: 1, height: 1 })).data.subarray(0, 3)]];
  });
  assertClose(seen.flat(), [red, blue, blue, green, green].flat(), 4);
});

test('lines have their width and round ends, points their size, and a wireframe only edges', async (t) => {
  const look = await start(t);
  // The picture has 50 pixels to a unit.
  const line = '<lines positions="-.5 0 0 .5 0 0" width="20"/>';
  assert.deepEqual(
    await look(line, [
      [0, 0.17],
      [0, 0.23],
      [0.67, 0],
      [0.67, 0.17],
    ]),
    [white, black, white, black],
  );
  assert.deepEqual(
    await look('<points positions="0 0 0" size="20"/>', [
      [0.17, 0.17],
      [0.23, 0],
    ]),
    [white, black],
  );
  assert.deepEqual(
    await look(cube('wireframe="true" wireframeWidth="5"', 'size="1"'), [
      [0.5, 0],
      [0, 0.25],
    ]),
    [white, black],
  );
});

test('a sprite faces the camera from its anchor, in units or in pixels', async (t) => {
  const look = await start(t);
  const sprite = '<sprite size="2" rotation="40 70 10"><texture src="quarters.png" filter="nearest"/></sprite>';
  assert.deepEqual(await look(sprite, corners), [red, green, blue, yellow]);
  assert.deepEqual(await look('<sprite anchor="0 0"/>', corners), [black, white, black, black]);
  assert.deepEqual(
    await look('<camera position="0 0 300"/><sprite size="20 40" inPixels="true"/>', [
      [0.17, 0.37],
      [0.23, 0],
      [0, 0.43],
    ]),
    [white, black, black],
  );
});

test('a label is as wide as its text, in its colour, and different ones are one draw', async (t) => {
  const { widths, color, draws, images } = await browser.run(t, () => {
    const label = new Label({ text: '█', color: 'red', size: 0.4 });
    const scene = flatScene(label);
    const width = () => {
      const canvas = drawn(scene, 100);
      return Array.from({ length: 100 }, (_, x) => colorAt(canvas, x / 100)[0]).filter((value) => value > 128).length;
    };
    const widths = [width()];
    label.text = '████';
    widths.push(width());
    const color = colorAt(drawn(scene, 100), 0.45);
    scene.addObject(new Label({ text: 'Other', color: 'blue', anchor: [0, 0], halo: 'white' }));
    drawn(scene);
    return { widths, color, draws: scene.stats.drawCalls, images: memoryUse().images };
  });
  assertClose(widths[1] / widths[0], 4, 0.4);
  assert.deepEqual([color, draws, images], [red, 1, 0]);
});
