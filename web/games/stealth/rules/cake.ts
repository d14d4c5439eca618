import type { SceneNode } from 'fwgl';
import { burst } from 'fwgl/effects';
import type { World } from 'fwgl/game';
import { Body } from 'fwgl/physics';
import { spotOf } from './floor.js';
import { Heist, type Thing } from './level-state.js';
import { component, part, play } from './parts.js';

/** It is stolen when the alien steps into its trigger. */
export function cake(node: SceneNode, _parameters: unknown, world: World): void {
  const heist = Heist.of(world);
  const { alien } = heist;
  const trigger = component(node, Body);
  const thing: Thing = { node, kind: 'cake', use: () => alien.walkTo(spotOf(node)) };
  heist.things.add(thing);

  trigger.on('enter', (contact) => {
    if (contact.node !== alien.node || heist.outcome) return;
    // Each cake rings two semitones above the last.
    play(node, 'steal', 2 ** (heist.stolen / 6));
    burst(heist.scene, [node.position.x, 0.6, node.position.z], { look: 'star', color: '#ff7ab8', hueVariation: 90 });
    alien.carry(part(node, 'treat'));
    heist.stolen++;
    heist.history.add(node.id).add('stolen');
    heist.things.delete(thing);
    node.visible = false;
    trigger.dispose();
  });
}
