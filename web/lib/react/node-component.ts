import type { Material, MaterialOptions, NodeEvent, SceneNode } from 'fwgl';
import {
  createElement,
  type ForwardedRef,
  type ForwardRefExoticComponent,
  forwardRef,
  type ReactElement,
  type ReactNode,
  type RefAttributes,
  useState,
} from 'react';
import { ParentContext, useBinding, useParent } from './binding.js';
import type { NodeBinding } from './node-binding.js';
import type { Props } from './props.js';
import type { Parent } from './root.js';

/**
 * The props that every node's component has, beside its options. Each handler is a listener of the node, and so also
 * hears the events that bubble up from its descendants.
 * @public
 */
export interface CommonProps {
  /** Nodes and pins, which move with it. */
  children?: ReactNode;
  /** A click, a tap, or Enter while it has the focus. */
  onClick?: (event: NodeEvent) => void;
  /** The pointer has come onto it or any of its descendants. */
  onPointerEnter?: (event: NodeEvent) => void;
  /** The pointer has left it and all of its descendants. */
  onPointerLeave?: (event: NodeEvent) => void;
  /** A button or a finger is pressed on it. */
  onPointerDown?: (event: NodeEvent) => void;
  /** A button or a finger is released on it. */
  onPointerUp?: (event: NodeEvent) => void;
  /** The pointer has moved over it. */
  onPointerMove?: (event: NodeEvent) => void;
  /** A key is pressed while it has the focus. */
  onKeyDown?: (event: NodeEvent) => void;
}

/**
 * The props for a node whose constructor takes `Options`. A `material` may also be given as its options.
 * @public
 */
export type NodeProps<Options> = CommonProps & {
  [Name in keyof Options]: Name extends 'material' ? Material | MaterialOptions | null : Options[Name];
};

/**
 * A component that stands for a node, which its `ref` receives.
 * @public
 */
export type NodeComponent<Node, Options> = ForwardRefExoticComponent<NodeProps<Options> & RefAttributes<Node>>;

export function useNode<Node extends SceneNode>(
  parent: Parent,
  bind: (parent: Parent) => NodeBinding<Node>,
  props: Props,
  ref: ForwardedRef<Node>,
): ReactElement {
  const [binding] = useState(() => bind(parent));
  useBinding(binding, parent, props, ref);
  const children = props.children as ReactNode;
  const content = children == null ? null : createElement(ParentContext.Provider, { value: binding }, children);
  return createElement('span', { hidden: true, ref: binding.setElement }, content);
}

export function component<Value, ComponentProps>(
  displayName: string,
  render: (props: Props, ref: ForwardedRef<Value>) => ReactNode,
): ForwardRefExoticComponent<ComponentProps & RefAttributes<Value>> {
  return Object.assign(forwardRef(render), { displayName }) as never;
}

export function nodeComponent<Node extends SceneNode, Options>(
  name: string,
  bind: (parent: Parent) => NodeBinding<Node>,
): NodeComponent<Node, Options> {
  const tag = `<${name}>`;
  return component<Node, NodeProps<Options>>(name, (props, ref) => useNode(useParent(tag), bind, props, ref));
}
