// Cuts what a fighter is seen to do into deeds, and scores them. It reads the ring, and never the fighter's controls.
import type { Fighter } from '../rules/fighter.js';
import type { Match, MatchEvent } from '../rules/match.js';
import { attacks, isAttack, missiles, stepSeconds } from '../rules/moves.js';
import { type Choice, reaction } from './bot.js';
import { type Situation, situationOf } from './situation.js';

/** One thing that was done, and what has come of it so far. */
export interface Deed {
  situation: Situation;
  choice: Choice;
  began: number;
  reward: number;
}

/** Beside these, a point of damage dealt is worth 1. */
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
/** A walk, a wait or a guard counts as a new deed this often. */
const stride = reaction.most + 1;
/** A deed is not judged until a missile thrown in it would have hit or missed. */
const patience = attacks.missile.windup + missiles.range / missiles.speed / stepSeconds + 20;

/** Null while it reels from a blow. */
function seenDoing({ move, stun, forward, leftward }: Fighter): Choice | null {
  if (move || stun > 0) return move;
  if (Math.max(Math.abs(forward), Math.abs(leftward)) < 0.3) return 'wait';
  if (Math.abs(forward) >= Math.abs(leftward)) return forward > 0 ? 'forward' : 'back';
  return leftward > 0 ? 'left' : 'right';
}

export class Watcher {
  readonly #fighter: Fighter;
  readonly #match: Match;
  readonly #report: (deed: Deed, later: readonly Deed[]) => void;
  /** Those whose outcome is still to come, oldest first. */
  readonly #deeds: Deed[] = [];
  readonly #before: { x: number; z: number; nearEdge: number };

  /** It must watch the match from its first step. */
  constructor(fighter: Fighter, match: Match, report: (deed: Deed, later: readonly Deed[]) => void) {
    this.#fighter = fighter;
    this.#match = match;
    this.#report = report;
    this.#before = { x: fighter.x, z: fighter.z, nearEdge: 0 };
  }

  /** After each step of the match, up to the one that ends it. */
  step(): void {
    const { events, result, steps } = this.#match;
    const deeds = this.#deeds;
    this.#noteDeed();
    const current = deeds[deeds.length - 1];
    current.reward += this.#scoreFooting();
    for (const event of events) this.#credit(event, current);
    if (result?.winner) current.reward += result.winner === this.#fighter ? rewards.win : rewards.loss;
    while (result ? deeds.length > 0 : deeds.length > 1 && steps - deeds[0].began > patience)
      this.#report(deeds.shift() as Deed, deeds);
  }

  #noteDeed(): void {
    const fighter = this.#fighter;
    const deeds = this.#deeds;
    const choice = seenDoing(fighter);
    const last = deeds.at(-1);
    const began = this.#match.steps;
    const isFresh = fighter.move !== null && fighter.moveAge === 1;
    const goesOn = last?.choice === choice && !isFresh && (!fighter.isFree || began - last.began < stride);
    if (!choice || goesOn) return;
    // What was over in less than a reaction time was a gap between two deeds, and is put down to the first.
    if (last && deeds.length > 1 && began - last.began < reaction.least && !isAttack(last.choice)) {
      deeds.pop();
      deeds[deeds.length - 1].reward += last.reward;
    }
    const reward = isAttack(choice) ? rewards.attack : 0;
    deeds.push({ situation: situationOf(fighter, this.#match), choice, began, reward });
  }

  /** Ground won or lost at close quarters, and steps towards or away from the edge. */
  #scoreFooting(): number {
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

  #credit(event: MatchEvent, current: Deed): void {
    if (event.type !== 'hit' && event.type !== 'miss') return;
    if (event.blow.by === this.#fighter) {
      // A missile's outcome goes to the throw, whatever the fighter is doing by now.
      const cause = this.#deeds.find(({ began }) => began === event.blow.began) as Deed;
      cause.reward += event.type === 'hit' ? event.damage : rewards.miss;
    } else if (event.type === 'hit') current.reward += event.damage * rewards.perDamageTaken;
  }
}
