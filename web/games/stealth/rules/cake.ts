import type { SceneNode } from 'fwgl';
import { burst } from 'fwgl/effects';
import type { World } from 'fwgl/game';
import { Body } from 'fwgl/physics';
import { positionOf } from './floor.js';
import { type Interactable, LevelState } from './level-state.js';
import { component, part, play } from './parts.js';

/** It is stolen when the alien steps into its trigger. */
export function cake(node: SceneNode, _parameters: unknown, world: World): void {
  const level = LevelState.of(world);
  const { alien } = level;
  const trigger = component(node, Body);
  const interactable: Interactable = { node, kind: 'cake', use: () => alien.walkTo(positionOf(node)) };
  level.interactables.add(interactable);

  trigger.on('enter', (contact) => {
    if (contact.node !== alien.node || level.outcome) return;
    // Each cake rings two semitones above the last.
    play(node, 'steal', 2 ** (level.stolen / 6));
    burst(level.scene, [node.position.x, 0.6, node.position.z], { look: 'star', color: '#ff7ab8', hueVariation: 90 });
    alien.carry(part(node, 'treat'));
    level.stolen++;
    level.history.add(node.id).add('stolen');
    level.interactables.delete(interactable);
    node.visible = false;
    trigger.dispose();
  });
}
