// The sounds of the examples, which go in scenes/sounds.
import { envelope, gain, glide, loop, lowPass, melody, mix, noise, normalise, tone } from './synth.mjs';

/** @param {'sine' | 'triangle'} wave @param {number} decay @returns {(pitch: number, seconds: number) => Float32Array} */
const voice = (wave, decay) => (pitch) => envelope(tone({ wave, pitch, seconds: decay * 5 }), { decay });

/** @param {string} tune @param {string} bass @param {number} tempo Eight beats make the loop. */
function music(tune, bass, tempo) {
  const parts = [
    melody(tune, { tempo, voice: voice('triangle', 0.14) }),
    melody(bass, { tempo, voice: voice('sine', 0.3) }),
  ];
  return normalise(loop(mix(...parts), (8 * 60) / tempo), 0.35);
}

/** By name. */
export function sounds() {
  // Whole numbers of waves fit in the loop, and the filter has settled by the half that is kept.
  const buzz = lowPass(tone({ wave: 'saw', pitch: 180, seconds: 1 }), 1400);
  const click = envelope(gain(noise({ seconds: 0.03 }), 0.4), { attack: 0.001, decay: 0.006 });
  const pop = envelope(tone({ pitch: glide(300, 900, 0.08), seconds: 0.2 }), { decay: 0.04 });
  const throb = gain(buzz.slice(buzz.length / 2), (time) => 1 + 0.25 * Math.sin(2 * Math.PI * 12 * time));
  return {
    buzz: normalise(throb, 0.4),
    pop: normalise(mix(pop, click), 0.7),
    day: music('C5 E5 G5 E5 A5 G5 E5 D5', 'C3:2 G3:2 F3:2 G3:2', 240),
    night: music('A4:2 C5 E5 B4:3 -', 'A2:4 E3:4', 200),
  };
}
