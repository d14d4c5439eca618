// A node that its component constructs, and owns.
import type { SceneNode } from 'fwgl';
import { NodeBinding } from './node-binding.js';
import { isSettable, type Props, pick, readProp } from './props.js';
import type { Parent } from './root.js';

export type NodeClass<Node> = new (options: never) => Node;

export class ClassBinding<Node extends SceneNode> extends NodeBinding<Node> {
  readonly #type: NodeClass<Node>;
  readonly #geometry: readonly string[];

  /** @param geometry - The props that go to the node's `update`, together, since they need only be valid together. */
  constructor(parent: Parent, type: NodeClass<Node>, geometry: readonly string[]) {
    super(parent);
    this.#type = type;
    this.#geometry = geometry;
  }

  protected createNode(): Node {
    const options: Props = {};
    for (const name in this.props)
      if (this.props[name] !== undefined && !this.isOwnProp(name)) options[name] = this.propValue(name);
    return new this.#type(options as never);
  }

  /** For an option that only the constructor takes, such as a joint's `dofs`. */
  protected needsNewNode(node: Node, changed: string[]): boolean {
    return changed.some((name) => !this.#isGeometry(name) && !isSettable(node, name));
  }

  protected override setProps(node: Node, names: string[]): void {
    const others = names.filter((name) => !this.#isGeometry(name));
    super.setProps(node, others);
    if (others.length === names.length) return;
    // New vertices would otherwise lose the normals that the other props give them.
    const needsAll = names.includes('positions') || names.includes('indices');
    const changes = pick(this.props, (name) => this.#isGeometry(name) && (needsAll || names.includes(name)));
    (node as Node & { update(changes: Props): void }).update(changes);
  }

  /** From a new node with the other props, since a default can depend on them: a spot light aims at the origin. */
  protected defaultsOf(names: string[]): Props {
    const options = pick(this.props, (name) => !this.isOwnProp(name) && name !== 'material' && name !== 'texture');
    const fresh = new this.#type(options as never);
    const defaults = Object.fromEntries(names.map((name) => [name, readProp(fresh, name)]));
    fresh.dispose();
    return defaults;
  }

  #isGeometry(name: string): boolean {
    return this.#geometry.includes(name) && this.props[name] !== undefined;
  }
}
