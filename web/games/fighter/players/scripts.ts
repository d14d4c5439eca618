// Opponents that never learn. The learning curves in docs/learning.md are measured against these, so a change here
// or in the rules calls for new curves.
import { attacks, missiles } from '../rules/moves.js';
import { choices, type Policy } from './bot.js';
import { inwardSide, isMissileComing, isVulnerable, isWindingUp, wouldFall } from './perception.js';

const { punch, kick } = attacks;

/** Runs in and keeps hitting. It backs off only to recover energy. */
const rusher: Policy = (self, match, random) => {
  if (isMissileComing(self, match, 3) && self.can('jump') && random() < 0.5) return 'jump';
  if (self.distance <= punch.reach && self.can('punch')) return 'punch';
  if (self.distance <= kick.reach && self.can('kick') && random() < 0.5) return 'kick';
  if (self.energy < 14 && self.distance < 2) return wouldFall(self, -1.2, 0) ? inwardSide(self) : 'back';
  return 'forward';
};

/** Keeps its distance and throws. It dodges missiles, and kicks away whoever comes near. */
const thrower: Policy = (self, match, random) => {
  if (isMissileComing(self, match, 3.5) && random() < 0.7) return inwardSide(self);
  if (self.distance <= kick.reach && self.can('kick')) return 'kick';
  if (self.can('missile')) return 'missile';
  if (self.distance > 4.5) return 'forward';
  if (wouldFall(self, -1.2, 0)) return inwardSide(self);
  return self.distance < missiles.nearest + 0.8 ? 'back' : 'wait';
};

/** Advances behind its guard, and strikes when the enemy is vulnerable. Now and then it strikes first. */
const blocker: Policy = (self, match, random) => {
  const enemy = match.enemyOf(self);
  const isThreatened = isMissileComing(self, match, 2.5) || (isWindingUp(enemy) && self.distance < kick.reach + 0.3);
  if (isThreatened && self.can('block')) return 'block';
  if (isVulnerable(enemy) || random() < 0.15) {
    if (self.distance <= punch.reach && self.can('punch')) return 'punch';
    if (self.distance <= kick.reach && self.can('kick')) return 'kick';
  }
  if (self.distance > kick.reach - 0.15) return 'forward';
  if (wouldFall(self, -0.8, 0)) return inwardSide(self);
  return self.energy > 25 && self.can('block') ? 'block' : 'wait';
};

export const scripts = { rusher, thrower, blocker };

/** Any of the ten choices, each as likely. */
export const randomPlayer: Policy = (_self, _match, random) => choices[Math.floor(random() * choices.length)];
