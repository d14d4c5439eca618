// The water's tiling detail texture: red and green are the ripples' slopes, and blue is a foam mask.
import { Texture } from 'fwgl';

const side = 256;
const texels = side * side;

/** From 0 to 1, and the same in every run. */
function hash(n: number): number {
  const mixed = Math.imul(n ^ (n >>> 15) ^ 0x5bd1e995, 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >>> 0) / 2 ** 32;
}

/** Sums sine waves that tile. Returns their slopes along x and y, and a cloud-like height. */
function sumWaves(): Float32Array[] {
  const sines = Float32Array.from({ length: side }, (_, i) => Math.sin((i / side) * 2 * Math.PI));
  const [alongX, alongY, height] = [0, 1, 2].map(() => new Float32Array(texels));
  for (let wave = 0; wave < 72; wave++) {
    const cycles = 2 * 1.043 ** wave;
    const angle = wave * 2.4 + hash(wave);
    const [kx, ky] = [Math.round(cycles * Math.cos(angle)), Math.round(cycles * Math.sin(angle))];
    const phase = Math.floor(hash(wave + 100) * side);
    const [slope, size] = [0.085 / cycles ** 1.25, 0.3 / cycles ** 0.55];
    for (let i = 0; i < texels; i++) {
      const angleIndex = kx * i + ky * (i >> 8) + phase;
      alongX[i] += sines[angleIndex & 255] * kx * slope;
      alongY[i] += sines[angleIndex & 255] * ky * slope;
      height[i] += sines[(angleIndex + 64 + wave * 37) & 255] * size;
    }
  }
  return [alongX, alongY, height];
}

/** Tiling Worley noise, F1 / F2: 1 on the borders between cells, of which there are `count` along the tile. */
function cellularNoise(x: number, y: number, count: number): number {
  const [u, v] = [(x / side + 1) * count, (y / side + 1) * count];
  let [nearest, next] = [9, 9];
  for (let neighbour = 0; neighbour < 9; neighbour++) {
    const i = Math.floor(u) + (neighbour % 3) - 1;
    const j = Math.floor(v) + Math.floor(neighbour / 3) - 1;
    const seed = ((i % count) * count + (j % count)) * 2;
    const distance = (i + hash(seed) - u) ** 2 + (j + hash(seed + 1) - v) ** 2;
    next = Math.min(next, Math.max(distance, nearest));
    nearest = Math.min(nearest, distance);
  }
  return Math.sqrt(nearest / next);
}

/** RGBA, row by row. */
export function ripplePixels(): { width: number; height: number; data: Uint8ClampedArray } {
  const [alongX, alongY, height] = sumWaves();
  const data = new Uint8ClampedArray(texels * 4);
  for (let i = 0; i < texels; i++) {
    const [x, y] = [(i & 255) + alongX[i] * 9, (i >> 8) + alongY[i] * 9];
    const foam = 0.42 * cellularNoise(x, y, 7) ** 2 + 0.3 * cellularNoise(x, y, 19) ** 2 + 0.17 * height[i] + 0.16;
    data[i * 4] = 127.5 + alongX[i] * 127;
    data[i * 4 + 1] = 127.5 + alongY[i] * 127;
    data[i * 4 + 2] = foam * 255;
    data[i * 4 + 3] = 255;
  }
  return { width: side, height: side, data };
}

export function makeRipples(): Texture {
  return new Texture(ripplePixels(), { wrap: 'repeat', mipmaps: true });
}
