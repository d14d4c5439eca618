// Selects the nodes whose triangles a navmesh is baked from.
import { Plane, type SceneNode } from 'fwgl';
import { type Component, componentsOn, type Owner } from '../../systems/index.js';

const moving = new Set(['agent', 'obstacle', 'character', 'cloth', 'wave']);

/** Tests element names and not classes, so that this bundle imports no other system. */
function excludesNode({ node, _xml: clause, _values: values }: Component): boolean {
  const name = clause.name.toLowerCase();
  if (name !== 'body') return moving.has(name);
  const isStatic = values.type === 'auto' ? values.shape === 'mesh' || node instanceof Plane : values.type === 'static';
  return !isStatic || values.trigger === true;
}

/** The visible descendants of `top`, without the subtrees for which `isLeftOut` is true. */
export function visibleDescendants(top: Owner, isLeftOut: (node: SceneNode) => boolean = () => false): SceneNode[] {
  const nodes: SceneNode[] = [];
  for (const open = top.objects.reverse(); open.length > 0; ) {
    const node = open.pop() as SceneNode;
    if (!node.visible || isLeftOut(node)) continue;
    nodes.push(node);
    for (const child of node.objects.reverse()) open.push(child);
  }
  return nodes;
}

export function inputNodes(scene: Owner, ignored: ReadonlySet<SceneNode>): SceneNode[] {
  return visibleDescendants(scene, (node) => componentsOn(node).some(excludesNode) || ignored.has(node));
}
