// The rules by which actions start, run and end. Any handler may start or cancel actions, hence the tickets.
import { FwglError } from 'fwgl';
import { type Clock, slack } from '../world/game-loop.js';
import type { Act } from './action-state.js';
import type { Refusal } from './actions.js';
import { firstUnmet } from './conditions.js';

function shares(a: Act, b: Act): boolean {
  for (const each of a.uses) if (b.uses.includes(each)) return true;
  return false;
}

export function progressOf(act: Act): number {
  if (!act.isRunning) return 0;
  const length = act.settings.held ? act.settings.windup : act.length;
  return length > 0 ? Math.min(act.elapsed / length, 1) : 1;
}

export class Performer {
  acts: Act[] = [];
  energy = 0;
  clock: Clock | null = null;
  /** What the latest refusal was about. They are kept here so that asking allocates nothing. */
  refused: Act | null = null;
  detail = '';
  #performed = 0;
  readonly #owner: { readonly disposed: boolean };

  constructor(owner: { readonly disposed: boolean }) {
    this.#owner = owner;
  }

  obstacle(act: Act): Refusal['reason'] | null {
    for (const other of this.acts) {
      if (other.isRunning && !other.whole && !other.settings.interruptible && shares(act, other))
        return this.#refuse('busy', act, other.settings.name);
    }
    return this.#ownObstacle(act);
  }

  perform(act: Act): boolean {
    if (this.obstacle(act)) return false;
    let hasInterrupted = false;
    for (const other of this.acts) {
      if (!other.isRunning || other.whole || !other.settings.interruptible || !shares(act, other)) continue;
      this.finish(other, false);
      hasInterrupted = true;
    }
    // Their handlers may have started something else.
    if (hasInterrupted && this.obstacle(act)) return false;
    act.order = ++this.#performed;
    this.#start(act, null);
    return true;
  }

  finish(act: Act, completed: boolean): void {
    if (!act.isRunning) return;
    const { whole } = act;
    const ticket = whole?.ticket;
    act.isRunning = false;
    act.whole = null;
    act.cooldownLeft = act.settings.cooldown;
    this.#stamp(act);
    for (const part of act.parts) if (part.whole === act) this.finish(part, false);
    for (const handlers of act.handlers) if (!this.#owner.disposed) handlers.end?.(completed);
    if (!whole?.isRunning || whole.ticket !== ticket) return;
    whole.ended++;
    if (!completed || whole.ended === whole.parts.length) this.finish(whole, completed);
    else this.#goOn(whole);
  }

  step(seconds: number, recovery: number, maxEnergy: number): void {
    const now = this.clock?.count;
    let drains = false;
    for (const act of this.acts) {
      if (act.stamp === now) continue;
      if (act.isRunning) act.elapsed += seconds;
      else if (act.cooldownLeft > 0)
        act.cooldownLeft = act.cooldownLeft > seconds + slack ? act.cooldownLeft - seconds : 0;
      drains ||= act.isRunning && act.settings.drain > 0;
    }
    if (!drains) this.energy = Math.min(this.energy + recovery * seconds, maxEnergy);
    for (const act of this.acts) if (act.isRunning && act.stamp !== now) this.#advance(act, seconds);
  }

  #refuse(reason: Refusal['reason'], act: Act, detail = ''): Refusal['reason'] {
    this.refused = act;
    this.detail = detail;
    return reason;
  }

  /** Of the action and the parts that would start with it. */
  #ownObstacle(act: Act): Refusal['reason'] | null {
    const { name } = act.settings;
    if (act.isRunning) return this.#refuse('busy', act, name);
    if (act.cooldownLeft > 0) return this.#refuse('cooldown', act);
    const unmet = firstUnmet(act.requirements);
    if (unmet && !unmet.condition.test) {
      const mend = `Call actions.condition('${unmet.condition.name}', () => ...) first.`;
      throw new FwglError(
        'INVALID_ARGUMENT',
        `The action "${name}" requires "${unmet.word}", which has no test. ${mend}`,
      );
    }
    if (unmet) return this.#refuse('condition', act, unmet.word);
    for (let i = 0; i < act.opening; i++) {
      const reason = this.#ownObstacle(act.parts[i]);
      if (reason) return reason;
    }
    const lacks = this.energy < act.price - slack || (act.settings.drain > 0 && this.energy <= act.price);
    return lacks ? this.#refuse('energy', act) : null;
  }

  #stamp(act: Act): void {
    act.ticket++;
    act.stamp = this.clock?.count ?? -1;
  }

  #start(act: Act, whole: Act | null): void {
    act.isRunning = true;
    act.whole = whole;
    act.elapsed = act.started = act.ended = 0;
    act.hadEffect = false;
    this.#stamp(act);
    this.energy = Math.max(this.energy - act.settings.cost, 0);
    const { ticket } = act;
    for (const handlers of act.handlers) if (this.#goesOn(act, ticket)) handlers.start?.();
    this.#takeEffect(act, ticket);
    if (act.parts.length === 0) this.#endIfDue(act, ticket);
    while (act.started < act.opening && this.#goesOn(act, ticket)) {
      const part = act.parts[act.started++];
      if (part.isRunning) this.finish(act, false);
      else this.#start(part, act);
    }
  }

  #goesOn(act: Act, ticket: number): boolean {
    return act.ticket === ticket && !this.#owner.disposed;
  }

  #takeEffect(act: Act, ticket: number): void {
    if (act.hadEffect || act.ticket !== ticket || act.elapsed < act.settings.windup - slack) return;
    act.hadEffect = true;
    for (const handlers of act.handlers) if (this.#goesOn(act, ticket)) handlers.effect?.();
  }

  #endIfDue(act: Act, ticket: number): void {
    if (act.ticket === ticket && !act.settings.held && act.elapsed >= act.length - slack) this.finish(act, true);
  }

  #advance(act: Act, seconds: number): void {
    const { ticket, settings } = act;
    this.energy -= settings.drain * seconds;
    if (this.energy < -slack) {
      this.energy = 0;
      this.finish(act, false);
      return;
    }
    this.energy = Math.max(this.energy, 0);
    this.#takeEffect(act, ticket);
    for (const handlers of act.handlers) if (this.#goesOn(act, ticket)) handlers.step?.(seconds, progressOf(act));
    if (act.parts.length === 0) this.#endIfDue(act, ticket);
    else if (act.ticket === ticket) this.#goOn(act);
  }

  /** Starts a sequence's next part, if it is time. */
  #goOn(whole: Act): void {
    if (whole.settings.sequence.length === 0 || whole.started > whole.ended || this.#owner.disposed) return;
    const part = whole.parts[whole.started];
    const reason = this.#ownObstacle(part);
    if (reason === 'condition' || reason === 'energy') this.finish(whole, false);
    if (reason) return;
    whole.started++;
    this.#start(part, whole);
  }
}
