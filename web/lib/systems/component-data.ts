// The fields of a `Component`, for the files that it imports, which cannot import it without a cycle.

import type { FwglError } from 'fwgl';
import { prefixError } from '../errors.js';
import type { Element } from './elements.js';
import { nameOfNode, type Owner } from './runtime.js';
import type { XmlElement } from './xml-element.js';

/** Where a component came from. See engine/scene/components/component_store.hpp. */
export interface Source {
  /** The key of the engine's stored component, or 0 until it has been stored. */
  key: number;
  origin: number;
  isInherited: boolean;
  file?: string;
  /** The URL of the model that it came with. */
  address?: string;
  findBase?: () => URL;
  /** Its files that were embedded in an archive, keyed by the URLs in its attributes. */
  files?: ReadonlyMap<string, URL>;
}

export interface ComponentData {
  readonly node: Owner;
  readonly disposed: boolean;
  readonly _element: Element;
  _xml: XmlElement;
  _source: Source;
  _isRemoved: boolean;
}

/** Prefixes the error's message with the component's name and location. */
export function locateError(component: ComponentData, error: FwglError): FwglError {
  const { _xml: xml, _source: source, node } = component;
  const place = source.file && xml.line ? `${source.file}, line ${xml.line}, <${xml.name}>` : `The ${xml.name}`;
  return prefixError(node.disposed ? place : `${place} of ${nameOfNode(node)}`, error);
}
