import { type Branch, isScene } from './container.js';

export function rootOf(node: Branch): Branch {
  let root = node;
  while (root._parent) root = root._parent;
  return root;
}

export function isInScene(node: Branch): boolean {
  return isScene(rootOf(node));
}
