// Opacity and a colour's alpha fade everything, and a surface's own alpha follows its alphaMode.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  Camera,
  Cube,
  init,
  loadModel,
  loadScene,
  Material,
  renderPixels,
  renderSvg,
  Scene,
  Sprite,
  Texture,
  writeArchive,
  writeGlb,
  XMLReader,
  XMLWriter,
} from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { assertClose, folderWith } from '../support/expect.js';
import { alphaModes, expectedQuarters, squareGlb } from '../support/faded.js';
import { png } from '../support/files.js';
import { assertValidGlb } from '../support/validate.js';

await init();

function staged(node) {
  const scene = new Scene();
  scene.background = 'black';
  scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: 2 }));
  scene.addObject(node);
  return scene;
}

async function quartersOf(scene) {
  const { data } = await renderPixels(scene, { width: 8, height: 8 });
  return [9, 14, 49, 54].flatMap((pixel) => [...data.subarray(pixel * 4, pixel * 4 + 3)]);
}

const grey = (level) => new Array(12).fill(level * 255);
const whiteTexture = () => new Texture(new Blob([png([[[255, 255, 255]]])]));

/** The scene as each format gives it back. */
async function savedCopies(scene) {
  const glb = await writeGlb(scene);
  await assertValidGlb(glb);
  return [
    await new XMLReader().parseText(new XMLWriter().write(scene)),
    staged(await loadModel(await writeArchive(scene))),
    staged(await loadModel(glb)),
  ];
}

for (const mode of alphaModes) {
  test(`a glTF's ${mode} material fades by its opacity and its object's alpha, and is saved so`, async () => {
    const folder = folderWith({ 'a.glb': squareGlb(mode, { alpha: 0.6 }) });
    const scene = staged(await loadModel(join(folder, 'a.glb')));
    const square = scene.find('square');
    for (const [fade, change] of [
      [1, () => {}],
      [0.4, () => (square.material.opacity *= 0.4)],
      [0.2, () => (square.color.a = 0.5)],
    ]) {
      change();
      for (const each of [scene, ...(await savedCopies(scene))])
        assertClose(await quartersOf(each), expectedQuarters(mode, 0.6, fade), 1.5);
    }
    assert.deepEqual(scene.warnings, []);
  });
}

test("an OPAQUE material ignores its vertices' alpha, faded or not, and in a GLB", async () => {
  const colors = new Array(4).fill([1, 1, 1, 0.2]);
  const more = (file, { attributes }) => Object.assign(attributes, { COLOR_0: file.accessor(colors, 'VEC4') });
  const scene = staged(await loadModel(squareGlb('OPAQUE', { textured: false, more })));
  assertClose(await quartersOf(scene), grey(1), 1);
  scene.find('square').material.opacity = 0.5;
  for (const each of [scene, ...(await savedCopies(scene))]) assertClose(await quartersOf(each), grey(0.5), 1);
});

test("a colour's alpha fades a textured cube, a sprite and a cube's faces, and so does a tint's", async () => {
  const color = [1, 0, 0, 0.25];
  const nodes = [
    new Cube({ texture: whiteTexture(), color }),
    new Sprite({ texture: whiteTexture(), color, size: 2 }),
    new Cube({ material: new Material({ frontFace: whiteTexture() }), color }),
    new Cube({ material: new Material({ tint: [1, 1, 1, 0.25] }) }),
  ];
  const scenes = nodes.map(staged);
  for (const scene of scenes) assertClose(await quartersOf(scene), grey(0.25), 1);
  for (const scene of [scenes[0], scenes[3]])
    for (const each of await savedCopies(scene)) assertClose(await quartersOf(each), grey(0.25), 1);
  assert.match(await renderSvg(scenes[0]), /fill-opacity="0?\.25"/);
  nodes[0].color.a = 0;
  assert.match(scenes[0].diagnose().join(), /fully transparent/);
});

test('tweens and clips fade an opaque model, in SVG too', async () => {
  const scene = staged(await loadModel(squareGlb('OPAQUE', { textured: false })));
  const square = scene.find('square');
  assertClose(await quartersOf(scene), grey(1), 1);
  square.addClip({ name: 'out', tracks: [{ property: 'material.opacity', times: [0, 1], values: [1, 0] }] });
  const playback = square.play('out');
  scene.update(0.75);
  assertClose(await quartersOf(scene), grey(0.25), 1);
  assert.match(await renderSvg(scene), /fill-opacity="0?\.25"/);
  playback.stop();
  scene.update(0);
  square.material.opacity = 1;
  square.texture = whiteTexture();
  square.tween({ color: [1, 1, 1, 0] }, 1, { easing: 'linear' });
  scene.update(0.5);
  assertClose(await quartersOf(scene), grey(0.5), 1);
});

test("a glTF's own clip of its factor's alpha means what the material's mode says", async () => {
  const pointer = '/materials/0/pbrMetallicRoughness/baseColorFactor';
  const more = (file) =>
    file.add('animations', {
      samplers: [{ input: file.accessor([0, 1], 'SCALAR'), output: file.accessor([1, 1, 1, 1, 1, 1, 1, 0], 'VEC4') }],
      channels: [{ sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } } }],
    });
  const plain = { OPAQUE: [1, 1], MASK: [1, 0], BLEND: [0.6, 0.3] };
  for (const mode of alphaModes) {
    for (const textured of [true, false]) {
      const scene = staged(await loadModel(squareGlb(mode, { textured, more })));
      scene.objects[1].play();
      for (const [i, seconds] of [0.4, 0.3].entries()) {
        scene.update(seconds);
        const expected = textured ? expectedQuarters(mode, [0.6, 0.3][i], 1) : grey(plain[mode][i]);
        assertClose(await quartersOf(scene), expected, 1.5);
      }
    }
  }
});

test('pick passes the holes of a cut-out, wherever its mapping puts them, and a plain ray does not', async () => {
  const scene = staged(await loadModel(squareGlb('MASK')));
  scene.addObject(new Cube({ id: 'behind', position: [0, 0, -3] }));
  await scene.ready();
  // Before any draw, the picture is 800 by 600.
  const picked = () => [150, 450].flatMap((y) => [250, 550].map((x) => scene.pick(x, y).object.id)).join();
  assert.equal(picked(), 'behind,behind,square,square');
  Object.assign(scene.find('square').texture, { offset: [0, 1], wrapV: 'mirror' });
  assert.equal(picked(), 'square,square,behind,behind');
  Object.assign(scene.find('square').texture, { offset: [0.5, -3], wrapV: 'repeat' });
  scene.find('square').material.alphaCutoff = 0.9;
  assert.equal(picked(), 'behind,behind,square,behind');
  assert.equal(scene.raycast([-0.5, 0.5, 5], [0, 0, -1]).object.id, 'square');
});

test("a mask's opacity counts toward its cutoff in an archive of version 3, and fades it in version 4", async () => {
  const open = (name) => loadScene(join(root, 'tests/stored/masks', name));
  assertClose(await quartersOf(await open('version-3.fwgl')), expectedQuarters('MASK', 0.6, 1), 1.5);
  assertClose(await quartersOf(await open('version-4.fwgl')), expectedQuarters('MASK', 0.6, 0.4), 1.5);
});
