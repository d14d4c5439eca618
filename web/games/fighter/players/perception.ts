// What a player can observe of the fight.
import type { Fighter } from '../rules/fighter.js';
import type { Match } from '../rules/match.js';
import { attacks, isAttack, lengthOf, missiles, ringRadius } from '../rules/moves.js';

export function isWindingUp(fighter: Fighter): boolean {
  return isAttack(fighter.move) && fighter.moveAge < attacks[fighter.move].windup;
}

/** Stunned, or still recovering from an attack of its own. */
export function isVulnerable(fighter: Fighter): boolean {
  return fighter.stun > 0 || (isAttack(fighter.move) && !isWindingUp(fighter));
}

/** Whether a missile that is this near will hit it where it stands. */
export function isMissileComing(self: Fighter, match: Match, within: number): boolean {
  return match.missiles.some(({ by, x, z, towardsX, towardsZ }) => {
    const ahead = (self.x - x) * towardsX + (self.z - z) * towardsZ;
    const aside = (self.x - x) * towardsZ - (self.z - z) * towardsX;
    return by !== self && ahead > 0 && ahead < within && Math.abs(aside) < missiles.radius * 1.5;
  });
}

/** Whether it would be out of the ring after going so far. */
export function wouldFall({ x, z, facingX, facingZ }: Fighter, forward: number, leftward: number): boolean {
  return lengthOf(x + facingX * forward + facingZ * leftward, z + facingZ * forward - facingX * leftward) > ringRadius;
}

/** The sidestep that leads towards the middle. */
export function inwardSide({ x, z, facingX, facingZ }: Fighter): 'left' | 'right' {
  return x * facingZ - z * facingX < 0 ? 'left' : 'right';
}
