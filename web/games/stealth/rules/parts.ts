// Finds what the rules need in a level, or tells its author what is missing.
import { type Controller, FwglError, type Scene, type SceneNode } from 'fwgl';
import { Sound } from 'fwgl/game';

type Owner = Scene | SceneNode;

function lacks(owner: Owner, what: string): never {
  const name = 'id' in owner ? `The node "${owner.id}"` : 'The level';
  throw new FwglError('INVALID_SCENE', `${name} needs ${what} inside it.`);
}

export function part<T extends SceneNode = SceneNode>(owner: Owner, id: string): T {
  return owner.find<T>(id) ?? lacks(owner, `a node with id="${id}"`);
}

/** The first component of a class on a node or inside it, such as `component(guard, Agent)`. */
export function component<T>(owner: Owner, type: { name: string; prototype: T; allIn(top: Owner): unknown[] }): T {
  return (type.allIn(owner)[0] as T | undefined) ?? lacks(owner, `<${type.name.toLowerCase()}>`);
}

export function controllerOf(character: SceneNode): Controller {
  return part(character, 'figure').controller ?? lacks(character, '<controller>');
}

export function play(owner: Owner, name: string, pitch = 1): void {
  Sound.named(owner, name).play({ pitch });
}
