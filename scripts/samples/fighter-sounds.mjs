// The fighting game's sounds.
import { bandPass, drive, envelope, gain, glide, lowPass, melody, mix, noise, normalise, tone } from './synth.mjs';

/** A falling tone under a burst of noise. @param {number} pitch @param {number} crack @param {number} seconds */
function impact(pitch, crack, seconds) {
  const body = envelope(tone({ pitch: glide(pitch, 45, seconds / 2), seconds }), {
    attack: 0.001,
    decay: seconds / 3.5,
  });
  const slap = envelope(lowPass(noise({ seconds }), glide(crack, 300, seconds / 2)), { attack: 0.001, decay: 0.035 });
  return drive(mix(body, gain(slap, 1.3)), 3);
}

/** @param {number} pitch @param {number[]} overtones @param {number} seconds */
function struck(pitch, overtones, seconds) {
  const partials = overtones.map((ratio, i) =>
    gain(envelope(tone({ pitch: pitch * ratio, seconds }), { attack: 0.002, decay: seconds / (3.5 + i) }), 1 / (i + 1)),
  );
  return mix(...partials);
}

/** @param {number} from @param {number} to @param {number} seconds */
function rush(from, to, seconds) {
  return envelope(bandPass(noise({ seconds }), glide(from, to, seconds), 2), {
    attack: seconds * 0.6,
    release: seconds * 0.4,
  });
}

/** By name. */
export function fighterSounds() {
  const zap = envelope(
    tone({ wave: 'saw', pitch: glide(900, 160, 0.35), seconds: 0.35, vibrato: 2, vibratoRate: 35 }),
    { decay: 0.15 },
  );
  return {
    punch: normalise(impact(220, 6000, 0.24)),
    kick: normalise(impact(150, 3500, 0.34)),
    block: normalise(mix(struck(480, [1, 1.7, 2.9], 0.14), gain(impact(200, 2500, 0.1), 0.5)), 0.6),
    swing: normalise(rush(400, 2200, 0.22), 0.35),
    missile: normalise(mix(lowPass(zap, 2500), rush(2500, 600, 0.3)), 0.5),
    jump: normalise(rush(250, 900, 0.16), 0.3),
    fall: normalise(mix(impact(100, 1500, 0.5), [gain(impact(90, 900, 0.25), 0.4), 0.2])),
    gong: normalise(struck(196, [1, 1.51, 2.03, 2.74, 3.76, 5.4], 1.4), 0.7),
    learnt: normalise(melody('E5 B5:2', { tempo: 640 }), 0.3),
  };
}
