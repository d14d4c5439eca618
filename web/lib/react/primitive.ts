import { FwglError, type GraphicOptions, SceneNode } from 'fwgl';
import { NodeBinding } from './node-binding.js';
import { type NodeComponent, nodeComponent } from './node-component.js';
import { isSettable, type Props, pick, readProp, setProp } from './props.js';

/**
 * The props of {@link Primitive}, beside those that every node has.
 * @public
 */
export interface PrimitiveOptions extends GraphicOptions {
  /** The node. It can be in one place at a time. */
  object: SceneNode;
}

/** A node that exists before its component does. A removed prop goes back to the value that the node came with. */
export abstract class AdoptingBinding<Node extends SceneNode> extends NodeBinding<Node> {
  readonly #originals = new WeakMap<Node, Props>();

  protected adopt(node: Node): Node {
    this.#originals.set(node, {});
    this.setProps(node, Object.keys(pick(this.props, (name) => !this.isOwnProp(name))));
    return node;
  }

  protected originalsOf(node: Node): Props {
    return this.#originals.get(node) as Props;
  }

  protected override setProps(node: Node, names: string[]): void {
    const originals = this.originalsOf(node);
    const aims = 'target' in node && names.some((name) => name === 'rotation' || name === 'target');
    for (const name of aims ? ['rotation', 'target', ...names] : names)
      if (!(name in originals) && isSettable(node, name)) originals[name] = readProp(node, name);
    super.setProps(node, names);
  }

  protected defaultsOf(): Props {
    return { ...this.originalsOf(this.node as Node), ...pick(this.props, () => true) };
  }
}

const holders = /* @__PURE__ */ new WeakMap<SceneNode, PrimitiveBinding>();

class PrimitiveBinding extends AdoptingBinding<SceneNode> {
  override dispose(): void {
    this.root.borrowers.delete(this);
    super.dispose();
  }

  protected override isOwnProp(name: string): boolean {
    return name === 'object' || super.isOwnProp(name);
  }

  protected createNode(): SceneNode {
    const { object } = this.props;
    if (!(object instanceof SceneNode))
      throw new FwglError('INVALID_ARGUMENT', '<Primitive> needs a node as its object, such as object={new Cube()}.');
    // When a list shifts, one component takes a node before another lets go of it.
    holders.get(object)?.releaseNode(object);
    holders.set(object, this);
    this.root.borrowers.add(this);
    return this.adopt(object);
  }

  protected needsNewNode(node: SceneNode): boolean {
    return node !== this.props.object;
  }

  protected override releaseNode(node: SceneNode): void {
    if (holders.get(node) !== this) return;
    holders.delete(node);
    // Its React children are disposed by their own components.
    if (node._parent === this.parent.node) this.parent.node?.removeObject(node);
    for (const [name, value] of Object.entries(this.originalsOf(node))) setProp(node, name, value);
  }
}

/**
 * Shows a node that you have made or loaded yourself. When it unmounts, the node is given back as it was, and is not
 * disposed.
 * @public
 */
export const Primitive: NodeComponent<SceneNode, PrimitiveOptions> = /* @__PURE__ */ nodeComponent(
  'Primitive',
  (parent) => new PrimitiveBinding(parent),
);
