import { FwglError, type Mesh, Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../errors.js';
import { isRecord } from '../values/checks.js';
import type { Source } from './component-data.js';
import type { Element } from './elements.js';
import { flushLifecycle, queueLifecycle } from './lifecycle.js';
import { type Owner, runtime, subtreeOf } from './runtime.js';
import type { Simulation } from './simulation.js';
import { noteAddedOrRemoved, noteChanged, referencedItems, referenceText, store } from './stored-components.js';
import { checkValue } from './values.js';
import { emptyElement, setOption, setOptions, type Values, type XmlElement } from './xml-element.js';

/** Checks what the schema cannot express. `given` has a constructor's options, or the one attribute being set. */
export type Check = (given: Values, current: Values) => void;

const byNode = new WeakMap<Owner, readonly Component[]>();
let hasAny = false;

/**
 * A component: what a game system adds to a node, such as a physics body, a navigation agent or a particle emitter. In
 * a scene file it is an element inside its node's. It is saved and cloned with the node, and is active while the node
 * is in a scene.
 * @public
 */
export abstract class Component {
  /** @internal */
  static _name: string;
  /** @internal */
  static _element: Element;
  /** @internal */
  static _check: Check | undefined;

  /** The node, or the scene, that has it. */
  readonly node: SceneNode | Scene;
  /** @internal */
  _values: Values;
  /** @internal */
  _xml: XmlElement;
  /**
   * Its key in the engine, and the file that it came from, if any.
   * @internal
   */
  _source: Source = { key: 0, origin: 0, isInherited: false };
  /**
   * The simulation that it has entered. It is null before that, and if `_enter` failed.
   * @internal
   */
  _entered: Simulation | null = null;
  /** @internal */
  _isRemoved = false;

  /** @internal */
  constructor(node: SceneNode | Scene, options: unknown = {}) {
    const { _name: name, _element: element, _check: check } = new.target;
    const fits = node instanceof Scene ? element.on : node instanceof SceneNode && element.on !== 'scene';
    if (!fits) throw wrongValue(`What a ${name} is put on`, element.on === 'scene' ? 'a Scene' : 'a node', node);
    if (node.disposed) throw new FwglError('DISPOSED', `This node has been disposed, so it cannot have a ${name}.`);
    if (isRecord(options)) check?.(options, {});
    this.node = node;
    this._xml = emptyElement(name);
    this._values = setOptions(this._xml, element, options);
    if (!element.repeats) for (const old of componentsOn(node)) if (old._xml.name.toLowerCase() === name) old.dispose();
    registerComponent(this);
  }

  /** The node's first component of this class, or null: `Body.of(crate)`. */
  static of<T extends Component>(this: abstract new (...args: never[]) => T, node: SceneNode | Scene): T | null {
    checkOwner(node);
    return componentsOn(node).find((each): each is T => each instanceof this) ?? null;
  }

  /** All components of this class on a node or a scene and its descendants, depth first. */
  static allIn<T extends Component>(this: abstract new (...args: never[]) => T, top: SceneNode | Scene): T[] {
    checkOwner(top);
    return componentsIn(top).filter((each): each is T => each instanceof this);
  }

  /** The name of its element in a scene file. */
  get elementName(): string {
    return (this.constructor as typeof Component)._name;
  }

  /** Whether it, or its node, has been disposed. */
  get disposed(): boolean {
    return this._isRemoved || this.node.disposed;
  }

  /** Removes it from its node. Calling it twice is harmless. */
  dispose(): void {
    if (this._isRemoved) return;
    const others = componentsOn(this.node).filter((each) => each !== this);
    byNode.set(this.node, others);
    this._isRemoved = true;
    noteAddedOrRemoved(this);
    queueLifecycle(this);
  }

  /** @internal */
  get _element(): Element {
    return (this.constructor as typeof Component)._element;
  }

  /**
   * Called when its node enters a scene. An FwglError becomes a warning of the scene, and leaves the component
   * inactive.
   * @internal
   */
  _enter?(simulation: Simulation): void;
  /**
   * Called when its node leaves the scene, or it is disposed. The node may have been disposed already.
   * @internal
   */
  _leave?(simulation: Simulation): void;
  /**
   * Called when an attribute is set while it is in a scene. If this is missing or returns false, the component is
   * restarted with `_leave` and `_enter`.
   * @internal
   */
  _changed?(name: string, simulation: Simulation): boolean;
  /**
   * Called before its node is saved or cloned. It restores the authored state, and returns a function to undo that.
   * @internal
   */
  _asAuthored?(): () => void;
  /**
   * World-space points that enclose its own geometry, for `bounds`.
   * @internal
   */
  _boundingPoints?(): readonly ArrayLike<number>[];
  /**
   * A new mesh of its own geometry as it stands, in its node's local space, for a format that has no components.
   * @internal
   */
  _bakeMesh?(): Promise<Mesh>;
  /**
   * Throws or rejects unless the file is of a type that this component reads.
   * @internal
   */
  _checkFile?(bytes: Uint8Array, url: URL): unknown;

  /**
   * Applies pending lifecycle changes, and returns its simulation or null. Throws if it has been disposed.
   * @internal
   */
  _current(): Simulation | null {
    if (this.disposed) throw new FwglError('DISPOSED', `This ${this._xml.name}, or its node, has been disposed.`);
    flushLifecycle();
    return this._entered;
  }

  /**
   * Resolves a URL that it names: in the archive that it came in, against the file that it was read from, or else
   * against the page.
   * @internal
   */
  _locate(address: string): URL {
    const held = this._source.files?.get(address);
    if (held) return held;
    const base = this._source.findBase?.();
    return base ? runtime.resolve(address, base, false) : runtime.locate(address);
  }

  /**
   * The nodes that a reference attribute currently refers to.
   * @internal
   */
  _referenced(name: string): SceneNode[] {
    return this._isNaming(name) ? referencedItems(this, name).map(({ node }) => node) : [];
  }

  /**
   * Whether a reference attribute is non-empty. This does not resolve it.
   * @internal
   */
  _isNaming(name: string): boolean {
    return (this._values[name] as string | string[]).length > 0;
  }

  /**
   * A reference attribute's value, written with its targets' current ids.
   * @internal
   */
  _getReference(name: string): unknown {
    const text = this._isNaming(name) ? referenceText(this, name) : undefined;
    return text === undefined ? this._values[name] : checkValue(name, this._element.attributes[name], text);
  }

  /** @internal */
  _set(name: string, value: unknown): void {
    if (this.disposed) this._current();
    const { _element: element, _check: check } = this.constructor as typeof Component;
    check?.({ [name]: value }, this._values);
    this._values[name] = setOption(this._xml, element, name, value);
    // The XML writer edits the element in place, unless it is in another file or its children have changed.
    if (this._source.isInherited || element.lists?.[name])
      Object.assign(this._source, { origin: 0, isInherited: false });
    if (element.attributes[name]?.reference) store(this, name);
    registerComponent(this, !(this._entered && this._changed?.(name, this._entered)));
  }
}

export function componentsOn(node: Owner): readonly Component[] {
  return byNode.get(node) ?? [];
}

/** The components of a subtree, depth first. */
export function componentsIn(top: Owner): Component[] {
  const found: Component[] = [];
  if (hasAny) for (const node of subtreeOf(top)) found.push(...componentsOn(node));
  return found;
}

/** Call it when a component is created or changed. */
export function registerComponent(component: Component, restarts = true): void {
  const known = componentsOn(component.node);
  if (!known.includes(component)) {
    byNode.set(component.node, [...known, component]);
    noteAddedOrRemoved(component);
  }
  hasAny = true;
  noteChanged(component);
  if (restarts) queueLifecycle(component, true);
}

function checkOwner(node: unknown): void {
  if (!(node instanceof SceneNode || node instanceof Scene))
    throw wrongValue('The argument', 'a node or a Scene', node);
}
