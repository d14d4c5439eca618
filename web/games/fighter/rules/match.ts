// The rules of a match. They know nothing of scenes, screens or who is playing.
import { Fighter } from './fighter.js';
import {
  type Attack,
  attacks,
  guarding,
  isAttack,
  jumping,
  lengthOf,
  type Move,
  matchSteps,
  missiles,
  moveNames,
  ringRadius,
  stepSeconds,
  walking,
} from './moves.js';

/** What the rules read of an `Input`. */
export interface Pad {
  isDown(button: Move): boolean;
  wasPressed(button: Move): boolean;
  stick(name: 'move'): { x: number; y: number };
}

/** An attack in progress, with its position and direction. Only a missile lasts for more than one step. */
export interface Blow {
  attack: Attack;
  by: Fighter;
  /** The step in which its move began. */
  began: number;
  x: number;
  z: number;
  towardsX: number;
  towardsZ: number;
  flown: number;
}

export interface Result {
  /** Null for a draw. */
  winner: Fighter | null;
  reason: 'knockout' | 'ringOut' | 'time';
}

export type MatchEvent =
  | { type: 'start'; by: Fighter; move: Move }
  | { type: 'refusal'; by: Fighter; reason: 'near' | 'energy' }
  | { type: 'throw' | 'miss'; blow: Blow }
  | { type: 'hit'; blow: Blow; damage: number; isBlocked: boolean };

/** Input buffering: a press that comes this many steps too early still counts. */
const inputBufferSteps = 10;

export class Match {
  readonly fighters = [new Fighter(1), new Fighter(-1)] as const;
  missiles: Blow[] = [];
  /** What happened in the last step. */
  events: MatchEvent[] = [];
  steps = 0;
  result: Result | null = null;
  readonly #presses = this.fighters.map(() => ({ move: 'punch' as Move, until: -1 }));

  constructor() {
    this.#separate();
  }

  enemyOf(fighter: Fighter): Fighter {
    return this.fighters[fighter === this.fighters[0] ? 1 : 0];
  }

  step(pads: readonly Pad[]): void {
    if (this.events.length > 0) this.events = [];
    if (this.result) return;
    this.steps++;
    for (let i = 0; i < 2; i++) {
      this.#applyInput(i, pads[i]);
      this.fighters[i].step(pads[i].stick('move'));
    }
    this.#separate();
    // Both swing before either is hurt, so that neither side has the edge.
    const first = this.#swing(this.fighters[0]);
    const second = this.#swing(this.fighters[1]);
    if (first) this.#deliver(first);
    if (second) this.#deliver(second);
    if (this.missiles.length > 0) this.missiles = this.missiles.filter((missile) => this.#fly(missile));
    this.result = this.#judge();
  }

  #applyInput(index: number, pad: Pad): void {
    const fighter = this.fighters[index];
    const press = this.#presses[index];
    for (const move of moveNames) {
      if (move === 'block' || !pad.wasPressed(move)) continue;
      Object.assign(press, { move, until: this.steps + inputBufferSteps });
      const reason = fighter.whyNot(move);
      if (reason === 'near' || reason === 'energy') this.events.push({ type: 'refusal', by: fighter, reason });
    }
    if (this.steps <= press.until && fighter.can(press.move)) {
      press.until = -1;
      this.#start(fighter, press.move);
    } else if (fighter.move === 'block') {
      if (!pad.isDown('block')) fighter.stop();
    } else if (pad.isDown('block') && fighter.can('block')) this.#start(fighter, 'block');
  }

  #start(fighter: Fighter, move: Move): void {
    fighter.start(move);
    this.events.push({ type: 'start', by: fighter, move });
  }

  #separate(): void {
    const left = this.fighters[0];
    const right = this.fighters[1];
    left.face(right);
    const overlap = (walking.closest - left.distance) / 2;
    if (overlap > 0) {
      left.x -= left.facingX * overlap;
      left.z -= left.facingZ * overlap;
      right.x += left.facingX * overlap;
      right.z += left.facingZ * overlap;
      left.face(right);
    }
    right.face(left);
  }

  #swing(by: Fighter): Blow | null {
    const { move, x, z } = by;
    if (!isAttack(move) || by.moveAge !== attacks[move].windup) return null;
    const began = this.steps - by.moveAge + 1;
    return { attack: move, by, began, x, z, towardsX: by.facingX, towardsZ: by.facingZ, flown: 0 };
  }

  #deliver(blow: Blow): void {
    const isOver = blow.attack === 'kick' && this.enemyOf(blow.by).y > jumping.clearance;
    if (blow.attack === 'missile') {
      this.missiles.push(blow);
      this.events.push({ type: 'throw', blow });
    } else if (blow.by.distance <= attacks[blow.attack].reach && !isOver) this.#land(blow);
    else this.events.push({ type: 'miss', blow });
  }

  /** Moves a missile, and returns whether it is still in the air. */
  #fly(missile: Blow): boolean {
    const stride = missiles.speed * stepSeconds;
    missile.x += missile.towardsX * stride;
    missile.z += missile.towardsZ * stride;
    missile.flown += stride;
    const { x, y, z } = this.enemyOf(missile.by);
    if (y <= jumping.clearance && lengthOf(x - missile.x, z - missile.z) < missiles.radius) this.#land(missile);
    else if (missile.flown > missiles.range) this.events.push({ type: 'miss', blow: missile });
    else return true;
    return false;
  }

  #land(blow: Blow): void {
    const victim = this.enemyOf(blow.by);
    const attack = attacks[blow.attack];
    const isBlocked = victim.move === 'block';
    const damage = attack.damage * (isBlocked ? guarding.damage : 1);
    const knockBack = attack.knockBack * (isBlocked ? guarding.knockBack : 1);
    victim.health = Math.max(victim.health - damage, 0);
    victim.knockX = blow.towardsX * knockBack;
    victim.knockZ = blow.towardsZ * knockBack;
    if (!isBlocked) {
      victim.stop();
      victim.stun = attack.stun;
    } else if (blow.attack !== 'missile') blow.by.recoil();
    this.events.push({ type: 'hit', blow, damage, isBlocked });
  }

  #judge(): Result | null {
    const left = this.fighters[0];
    const right = this.fighters[1];
    const [leftLoss, rightLoss] = [lossOf(left), lossOf(right)];
    const reason = leftLoss ?? rightLoss;
    if (reason) return { reason, winner: leftLoss && rightLoss ? null : leftLoss ? right : left };
    if (this.steps < matchSteps) return null;
    const lead = left.health - right.health;
    return { reason: 'time', winner: Math.abs(lead) < 0.01 ? null : lead > 0 ? left : right };
  }
}

function lossOf(fighter: Fighter): Result['reason'] | null {
  if (fighter.health < 0.01) return 'knockout';
  return fighter.y === 0 && fighter.fromCentre > ringRadius ? 'ringOut' : null;
}
