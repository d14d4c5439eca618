import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Camera, loadScene, renderPixels, SceneNode } from 'fwgl';
import { Cloth, init } from 'fwgl/physics';
import { assertClose, folderWith } from '../support/expect.js';
import { blue, green, quartersPng, red, yellow } from '../support/files.js';
import { ball, emptyScene, g, play, yard } from '../support/physics.js';

await init();

function cloth(scene, node, options) {
  return new Cloth(scene.addObject(new SceneNode(node)), { segments: 10, ...options });
}

const level = { position: [0, 3, 0], rotation: [-90, 0, 0] };
const [firstRow, middle, lastRow] = [5, 60, 115];
/** The defaults. The sheet is square, and weighs 1 kg. */
const [side, thickness] = [2, 0.03];
/** Air slows it by drag × speed², where drag is half the air's density × a drag coefficient × area / mass. */
const [faceDrag, edgeDrag] = [0.7, 0.08].map((factor) => factor * side ** 2);
/** From the centre of a ball of radius 0.5 to the sheet that lies on it. */
const clearance = 0.5 + thickness;

const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
const nearestTo = (centre, sheet) => Math.min(...sheet.points().map((point) => distance(point, centre)));

test('a level sheet swings down from its pins, and hangs at its own length', (t) => {
  const scene = emptyScene(t);
  const sheet = cloth(scene, level, { pin: 'top' });
  assertClose([sheet.points()[0], sheet.points()[120]].flat(), [-1, 3, -1, 1, 3, 1]);
  play(scene, 12);
  assertClose(sheet.points()[0], [-1, 3, -1]);
  const [, y, z] = sheet.points()[lastRow];
  // Under quadratic drag, a pendulum's amplitude after a time t is at most 3π / (4 × drag × ω × t).
  // The sheet's 10 rows have 10 modes, of which the nth has an ω of at least n × √(g / length).
  const modes = Array.from({ length: 10 }, (_, i) => (i + 1) * Math.sqrt(g / side));
  const amplitude = modes.reduce((sum, omega) => sum + (3 * Math.PI) / (4 * faceDrag * omega * 12), 0);
  assertClose(z, -1, amplitude);
  // A straight one then rises by amplitude² / (2 × length), and a curved one by less than twice that.
  assertClose(y, 3 - side, amplitude ** 2 / side);
});

test('a sheet drapes over a ball without entering it, unless it ignores it', (t) => {
  const scene = yard(t);
  ball(scene, [0, 2, 0], { type: 'static', layer: 'balls' });
  const [draped, passing] = [cloth(scene, level), cloth(scene, level, { ignores: 'balls' })];
  play(scene, 2.5);
  assertClose(draped.points()[middle], [0, 2 + clearance, 0], thickness);
  // A corner is √2 from the middle, which is more than the quarter circle down to the ball's equator.
  assert.ok(draped.points()[0][1] < 2);
  assertClose(nearestTo([0, 2, 0], draped), clearance);
  assertClose(passing.points()[middle][1], thickness);
});

test('wind blows a flag out, and stiffness holds a sheet out', (t) => {
  const scene = yard(t);
  const [calm, windy] = [0, 12].map((speed) =>
    cloth(scene, { position: [0, 9, 0] }, { pin: 'left', wind: [speed, 0, 1] }),
  );
  ball(scene, [9, 2, 0], { type: 'static' });
  const card = cloth(scene, { ...level, position: [9, 2.6, 0] }, { stiffness: 1 });
  play(scene, 3);
  // A flag lies along the sum of its weight and its drag. Its ripples, of slope 0.3 at most, shorten it.
  const droop = Math.atan(g / (edgeDrag * 12 ** 2));
  const [x, y] = windy.points()[10];
  assert.ok(x > -1 + side * Math.cos(droop) * Math.cos(Math.atan(0.3)), `${x}`);
  assert.ok(y > 10 - side * Math.sin(droop), `${y}`);
  assert.ok(calm.points()[10][1] < 9, 'with no wind, the top corner falls past the middle of the pole');
  // The card may tip, but it stays flat on the ball. The edges of a limp sheet would be a ball's width apart.
  assertClose(distance(card.points()[firstRow], card.points()[lastRow]), side, thickness);
  assertClose(nearestTo([9, 2, 0], card), clearance, 1e-3);
});

test('pins follow their node, and a teleport takes the whole sheet', (t) => {
  const scene = emptyScene(t);
  const banner = cloth(scene, {}, { pin: 'top-left top-right' });
  play(scene, 1, (time) => banner.node.setPosition([0, 0, time * 3]));
  const [, , z] = banner.node.position;
  assertClose(banner.points()[10], [1, 1, z], 1e-3);
  // It trails at least at the angle where drag × cos² = g × sin, since the drag along it only adds to that.
  const drag = faceDrag * 3 ** 2;
  const sine = (Math.hypot(g, 2 * drag) - g) / (2 * drag);
  assert.ok(banner.points()[lastRow][2] < z - side * sine);
  banner.node.setPosition([100, 0, 0]);
  play(scene, 0.1);
  // Sideways, no point has had time to go farther than it could fall.
  assert.ok(banner.points().every(([x]) => Math.abs(x - 100) < side / 2 + (g * 0.1 ** 2) / 2));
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
  // It covers 20 by 20 pixels, give or take a row and a column.
  assertClose((await redShare()) * 1600, 20 ** 2, 21 ** 2 - 20 ** 2);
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
  // Each pixel is 0.05 texels off its texel's centre on both axes, so bilinear filtering gives that a weight of 0.95².
  assertClose(quarters, [red, green, blue, yellow].flat(), Math.ceil(255 * (1 - 0.95 ** 2)));
});
