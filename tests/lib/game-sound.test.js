import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Cube, loadScene } from 'fwgl';
import { init, mixer, Sound } from 'fwgl/game';
import {
  bandPass,
  envelope,
  hertz,
  highPass,
  loop,
  lowPass,
  melody,
  noise,
  rate,
  tone,
  wav,
} from '../../scripts/samples/synth.mjs';
import { assertClose, folderWith, fwglError } from '../support/expect.js';

test('in Node, sound is silent and harmless, and a missing file is a warning with its line', async (t) => {
  t.mock.method(console, 'warn', () => {});
  await init();
  const folder = folderWith({
    'hum.wav': wav(tone({ pitch: 220, seconds: 0.1 })),
    'a.xml':
      '<scene><cube><sound name="hum" src="hum.wav" loop="true" autoplay="true"/></cube>\n<sound src="gone.wav"/></scene>',
  });
  const scene = await loadScene(join(folder, 'a.xml'));
  scene.update(1);
  const hum = Sound.named(scene, 'hum');
  hum.play();
  Sound.play(hum.node, 'pop.wav', { volume: 0.5 });
  Sound.playMusic(scene, 'theme.wav');
  mixer.setVolume('music', 0.25);
  await scene.ready();
  assert.deepEqual([hum.playing, mixer.started, mixer.output, mixer.volume('music')], [false, false, null, 0.25]);
  assert.deepEqual(
    scene.warnings.map(({ code }) => code),
    ['FILE_NOT_FOUND'],
  );
  assert.match(scene.warnings[0].message, /line 2.*gone\.wav/);
  assert.throws(() => Sound.play(new Cube(), 'pop.wav'), fwglError('INVALID_ARGUMENT', /in no scene/));
  assert.throws(
    () => Sound.play(scene, 'pop.wav', { volum: 1 }),
    fwglError('INVALID_ARGUMENT', /Did you mean "volume"/),
  );
  assert.throws(() => mixer.setVolume('music', Number.NaN), fwglError('INVALID_ARGUMENT', /finite/));
});

/** The amplitude at one frequency, over a sound's second half. */
function amplitude(sound, frequency) {
  const half = [...sound.subarray(sound.length / 2)];
  const sum = (wave) =>
    half.reduce((total, sample, i) => total + sample * wave((2 * Math.PI * frequency * i) / rate), 0);
  return (2 * Math.hypot(sum(Math.sin), sum(Math.cos))) / half.length;
}

test("the synthesiser's waves have their Fourier series, and its filters their Butterworth gains", () => {
  const { PI, SQRT1_2 } = Math;
  const series = {
    sine: [1, 0, 0],
    square: [4 / PI, 0, 4 / PI / 3],
    saw: [2 / PI, 1 / PI, 2 / PI / 3],
    triangle: [8 / PI ** 2, 0, 8 / PI ** 2 / 9],
  };
  for (const [wave, expected] of Object.entries(series)) {
    const sound = tone({ wave, pitch: 'A2', seconds: 0.4 });
    assertClose(
      [110, 220, 330].map((frequency) => amplitude(sound, frequency)),
      expected,
      0.005,
    );
  }
  const sine = tone({ pitch: 400, seconds: 0.4 });
  const filtered = [lowPass(sine, 400), highPass(sine, 400), bandPass(sine, 400), lowPass(sine, 100)];
  assertClose(
    filtered.map((sound) => amplitude(sound, 400)),
    [SQRT1_2, SQRT1_2, 1, 1 / Math.hypot(1, 16)],
    0.002,
  );
});

test("the synthesiser's notes, envelopes, loops and noise are as they say", () => {
  assertClose(['C4', 'F#3', 'Bb5'].map(hertz), [261.63, 185, 932.33], 0.01);
  const tune = melody('C4:0.5 | -:0.5 A4+A5', { tempo: 60, voice: (pitch, seconds) => tone({ pitch, seconds }) });
  assertClose([tune.length / rate, amplitude(tune, 440), amplitude(tune, 880)], [2, 1, 1], 0.001);
  const shaped = envelope(new Float32Array(rate).fill(1), { attack: 0.2, decay: 0.2 });
  assertClose([0, 0.1, 0.4].map((time) => shaped[time * rate]).concat(shaped.at(-1)), [0, 0.5, 1 / Math.E, 0]);
  assert.deepEqual([...loop(Float32Array.of(1, 2, 3), 2 / rate)], [4, 2]);
  const [a, b, c] = [1, 1, 2].map((seed) => noise({ seconds: 0.01, seed }).join());
  assert.ok(a === b && a !== c);
});
