import type { Fighter } from '../rules/fighter.js';
import type { Match } from '../rules/match.js';
import { type Move, moveNames } from '../rules/moves.js';

export const choices = [...moveNames, 'forward', 'back', 'left', 'right', 'wait'] as const;
export type Choice = (typeof choices)[number];

/** What an `Input` hands to its driver. */
export interface Controls {
  set(stick: 'move', x: number, y: number): void;
  hold(button: Move): void;
  press(button: Move): void;
}

/** Gives numbers from 0 up to 1. */
export type Chance = () => number;

/** Says what a fighter does next. */
export type Mind = (self: Fighter, match: Match, chance: Chance) => Choice;

/** The steps between two looks at the fight. */
export const reaction = { least: 8, most: 14 };

/**
 * A driver for an `Input`, so that a mind plays with a person's controls. Every mind, scripted or learning, has the
 * same reaction time, and goes on with its choice until it looks again.
 */
export function driverFor(mind: Mind, self: Fighter, match: Match, chance: Chance): (controls: Controls) => void {
  let choice: Choice = 'wait';
  let untilLook = 0;
  return (controls) => {
    if (--untilLook <= 0) {
      untilLook = reaction.least + Math.floor(chance() * (reaction.most - reaction.least + 1));
      if (self.isFree) {
        choice = mind(self, match, chance);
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
