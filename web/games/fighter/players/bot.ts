import type { Driver } from 'fwgl/game';
import type { Fighter } from '../rules/fighter.js';
import type { Match } from '../rules/match.js';
import { moveNames } from '../rules/moves.js';

export const choices = [...moveNames, 'forward', 'back', 'left', 'right', 'wait'] as const;
export type Choice = (typeof choices)[number];

/** Returns a random number in [0, 1). */
export type Random = () => number;

/** Says what a fighter does next. */
export type Policy = (self: Fighter, match: Match, random: Random) => Choice;

/** The reaction time: the steps between two decisions. */
export const reaction = { least: 8, most: 14 };

/**
 * A driver for an `Input`, so that a policy plays with a person's controls. Every policy, scripted or learning, has
 * the same reaction time, and holds its choice until its next decision.
 */
export function driverFor(policy: Policy, self: Fighter, match: Match, random: Random): Driver {
  let choice: Choice = 'wait';
  let untilDecision = 0;
  return (controls) => {
    if (--untilDecision <= 0) {
      untilDecision = reaction.least + Math.floor(random() * (reaction.most - reaction.least + 1));
      if (self.isFree) {
        choice = policy(self, match, random);
        if (choice === 'punch' || choice === 'kick' || choice === 'missile' || choice === 'jump')
          controls.press(choice);
      }
    }
    if (choice === 'block') controls.hold('block');
    else if (choice === 'forward' || choice === 'back')
      controls.set('move', choice === 'forward' ? self.side : -self.side, 0);
    else if (choice === 'left' || choice === 'right')
      controls.set('move', 0, choice === 'left' ? self.side : -self.side);
  };
}
