import type { SceneNode } from 'fwgl';
import { Emitter } from 'fwgl/effects';
import type { World } from 'fwgl/game';
import { Body } from 'fwgl/physics';
import { positionOf } from './floor.js';
import { LevelState } from './level-state.js';
import { component, part, play } from './parts.js';

/** The last cake opens it, and then stepping on it wins. */
export function exit(node: SceneNode, _parameters: unknown, world: World): () => void {
  const level = LevelState.of(world);
  const { alien, history } = level;
  const pad = part(node, 'pad');
  const trigger = component(node, Body);
  level.interactables.add({ node, kind: 'exit', use: () => alien.walkTo(positionOf(node)) });
  trigger.on('enter', (contact) => {
    if (contact.node === alien.node && !history.has('open')) play(node, 'locked');
  });

  return () => {
    if (level.outcome || level.stolen < level.cakes) return;
    if (!history.has('open')) {
      history.add('open');
      pad.play('open', { loop: false });
      component(node, Emitter).play();
      play(node, 'open');
    }
    if (!trigger.touching.some((other) => other.node === alien.node)) return;
    level.end('won');
    alien.agent.goTo(positionOf(node));
    pad.play('leave', { loop: false, layer: 1 });
  };
}
