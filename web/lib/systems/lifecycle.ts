// Adds components to a scene's simulation, and removes them. This is deferred, so that a program can finish setting a
// node up after adding it to the scene.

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

/** The value says whether the component must restart, even if its scene is the same. */
const queue = new Map<Participant, boolean>();
let isFlushing = false;

/** Call it when a component is created, changed or removed, or its node is reparented. */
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
