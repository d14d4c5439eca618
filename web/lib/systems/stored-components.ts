// Keeps the engine's copy of each component in step. The engine saves and clones those, and binds their references.

import type { SceneNode } from 'fwgl';
import type { ComponentData, Source } from './component-data.js';
import { runtime } from './runtime.js';
import { decodeElement, encodeElement, type XmlElement } from './xml-element.js';

/** Components whose attributes differ from their declarations. These can wait until they are saved or cloned. */
const changed = new WeakSet<ComponentData>();
const addedOrRemoved = new Set<ComponentData>();
let isAdopting = false;

export function noteChanged(component: ComponentData): void {
  changed.add(component);
}

export function noteAddedOrRemoved(component: ComponentData): void {
  addedOrRemoved.add(component);
}

/** Makes the component of a declaration that the engine has already. */
export function adopt(make: () => ComponentData, xml: XmlElement, source: Source): void {
  isAdopting = true;
  try {
    addedOrRemoved.delete(Object.assign(make(), { _xml: xml, _source: source }));
  } finally {
    isAdopting = false;
  }
}

/** @param reset - A reference attribute that has just been set, and so is to find its nodes afresh. */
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

/** Whether the engine can be asked about it. */
function ensureStored(component: ComponentData): boolean {
  if (!runtime.isRunning() || component.disposed) return false;
  storeAddedAndRemoved();
  if (!component._source.key) store(component);
  return component._source.key !== 0;
}

/** Undefined if it is still as it was set. */
export function referenceText(component: ComponentData, name: string): string | undefined {
  if (!ensureStored(component)) return undefined;
  const engine = runtime.engine();
  engine.api.encodeComponent(component.node._handle, component._source.key);
  const { attributes } = decodeElement(engine.receive().text());
  return [...attributes].findLast(([typed]) => typed.toLowerCase() === name.toLowerCase())?.[1];
}

/** Each with the number of the item that names it. */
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
