// Splits what a fighter is seen to do into actions, and gives each a reward. It never reads the fighter's controls.
import type { Fighter } from '../rules/fighter.js';
import type { Match, MatchEvent } from '../rules/match.js';
import { attacks, isAttack, missiles, stepSeconds } from '../rules/moves.js';
import { type Choice, reaction } from './bot.js';
import { type Situation, situationOf } from './situation.js';

/** One action, and its reward so far. */
export interface RecordedAction {
  situation: Situation;
  choice: Choice;
  began: number;
  reward: number;
}

/** For scale, a point of damage dealt is worth 1. */
const rewards = {
  perDamageTaken: -1,
  attack: -0.3,
  miss: -1,
  perMetreGained: 7,
  perMetreNearEdge: -6,
  win: 10,
  loss: -25,
};
/** Beyond this, a fighter is near the edge. */
const safeRadius = 2.8;
/** A walk, a wait or a guard counts as a new action after this many steps. */
const resampleSteps = reaction.most + 1;
/** An action is not reported until a missile thrown in it would have hit or missed. */
const rewardWindow = attacks.missile.windup + missiles.range / missiles.speed / stepSeconds + 20;

/** Null while it is stunned. */
function observedChoice({ move, stun, forward, leftward }: Fighter): Choice | null {
  if (move || stun > 0) return move;
  if (Math.max(Math.abs(forward), Math.abs(leftward)) < 0.3) return 'wait';
  if (Math.abs(forward) >= Math.abs(leftward)) return forward > 0 ? 'forward' : 'back';
  return leftward > 0 ? 'left' : 'right';
}

export class ActionRecorder {
  readonly #fighter: Fighter;
  readonly #match: Match;
  readonly #report: (action: RecordedAction, later: readonly RecordedAction[]) => void;
  /** The actions whose reward is not final yet, oldest first. */
  readonly #actions: RecordedAction[] = [];
  readonly #before: { x: number; z: number; nearEdge: number };

  /** It must watch the match from its first step. */
  constructor(
    fighter: Fighter,
    match: Match,
    report: (action: RecordedAction, later: readonly RecordedAction[]) => void,
  ) {
    this.#fighter = fighter;
    this.#match = match;
    this.#report = report;
    this.#before = { x: fighter.x, z: fighter.z, nearEdge: 0 };
  }

  /** After each step of the match, up to the one that ends it. */
  step(): void {
    const { events, result, steps } = this.#match;
    const actions = this.#actions;
    this.#recordAction();
    const current = actions[actions.length - 1];
    current.reward += this.#positionReward();
    for (const event of events) this.#credit(event, current);
    if (result?.winner) current.reward += result.winner === this.#fighter ? rewards.win : rewards.loss;
    while (result ? actions.length > 0 : actions.length > 1 && steps - actions[0].began > rewardWindow)
      this.#report(actions.shift() as RecordedAction, actions);
  }

  #recordAction(): void {
    const fighter = this.#fighter;
    const actions = this.#actions;
    const choice = observedChoice(fighter);
    const last = actions.at(-1);
    const began = this.#match.steps;
    const isFresh = fighter.move !== null && fighter.moveAge === 1;
    const goesOn = last?.choice === choice && !isFresh && (!fighter.isFree || began - last.began < resampleSteps);
    if (!choice || goesOn) return;
    // Anything shorter than a reaction time was a gap between two actions, and counts toward the first.
    if (last && actions.length > 1 && began - last.began < reaction.least && !isAttack(last.choice)) {
      actions.pop();
      actions[actions.length - 1].reward += last.reward;
    }
    const reward = isAttack(choice) ? rewards.attack : 0;
    actions.push({ situation: situationOf(fighter, this.#match), choice, began, reward });
  }

  /** Ground won or lost at close quarters, and steps towards or away from the edge. */
  #positionReward(): number {
    const { x, z, facingX, facingZ, distance, fromCentre } = this.#fighter;
    const before = this.#before;
    const gained = distance < missiles.nearest ? (x - before.x) * facingX + (z - before.z) * facingZ : 0;
    const nearEdge = Math.max(fromCentre - safeRadius, 0);
    const score = gained * rewards.perMetreGained + (nearEdge - before.nearEdge) * rewards.perMetreNearEdge;
    before.x = x;
    before.z = z;
    before.nearEdge = nearEdge;
    return score;
  }

  #credit(event: MatchEvent, current: RecordedAction): void {
    if (event.type !== 'hit' && event.type !== 'miss') return;
    if (event.blow.by === this.#fighter) {
      // A missile's outcome goes to the throw, whatever the fighter is doing by now.
      const cause = this.#actions.find(({ began }) => began === event.blow.began) as RecordedAction;
      cause.reward += event.type === 'hit' ? event.damage : rewards.miss;
    } else if (event.type === 'hit') current.reward += event.damage * rewards.perDamageTaken;
  }
}
