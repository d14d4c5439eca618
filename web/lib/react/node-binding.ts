// Keeps one node of the scene graph in step with a component's props and its place.
import { _runtime, type NodeEventName, type SceneNode } from 'fwgl';
import type { Binding } from './binding.js';
import { OwnMaterial } from './material-props.js';
import { changedNames, isPlain, isSettable, noProps, type Props, setProp } from './props.js';
import type { RefSlot } from './ref-slot.js';
import { type Child, childKey, isAlive, isAttached, type Parent, type Placeholder, type Root } from './root.js';

const events: Record<string, NodeEventName> = {
  onClick: 'click',
  onPointerEnter: 'pointerenter',
  onPointerLeave: 'pointerleave',
  onPointerDown: 'pointerdown',
  onPointerUp: 'pointerup',
  onPointerMove: 'pointermove',
  onKeyDown: 'keydown',
};

export const eventProps = /* @__PURE__ */ Object.keys(events);

export abstract class NodeBinding<Node extends SceneNode = SceneNode> implements Child, Binding<Node> {
  readonly root: Root;
  readonly parent: Parent;
  ref: RefSlot<Node> | undefined;
  node: Node | null = null;
  element: Element | null = null;
  isShown = false;
  protected props = noProps;

  #material: OwnMaterial | undefined;
  /** The function that removes each listener, by its prop. */
  #listeners: Map<string, () => void> | undefined;
  #isPlaced = false;

  constructor(parent: Parent) {
    this.root = parent.root;
    this.parent = parent;
  }

  get value(): Node | null {
    return this.node;
  }

  /** The placeholder's ref. React takes it away while the component is hidden. */
  readonly setElement = (element: Element | null): void => {
    this.isShown = element !== null;
    if (!element) {
      this.root.noteHidden(this);
      return;
    }
    this.element = element;
    (element as Placeholder)[childKey] = this;
    if (!this.#isPlaced || !isAttached(this)) this.#place();
  };

  update(props: Props): void {
    const { node, props: before } = this;
    // The program may have disposed of it through a ref.
    if (node && !isAlive(node)) return;
    const changed = node ? changedNames(before, props, this.isOwnProp) : [];
    this.props = props;
    if (!node || this.needsNewNode(node, changed, before)) this.#replace();
    else if (changed.length > 0) this.setProps(node, changed);
    this.#listen();
  }

  commit(): void {
    if (!this.#isPlaced && this.isShown) this.#place();
  }

  dispose(): void {
    this.root.releaseBorrowed(this);
    this.#release();
    this.node = null;
    this.root.noteChange();
  }

  /** Makes or finds the node for `props`. */
  protected abstract createNode(): Node;
  protected abstract needsNewNode(node: Node, changed: string[], before: Props): boolean;
  /** The values that these properties would have, had they never been given. */
  protected abstract defaultsOf(names: string[]): Props;

  /** Whether the component acts on this prop itself, where the others are the node's. It is called unbound. */
  protected isOwnProp(name: string): boolean {
    return name === 'children' || Object.hasOwn(events, name);
  }

  protected releaseNode(node: Node): void {
    node.dispose();
  }

  /** A prop as the node takes it. */
  protected propValue(name: string): unknown {
    const value = this.props[name];
    if (name !== 'material' || !isPlain(value)) return value;
    this.#material ??= new OwnMaterial();
    return this.#material.with(value);
  }

  protected setProps(node: Node, names: string[]): void {
    const removed = names.filter((name) => this.props[name] === undefined);
    // A rotation and a target undo each other, so they go back together.
    if ('target' in node && removed.some((name) => name === 'rotation' || name === 'target'))
      removed.push('rotation', 'target');
    if (removed.length > 0) {
      const defaults = this.defaultsOf(removed);
      for (const name of removed) setProp(node, name, defaults[name]);
    }
    for (const name of names) {
      if (this.props[name] === undefined) continue;
      if (!isSettable(node, name)) throw _runtime.unknownOption(name, [...optionsOf(node), ...eventProps]);
      setProp(node, name, this.propValue(name));
    }
  }

  /** The new node takes over the children that React gave the old one. */
  #replace(): void {
    const node = this.createNode();
    if (this.node) {
      const children = this.element ? this.root.childNodesOf(this.element) : [];
      for (const child of children) if (isAlive(child) && child.parentNode === this.node) node.addObject(child);
      this.#release();
    }
    this.node = node;
    this.#isPlaced = false;
  }

  #release(): void {
    for (const remove of this.#listeners?.values() ?? []) remove();
    this.#listeners = undefined;
    if (isAlive(this.node)) this.releaseNode(this.node);
  }

  #place(): void {
    const { node, parent } = this;
    if (!isAlive(node) || !isAlive(parent.node)) return;
    parent.node.addObject(node);
    this.#isPlaced = true;
    this.root.noteChange(parent);
  }

  /** A listener calls the latest handler, so a new function in each render costs nothing. */
  #listen(): void {
    for (const name in this.#listeners ? events : this.props) {
      if (!Object.hasOwn(events, name)) continue;
      const remove = this.#listeners?.get(name);
      if (Boolean(this.props[name]) === Boolean(remove)) continue;
      this.#listeners ??= new Map();
      if (remove) {
        remove();
        this.#listeners.delete(name);
      } else {
        const listener = (event: unknown) => (this.props[name] as (event: unknown) => void)(event);
        this.#listeners.set(name, (this.node as Node).on(events[name], listener));
      }
    }
  }
}

export function optionsOf(node: SceneNode): readonly string[] {
  return (node.constructor as typeof SceneNode)._options;
}
