// Equirectangular environment maps in linear light, as Radiance HDR files.

/** @typedef {{ width: number, lightFrom: (direction: number[]) => number[] }} Sky */

/** @param {number} low @param {number} high @param {number} value */
function smoothstep(low, high, value) {
  const part = Math.min(Math.max((value - low) / (high - low), 0), 1);
  return part * part * (3 - 2 * part);
}

/** @param {number[]} a @param {number[]} b @param {number} part */
const mix = (a, b, part) => a.map((value, i) => value + (b[i] - value) * part);

/** Degrees between a unit vector and any other. @param {number[]} a @param {number[]} b */
const angleBetween = (a, b) =>
  (Math.acos(Math.min(a.reduce((sum, value, i) => sum + value * b[i], 0) / Math.hypot(...b), 1)) * 180) / Math.PI;

/** Each is its direction, its radius in degrees and its brightness. @type {[number[], number, number][]} */
const softBoxes = [
  [[-0.2, 0.75, 0.8], 20, 7],
  [[1, 0.25, 0.1], 16, 4],
  [[-0.7, 0.5, -0.7], 18, 5],
];

/** @type {Record<string, Sky>} */
export const skies = {
  studio: {
    width: 256,
    lightFrom(direction) {
      const walls = 0.14 + 0.2 * smoothstep(-0.25, 0.05, direction[1]) + 0.2 * smoothstep(0, 1, direction[1]);
      const lamps = softBoxes.map(
        ([way, size, light]) => light * smoothstep(size, size - 5, angleBetween(direction, way)),
      );
      return new Array(3).fill(lamps.reduce((sum, light) => sum + light, walls));
    },
  },
  evening: {
    width: 512,
    lightFrom(direction) {
      const height = direction[1];
      const fromSun = angleBetween(direction, [-0.75, 0.3, -0.6]);
      const horizon = mix([0.5, 0.42, 0.46], [1.5, 0.75, 0.3], Math.exp(-fromSun / 55));
      const air = mix(horizon, [0.09, 0.19, 0.5], 1 - Math.exp(-Math.max(height, 0) * 4.5));
      const glow = 2 * Math.exp(-fromSun / 7) + 30 * smoothstep(2.6, 1.4, fromSun);
      const sky = air.map((value, i) => value + glow * [1, 0.7, 0.4][i]);
      return mix(sky, [0.1, 0.085, 0.075], smoothstep(0, -0.12, height));
    },
  },
};

/** Three mantissas and an exponent. @param {number[]} light */
function toRgbe(light) {
  const exponent = Math.floor(Math.log2(Math.max(...light))) + 1;
  return [...light.map((value) => Math.floor((value / 2 ** exponent) * 256)), exponent + 128];
}

/** The format's runs: a count above 128 repeats one byte, and any other is of bytes as they are. @param {number[]} bytes */
function runLengthEncode(bytes) {
  const encoded = [];
  for (let at = 0, literal = -1; at < bytes.length; ) {
    let length = 1;
    while (length < 127 && bytes[at + length] === bytes[at]) length++;
    if (length > 2) {
      encoded.push(128 + length, bytes[at]);
      at += length;
      literal = -1;
      continue;
    }
    if (literal < 0 || encoded[literal] === 128) literal = encoded.push(0) - 1;
    encoded[literal]++;
    encoded.push(bytes[at++]);
  }
  return encoded;
}

/** Its middle is +X, with +Z to the right. @param {Sky} sky */
export function encodeHdr({ width, lightFrom }) {
  const height = width / 2;
  const rows = Array.from({ length: height }, (_, y) => {
    const down = ((y + 0.5) / height) * Math.PI;
    const texels = Array.from({ length: width }, (_, x) => {
      const around = ((x + 0.5) / width - 0.5) * 2 * Math.PI;
      return toRgbe(lightFrom([Math.cos(around) * Math.sin(down), Math.cos(down), Math.sin(around) * Math.sin(down)]));
    });
    const channels = [0, 1, 2, 3].flatMap((channel) => runLengthEncode(texels.map((texel) => texel[channel])));
    return Buffer.from([2, 2, width >> 8, width & 255, ...channels]);
  });
  return Buffer.concat([Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`), ...rows]);
}
