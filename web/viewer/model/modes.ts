// What the arrow keys, PageUp and PageDown do in each mode.

import { Joint, type SceneNode } from 'fwgl';
import * as mat from '../../lib/math/mat.js';
import * as vec from '../../lib/math/vec.js';
import type { LiveScene } from './live-scene.js';

export type Mode = 'navigate' | 'translate' | 'rotate' | 'scale';

/** Left and right are axis 0, down and up are 1, and PageDown and PageUp are 2. */
export interface KeyStep {
  axis: 0 | 1 | 2;
  sign: 1 | -1;
  /** Below 1 for a fine step. */
  size: number;
  gesture: object;
}

interface ModeDescription {
  key: string;
  /** `label` and `hint` are keys of strings.xml. */
  label: string;
  hint: string;
  apply(live: LiveScene, node: SceneNode, step: KeyStep): void;
}

function along(axis: number, value: number, otherwise = 0): number[] {
  return [0, 1, 2].map((each) => (each === axis ? value : otherwise));
}

/** Keeps a tenth, added ten times, from showing as 0.9999999999999999. */
function tidy(values: Iterable<number>): number[] {
  return Array.from(values, (value) => Number(value.toPrecision(12)));
}

function navigate(live: LiveScene, node: SceneNode, { axis, sign }: KeyStep): void {
  const siblings = live.outline.childrenOf(node.parentNode);
  const reachable = [
    siblings[(siblings.indexOf(node) + sign + siblings.length) % siblings.length],
    sign > 0 ? node.parentNode : node.objects[0],
  ];
  live.select(reachable[axis] ?? node);
}

function translate(live: LiveScene, node: SceneNode, { axis, sign, size, gesture }: KeyStep): void {
  const distance = 10 ** Math.round(Math.log10(live.extent.radius / 40));
  live.edit(() => node.setPosition(tidy(node.translate(along(axis, sign * size * distance)).position)), gesture);
}

function rotate(live: LiveScene, node: SceneNode, { axis, sign, size, gesture }: KeyStep): void {
  // The front of the object follows the arrow.
  const degrees = along([1, 0, 2][axis], (axis === 1 ? -sign : sign) * size * 5);
  // A joint's parts are modelled in place, so it rotates about its pivot rather than its origin.
  const pivot = node instanceof Joint ? node.dofs[0].pivot : [0, 0, 0];
  live.edit(() => {
    const before = mat.transformPoint(node.matrix, pivot);
    const after = mat.transformPoint(node.rotate(degrees).matrix, pivot);
    node.translate(vec.subtract(before, after));
  }, gesture);
}

function scale(live: LiveScene, node: SceneNode, { axis, sign, size, gesture }: KeyStep): void {
  live.edit(() => node.setScale(tidy(node.scale(along(axis, (1 + size / 10) ** sign, 1)).scaling)), gesture);
}

const alongAxes = '← → x · ↓ ↑ y · PageDown, PageUp z · Shift: fine steps';

export const modes: Record<Mode, ModeDescription> = {
  navigate: { key: 'N', label: 'Navigate', hint: '↓ child · ↑ parent · ← → siblings', apply: navigate },
  translate: { key: 'T', label: 'Translate (mode)', hint: alongAxes, apply: translate },
  rotate: {
    key: 'R',
    label: 'Rotate',
    hint: '↑ ↓ about x · ← → about y · PageDown, PageUp about z · Shift: fine steps',
    apply: rotate,
  },
  scale: { key: 'S', label: 'Scale (mode)', hint: alongAxes, apply: scale },
};
