// What the components inside one <Scene> share.
//
// They are ordinary components of react-dom, so context, Suspense and error boundaries need no bridge. Each node's
// component renders a hidden element, its placeholder. React keeps those in order, and the scene graph follows them.
import { _runtime, type Scene, type SceneNode } from 'fwgl';

/** A place in the scene graph that components can put nodes in. */
export interface Parent {
  readonly root: Root;
  /** Null if it could not be made. */
  readonly node: Scene | SceneNode | null;
  /** The element that holds its children's placeholders. */
  readonly element: Element | null;
}

export interface Child extends Parent {
  readonly node: SceneNode | null;
  readonly parent: Parent;
  /** False while Suspense or Activity hides it. */
  readonly isShown: boolean;
}

/** A field, since a WeakMap with an entry for each node slows the garbage collector. */
export const childKey = /* @__PURE__ */ Symbol('child');
export type Placeholder = Node & { [childKey]?: Child };

/** Whether it can still be used. React goes on cleaning up after a parent is disposed, or the engine is lost. */
export function isAlive<Node extends Scene | SceneNode>(node: Node | null): node is Node {
  return node !== null && _runtime.isRunning() && !node.disposed;
}

export class Root implements Parent {
  readonly root: Root = this;
  readonly node: Scene;
  readonly canvas: HTMLCanvasElement;
  readonly element: HTMLElement;
  readonly frameCallbacks = new Set<(seconds: number) => void>();
  /** Called once after each commit that changed the graph. */
  readonly graphListeners = new Set<() => void>();
  /** Called before the scene is disposed. */
  readonly cleanups = new Set<() => void>();
  /** Those whose nodes belong to the program, and must leave before an ancestor is disposed. */
  readonly borrowers = new Set<Child>();

  readonly #observer = new MutationObserver((records) => this.#settle(records));
  readonly #unordered = new Set<Parent>();
  readonly #hidden = new Set<Child>();
  #hasChanged = false;
  #lastUpdated: object | null = null;

  constructor(scene: Scene, canvas: HTMLCanvasElement) {
    this.node = scene;
    this.canvas = canvas;
    this.element = canvas.parentElement as HTMLElement;
  }

  /** Call it in the mutation phase of a commit. */
  beginUpdate(token: object): void {
    this.#lastUpdated = token;
  }

  /** Call it in the layout phase, which visits components in the same order. The last of them settles the graph. */
  endUpdate(token: object): void {
    if (token === this.#lastUpdated) this.#settle(this.#observer.takeRecords());
  }

  /** @param parent - One that has gained a child. */
  noteChange(parent?: Parent): void {
    if (parent) this.#unordered.add(parent);
    // For a commit that ends with no `endUpdate`, such as one that only removes.
    if (!this.#hasChanged) queueMicrotask(() => this.#settle(this.#observer.takeRecords()));
    this.#hasChanged = true;
  }

  /** Its node leaves the graph when that settles, unless it is shown again first, as strict mode does. */
  noteHidden(child: Child): void {
    this.#hidden.add(child);
    this.noteChange();
  }

  /** Takes the program's own nodes out of one that is about to be disposed. */
  releaseBorrowed(from: Parent): void {
    for (const child of this.borrowers) {
      let above: Parent | undefined = child.parent;
      while (above && above !== from) above = (above as Partial<Child>).parent;
      if (above) detach(child);
    }
  }

  /** The shown nodes whose placeholders are in this element, in order. */
  childNodesOf(element: Element, nodes: SceneNode[] = []): SceneNode[] {
    for (let each = element.firstElementChild; each; each = each.nextElementSibling) {
      const child = (each as Placeholder)[childKey];
      if (!child) this.childNodesOf(each, nodes);
      else if (child.isShown && child.node) nodes.push(child.node);
    }
    return nodes;
  }

  dispose(): void {
    this.#observer.disconnect();
    this.releaseBorrowed(this);
    for (const cleanup of this.cleanups) cleanup();
    if (isAlive(this.node)) this.node.dispose();
  }

  #settle(records: MutationRecord[]): void {
    this.#lastUpdated = null;
    if (!isAlive(this.node)) return;
    // React moves memoized components without running any of their code.
    for (const { target, addedNodes } of records) if (addedNodes.length > 0) this.#unordered.add(this.#ownerOf(target));
    let hasChanged = this.#hasChanged;
    this.#hasChanged = false;
    for (const child of this.#hidden) if (!child.isShown) detach(child);
    for (const parent of this.#unordered) hasChanged = this.#order(parent) || hasChanged;
    this.#hidden.clear();
    this.#unordered.clear();
    // Only from now, since the first commit would make a record for every node.
    this.#observer.observe(this.element, { childList: true, subtree: true });
    if (hasChanged) for (const listener of this.graphListeners) listener();
  }

  #ownerOf(target: Node): Parent {
    for (let at: Node | null = target; at && at !== this.element; at = at.parentNode) {
      const child = (at as Placeholder)[childKey];
      if (child) return child;
    }
    return this;
  }

  /** Returns whether it moved any. Nodes that React did not add, such as a model's parts, stay where they are. */
  #order({ node, element }: Parent): boolean {
    if (!element || !isAlive(node)) return false;
    const wanted = this.childNodesOf(element);
    const present = node.objects;
    let placed = 0;
    for (const each of present) if (each === wanted[placed]) placed++;
    if (placed === wanted.length) return false;
    // A node that the program has moved elsewhere is left there.
    const children = new Set(present);
    for (const each of wanted.slice(placed)) if (children.has(each)) node.addObject(each);
    return true;
  }
}

export function isAttached({ node, parent }: Child): boolean {
  return isAlive(node) && node._parent === parent.node;
}

export function detach(child: Child): void {
  if (isAttached(child)) child.parent.node?.removeObject(child.node as SceneNode);
}
