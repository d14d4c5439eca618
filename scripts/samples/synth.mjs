// A small synthesiser for the games' sounds. A sound is a Float32Array of mono samples from -1 to 1, and no function
// changes the sound that it is given. The same calls always give the same bytes.
//
//   const coin = envelope(tone({ wave: 'square', pitch: (t) => hertz(t < 0.07 ? 'B5' : 'E6'), seconds: 0.3 }), { decay: 0.1 });
//   const thud = envelope(lowPass(noise({ seconds: 0.2 }), glide(900, 80, 0.2)), { decay: 0.05 });
//   const tune = melody('C4 E4 G4:2 - C4+E4+G4:3', { tempo: 240 });
//   const bytes = wav(normalise(mix(coin, [gain(thud, 0.5), 0.1])));

/** Samples in a second. A second of sound is 44 kB. */
export const rate = 22050;

/** @typedef {Float32Array} Sound */
/** @typedef {number | ((seconds: number) => number)} Varying A constant, or a function of the time since the start. */

/** @param {Varying} value @param {number} index */
const at = (value, index) => (typeof value === 'function' ? value(index / rate) : value);

/** @param {number} seconds @returns {Sound} */
const silence = (seconds) => new Float32Array(Math.round(seconds * rate));

/** @param {number} seed @returns {() => number} Numbers from 0 up to 1. */
export function seeded(seed) {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** @param {string | number} note Such as 'A4' (440), 'F#3' or 'Bb2'. A number is already in hertz. */
export function hertz(note) {
  if (typeof note === 'number') return note;
  const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(note) ?? [];
  if (!letter) throw new Error(`"${note}" is not a note such as A4, F#3 or Bb2.`);
  const semitone = 'C D EF G A B'.indexOf(letter) + (accidental === '#' ? 1 : 0) - (accidental === 'b' ? 1 : 0);
  return 440 * 2 ** (Number(octave) - 4 + (semitone - 9) / 12);
}

/**
 * A pitch or a cutoff that slides exponentially, and then stays.
 * @param {string | number} from @param {string | number} to @param {number} seconds @returns {Varying}
 */
export function glide(from, to, seconds) {
  const [first, last] = [hertz(from), hertz(to)];
  return (time) => first * (last / first) ** Math.min(time / seconds, 1);
}

/** Smooths a waveform's discontinuity, which would cause aliasing. @param {number} phase @param {number} stride */
function polyBlep(phase, stride) {
  if (phase < stride) return -((1 - phase / stride) ** 2);
  return phase > 1 - stride ? (1 + (phase - 1) / stride) ** 2 : 0;
}

/** @type {Record<string, (phase: number, stride: number) => number>} */
const waves = {
  sine: (phase) => Math.sin(2 * Math.PI * phase),
  triangle: (phase) => 4 * Math.abs(((phase + 0.75) % 1) - 0.5) - 1,
  saw: (phase, stride) => 2 * phase - 1 - polyBlep(phase, stride),
  square: (phase, stride) => (phase < 0.5 ? 1 : -1) + polyBlep(phase, stride) - polyBlep((phase + 0.5) % 1, stride),
};

/**
 * @param {{ wave?: 'sine' | 'triangle' | 'saw' | 'square', pitch: Varying | string, seconds: number,
 *   vibrato?: number, vibratoRate?: number }} options `vibrato` is in semitones, and its rate in hertz.
 */
export function tone({ wave = 'sine', pitch, seconds, vibrato = 0, vibratoRate = 6 }) {
  const frequency = typeof pitch === 'string' ? hertz(pitch) : pitch;
  let phase = 0;
  return silence(seconds).map((_, i) => {
    const stride = (at(frequency, i) * 2 ** ((vibrato * Math.sin((2 * Math.PI * vibratoRate * i) / rate)) / 12)) / rate;
    const sample = waves[wave](phase, stride);
    phase = (phase + stride) % 1;
    return sample;
  });
}

/** White noise. @param {{ seconds: number, seed?: number }} options */
export function noise({ seconds, seed = 1 }) {
  const next = seeded(seed);
  return silence(seconds).map(() => 2 * next() - 1);
}

/** @param {Sound} sound @param {Varying} volume */
export const gain = (sound, volume) => sound.map((sample, i) => sample * at(volume, i));

/**
 * Rises for `attack`, falls by a factor of e in each `decay`, and fades out over the last `release`.
 * @param {Sound} sound
 * @param {{ attack?: number, decay?: number, release?: number }} [shape] In seconds.
 */
export function envelope(sound, { attack = 0.005, decay = Number.POSITIVE_INFINITY, release = 0.02 } = {}) {
  const end = (sound.length - 1) / rate;
  return gain(sound, (time) => {
    const level = time < attack ? time / attack : Math.exp((attack - time) / decay);
    return end - time < release ? (level * (end - time)) / release : level;
  });
}

/**
 * A two-pole state-variable filter, which stays stable while its cutoff moves.
 * @param {(low: number, band: number, high: number) => number} output
 * @returns {(sound: Sound, cutoff: Varying, resonance?: number) => Sound} The cutoff is in hertz, and the resonance is Q.
 */
function filter(output) {
  return (sound, cutoff, resonance = Math.SQRT1_2) => {
    let [first, second] = [0, 0];
    return sound.map((sample, i) => {
      const g = Math.tan(Math.PI * Math.min(at(cutoff, i) / rate, 0.49));
      const band = (first + g * (sample - second)) / (1 + g * (g + 1 / resonance));
      const low = second + g * band;
      [first, second] = [2 * band - first, 2 * low - second];
      return output(low, band / resonance, sample - band / resonance - low);
    });
  };
}

export const lowPass = filter((low) => low);
export const bandPass = filter((_low, band) => band);
export const highPass = filter((_low, _band, high) => high);

/** Soft clipping, for punch. @param {Sound} sound @param {number} amount From about 1 to 10. */
export const drive = (sound, amount) => sound.map((sample) => Math.tanh(sample * amount) / Math.tanh(amount));

/** Adds sounds up. @param {(Sound | [Sound, number])[]} parts Each is a sound, or a sound and the second that it starts at. */
export function mix(...parts) {
  const placed = parts.map((part) => (Array.isArray(part) ? part : /** @type {const} */ ([part, 0])));
  const ends = placed.map(([sound, start]) => Math.round(start * rate) + sound.length);
  const sum = new Float32Array(Math.max(0, ...ends));
  for (const [sound, start] of placed) {
    const offset = Math.round(start * rate);
    for (let i = 0; i < sound.length; i++) sum[offset + i] += sound[i];
  }
  return sum;
}

/** @param {Sound} sound @param {{ delay?: number, feedback?: number, repeats?: number }} [options] */
export function echo(sound, { delay = 0.15, feedback = 0.35, repeats = 4 } = {}) {
  /** @type {[Sound, number][]} */
  const copies = Array.from({ length: repeats + 1 }, (_, i) => [gain(sound, feedback ** i), i * delay]);
  return mix(...copies);
}

/** @param {number} pitch @param {number} seconds */
const pluck = (pitch, seconds) => envelope(tone({ wave: 'triangle', pitch, seconds }), { decay: 0.25 });

/**
 * @param {string} notes Such as 'C4 E4:2 - C4+E4+G4:0.5': `:` gives the beats, `-` is a rest, `+` makes a chord, and `|` is ignored.
 * @param {{ tempo?: number, voice?: (pitch: number, seconds: number) => Sound }} [options] The tempo is in beats a minute.
 */
export function melody(notes, { tempo = 120, voice = pluck } = {}) {
  /** @type {[Sound, number][]} */
  const parts = [];
  let time = 0;
  for (const word of notes.split(/[\s|]+/).filter(Boolean)) {
    const [chord, beats = '1'] = word.split(':');
    const seconds = (Number(beats) * 60) / tempo;
    if (chord !== '-') for (const note of chord.split('+')) parts.push([voice(hertz(note), seconds), time]);
    time += seconds;
  }
  return mix(silence(time), ...parts);
}

/** Makes a loop with no seam: what lies beyond its end is added to its start. @param {Sound} sound @param {number} seconds */
export function loop(sound, seconds) {
  const result = silence(seconds);
  for (let i = 0; i < sound.length; i++) result[i % result.length] += sound[i];
  return result;
}

/** @param {Sound} sound @param {number} [peak] */
export function normalise(sound, peak = 0.9) {
  const loudest = sound.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return gain(sound, loudest > 0 ? peak / loudest : 0);
}

/** Mono PCM of 16 bits. @param {Sound} sound */
export function wav(sound) {
  const width = 2;
  const size = sound.length * width;
  const file = Buffer.alloc(44 + size);
  file.write('RIFF....WAVEfmt ');
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20);
  file.writeUInt16LE(1, 22);
  file.writeUInt32LE(rate, 24);
  file.writeUInt32LE(rate * width, 28);
  file.writeUInt16LE(width, 32);
  file.writeUInt16LE(8 * width, 34);
  file.write('data', 36);
  file.writeUInt32LE(size, 40);
  sound.forEach((sample, i) => {
    const clipped = Math.min(Math.max(sample, -1), 1);
    file.writeInt16LE(Math.round(clipped * 32767), 44 + width * i);
  });
  return file;
}
