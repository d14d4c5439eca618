// Keeps a node where it is in the world when its parent changes. Matrices are 16 numbers, column by column.
import { Camera, Light, type SceneNode } from 'fwgl';

const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const axes = [0, 1, 2];

export function worldMatrixOf(parent: SceneNode | null): number[] {
  return parent?.worldMatrix ?? identity;
}

/** With a `w` of 0 it is a direction, which translation leaves alone. */
export function transformed(m: number[], [x, y, z]: Iterable<number>, w = 1): number[] {
  return axes.map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w);
}

function product(a: number[], b: number[]): number[] {
  return [0, 4, 8, 12].flatMap((start) => [...transformed(a, b.slice(start), b[start + 3]), b[start + 3]]);
}

function cross(a: number[], b: number[]): number[] {
  return axes.map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
}

/** Undefined for a matrix that flattens space. */
export function inverseOf(m: number[]): number[] | undefined {
  const [x, y, z] = [0, 4, 8].map((start) => m.slice(start, start + 3));
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const determinant = axes.reduce((sum, i) => sum + x[i] * rows[0][i], 0);
  const linear = [...axes.flatMap((column) => [...rows.map((row) => row[column] / determinant), 0]), 0, 0, 0, 1];
  if (!linear.every(Number.isFinite)) return undefined;
  return [...linear.slice(0, 12), ...transformed(linear, m.slice(12)).map((value) => -value), 1];
}

function rounded(value: number, decimals: number): number {
  // Adding zero turns minus zero into zero.
  return Number(value.toFixed(Math.min(decimals, 20))) + 0;
}

/** Six figures of `size`, and at least four decimals. */
export function tidyPoint(point: number[], size = Math.hypot(...point)): number[] {
  const decimals = Math.max(4, 5 - Math.floor(Math.log10(size || 1)));
  return point.map((value) => rounded(value, decimals));
}

/** Two sets of angles give each turn. This is the one that a person would write: 0 120 0, not 180 60 180. */
function tidyAngles([x, y, z]: Iterable<number>): number[] {
  const wrapped = (angles: number[]) => angles.map((angle) => rounded(angle - 360 * Math.round(angle / 360), 3));
  const [usual, other] = [wrapped([x, y, z]), wrapped([x + 180, 180 - y, z + 180])];
  const total = (angles: number[]) => angles.reduce((sum, angle) => sum + Math.abs(angle), 0);
  return total(other) < total(usual) ? other : usual;
}

/** Changes the node's own transform by `change`, which leads from its old parent's coordinates to its new one's. */
function carry(node: SceneNode, change: number[]): void {
  const differs = (value: number, i: number) => Math.abs(value - identity[i]) > 1e-9;
  if (!change.some(differs)) return;
  const size = Math.hypot(...change.slice(12, 15));
  const tidy = (point: number[]) => tidyPoint(point, Math.max(size, Math.hypot(...point)));
  const shinesAllRound = node instanceof Light && node.type === 'point' && node.objects.length === 0;
  const aimed = (node instanceof Camera || node instanceof Light) && !shinesAllRound ? node : undefined;
  const target = aimed?.target?.toArray();

  if (change.slice(0, 12).some(differs) && !shinesAllRound) {
    node.setMatrix(product(change, node.matrix));
    node.setPosition(tidy(node.position.toArray()));
    node.setRotation(tidyAngles(node.rotation));
    node.setScale(node.scaling.toArray().map((factor) => Number(factor.toPrecision(6))));
  } else node.setPosition(tidy(transformed(change, node.position)));

  if (!aimed || !target) return;
  if (aimed instanceof Camera) {
    const up = transformed(change, aimed.upVec, 0);
    aimed.upVec = tidyPoint(up.map((value) => value / Math.hypot(...up)));
  }
  aimed.target = tidy(transformed(change, target));
}

/** Gives the node the transform that it needs in `parent`. That must not be scaled to nothing. */
export function fitInto(node: SceneNode, parent: SceneNode | null): void {
  if (parent === node.parentNode) return;
  const fromWorld = inverseOf(worldMatrixOf(parent));
  if (fromWorld) carry(node, product(fromWorld, worldMatrixOf(node.parentNode)));
}
