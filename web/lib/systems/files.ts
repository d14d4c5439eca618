// Creates components from the engine's stored ones after a load or a clone, and updates those before a save.
import { FwglError, type Scene, SceneNode } from 'fwgl';
import { prefixError } from '../errors.js';
import type { Answer } from '../native/exchange.js';
import { receiveFiles } from './archived-files.js';
import { type Component, componentsOn } from './component.js';
import { withoutDerived } from './derived.js';
import type { Element } from './elements.js';
import { flushLifecycle } from './lifecycle.js';
import { type Owner, runtime, subtreeOf } from './runtime.js';
import { Simulation } from './simulation.js';
import { adopt, storeAddedAndRemoved, storeIfChanged } from './stored-components.js';
import { decodeElement, encodeElement, readOptions, type XmlElement } from './xml-element.js';

export interface ComponentClass {
  new (node: never, options: never): Component;
  _name: string;
  _element: Element;
}

export const classes = new Map<string, ComponentClass>();

function make(node: Owner, xml: XmlElement, source: Component['_source'], warnings: FwglError[]): void {
  const type = classes.get(xml.name.toLowerCase()) as ComponentClass;
  const options = readOptions(xml, type._element, warnings);
  try {
    adopt(() => new type(node as never, options as never), xml, source);
  } catch (error) {
    if (!(error instanceof FwglError && error.code === 'INVALID_ARGUMENT')) throw error;
    throw new FwglError('INVALID_SCENE', `line ${xml.line}: <${xml.name}>: ${error.message}`);
  }
}

/**
 * Makes the components of a tree that has just been loaded.
 * @param startSystems - Fetches and starts the systems that define these elements.
 */
export async function readComponents(
  top: Owner,
  answer: Answer,
  name: string,
  findUrl: (address?: string) => URL,
  startSystems: (elements: Set<string>) => Promise<void>,
): Promise<void> {
  const contents: URL[] = [];
  const found = answer.rest(() => ({
    handle: answer.number(),
    key: answer.number(),
    origin: answer.number(),
    isInherited: answer.number() === 1,
    address: answer.text(),
    xml: decodeElement(answer.text()),
    files: receiveFiles(answer, contents),
  }));
  await startSystems(new Set(found.map(({ xml }) => xml.name.toLowerCase())));
  // The load was aborted meanwhile.
  if (top.disposed) return;

  const nodes = new Map(Array.from(subtreeOf(top), (node) => [node._handle, node]));
  for (const { handle, key, origin, isInherited, address, xml, files } of found) {
    const file = address ? runtime.nameOf(new URL(address)) : name;
    const findBase = () => findUrl(address);
    const warnings: FwglError[] = [];
    try {
      make(nodes.get(handle) as Owner, xml, { key, origin, isInherited, file, address, findBase, files }, warnings);
    } catch (error) {
      throw error instanceof FwglError ? prefixError(file, error) : error;
    }
    // The scene drops repeats, so a file that is included many times warns once.
    runtime.addWarnings(
      top,
      warnings.map((warning) => prefixError(file, warning)),
    );
  }
  flushLifecycle();
  await Simulation.find(top as Scene)?.ready();
}

/**
 * Runs `work`, which saves or clones a tree, with the stored components up to date. A clone gets its own components.
 */
export function copy<T>(top: Owner, work: () => T): T {
  if (top.disposed) return work();
  const nodes = [...subtreeOf(top)];
  const components = nodes.flatMap(componentsOn);
  storeAddedAndRemoved();
  for (const component of components) storeIfChanged(component);
  const undoings = components.flatMap((component) => component._asAuthored?.() ?? []);
  let result: T;
  try {
    result = withoutDerived(nodes, work);
  } finally {
    for (const undo of undoings) undo();
  }
  if (!(result instanceof SceneNode)) return result;
  [...subtreeOf(result)].forEach((node, i) => {
    for (const { _xml: xml, _source: source } of componentsOn(nodes[i]))
      make(node, decodeElement(encodeElement(xml)), { ...source }, []);
  });
  return result;
}
