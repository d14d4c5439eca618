// The whole game, without its page: it runs in Node as it does on a canvas.
import { Behaviour } from 'fwgl/game';
import { cake } from './cake.js';
import { crate } from './crate.js';
import { exit } from './exit.js';
import { gate } from './gate.js';
import { guard, guardDefaults } from './guard.js';
import { hint, hintDefaults } from './hint.js';

export { LevelState } from './level-state.js';

/** Says what each `<behaviour name="...">` of a level does. */
export function registerBehaviours(): void {
  Behaviour.register('cake', cake);
  Behaviour.register('crate', crate);
  Behaviour.register('exit', exit);
  Behaviour.register('gate', { plate: null }, gate);
  Behaviour.register('guard', guardDefaults, guard);
  Behaviour.register('hint', hintDefaults, hint);
}
