// Two profile animations, and the sky over them. Each animation is a few key shapes, with smooth curves between.

/**
 * A key shape has 19 handles: 0 to 4 climb the back, 5 to 7 go out along the lip, 8 is its tip, 9 to 11 come back under
 * it, 12 and 13 go down the face, 14 is the trough, and the rest lie before the wave.
 * @typedef {object} Key
 * @property {number} frame
 * @property {string} shape x and y of each handle.
 * @property {string} foam A digit for each handle, from 0 to 9.
 * @property {string} spray The same.
 * @property {number} rush Metres a second at which water is drawn up the face and thrown with the lip.
 * @property {number} churn How lumpy its foam is, in metres.
 */

const swell =
  '-14 0, -9 .3, -5.6 1, -3.6 1.55, -2.5 1.75, -1.9 1.78, -1.4 1.74, -1 1.66, -.7 1.57, -.4 1.46, 0 1.3, .6 1.04, 1.4 .7, 2.4 .36, 3.8 .08, 5.4 -.04, 7 -.05, 9.2 -.02, 13 0';
const none = '0000000000000000000';

/** @type {Key[]} */
const reef = [
  { frame: 0, shape: swell, foam: '0122222222222222210', spray: none, rush: 0, churn: 0 },
  {
    frame: 5,
    shape:
      '-14 0, -9 .4, -5.4 1.4, -3.2 2.4, -2.1 2.8, -1.6 2.88, -1.2 2.85, -.9 2.74, -.7 2.6, -.5 2.42, -.2 2.1, .3 1.6, 1 1, 2 .42, 3.5 -.02, 5.2 -.14, 7 -.12, 9.2 -.05, 13 0',
    foam: '0111100000011111100',
    spray: none,
    rush: 1.2,
    churn: 0,
  },
  {
    frame: 10,
    shape:
      '-14 0, -9 .45, -5.2 1.7, -2.8 3.05, -1.5 3.75, -.95 3.95, -.6 4.02, -.36 3.98, -.27 3.85, -.32 3.65, -.38 3.25, -.28 2.5, .2 1.5, 1.25 .5, 3 -.15, 5 -.25, 7 -.18, 9.2 -.07, 13 0',
    foam: '0000002552000111000',
    spray: '0000001310000000000',
    rush: 3,
    churn: 0.03,
  },
  {
    frame: 13,
    shape:
      '-14 0, -9 .5, -5 1.85, -2.4 3.4, -.7 4.25, .4 4.5, 1.15 4.42, 1.65 4.2, 1.85 3.95, 1.5 4, .8 3.98, -.05 3.45, -.4 2.2, .5 .7, 2.6 -.25, 4.8 -.32, 6.8 -.22, 9.2 -.08, 13 0',
    foam: '0000012686100111000',
    spray: '0000123684000000000',
    rush: 4.5,
    churn: 0.07,
  },
  {
    frame: 15,
    shape:
      '-14 0, -9 .5, -4.8 1.9, -2.1 3.55, .1 4.5, 2 4.45, 3.3 3.75, 4 2.85, 4.15 2.2, 3.75 2.75, 2.8 3.6, 1 3.8, -.4 2.45, .2 .65, 2.4 -.33, 4.7 -.36, 6.7 -.24, 9.2 -.08, 13 0',
    foam: '0001223797200111100',
    spray: '0000221594000000000',
    rush: 5.5,
    churn: 0.1,
  },
  {
    frame: 17,
    shape:
      '-14 0, -9 .5, -4.6 1.9, -1.8 3.55, .8 4.45, 3.3 4, 5 2.45, 5.65 .75, 5.65 -.4, 5.25 .7, 4.25 2.65, 1.9 3.7, -.2 2.6, .15 .65, 2.4 -.36, 4.8 -.34, 6.6 0, 9 -.08, 13 0',
    foam: '0012334897210126830',
    spray: '0000110200000002400',
    rush: 5.5,
    churn: 0.12,
  },
  {
    frame: 20,
    shape:
      '-14 0, -9 .5, -4.5 1.8, -1.6 3.3, 1.1 4.15, 3.6 3.7, 5.3 2.2, 5.9 .6, 5.8 -.6, 5.3 .6, 4.3 2.35, 2.1 3.3, .1 2.4, .4 .65, 2.5 -.3, 5 0, 6.9 1.9, 8.7 .25, 13 0',
    foam: '0134567998421259970',
    spray: '0000111100000004430',
    rush: 5,
    churn: 0.3,
  },
  {
    frame: 23,
    shape:
      '-14 0, -9 .45, -4.4 1.5, -1.3 2.6, 1.4 3.3, 3.6 3.1, 5.2 2.1, 5.9 .9, 5.8 0, 5.2 .6, 4.5 1.3, 3.5 1.6, 2.7 1.25, 2.9 .65, 4 .3, 5.6 1, 7.2 2.5, 9.3 .6, 13 0',
    foam: '0357899999999999991',
    spray: '0001233200000004440',
    rush: 3.5,
    churn: 0.5,
  },
  {
    frame: 26,
    shape:
      '-14 0, -9 .35, -4.6 1, -1.8 1.6, .4 2.05, 1.8 2.25, 2.8 2.25, 3.5 2.15, 4 2.05, 4.4 1.95, 4.8 1.85, 5.2 1.75, 5.6 1.65, 6 1.55, 6.5 1.45, 7.1 1.3, 8 .95, 9.7 .15, 13 0',
    foam: '0467899999999999971',
    spray: '0000111100000011200',
    rush: 2,
    churn: 0.45,
  },
  {
    frame: 29,
    shape:
      '-14 0, -9 .3, -5.2 .85, -2.9 1.3, -1.3 1.5, -.4 1.55, .4 1.52, 1 1.45, 1.4 1.38, 1.8 1.3, 2.3 1.18, 2.8 1.05, 3.4 .88, 4.1 .68, 5.1 .45, 6.2 .28, 7.5 .15, 9.4 .02, 13 0',
    foam: '0345556666666665430',
    spray: none,
    rush: 0.6,
    churn: 0.15,
  },
];

/** A lower wave, whose short lip lands on its own face and spills down it. @type {Key[]} */
const beach = [
  {
    frame: 0,
    shape:
      '-14 0, -9 .2, -5.6 .65, -3.6 1, -2.5 1.14, -1.9 1.16, -1.4 1.14, -1 1.09, -.7 1.03, -.4 .96, 0 .86, .6 .7, 1.4 .48, 2.4 .26, 3.8 .07, 5.4 -.02, 7 -.03, 9.2 -.01, 13 0',
    foam: '0233333333333333320',
    spray: none,
    rush: 0,
    churn: 0,
  },
  {
    frame: 7,
    shape:
      '-14 0, -9 .3, -5.4 1, -3.1 1.8, -1.9 2.2, -1.4 2.3, -1 2.3, -.7 2.22, -.5 2.1, -.3 1.95, 0 1.68, .5 1.27, 1.2 .8, 2.2 .35, 3.6 .02, 5.2 -.08, 7 -.07, 9.2 -.03, 13 0',
    foam: '0122211111122222210',
    spray: none,
    rush: 1,
    churn: 0,
  },
  {
    frame: 13,
    shape:
      '-14 0, -9 .35, -5.2 1.2, -2.6 2.2, -1.1 2.75, -.5 2.9, -.1 2.92, .2 2.84, .32 2.68, .16 2.58, .05 2.3, .2 1.75, .75 1.05, 1.75 .4, 3.2 -.05, 5 -.14, 7 -.1, 9.2 -.04, 13 0',
    foam: '0111124786211222100',
    spray: '0000012440000000000',
    rush: 2.6,
    churn: 0.07,
  },
  {
    frame: 17,
    shape:
      '-14 0, -9 .35, -5 1.25, -2.2 2.3, -.4 2.85, .8 2.8, 1.7 2.25, 2.15 1.4, 2.15 .45, 1.8 1.25, 1.35 1.9, .75 2.1, .45 1.6, 1.05 .8, 2.4 .35, 3.8 .1, 6.2 -.1, 9.2 -.04, 13 0',
    foam: '0123467998644795100',
    spray: '0000122200000040000',
    rush: 3.4,
    churn: 0.16,
  },
  {
    frame: 20,
    shape:
      '-14 0, -9 .3, -4.8 1.1, -2 1.9, -.2 2.3, .9 2.35, 1.6 2.2, 2.05 2, 2.35 1.8, 2.6 1.65, 2.85 1.55, 3.1 1.5, 3.45 1.45, 3.9 1.35, 4.5 1, 5.3 .4, 6.8 .02, 9.2 -.02, 13 0',
    foam: '0245799999999999510',
    spray: '0000122222233420000',
    rush: 2.6,
    churn: 0.4,
  },
  {
    frame: 26,
    shape:
      '-14 0, -9 .25, -5 .7, -2.4 1.05, -.6 1.25, .6 1.35, 1.5 1.38, 2.2 1.36, 2.7 1.32, 3.1 1.28, 3.5 1.22, 3.9 1.15, 4.4 1.05, 5 .9, 5.7 .65, 6.5 .3, 7.6 .05, 9.4 0, 13 0',
    foam: '0356778888999999620',
    spray: '0000000000000111000',
    rush: 1.2,
    churn: 0.28,
  },
];

const frameCount = 32;
const pointsPerHandle = 3;
/** How much of the rush each handle has along its curve. Water goes backward up the face, and forward in the lip. */
const rushes = [0, 0, 0, 0.2, 0.6, 0.9, 1, 1, 1, -1, -1, -1, -0.9, -0.7, -0.4, -0.15, 0, 0, 0];

/** A Catmull-Rom curve. @param {number[][]} four @param {number} t */
function catmullRom([a, b, c, d], t) {
  return b.map(
    (_, i) =>
      b[i] +
      (t / 2) * (c[i] - a[i] + t * (2 * a[i] - 5 * b[i] + 4 * c[i] - d[i] + t * (3 * (b[i] - c[i]) + d[i] - a[i]))),
  );
}

/** From -1 to 1. @param {number} a @param {number} b */
function noise(a, b) {
  const mixed = Math.imul(a * 7919 + b * 104729 + 13, 0x2c1b3c6d);
  return Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) / 2 ** 31;
}

/** x, y, foam, spray, rush and churn of each handle. @param {Key} key */
function handlesOf({ shape, foam, spray, rush, churn }) {
  return shape
    .split(', ')
    .map((pair, i) => [...pair.split(' ').map(Number), +foam[i] / 9, +spray[i] / 9, rush * rushes[i], churn]);
}

/** The keys go round, and are unevenly spaced, so each slope is taken over its own two neighbours. @param {Key[]} keys @param {number} frame */
function handlesAt(keys, frame) {
  const last = keys.findLastIndex((key) => key.frame <= frame);
  const near = [-1, 0, 1, 2].map((step) => last + step);
  const times = near.map((i) => keys[(i + keys.length) % keys.length].frame + Math.floor(i / keys.length) * frameCount);
  const [a, b, c, d] = near.map((i) => handlesOf(keys[(i + keys.length) % keys.length]));
  const span = times[2] - times[1];
  return b.map((_, h) => {
    const before = c[h].map((value, i) => value - ((value - a[h][i]) * 2 * span) / (times[2] - times[0]));
    const after = b[h].map((value, i) => value + ((d[h][i] - value) * 2 * span) / (times[3] - times[1]));
    return catmullRom([before, b[h], c[h], after], (frame - times[1]) / span);
  });
}

/** @param {Key[]} keys @param {number} frame */
function linesOf(keys, frame) {
  const handles = handlesAt(keys, frame);
  const last = handles.length - 1;
  const points = Array.from({ length: last * pointsPerHandle + 1 }, (_, i) => {
    const handle = Math.floor(i / pointsPerHandle);
    const four = [-1, 0, 1, 2].map((step) => handles[Math.min(Math.max(handle + step, 0), last)]);
    return catmullRom(four, i / pointsPerHandle - handle);
  });
  return points.map(([x, y, foam, spray, rush, churn], i) => {
    const [from, to] = [points[i - 1] ?? points[i], points[i + 1] ?? points[i]];
    const gap = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const [dx, dy] = [(to[0] - from[0]) / gap, (to[1] - from[1]) / gap];
    const [white, drops] = [foam, spray].map((value) => Math.min(Math.max(value, 0), 1));
    const lump = noise(frame, i) * Math.max(churn, 0) * white ** 2 * Math.min(gap, 0.8);
    const numbers = [x - dy * lump, y + dx * lump, white, drops].map((value) => Number(value.toFixed(2)));
    return [...numbers, ...[dx * rush, dy * rush].map((value) => Number(value.toFixed(1)))].join(' ');
  });
}

/** The text of each file, by its name. */
export function waveProfiles() {
  /** @param {string} title @param {Key[]} keys */
  const write = (title, keys) => {
    const frames = Array.from({ length: frameCount }, (_, i) => `\nframe ${i + 1}\n${linesOf(keys, i).join('\n')}\n`);
    return `${title}\nversion 1\nx y foam spray vx vy\n${frames.join('')}`;
  };
  return { reef: write('Reef break', reef), beach: write('Beach break', beach) };
}

/** Smooth noise from -1 to 1. @param {number} x @param {number} y */
function clouds(x, y) {
  let sum = 0;
  for (let size = 1; size <= 16; size *= 2) {
    const [i, j] = [Math.floor(x * size), Math.floor(y * size)];
    const [u, v] = [x * size - i, y * size - j].map((t) => t * t * (3 - 2 * t));
    const row = (/** @type {number} */ at) => noise(i + size * 99, at) * (1 - u) + noise(i + size * 99 + 1, at) * u;
    sum += (row(j) * (1 - v) + row(j + 1) * v) / size ** 0.9 / 1.6;
  }
  return sum;
}

/** For encodeHdr. The sun is behind the wave, at (-0.3, 0.6, -0.74). @type {import('./skies.mjs').Sky} */
export const coastSky = {
  width: 512,
  lightFrom([x, height, z]) {
    const y = Math.max(height, 0);
    const fromSun = Math.acos(Math.min(-0.3 * x + 0.6 * y - 0.74 * z, 1));
    const cover = Math.min(Math.max(clouds(x / (y + 0.22), z / (y + 0.22)) - 0.12, 0) * 2.2, 0.9) * Math.min(y * 9, 1);
    return [0, 1, 2].map((i) => {
      const air = [0.07, 0.24, 0.68][i] + [0.53, 0.52, 0.22][i] * Math.exp(-y * 5);
      const light = air + ([1, 0.98, 0.97][i] - air) * cover + [1, 0.92, 0.75][i] * 1.6 * Math.exp(-fromSun * 6);
      return height < -0.05 ? [0.03, 0.12, 0.2][i] : light;
    });
  },
};
