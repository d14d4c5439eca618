// Keeps a node where it is in the world when its parent changes.
import { Camera, Light, type SceneNode } from 'fwgl';
import {
  carryBack,
  carryDirection,
  carryPoint,
  columnOf,
  identity,
  type Matrix,
  times,
  worldAxes,
} from '../../model/vectors.js';

export function worldMatrixOf(parent: SceneNode | null): Matrix {
  return parent?.worldMatrix ?? identity;
}

function product(a: Matrix, b: Matrix): number[] {
  const linear = [0, 1, 2].flatMap((index) => [...carryDirection(a, columnOf(b, index)), 0]);
  return [...linear, ...carryPoint(a, columnOf(b, 3)), 1];
}

/** Undefined for a matrix that flattens space. */
export function inverseOf(matrix: Matrix): Matrix | undefined {
  const linear = worldAxes.flatMap((axis) => [...carryBack(matrix, axis), 0]);
  if (!linear.every(Number.isFinite)) return undefined;
  return [...linear, ...times(carryDirection(linear, columnOf(matrix, 3)), -1), 1];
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
function applyTransform(node: SceneNode, change: number[]): void {
  const differs = (value: number, i: number) => Math.abs(value - identity[i]) > 1e-9;
  if (!change.some(differs)) return;
  const size = Math.hypot(...change.slice(12, 15));
  const tidy = (point: number[]) => tidyPoint(point, Math.max(size, Math.hypot(...point)));
  const isOmnidirectional = node instanceof Light && node.type === 'point' && node.objects.length === 0;
  const aimed = (node instanceof Camera || node instanceof Light) && !isOmnidirectional ? node : undefined;
  const target = aimed?.target?.toArray();

  if (change.slice(0, 12).some(differs) && !isOmnidirectional) {
    node.setMatrix(product(change, node.matrix));
    node.setPosition(tidy(node.position.toArray()));
    node.setRotation(tidyAngles(node.rotation));
    node.setScale(node.scaling.toArray().map((factor) => Number(factor.toPrecision(6))));
  } else node.setPosition(tidy(carryPoint(change, node.position.toArray())));

  if (!aimed || !target) return;
  if (aimed instanceof Camera) {
    const up = carryDirection(change, aimed.upVec.toArray());
    aimed.upVec = tidyPoint(up.map((value) => value / Math.hypot(...up)));
  }
  aimed.target = tidy(carryPoint(change, target));
}

/** Gives the node the transform that it needs in `parent`. That must not be scaled to nothing. */
export function keepWorldTransform(node: SceneNode, parent: SceneNode | null): void {
  if (parent === node.parentNode) return;
  const fromWorld = inverseOf(worldMatrixOf(parent));
  if (fromWorld) applyTransform(node, product(fromWorld, worldMatrixOf(node.parentNode)));
}
