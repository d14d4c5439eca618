// Nothing here runs the garbage collector by hand: these are the habits of an ordinary program.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import {
  Camera,
  Cube,
  init,
  loadModel,
  loadScene,
  Material,
  Mesh,
  memoryUse,
  renderPixels,
  Scene,
  SceneNode,
  Sphere,
  Texture,
  writeArchive,
} from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { folderWith } from '../support/expect.js';
import { blue, green, png, red, squareObj } from '../support/files.js';

await init();

const mebibyte = 2 ** 20;
const side = 256;
const imageBytes = side * side * 4;
const plain = (color) => ({ width: side, height: side, data: Buffer.alloc(imageBytes, Buffer.from([...color, 255])) });
const plainPng = (color) => png(new Array(side).fill(new Array(side).fill(color)));

function sceneWith(options) {
  const scene = new Scene();
  scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: 1 }));
  scene.addObject(new Cube(options));
  return scene;
}

const picture = async (scene) => [...(await renderPixels(scene, { width: 2, height: 2 })).data];
const colorOf = async (scene) => (await picture(scene)).slice(0, 3);

/** Runs one of support/habits.js in a process of its own, and gives its peaks in MiB. */
async function peaksOf(habit, rounds) {
  const script = `import { measureHabit } from './tests/support/habits.js';
    const heap = await measureHabit('${habit}', ${rounds}, () => new Promise((resolve) => setTimeout(resolve, 4)));
    console.log(JSON.stringify({ heap, process: process.resourceUsage().maxRSS / 1024 }));`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], { cwd: root });
  return JSON.parse(stdout);
}

test('scenes that are disposed take the memory of one, even in a loop that never yields', async () => {
  // Each has a texture of 16 MiB.
  const peaks = await peaksOf('disposeScenesAtOnce', 40);
  assert.ok(peaks.heap < 2.5 * 16 && peaks.process < 20 * 16, JSON.stringify(peaks));
});

for (const habit of ['removeMeshes', 'renderMeshes', 'removeModels', 'replaceTextures']) {
  test(`${habit}, with no dispose, does not pile up`, async () => {
    // Each round leaves about 4 MiB. The collector works in the background, and is late on a busy machine.
    const peaks = await peaksOf(habit, habit === 'removeModels' ? 60 : 200);
    assert.ok(peaks.heap < 128, JSON.stringify(peaks));
  });
}

for (const habit of ['removeMeshesAtOnce', 'replaceTexturesAtOnce', 'removeTexturedAtOnce']) {
  test(`${habit}, in a loop that never yields, does not pile up`, async () => {
    // Each round leaves about 4 MiB, so 800 in all.
    const peaks = await peaksOf(habit, 200);
    assert.ok(peaks.heap < 64 && peaks.process < 400, JSON.stringify(peaks));
  });
}

test('what has been evicted from the engine comes back whichever way it is used', async () => {
  let count = 0;
  /** A wall of one colour before the camera, with a clone, a ball and a second colour out of sight. */
  function makeTree() {
    const positions = Array.from({ length: 100 }, () => [-9, -9, 0, 9, -9, 0, 0, 9 + count, 0]).flat();
    const [tree, texture, material] = [new SceneNode(), new Texture(plain(red)), new Material({ model: 'unlit' })];
    const wall = tree.addObject(new Mesh({ positions, texture, material }));
    const ball = tree.addObject(new Sphere({ segments: 40 + count++, position: [0, 0, -5] }));
    ball.material = new Material({ emissiveMap: new Texture(plain(green)) });
    return { tree, wall, ball, twin: wall.clone(), positions, texture };
  }
  const shows = (node, color) => {
    const scene = sceneWith({ visible: false });
    scene.addObject(node);
    return async () => assert.deepEqual(await colorOf(scene), color);
  };
  const uses = [
    ({ tree }) => shows(tree, red),
    ({ wall }) => shows(wall, red),
    ({ twin }) => shows(twin, red),
    ({ tree, wall }) => shows(tree.removeObject(wall), red),
    ({ tree }) => shows(tree.clone(), red),
    ({ tree, twin }) => tree.dispose() ?? shows(twin, red),
    ({ texture }) => shows(new Cube({ texture }), red),
    ({ ball }) => shows(new Cube({ texture: ball.material.emissiveMap }), green),
    ({ wall, texture }) => assert.equal(wall.texture, texture),
    ({ wall, positions }) => assert.deepEqual(wall.vertexPositions(), positions),
    ({ ball }) => assert.deepEqual(Object.assign(ball, { radius: 2 }).bounds().max[1], 2),
    ({ tree }) =>
      async () =>
        shows(await loadModel(await writeArchive(tree)), red)(),
  ];
  const trees = uses.map(makeTree);
  const { meshes } = memoryUse();
  for (let i = 0; i < 10; i++) new Texture({ width: 1024, height: 1024, data: new Uint8Array(2 ** 22) });
  assert.ok(memoryUse().meshes <= meshes - 2 * uses.length);
  for (const check of uses.map((use, i) => use(trees[i]))) await check?.();
});

test('thousands of tiny images do not each take an instance of the decoder', async () => {
  const peaks = await peaksOf('loadTinyImages', 3000);
  assert.ok(peaks.process < 200, JSON.stringify(peaks));
});

test('a damaged image among many spoils no other', async () => {
  const files = [red, green, null, blue].map((color) => (color ? png([[color]]) : plainPng(red).subarray(0, 60)));
  const scenes = files.map((file) => sceneWith({ texture: new Texture(new Blob([file])) }));
  const colors = await Promise.all(scenes.map(colorOf));
  assert.deepEqual([colors.toSpliced(2, 1), scenes[2].warnings.length], [[red, green, blue], 1]);
});

test("disposing a scene frees its images' memory at once, and a kept texture works in the next", async () => {
  const texture = new Texture(plain(green), { tiling: 3 });
  for (let round = 0; round < 3; round++) {
    const scene = sceneWith({ texture });
    assert.equal(scene.objects[1].texture, texture);
    assert.deepEqual(await colorOf(scene), round < 2 ? green : blue);
    const { bytes } = memoryUse();
    scene.dispose();
    assert.ok(bytes - memoryUse().bytes >= imageBytes);
    assert.deepEqual([texture.state, texture.width, texture.tiling.x, texture.disposed], ['ready', side, 3, false]);
    if (round === 1) texture.update(plain(blue));
  }
});

test('a kept material brings back its maps, and their files, whichever scenes have had them', async () => {
  const folder = folderWith({ 'a.png': plainPng(red) });
  const mask = new Texture(plain(red));
  const material = new Material({ layer1: new Texture(join(folder, 'a.png')), layerMask: mask });
  const [first, second] = [sceneWith({ material }), sceneWith({ texture: mask })];
  const archive = await writeArchive(first);
  first.dispose();
  assert.deepEqual(await colorOf(second), red);
  second.dispose();
  const third = sceneWith({ material });
  assert.deepEqual([await colorOf(third), await writeArchive(third)], [red, archive]);
  third.dispose();
  assert.equal(material.layerMask, mask);
  assert.deepEqual(await colorOf(sceneWith({ texture: material.layer1 })), red);
});

test('a kept HDR environment lights the next scene as it did the first', async () => {
  const header = Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${side} +X ${side}\n`);
  const environment = new Texture(new Blob([header, Buffer.alloc(imageBytes, Buffer.from([32, 16, 128, 130]))]));
  const pictures = [];
  for (let round = 0; round < 2; round++) {
    const scene = sceneWith({ material: new Material({ model: 'pbr' }) });
    Object.assign(scene, { environment, exposure: 0.2 });
    pictures.push(await picture(scene));
    scene.dispose();
  }
  assert.deepEqual(pictures[1], pictures[0]);
  assert.ok(pictures[0][2] > pictures[0][0] && pictures[0][0] > 0);
});

test('a node that was removed before its scene was disposed keeps its texture', async () => {
  const scene = sceneWith({ texture: new Texture(plain(blue)) });
  const [, cube] = scene.objects;
  scene.addObject(cube.clone());
  scene.removeObject(cube);
  scene.dispose();
  const next = sceneWith({ visible: false });
  next.addObject(cube);
  assert.deepEqual(await colorOf(next), blue);
});

test('after a scene or a model is disposed, loading it again shows what its image file holds by then', async () => {
  const folder = folderWith({
    's.xml': '<scene><cube id="square" texture="a.png"/></scene>',
    'sq.obj': squareObj('sq.mtl', 'x'),
    'sq.mtl': 'newmtl x\nmap_Kd a.png',
  });
  const kept = [];
  for (const load of [() => loadScene(join(folder, 's.xml')), () => loadModel(join(folder, 'sq.obj'))]) {
    for (const width of [1, 2, 3]) {
      writeFileSync(join(folder, 'a.png'), png([new Array(width).fill(red)]));
      const top = await load();
      kept.push(await top.find('square').texture.ready());
      top.dispose();
    }
  }
  assert.deepEqual(
    kept.map(({ width }) => width),
    [1, 2, 3, 1, 2, 3],
  );
});

test('texture.dispose() frees it at once, and takes it off whatever has it', async () => {
  const texture = new Texture(plain(red));
  const material = new Material({ layer1: texture, normalMap: texture });
  const scene = Object.assign(sceneWith({ texture, material, color: 'blue' }), { sky: texture });
  const loose = new Cube({ texture });
  assert.deepEqual(await colorOf(scene), red);
  const before = memoryUse();
  texture.dispose();
  texture.dispose();
  const after = memoryUse();
  assert.deepEqual([before.textures - after.textures, before.images - after.images, texture.disposed], [1, 1, true]);
  assert.ok(before.bytes - after.bytes >= imageBytes && before.bytes - after.bytes < mebibyte);
  assert.deepEqual([loose.texture, material.layer1, material.normalMap, scene.sky], [null, null, null, null]);
  assert.deepEqual(await colorOf(scene), blue);
  const uses = [
    () => texture.width,
    () => texture.wrap,
    () => texture.update(plain(red)),
    () => loose.setTexture(texture),
  ];
  for (const use of uses) assert.throws(use, { code: 'DISPOSED' });
  await assert.rejects(texture.ready(), { code: 'DISPOSED' });
});

test('disposing one texture of an address leaves its pixels to the others, in use or not', async () => {
  const path = join(folderWith({ 'a.png': plainPng(green) }), 'a.png');
  const [first, second, third] = [0, 1, 2].map(() => new Texture(path));
  const scene = sceneWith({ texture: third });
  first.dispose();
  assert.deepEqual(await colorOf(scene), green);
  scene.dispose();
  third.dispose();
  assert.deepEqual(await colorOf(sceneWith({ texture: second })), green);
});
