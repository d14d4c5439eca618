// The learner's state, as a few discrete features. A person sees each of them on the screen.
import type { Fighter } from '../rules/fighter.js';
import type { Match } from '../rules/match.js';
import { attacks, missiles } from '../rules/moves.js';
import { isMissileComing, isVulnerable, isWindingUp, wouldFall } from './perception.js';

export const distances = ['punch', 'kick', 'near', 'far'] as const;
export const stances = ['ready', 'guarding', 'striking', 'open'] as const;
export const edges = ['none', 'behind', 'left', 'right'] as const;

export const features = { distance: distances.length, enemy: stances.length, missile: 2, edge: edges.length };

export type Situation = Record<keyof typeof features, number>;

const distanceLimits = [attacks.punch.reach, attacks.kick.reach, missiles.nearest, Number.POSITIVE_INFINITY];

function stanceOf(enemy: Fighter): (typeof stances)[number] {
  if (enemy.move === 'block') return 'guarding';
  if (isWindingUp(enemy)) return 'striking';
  return isVulnerable(enemy) ? 'open' : 'ready';
}

function edgeOf(self: Fighter): (typeof edges)[number] {
  if (wouldFall(self, -1.2, 0)) return 'behind';
  if (wouldFall(self, 0, 1)) return 'left';
  return wouldFall(self, 0, -1) ? 'right' : 'none';
}

export function situationOf(self: Fighter, match: Match): Situation {
  return {
    distance: distanceLimits.findIndex((limit) => self.distance <= limit),
    enemy: stances.indexOf(stanceOf(match.enemyOf(self))),
    missile: Number(isMissileComing(self, match, 5)),
    edge: edges.indexOf(edgeOf(self)),
  };
}
