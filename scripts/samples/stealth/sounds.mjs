// The stealth game's sounds and music.
import { echo, envelope, gain, glide, loop, lowPass, melody, mix, noise, normalise, tone } from '../synth.mjs';

/** @typedef {(pitch: number, seconds: number) => Float32Array} Voice */

/** @type {Voice} */
const bell = (pitch) =>
  mix(
    envelope(tone({ pitch, seconds: 0.35 }), { decay: 0.12 }),
    gain(envelope(tone({ pitch: pitch * 3, seconds: 0.1 }), { decay: 0.03 }), 0.25),
  );
/** @type {Voice} */
const bass = (pitch, seconds) => envelope(lowPass(tone({ wave: 'saw', pitch, seconds }), pitch * 4), { decay: 0.13 });
/** @type {Voice} */
const horn = (pitch, seconds) =>
  envelope(lowPass(tone({ wave: 'saw', pitch, seconds, vibrato: 0.4 }), 1100), { attack: 0.03, release: 0.06 });
/** @type {(from: number, to: number, seconds: number) => Float32Array} */
const theremin = (from, to, seconds) =>
  envelope(tone({ pitch: glide(from, to, seconds), seconds, vibrato: 1.2, vibratoRate: 11 }), {
    attack: 0.1,
    release: 0.3,
  });

/** Four bars of staccato quavers. */
function music() {
  const tempo = 216;
  const steps = 'D3 - A2 - D3 - A2 C#3 | D3 - A2 - F3 E3 D3 - | G2 - D3 - Bb2 - D3 - | A2 - E3 - A2 Bb2 B2 C#3';
  const tune = '- F4 - A4 - G#4 A4 - | - - D5 - - - - - | - Bb4 - D5 - C#5 D5 - | E5 - C#5 - A4 - - -';
  const both = mix(melody(steps, { tempo, voice: bass }), gain(melody(tune, { tempo, voice: bell }), 0.3));
  return loop(both, (32 * 60) / tempo);
}

export const stealthSounds = {
  tap: normalise(envelope(tone({ pitch: glide(500, 900, 0.05), seconds: 0.07 }), { decay: 0.025 }), 0.3),
  steal: normalise(melody('D5 F#5 A5', { tempo: 900, voice: bell }), 0.7),
  puzzled: normalise(envelope(tone({ wave: 'triangle', pitch: glide(220, 440, 0.22), seconds: 0.25 })), 0.6),
  alarm: normalise(
    envelope(tone({ pitch: 2100, seconds: 0.45, vibrato: 1.5, vibratoRate: 32 }), { release: 0.1 }),
    0.3,
  ),
  scrape: normalise(envelope(lowPass(noise({ seconds: 0.42 }), 320, 3), { attack: 0.04, release: 0.12 }), 0.6),
  stuck: normalise(melody('A2 F2', { tempo: 520, voice: bass }), 0.7),
  gate: normalise(mix(gain(bass(55, 0.4), 2), [melody('A4 E5', { tempo: 500, voice: bell }), 0.1]), 0.7),
  open: normalise(theremin(1200, 440, 1), 0.35),
  won: normalise(
    mix(echo(melody('D5 F#5 A5 D6', { tempo: 480, voice: bell })), [gain(theremin(400, 1600, 1), 0.4), 1]),
    0.7,
  ),
  caught: normalise(melody('F3 E3 Eb3 D3:3', { tempo: 280, voice: horn }), 0.6),
  music: normalise(music(), 0.8),
};
