// Between the world's coordinates and a wave's own.
import type { SceneNode } from 'fwgl';

export type Triple = [number, number, number];

const dot = (a: ArrayLike<number>, b: ArrayLike<number>): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Triple, b: Triple): Triple => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

function combine([a, b, c]: Triple[], x: number, y: number, z: number): Triple {
  return [a[0] * x + b[0] * y + c[0] * z, a[1] * x + b[1] * y + c[1] * z, a[2] * x + b[2] * y + c[2] * z];
}

/** Where a node is at one moment. */
export class LocalSpace {
  readonly origin: Triple;
  readonly #axes: Triple[];
  /** The rows of the axes' inverse. */
  readonly #duals: Triple[];
  /** Whether a scale of zero has left it without an inverse. */
  readonly isSingular: boolean;

  constructor(node: SceneNode) {
    const m = node.worldMatrix;
    const [x, y, z, origin] = [0, 4, 8, 12].map((at): Triple => [m[at], m[at + 1], m[at + 2]]);
    const volume = dot(x, cross(y, z));
    this.origin = origin;
    this.#axes = [x, y, z];
    this.#duals = [cross(y, z), cross(z, x), cross(x, y)].map(([a, b, c]) => [a / volume, b / volume, c / volume]);
    this.isSingular = !Number.isFinite(1 / volume);
  }

  pointToLocal(x: number, y: number, z: number): Triple {
    const offset = [x - this.origin[0], y - this.origin[1], z - this.origin[2]];
    return [dot(this.#duals[0], offset), dot(this.#duals[1], offset), dot(this.#duals[2], offset)];
  }

  /** It is not of length 1. */
  normalToLocal(normal: Triple): Triple {
    return [dot(this.#axes[0], normal), dot(this.#axes[1], normal), dot(this.#axes[2], normal)];
  }

  pointToWorld(x: number, y: number, z: number): Triple {
    const [a, b, c] = combine(this.#axes, x, y, z);
    return [a + this.origin[0], b + this.origin[1], c + this.origin[2]];
  }

  directionToWorld(x: number, y: number, z: number): Triple {
    return combine(this.#axes, x, y, z);
  }

  normalToWorld(x: number, y: number, z: number): Triple {
    const [a, b, c] = combine(this.#duals, x, y, z);
    const length = Math.sqrt(a * a + b * b + c * c);
    return [a / length, b / length, c / length];
  }
}
