import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Camera, loadScene, renderPixels, SceneNode } from 'fwgl';
import { Cloth, init } from 'fwgl/physics';
import { assertClose, folderWith } from '../support/expect.js';
import { blue, green, quartersPng, red, yellow } from '../support/files.js';
import { ball, emptyScene, play, yard } from '../support/physics.js';

await init();

function cloth(scene, node, options) {
  return new Cloth(scene.addObject(new SceneNode(node)), { segments: 10, ...options });
}

const level = { position: [0, 3, 0], rotation: [-90, 0, 0] };
const [middle, lastRow] = [60, 115];

test('a level sheet swings down from its pins, and hangs at its own length', (t) => {
  const scene = emptyScene(t);
  const sheet = cloth(scene, level, { pin: 'top' });
  assertClose([sheet.points()[0], sheet.points()[120]].flat(), [-1, 3, -1, 1, 3, 1]);
  play(scene, 12);
  assertClose(sheet.points()[0], [-1, 3, -1]);
  const [, y, z] = sheet.points()[lastRow];
  assertClose(y, 1, 0.03);
  assertClose(z, -1, 0.2);
});

test('a sheet drapes over a ball without entering it, unless it ignores it', (t) => {
  const scene = yard(t);
  ball(scene, [0, 2, 0], { type: 'static', layer: 'balls' });
  const [draped, passing] = [cloth(scene, level), cloth(scene, level, { ignores: 'balls' })];
  play(scene, 2.5);
  assertClose(draped.points()[middle], [0, 2.53, 0], 0.05);
  assert.ok(draped.points()[0][1] < 2);
  assert.ok(draped.points().every(([x, y, z]) => Math.hypot(x, y - 2, z) > 0.5));
  assertClose(passing.points()[middle][1], 0.03, 0.02);
});

test('wind blows a flag out, and stiffness holds a sheet out', (t) => {
  const scene = yard(t);
  const [calm, windy] = [0, 12].map((speed) =>
    cloth(scene, { position: [0, 9, 0] }, { pin: 'left', wind: [speed, 0, 1] }),
  );
  ball(scene, [9, 2, 0], { type: 'static' });
  const card = cloth(scene, { ...level, position: [9, 2.6, 0] }, { stiffness: 1 });
  play(scene, 3);
  assert.ok(windy.points()[10][0] > 0.6 && windy.points()[10][1] > calm.points()[10][1] + 0.5);
  assert.ok(card.points()[5][1] > 2.3, `${card.points()[5]}`);
});

test('pins follow their node, and a teleport takes the whole sheet', (t) => {
  const scene = emptyScene(t);
  const banner = cloth(scene, {}, { pin: 'top-left top-right' });
  play(scene, 1, (time) => banner.node.setPosition([0, 0, time * 3]));
  const [, , z] = banner.node.position;
  assertClose(banner.points()[10], [1, 1, z], 1e-3);
  assert.ok(banner.points()[lastRow][2] < z - 0.3);
  banner.node.setPosition([100, 0, 0]);
  play(scene, 0.1);
  assert.ok(banner.points().every(([x]) => Math.abs(x - 100) < 1.1));
});

test('it is drawn where it is, in its colour, and goes when it is disposed', async (t) => {
  const scene = emptyScene(t);
  scene.background = 'black';
  scene.addCamera(new Camera({ position: [0, 2, 5], target: [0, 2, 0], projection: 'orthographic', viewHeight: 4 }));
  const sheet = cloth(scene, level, { pin: 'top', color: 'red' });
  const redShare = async () => {
    const { data } = await renderPixels(scene, { width: 40, height: 40 });
    return data.filter((value, i) => i % 4 === 0 && value > 20 && data[i + 1] < value / 2).length / 1600;
  };
  assert.equal(await redShare(), 0);
  play(scene, 12);
  assertClose(await redShare(), 0.25, 0.04);
  sheet.dispose();
  assert.equal(await redShare(), 0);
});

test('its texture is found beside its file, and is the right way up', async (t) => {
  const text = `<scene>
    <camera position="0 0 5" projection="orthographic" viewHeight="2"/>
    <light ambient="1 1 1" diffuse="black" specular="black"/>
    <group><cloth texture="quarters.png"/></group>
  </scene>`;
  const scene = await loadScene(join(folderWith({ 'flag.xml': text, 'quarters.png': quartersPng }), 'flag.xml'));
  t.after(() => scene.dispose());
  const { data } = await renderPixels(scene, { width: 20, height: 20 });
  const quarters = [105, 115, 305, 315].flatMap((pixel) => [...data.slice(pixel * 4, pixel * 4 + 3)]);
  assertClose(quarters, [red, green, blue, yellow].flat(), 30);
});
