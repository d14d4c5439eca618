// Dynamic resolution, on modelled devices. No clock is read: a frame's time is a function of its scale.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { importSources } from '../support/game-sources.js';

const { ResolutionGovernor } = await importSources({
  stdin: { contents: "export * from './web/element/resolution-governor.ts';", resolveDir: root },
});

/** A 60 Hz display, which shows each frame for a whole number of refreshes. */
const onDisplay = (seconds) => Math.ceil(seconds * 60 - 1e-9) / 60;
const fillBound = (fullSeconds) => (scale) => onDisplay(fullSeconds * scale ** 2);

/** The scale of each frame, for so many seconds. */
function play(governor, seconds, timeAt, moves = true) {
  const scales = [];
  for (let [now, scale] = [0, 1]; now < seconds; scales.push(scale)) {
    const took = moves ? timeAt(scale, scales.length) : 1 / 60;
    now += took;
    scale = governor.update(took, moves);
  }
  return scales;
}

test('a quick device keeps every pixel, even through hitches', () => {
  const hitching = (_, frame) => (frame % 20 === 0 ? 0.25 : 1 / 60);
  assert.deepEqual(new Set(play(new ResolutionGovernor(), 10, hitching)), new Set([1]));
});

test('a slow device reaches 40 frames a second within a second, and a still picture is full size', () => {
  const [governor, timeAt] = [new ResolutionGovernor(), fillBound(0.06)];
  const scale = play(governor, 1, timeAt).at(-1);
  assert.ok(timeAt(scale) <= 1 / 40 && timeAt(scale / 0.8) > 1 / 40, `the scale is ${scale}`);
  assert.equal(play(governor, 0.2, timeAt, false).at(-1), 1);
  // The next drag starts from what has been learnt.
  assert.equal(play(governor, 0.25, timeAt).at(-1), scale);
});

test('tries at a higher resolution get rarer while they fail, and succeed once the load is lighter', () => {
  const governor = new ResolutionGovernor();
  const scales = play(governor, 60, fillBound(0.06));
  const rises = scales.filter((scale, i) => scale > scales[i - 1]).length;
  // After 2, 4, 8 and 16 seconds.
  assert.equal(rises, 4);
  assert.equal(play(governor, 120, fillBound(0.01)).at(-1), 1);
});

test('where fewer pixels gain nothing, as on a 30 Hz display, it goes back to all of them', () => {
  const scales = play(new ResolutionGovernor(), 20, () => 1 / 30);
  assert.ok(Math.min(...scales) < 0.5);
  assert.deepEqual(new Set(scales.slice(90)), new Set([1]));
});

test('single changes are drawn at full size, however slow the device', () => {
  const governor = new ResolutionGovernor();
  play(governor, 2, fillBound(0.2));
  play(governor, 1, null, false);
  assert.deepEqual([governor.update(0.2, true), governor.update(0.2, false)], [1, 1]);
});
