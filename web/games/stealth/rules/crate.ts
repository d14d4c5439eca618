import type { SceneNode } from 'fwgl';
import { burst } from 'fwgl/effects';
import type { World } from 'fwgl/game';
import { raycast } from 'fwgl/physics';
import { ahead, distance, heading, type Spot, spotOf } from './floor.js';
import { Heist } from './level-state.js';
import { part, play } from './parts.js';

/** How far from a crate's middle the alien stands to push it. */
const reach = 0.95;
/** How near the alien must be for a crate to show which way it would go. */
const arrowRange = 2.6;

/** A tap pushes it by one tile, straight away from the side that the alien is on. */
export function crate(node: SceneNode, _parameters: unknown, world: World): () => void {
  const heist = Heist.of(world);
  const { alien, scene } = heist;
  const arrow = part(node, 'arrow');

  /** To the nearest quarter turn. */
  function degreesAway(): number {
    const [[x, , z], [alienX, , alienZ]] = [spotOf(node), alien.spot];
    return Math.round(Math.atan2(x - alienX, z - alienZ) / (Math.PI / 2)) * 90;
  }

  /** Feels across the next tile, from the crate's middle and both of its edges. */
  function hasRoom(degrees: number): boolean {
    return [-0.4, 0, 0.4].every((across) => {
      const [x, , z] = ahead(spotOf(node), heading(degrees + 90), across);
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
    const [from, way] = [spotOf(node), heading(degrees).map(Math.round) as unknown as Spot];
    alien.agent.face(from);
    if (distance(alien.spot, from) > reach + 0.4 || !hasRoom(degrees)) {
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
        alien.agent.move(ahead([0, 0, 0], way, 0.8));
      },
      step: (_seconds, progress) => node.setPosition(ahead(from, way, progress)),
      end() {
        stopListening();
        node.setPosition(ahead(from, way, 1));
        alien.agent.stop();
        heist.history.add('pushed');
      },
    });
    if (!alien.actions.perform('push')) stopListening();
  }

  function use(): void {
    // The side is chosen when the order starts, so that a tap during a push makes another from where that one ends.
    alien.order(() => {
      const degrees = degreesAway();
      alien.walkTo(ahead(spotOf(node), heading(degrees), -reach), () => push(degrees));
    });
  }
  heist.things.add({ node, kind: 'crate', use });

  return () => {
    const degrees = degreesAway();
    arrow.setRotation(0, degrees, 0);
    arrow.visible = !heist.outcome && distance(alien.spot, spotOf(node)) < arrowRange && hasRoom(degrees);
  };
}
