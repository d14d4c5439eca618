// What the tree does to a document. Each operation is one undo step, and leaves the scene as its text will read back.

import { Model, SceneNode } from 'fwgl';
import * as mat from '../../../lib/math/mat.js';
import { t } from '../../language.js';
import type { Editor } from '../../model/editor.js';
import type { LiveScene } from '../../model/live-scene.js';
import { labelOf, lineageOf } from '../../model/outline.js';
import { announce, caution } from '../notice.js';
import { UniqueIds } from './ids.js';
import { keepWorldTransform, worldMatrixOf } from './world-transform.js';

/** Where a node is to go. A null `node` is the scene, which has no siblings. */
export type InsertionPoint =
  { where: 'inside'; node: SceneNode | null } | { where: 'before' | 'after'; node: SceneNode };

const quoted = (node: SceneNode | null) => (node ? `“${labelOf(node)}”` : t('the scene'));

export function parentAt({ where, node }: InsertionPoint): SceneNode | null {
  return where === 'inside' ? node : node.parentNode;
}

export function describePlace({ where, node }: InsertionPoint): string {
  if (!node) return t('inside the scene');
  const name = quoted(node);
  if (where === 'inside') return t('inside {name}', { name });
  return where === 'before' ? t('before {name}', { name }) : t('after {name}', { name });
}

function modelAround(node: SceneNode): Model | undefined {
  return lineageOf(node.parentNode).find((each) => each instanceof Model);
}

/** Whether it comes from a model's file, and not from the scene's text. */
function isPart(editor: Editor, node: SceneNode): boolean {
  return modelAround(node) !== undefined && !(node.id && editor.declaredIds.peek().has(node.id));
}

/** Shows the reason as an edit's error. */
export function refuse(live: LiveScene, reason: string): false {
  live.editError.value = reason;
  return false;
}

/** An edit after which the tree is different. `change` gives the node to select. */
export function restructure(live: LiveScene, change: () => SceneNode | undefined): boolean {
  return live.edit(() => {
    const camera = live.scene.activeCamera;
    let selected = live.selected.peek();
    try {
      selected = change();
      // Unless told otherwise a scene uses its first camera, which may now be another.
      if (camera && !camera.disposed && live.scene.activeCamera !== camera) live.scene.activeCamera = camera;
    } finally {
      live.outline.refresh();
      live.select(selected);
    }
  });
}

/** The engine only appends, so the siblings that are to follow are appended again. */
export function insert(live: LiveScene, node: SceneNode, place: InsertionPoint): void {
  const parent = parentAt(place);
  const siblings = place.where === 'inside' ? [] : live.outline.childrenOf(parent).filter((each) => each !== node);
  const following = siblings.slice(siblings.indexOf(place.node as SceneNode) + Number(place.where === 'after'));
  for (const each of [node, ...following]) (parent ?? live.scene).addObject(each);
}

/** Next to the node, or for a model's part after the last part, since XML can express no other place there. */
export function placeBeside(editor: Editor, node: SceneNode): InsertionPoint {
  return isPart(editor, node) ? { where: 'inside', node: node.parentNode } : { where: 'after', node };
}

/** Why the move cannot be made, or ''. */
export function moveError(editor: Editor, node: SceneNode, place: InsertionPoint): string {
  const parent = parentAt(place);
  if (lineageOf(parent).includes(node)) return t('{name} cannot go inside itself.', { name: quoted(node) });
  const staysInParent = parent === node.parentNode;
  if ((place.where !== 'inside' && isPart(editor, place.node)) || (staysInParent && isPart(editor, node)))
    return t('A model’s parts keep the order of its file.');
  if (staysInParent) return '';
  if (!mat.invert(worldMatrixOf(parent)))
    return t('{name} is scaled to nothing, so nothing can move into it.', { name: quoted(parent) });
  const model = modelAround(node);
  if (model?.animations.length && isPart(editor, node))
    return t('{name} has to stay where it is for the clips of {model} to work.', {
      name: quoted(node),
      model: quoted(model),
    });
  return '';
}

/** It stays where it is in the world. */
export function move(editor: Editor, node: SceneNode, place: InsertionPoint): boolean {
  const live = editor.live.peek();
  if (place.node === node && place.where !== 'inside') return true;
  const error = moveError(editor, node, place);
  if (error) return refuse(live, error);
  const moved = restructure(live, () => {
    keepWorldTransform(node, parentAt(place));
    insert(live, node, place);
    return node;
  });
  if (moved) announce(t('Moved {name} {place}.', { name: quoted(node), place: describePlace(place) }));
  return moved;
}

/** One place up or down among its siblings. */
export function shift(editor: Editor, node: SceneNode, step: 1 | -1): void {
  const siblings = editor.live.peek().outline.childrenOf(node.parentNode);
  const neighbour = siblings[siblings.indexOf(node) + step];
  if (neighbour) move(editor, node, { where: step > 0 ? 'after' : 'before', node: neighbour });
}

/** Whether a clip, a mask or an action of a node that it is in names it, as a model's clips do their bones. */
function isAnimatedPart(node: SceneNode): boolean {
  return node
    .findReferences()
    .some(({ target, element }) => target === node && /^(track|play|layer|joint_movement)$/.test(element));
}

/** Animated parts keep their ids, so that the same clips fit every copy. A model's parts are its file's to name. */
function assignUniqueIds(copy: SceneNode, ids: UniqueIds): void {
  const stack = [copy];
  for (let node = stack.pop(); node; node = stack.pop()) {
    const { id } = node;
    if (id && (node === copy || !isAnimatedPart(node))) node.id = ids.basedOn(id);
    if (!(node instanceof Model)) for (const child of node.objects.reverse()) stack.push(child);
  }
}

export function duplicate(editor: Editor, node: SceneNode): boolean {
  const live = editor.live.peek();
  const done = restructure(live, () => {
    const ids = new UniqueIds(live.outline);
    const copy = node.clone();
    assignUniqueIds(copy, ids);
    insert(live, copy, placeBeside(editor, node));
    return copy;
  });
  if (done) announce(t('Duplicated {name}.', { name: quoted(node) }));
  return done;
}

export function remove(editor: Editor, node: SceneNode): boolean {
  const live = editor.live.peek();
  const name = quoted(node);
  const [reference] = node.findReferences();
  const loose = reference && {
    name,
    missed: quoted(reference.target),
    element: `<${reference.element}>`,
    owner: quoted(reference.owner instanceof SceneNode ? reference.owner : null),
  };
  const done = restructure(live, () => {
    const siblings = live.outline.childrenOf(node.parentNode);
    const index = siblings.indexOf(node);
    const neighbour = siblings[index + 1] ?? siblings[index - 1] ?? node.parentNode ?? undefined;
    live.select(neighbour);
    node.dispose();
    return neighbour;
  });
  if (done && loose) caution(t('Deleted {name}. The {element} of {owner} still names {missed}.', loose));
  else if (done) announce(t('Deleted {name}.', { name }));
  return done;
}

export function toggleVisible(live: LiveScene, node: SceneNode): void {
  const done = live.edit(() => {
    node.visible = !node.visible;
  });
  if (!done) return;
  const name = quoted(node);
  announce(node.visible ? t('{name} is shown.', { name }) : t('{name} is hidden.', { name }));
}

/** The node as the document has it: a scene that a simulation has moved is read again first. */
async function beforeSimulation(editor: Editor, node: SceneNode): Promise<SceneNode | undefined> {
  const live = editor.live.peek();
  const path = live.outline.pathOf(node);
  const text = editor.currentText();
  await editor.reload();
  // Text with an error leaves the old scene up, which then refuses the edit.
  return editor.currentText() === text ? editor.live.peek().outline.nodeAt(path) : undefined;
}

/** References to the node follow it. */
export async function rename(editor: Editor, shown: SceneNode, wanted: string): Promise<void> {
  const id = wanted.trim();
  if (id === shown.id) return;
  const node = editor.live.peek().hasSimulated.peek() ? await beforeSimulation(editor, shown) : shown;
  if (!node) return;
  const live = editor.live.peek();
  const done = restructure(live, () => {
    node.id = id;
    return live.selected.peek();
  });
  if (!done) return;
  if (id && live.outline.nodes.peek().some((each) => each !== node && each.id === id))
    caution(t('Another node is called “{id}” too.', { id }));
  else announce(t('Renamed to {name}.', { name: quoted(node) }));
}
