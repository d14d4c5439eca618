// Keeps a node where it is in the world when its parent changes.

import { Camera, Light, type SceneNode } from 'fwgl';
import * as mat from '../../../lib/math/mat.js';
import type { Mat4 } from '../../../lib/math/types.js';
import * as vec from '../../../lib/math/vec.js';
import { roundTo } from '../../../shared/rounding.js';

export function worldMatrixOf(parent: SceneNode | null): Mat4 {
  return parent?.worldMatrix ?? mat.identity;
}

/** Six figures of `size`, and at least four decimals. */
export function tidyPoint(point: number[], size = vec.length(point)): number[] {
  const decimals = Math.max(4, 5 - Math.floor(Math.log10(size || 1)));
  return point.map((value) => roundTo(value, 10 ** -decimals));
}

/** Each rotation has two sets of Euler angles. This is the one that a person would write: 0 120 0, not 180 60 180. */
function tidyAngles([x, y, z]: Iterable<number>): number[] {
  const wrapped = (angles: number[]) => angles.map((angle) => roundTo(angle - 360 * Math.round(angle / 360), 0.001));
  const [usual, other] = [wrapped([x, y, z]), wrapped([x + 180, 180 - y, z + 180])];
  const total = (angles: number[]) => angles.reduce((sum, angle) => sum + Math.abs(angle), 0);
  return total(other) < total(usual) ? other : usual;
}

/** Multiplies the node's local transform by `change`, which maps its old parent's space to its new one's. */
function applyTransform(node: SceneNode, change: number[]): void {
  const differs = (value: number, i: number) => Math.abs(value - mat.identity[i]) > 1e-9;
  if (!change.some(differs)) return;
  const size = vec.length(mat.column(change, 3));
  const tidy = (point: number[]) => tidyPoint(point, Math.max(size, vec.length(point)));
  const isOmnidirectional = node instanceof Light && node.type === 'point' && node.objects.length === 0;
  const aimed = (node instanceof Camera || node instanceof Light) && !isOmnidirectional ? node : undefined;
  const target = aimed?.target?.toArray();

  if (change.slice(0, 12).some(differs) && !isOmnidirectional) {
    node.setMatrix(mat.multiply(change, node.matrix));
    node.setPosition(tidy(node.position.toArray()));
    node.setRotation(tidyAngles(node.rotation));
    node.setScale(node.scaling.toArray().map((factor) => Number(factor.toPrecision(6))));
  } else node.setPosition(tidy(mat.transformPoint(change, node.position.toArray())));

  if (!aimed || !target) return;
  if (aimed instanceof Camera) {
    aimed.upVec = tidyPoint(vec.normalize(mat.transformDirection(change, aimed.upVec.toArray())));
  }
  aimed.target = tidy(mat.transformPoint(change, target));
}

/** Gives the node the local transform that keeps it in place under `parent`, whose scale must not be 0. */
export function keepWorldTransform(node: SceneNode, parent: SceneNode | null): void {
  if (parent === node.parentNode) return;
  const fromWorld = mat.invert(worldMatrixOf(parent));
  if (fromWorld) applyTransform(node, mat.multiply(fromWorld, worldMatrixOf(node.parentNode)));
}
