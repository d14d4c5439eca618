// Components enter and leave a scene's simulation here, and not in the call that moves their node, so that a program
// can go on setting a node up.

import { FwglError } from 'fwgl';
import type { ComponentData } from './component-data.js';
import { runtime, sceneOf } from './runtime.js';
import { Simulation } from './simulation.js';
import { storeAddedAndRemoved } from './stored-components.js';

interface Participant extends ComponentData {
  _entered: Simulation | null;
  _enter?(simulation: Simulation): void;
  _leave?(simulation: Simulation): void;
}

/** For each: whether it must leave and enter again, even if its scene is the same. */
const queue = new Map<Participant, boolean>();
let isFlushing = false;

/** For a component that is new, changed or removed, or whose node has moved. */
export function queueLifecycle(component: Participant, restarts = false): void {
  if (queue.size === 0) queueMicrotask(flushLifecycle);
  queue.set(component, restarts || queue.get(component) === true);
}

function move(component: Participant, restarts: boolean): void {
  const scene = runtime.isRunning() && !component.disposed ? sceneOf(component.node) : null;
  const [left, next] = [component._entered, scene && Simulation.of(scene)];
  if (left === next && !restarts) return;
  component._entered = null;
  left?.stopWaitingFor(component);
  if (left && runtime.isRunning()) component._leave?.(left);
  if (!next) return;
  try {
    component._entered = next;
    component._enter?.(next);
  } catch (error) {
    component._entered = null;
    if (!(error instanceof FwglError)) throw error;
    next.warn(error, component);
  }
}

/** Runs before each step and each draw, and at the latest in a microtask. */
export function flushLifecycle(): void {
  if (isFlushing || queue.size === 0) return;
  isFlushing = true;
  try {
    storeAddedAndRemoved();
    for (const [component, restarts] of queue) {
      queue.delete(component);
      move(component, restarts);
    }
  } finally {
    isFlushing = false;
    if (queue.size > 0) queueMicrotask(flushLifecycle);
  }
}
