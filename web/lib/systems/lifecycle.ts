// Which node has which components, and when they enter and leave a scene's simulation.
import { FwglError } from 'fwgl';
import { prefixError } from '../errors.js';
import type { Component } from './component.js';
import { declareAddedAndRemoved, noteAddedOrRemoved, noteChanged } from './declarations.js';
import { nameOfNode, type Owner, runtime, sceneOf, subtreeOf } from './runtime.js';
import { Simulation } from './simulation.js';

const byNode = new WeakMap<Owner, readonly Component[]>();
/** Whether each must start afresh, though it is in the same scene. */
const unsettled = new Map<Component, boolean>();
let isSettling = false;
let hasAny = false;

export function componentsOn(node: Owner): readonly Component[] {
  return byNode.get(node) ?? [];
}

function unsettle(component: Component, restarts = false): void {
  if (unsettled.size === 0) queueMicrotask(flushLifecycle);
  unsettled.set(component, restarts || unsettled.get(component) === true);
}

/** For a new component, and for one that has been changed. */
export function registerComponent(component: Component, restarts = true): void {
  const known = componentsOn(component.node);
  if (!known.includes(component)) {
    byNode.set(component.node, [...known, component]);
    noteAddedOrRemoved(component);
  }
  hasAny = true;
  noteChanged(component);
  if (restarts) unsettle(component, true);
}

export function forget(component: Component): void {
  const { node } = component;
  byNode.set(
    node,
    componentsOn(node).filter((each) => each !== component),
  );
  component._isRemoved = true;
  noteAddedOrRemoved(component);
  unsettle(component);
}

export function noteMove(top: Owner): void {
  if (Simulation.find(top)) queueMicrotask(() => Simulation.find(top)?.endIfDisposed());
  if (!hasAny) return;
  for (const node of subtreeOf(top)) for (const component of componentsOn(node)) unsettle(component);
}

/** The error, saying which component it is about. */
export function locateError(component: Component, error: FwglError): FwglError {
  const { _xml: xml, _source: source, node } = component;
  const place = source.file && xml.line ? `${source.file}, line ${xml.line}, <${xml.name}>` : `The ${xml.name}`;
  return prefixError(node.disposed ? place : `${place} of ${nameOfNode(node)}`, error);
}

function move(component: Component, restarts: boolean): void {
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

/**
 * Components enter and leave here, and not in the call that moves their node, so that a program can go on setting a
 * node up. It runs before each step and draw, and at the latest in a microtask.
 */
export function flushLifecycle(): void {
  if (isSettling || unsettled.size === 0) return;
  isSettling = true;
  try {
    declareAddedAndRemoved();
    for (const [component, restarts] of unsettled) {
      unsettled.delete(component);
      move(component, restarts);
    }
  } finally {
    isSettling = false;
    if (unsettled.size > 0) queueMicrotask(flushLifecycle);
  }
}
