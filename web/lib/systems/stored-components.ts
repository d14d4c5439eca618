// Keeps the engine's stored components up to date. The engine saves and clones those, and binds their references.

import type { SceneNode } from 'fwgl';
import type { ComponentData, Source } from './component-data.js';
import { runtime } from './runtime.js';
import { decodeElement, encodeElement, type XmlElement } from './xml-element.js';

/** Components whose stored copy is stale. It need not be updated until they are saved or cloned. */
const changed = new WeakSet<ComponentData>();
const addedOrRemoved = new Set<ComponentData>();
let isAdopting = false;

export function noteChanged(component: ComponentData): void {
  changed.add(component);
}

export function noteAddedOrRemoved(component: ComponentData): void {
  addedOrRemoved.add(component);
}

/** Creates the JavaScript object for a component that the engine has stored already. */
export function adopt(make: () => ComponentData, xml: XmlElement, source: Source): void {
  isAdopting = true;
  try {
    addedOrRemoved.delete(Object.assign(make(), { _xml: xml, _source: source }));
  } finally {
    isAdopting = false;
  }
}

/** @param reset - A reference attribute that has just been set, and so must be resolved again. */
export function store(component: ComponentData, reset = ''): void {
  const { node, _source: source, _xml: xml } = component;
  if (isAdopting || !runtime.isRunning() || node.disposed || !runtime.hasEnginePart('components')) return;
  const engine = runtime.engine();
  if (component._isRemoved) engine.api.removeComponent(node._handle, source.key);
  else {
    engine.sendText(`${reset}\0${source.address ?? ''}\0${encodeElement(xml)}`);
    source.key = engine.api.storeComponent(node._handle, source.key, source.origin, +source.isInherited);
  }
  changed.delete(component);
}

export function storeAddedAndRemoved(): void {
  if (isAdopting) return;
  for (const component of addedOrRemoved) {
    addedOrRemoved.delete(component);
    store(component);
  }
}

export function storeIfChanged(component: ComponentData): void {
  if (changed.has(component)) store(component);
}

/** Returns false if it cannot be stored, as when it has been disposed. */
function ensureStored(component: ComponentData): boolean {
  if (!runtime.isRunning() || component.disposed) return false;
  storeAddedAndRemoved();
  if (!component._source.key) store(component);
  return component._source.key !== 0;
}

/** A reference attribute's text, with its targets' current ids. Undefined if the engine has none for it. */
export function referenceText(component: ComponentData, name: string): string | undefined {
  if (!ensureStored(component)) return undefined;
  const engine = runtime.engine();
  engine.api.encodeComponent(component.node._handle, component._source.key);
  const { attributes } = decodeElement(engine.receive().text());
  return [...attributes].findLast(([typed]) => typed.toLowerCase() === name.toLowerCase())?.[1];
}

/** A reference attribute's targets, each with the index of the list item that refers to it. */
export function referencedItems(component: ComponentData, name: string): { item: number; node: SceneNode }[] {
  if (!ensureStored(component)) return [];
  const engine = runtime.engine();
  engine.sendText(name);
  engine.api.listReferenced(component.node._handle, component._source.key);
  const answer = engine.receive();
  return answer.rest(() => ({
    item: answer.number(),
    node: runtime.nodeOfHandle(component.node, answer.number()) as SceneNode,
  }));
}
