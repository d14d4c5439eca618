import type { SceneNode } from 'fwgl';
import { burst } from 'fwgl/effects';
import type { World } from 'fwgl/game';
import { raycast } from 'fwgl/physics';
import { ahead, distance, type FloorPoint, heading, positionOf } from './floor.js';
import { LevelState } from './level-state.js';
import { part, play } from './parts.js';

/** How far from a crate's centre the alien stands to push it. */
const reach = 0.95;
/** How near the alien must be for a crate to show which way it would go. */
const arrowRange = 2.6;

/** A tap pushes it by one tile, straight away from the side that the alien is on. */
export function crate(node: SceneNode, _parameters: unknown, world: World): () => void {
  const level = LevelState.of(world);
  const { alien, scene } = level;
  const arrow = part(node, 'arrow');

  /** To the nearest quarter turn. */
  function degreesAway(): number {
    const [[x, , z], [alienX, , alienZ]] = [positionOf(node), alien.position];
    return Math.round(Math.atan2(x - alienX, z - alienZ) / (Math.PI / 2)) * 90;
  }

  /** Casts rays across the next tile, from the crate's centre and both of its edges. */
  function hasRoom(degrees: number): boolean {
    return [-0.4, 0, 0.4].every((across) => {
      const [x, , z] = ahead(positionOf(node), heading(degrees + 90), across);
      const layers = ['default', 'guards'];
      return !raycast(scene, [x, 0.4, z], heading(degrees), {
        maxDistance: 1.45,
        ignore: node,
        triggers: true,
        layers,
      });
    });
  }

  function push(degrees: number): void {
    const [from, direction] = [positionOf(node), heading(degrees).map(Math.round) as unknown as FloorPoint];
    alien.agent.face(from);
    if (distance(alien.position, from) > reach + 0.4 || !hasRoom(degrees)) {
      play(node, 'stuck');
      return;
    }
    const stopListening = alien.actions.on('push', {
      start() {
        play(node, 'scrape');
        burst(scene, from, {
          count: 8,
          look: 'puff',
          color: '#d9c8f5',
          size: [0.3, 0.7],
          speed: 1.5,
          gravity: [0, 1, 0],
        });
        alien.agent.move(ahead([0, 0, 0], direction, 0.8));
      },
      step: (_seconds, progress) => node.setPosition(ahead(from, direction, progress)),
      end() {
        stopListening();
        node.setPosition(ahead(from, direction, 1));
        alien.agent.stop();
        level.history.add('pushed');
      },
    });
    if (!alien.actions.perform('push')) stopListening();
  }

  function use(): void {
    // The side is chosen when the order starts, so that a tap during a push makes another from where that one ends.
    alien.order(() => {
      const degrees = degreesAway();
      alien.walkTo(ahead(positionOf(node), heading(degrees), -reach), () => push(degrees));
    });
  }
  level.interactables.add({ node, kind: 'crate', use });

  return () => {
    const degrees = degreesAway();
    arrow.setRotation(0, degrees, 0);
    arrow.visible = !level.outcome && distance(alien.position, positionOf(node)) < arrowRange && hasRoom(degrees);
  };
}
