// Pixels against Phong's formula, worked by hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();
const assertPixel = (pixel, channels) =>
  assertClose(
    pixel,
    channels.map((value) => Math.min(value, 1) * 255),
    1.5,
  );

/** The middle of a cube's front, which is at (0, 0, 1) and faces the eye along +Z. */
function shade(t, lights, cube = {}, material = undefined) {
  return browser.run(
    t,
    ([lights, cube, material]) => {
      const object = new Cube({ ...cube, material: material && new Material(material) });
      return colorAt(drawn(flatScene(object, ...lights.map((light) => new Light(light))), 65));
    },
    [lights, cube, material],
  );
}

test('with no light, a colour reaches the screen as it was written', async (t) => {
  assert.deepEqual(await shade(t, [], { color: '#336699' }), [0x33, 0x66, 0x99]);
  assert.deepEqual(await shade(t, [{}], { color: '#336699' }, { model: 'unlit' }), [0x33, 0x66, 0x99]);
});

test('ambient, diffuse and specular add up, over the lights', async (t) => {
  // L is (0.28, 0, 0.96), so N.L and R.V are both 0.96.
  const light = {
    position: [7, 0, 25],
    ambientColor: [0.1, 0.1, 0.1],
    diffuseColor: [0.3, 0.4, 0.5],
    specularColor: [0.8, 0.6, 0.4],
  };
  const color = [1, 0.8, 0.5];
  const one = color.map((k, i) => k * (0.1 + light.diffuseColor[i] * 0.96 + light.specularColor[i] * 0.96 ** 32));
  assertPixel(await shade(t, [light], { color }), one);
  const behind = { position: [0, 0, -9], ambientColor: [0.2, 0, 0] };
  assertPixel(await shade(t, [light, behind], { color }), [one[0] + 0.2, one[1], one[2]]);

  const material = {
    ambient: [1, 0, 0],
    diffuse: [0, 1, 0],
    specular: [0, 0, 1],
    emissive: [0.2, 0.1, 0],
    shininess: 4,
  };
  assertPixel(await shade(t, [light], { color }, material), [0.2 + 0.1, 0.1 + 0.4 * 0.96, 0.4 * 0.96 ** 4]);
});

test('a light fades only by its attenuation, range or cone', async (t) => {
  const matte = { position: [0, 0, 5], specularColor: 'black' };
  const grey = (value) => [value, value, value];
  assertPixel(await shade(t, [{ ...matte, position: [0, 0, 900] }]), grey(1));
  assertPixel(await shade(t, [{ ...matte, attenuation: [2, 0.25, 0.125] }]), grey(1 / (2 + 1 + 2)));
  assertPixel(await shade(t, [{ ...matte, range: 8 }]), grey((1 - 0.25) ** 2));
  const asGltf = { ...matte, range: 8, falloff: 'gltf' };
  assertPixel(await shade(t, [asGltf]), grey(1 - 0.5 ** 4));
  // Enough of them to be clustered.
  assertPixel(await shade(t, new Array(5).fill({ ...asGltf, attenuation: [2, 1, 0] })), grey((5 * (1 - 0.5 ** 4)) / 6));
  assertPixel(await shade(t, [{ ...matte, type: 'directional', position: [0, 4, 3] }]), grey(0.6));
  // The point is 45 degrees off these spots' axis.
  assertPixel(await shade(t, [{ ...matte, type: 'spot', target: [4, 0, 1], angle: 60 }]), grey(1));
  assertPixel(await shade(t, [{ ...matte, type: 'spot', target: [4, 0, 1], angle: 44 }]), grey(0));
});

test('normals stay true under uneven scale, and a highlight follows a perspective eye', async (t) => {
  const [slope, highlight] = await browser.run(t, () => {
    const stretched = new SceneNode({ scale: [2, 1, 1] });
    stretched.addObject(new Cube({ rotation: [0, 45, 0], position: [0.5, 0, 0] }));
    const sun = new Light({ type: 'directional', position: [0, 0, 1], specularColor: 'black' });
    const scene = flatScene(new Cube(), new Light([-3, 0, 5], 'black', 'black', [0.6, 0.6, 0.6]));
    const canvas = makeCanvas(65);
    scene.draw(canvas, new Camera([3, 0, 5], [0, 0, 1]));
    return [colorAt(drawn(flatScene(stretched, sun), 65)), colorAt(canvas)];
  });
  assertPixel(slope, new Array(3).fill(2 / Math.sqrt(5)));
  assertPixel(highlight, [0.6, 0.6, 0.6]);
});

test('mirrored nodes are drawn right side out, alone or as the anchor of many', async (t) => {
  const colors = await browser.run(t, () => {
    const group = new SceneNode();
    const cube = group.addObject(new Cube());
    // If the cube were inside out, its far wall would show behind this.
    group.addObject(new Sphere({ radius: 0.5, color: 'red' }));
    const scene = flatScene(group, new Light([0, 0, 9], 'black', [0.6, 0.6, 0.6], 'black'));
    const canvas = makeCanvas(65);
    const after = (change) => {
      change();
      scene.draw(canvas);
      return colorAt(canvas);
    };
    const seen = [after(() => cube.scale(-1, 1, 1)), after(() => group.scale(1, -1, 1))];
    for (let i = 0; i < 2000; i++) group.addObject(new SceneNode());
    for (let i = 0; i < 6; i++) seen.push(after(() => group.scale(-1, 1, 1)));
    return seen;
  });
  for (const color of colors) assertPixel(color, [0.6, 0.6, 0.6]);
});

test('backs of faces show only when double-sided, and are lit as they face', async (t) => {
  const [single, double] = await browser.run(t, () =>
    [false, true].map((doubleSided) => {
      const back = new Plane({ rotation: [-90, 0, 0], material: new Material({ doubleSided }) });
      return colorAt(drawn(flatScene(back, new Light([0, 0, 9], 'black', [0.6, 0.6, 0.6], 'black')), 65));
    }),
  );
  assertPixel(single, [0, 0, 0]);
  assertPixel(double, [0.6, 0.6, 0.6]);
});

test('see-through objects blend far to near, and a null background lets the page through', async (t) => {
  const [blended, clear] = await browser.run(t, () => {
    const pane = (z, color) => new Plane({ position: [0, 0, z], rotation: [90, 0, 0], color });
    const empty = Object.assign(new Scene(), { background: null });
    return [
      colorAt(drawn(flatScene(pane(1, [1, 0, 0, 0.5]), pane(-1, 'blue'), pane(0, [0, 1, 0, 0.5])))),
      pixelAt(drawn(empty)),
    ];
  });
  assertPixel(blended, [0.5, 0.25, 0.25]);
  assert.deepEqual(clear, [0, 0, 0, 0]);
});
