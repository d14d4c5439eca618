import { type GraphNode, isScene } from './container.js';

export function rootOf(node: GraphNode): GraphNode {
  let root = node;
  while (root._parent) root = root._parent;
  return root;
}

export function isInScene(node: GraphNode): boolean {
  return isScene(rootOf(node));
}
