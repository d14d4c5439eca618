// What the tree does to a document. Each operation is one undo step, and leaves the scene as its text will read back.
import { Camera, Joint, Model, type SceneNode, XMLWriter } from 'fwgl';
import { descendantsOf } from '../../shared/descendants.js';
import { t } from '../language.js';
import type { Editor } from '../model/editor.js';
import { isWithin, labelOf } from '../model/outline.js';
import type { Stage } from '../model/stage.js';
import { declares, FreshIds, referencedIds, replaceReferences } from './ids.js';
import { announce, caution } from './notice.js';
import { fitInto, inverseOf, worldMatrixOf } from './world-transform.js';

/** Where a node is to go. The scene is a null `node`, and has only an inside. */
export type Place = { where: 'inside'; node: SceneNode | null } | { where: 'before' | 'after'; node: SceneNode };

const quoted = (node: SceneNode | null) => (node ? `“${labelOf(node)}”` : t('the scene'));

export function parentAt({ where, node }: Place): SceneNode | null {
  return where === 'inside' ? node : node.parentNode;
}

export function describePlace({ where, node }: Place): string {
  if (!node) return t('inside the scene');
  const name = quoted(node);
  if (where === 'inside') return t('inside {name}', { name });
  return where === 'before' ? t('before {name}', { name }) : t('after {name}', { name });
}

function modelAround(node: SceneNode): Model | undefined {
  for (let at = node.parentNode; at; at = at.parentNode) if (at instanceof Model) return at;
  return undefined;
}

/** Whether it comes from a model's file, and not from the scene's text. */
function isPart(editor: Editor, node: SceneNode): boolean {
  return modelAround(node) !== undefined && !(node.id && declares(editor.text.peek(), node.id));
}

/** Shows the reason as it would that of any edit that failed. */
export function refuse(stage: Stage, reason: string): false {
  stage.refusal.value = reason;
  return false;
}

/** An edit after which the tree is different. `change` gives the node to select. */
export function restructure(stage: Stage, change: () => SceneNode | undefined): boolean {
  return stage.edit(() => {
    const camera = stage.scene.activeCamera;
    let selected = stage.selected.peek();
    try {
      selected = change();
      // Unless told otherwise a scene uses its first camera, which may now be another.
      if (camera && !camera.disposed && stage.scene.activeCamera !== camera) stage.scene.activeCamera = camera;
    } finally {
      stage.outline.refresh();
      stage.select(selected);
    }
  });
}

/** The engine only appends, so the siblings that are to follow are appended again. */
export function insert(stage: Stage, node: SceneNode, place: Place): void {
  const parent = parentAt(place);
  const siblings = place.where === 'inside' ? [] : stage.outline.childrenOf(parent).filter((each) => each !== node);
  const following = siblings.slice(siblings.indexOf(place.node as SceneNode) + Number(place.where === 'after'));
  for (const each of [node, ...following]) (parent ?? stage.scene).addObject(each);
}

/** Next to the node, or last among a model's parts, which is the only place there that XML can say. */
export function placeBeside(editor: Editor, node: SceneNode): Place {
  return isPart(editor, node) ? { where: 'inside', node: node.parentNode } : { where: 'after', node };
}

/** Why the move cannot be made, or ''. */
export function obstacleToMove(editor: Editor, node: SceneNode, place: Place): string {
  const parent = parentAt(place);
  if (isWithin(parent, node)) return t('{name} cannot go inside itself.', { name: quoted(node) });
  const staysInParent = parent === node.parentNode;
  if ((place.where !== 'inside' && isPart(editor, place.node)) || (staysInParent && isPart(editor, node)))
    return t('A model’s parts keep the order of its file.');
  if (staysInParent) return '';
  if (!inverseOf(worldMatrixOf(parent)))
    return t('{name} is scaled to nothing, so nothing can move into it.', { name: quoted(parent) });
  const model = modelAround(node);
  if (model?.animations.length && isPart(editor, node))
    return t('{name} has to stay where it is for the clips of {model} to work.', {
      name: quoted(node),
      model: quoted(model),
    });
  return '';
}

/** The nodes in `top`, itself included, that the text names in a track, a reach or a camera's texture. */
function referencedIn(editor: Editor, top: SceneNode): SceneNode[] {
  const ids = referencedIds(editor.text.peek());
  return ids.size === 0 ? [] : [top, ...descendantsOf(top)].filter((node) => ids.has(node.id));
}

function animatedAround(node: SceneNode): SceneNode | undefined {
  for (let at = node.parentNode; at; at = at.parentNode) if (isAnimated(at)) return at;
  return undefined;
}

function isAnimated(node: SceneNode): boolean {
  return node.animations.length > 0 || node.playbacks.length > 0;
}

/** It stays where it is in the world. */
export function move(editor: Editor, node: SceneNode, place: Place): boolean {
  const stage = editor.stage.peek();
  if (place.node === node && place.where !== 'inside') return true;
  const obstacle = obstacleToMove(editor, node, place);
  if (obstacle) return refuse(stage, obstacle);
  const animated = animatedAround(node);
  const moved = restructure(stage, () => {
    fitInto(node, parentAt(place));
    insert(stage, node, place);
    return node;
  });
  if (!moved) return false;
  if (animated && !isWithin(node, animated) && (node instanceof Joint || referencedIn(editor, node).length > 0))
    caution(
      t('{name} has left {parent}, whose animation can no longer move it.', {
        name: quoted(node),
        parent: quoted(animated),
      }),
    );
  else announce(t('Moved {name} {place}.', { name: quoted(node), place: describePlace(place) }));
  return true;
}

/** One place up or down among its siblings. */
export function shift(editor: Editor, node: SceneNode, step: 1 | -1): void {
  const siblings = editor.stage.peek().outline.childrenOf(node.parentNode);
  const neighbour = siblings[siblings.indexOf(node) + step];
  if (neighbour) move(editor, node, { where: step > 0 ? 'after' : 'before', node: neighbour });
}

/** Clips and actions find nodes by id, and a model's parts are its file's to name: those keep theirs. */
function giveFreshIds(copy: SceneNode, ids: FreshIds, referenced: Set<string>): void {
  const waiting = [copy];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const { id } = node;
    if (id && (node === copy || !referenced.has(id))) node.id = ids.like(id);
    const playsActions = node.playbacks.length > 0 && node.animations.length === 0;
    if (!(node instanceof Model || playsActions)) for (const child of node.objects.reverse()) waiting.push(child);
  }
}

export function duplicate(editor: Editor, node: SceneNode): boolean {
  const stage = editor.stage.peek();
  const done = restructure(stage, () => {
    const ids = new FreshIds(stage.outline);
    const copy = node.clone();
    giveFreshIds(copy, ids, referencedIds(editor.text.peek()));
    insert(stage, copy, placeBeside(editor, node));
    return copy;
  });
  if (done) announce(t('Duplicated {name}.', { name: quoted(node) }));
  return done;
}

export function remove(editor: Editor, node: SceneNode): boolean {
  const stage = editor.stage.peek();
  const name = quoted(node);
  // What a node's own clips name goes with them.
  const named = referencedIn(editor, node).find(
    (each) => each === node || each instanceof Camera || !isWithin(animatedAround(each) ?? null, node),
  );
  const missed = named && quoted(named);
  const done = restructure(stage, () => {
    const siblings = stage.outline.childrenOf(node.parentNode);
    const index = siblings.indexOf(node);
    const neighbour = siblings[index + 1] ?? siblings[index - 1] ?? node.parentNode ?? undefined;
    stage.select(neighbour);
    node.dispose();
    return neighbour;
  });
  if (done && missed) caution(t('Deleted {name}. An animation or a texture still names {missed}.', { name, missed }));
  else if (done) announce(t('Deleted {name}.', { name }));
  return done;
}

export function toggleVisible(stage: Stage, node: SceneNode): void {
  const done = stage.edit(() => {
    node.visible = !node.visible;
  });
  if (!done) return;
  const name = quoted(node);
  announce(node.visible ? t('{name} is shown.', { name }) : t('{name} is hidden.', { name }));
}

/** The API cannot change what a track or a reach names, so this goes by way of the text. */
function textAfterRenaming(stage: Stage, node: SceneNode, id: string): string {
  const old = node.id;
  try {
    node.id = id;
    const text = stage.asAuthored(() => new XMLWriter().write(stage.scene));
    return replaceReferences(text, (named) => (named === old ? id : named));
  } finally {
    node.id = old;
  }
}

/** Whatever in the scene's text names the node follows it. */
export async function rename(editor: Editor, node: SceneNode, wanted: string): Promise<void> {
  const stage = editor.stage.peek();
  const [old, id] = [node.id, wanted.trim()];
  if (id === old) return;
  const text = editor.currentText();
  const isTaken = (name: string) => stage.outline.nodes.peek().some((each) => each !== node && each.id === name);
  const isReferenced = old !== '' && referencedIds(text).has(old);

  // Text with an error in it is not to be written over. The edit below is refused then.
  if (isReferenced && !isTaken(old) && !editor.problem.peek()) {
    if (!id || isTaken(id))
      refuse(
        stage,
        t('An animation or a texture finds “{id}” by its id, so it needs one that no other node has.', { id: old }),
      );
    else await editor.replaceText(textAfterRenaming(stage, node, id));
    return;
  }
  const done = restructure(stage, () => {
    node.id = id;
    return stage.selected.peek();
  });
  if (!done) return;
  if (isReferenced || (node instanceof Joint && /\saction\s*=/i.test(text)))
    caution(t('An animation may still look for this node as “{id}”.', { id: old }));
  else if (id && isTaken(id)) caution(t('Another node is called “{id}” too.', { id }));
  else announce(t('Renamed to {name}.', { name: quoted(node) }));
}
