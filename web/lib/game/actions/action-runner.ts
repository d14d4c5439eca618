// Starts, runs and ends actions. Any handler may start or cancel actions, which `generation` detects.
import { FwglError } from 'fwgl';
import { epsilon, type GameLoop } from '../world/game-loop.js';
import type { ActionState } from './action-state.js';
import { firstUnmet } from './conditions.js';
import type { Refusal } from './definitions.js';

function conflicts(a: ActionState, b: ActionState): boolean {
  for (const each of a.uses) if (b.uses.includes(each)) return true;
  return false;
}

export function progressOf(action: ActionState): number {
  if (!action.isRunning) return 0;
  const length = action.settings.held ? action.settings.windup : action.totalDuration;
  return length > 0 ? Math.min(action.elapsed / length, 1) : 1;
}

export class ActionRunner {
  actions: ActionState[] = [];
  energy = 0;
  loop: GameLoop | null = null;
  /** The subject of the latest refusal, kept in fields so that asking allocates nothing. */
  refused: ActionState | null = null;
  detail = '';
  #performed = 0;
  readonly #owner: { readonly disposed: boolean };

  constructor(owner: { readonly disposed: boolean }) {
    this.#owner = owner;
  }

  refusalOf(action: ActionState): Refusal['reason'] | null {
    for (const other of this.actions) {
      if (other.isRunning && !other.parent && !other.settings.interruptible && conflicts(action, other))
        return this.#refuse('busy', action, other.settings.name);
    }
    return this.#ownRefusalOf(action);
  }

  perform(action: ActionState): boolean {
    if (this.refusalOf(action)) return false;
    let hasInterrupted = false;
    for (const other of this.actions) {
      if (!other.isRunning || other.parent || !other.settings.interruptible || !conflicts(action, other)) continue;
      this.finish(other, false);
      hasInterrupted = true;
    }
    // Their handlers may have started something else.
    if (hasInterrupted && this.refusalOf(action)) return false;
    action.order = ++this.#performed;
    this.#start(action, null);
    return true;
  }

  finish(action: ActionState, completed: boolean): void {
    if (!action.isRunning) return;
    const { parent } = action;
    const generation = parent?.generation;
    action.isRunning = false;
    action.parent = null;
    action.cooldownLeft = action.settings.cooldown;
    this.#markChanged(action);
    for (const part of action.parts) if (part.parent === action) this.finish(part, false);
    for (const handlers of action.handlers) if (!this.#owner.disposed) handlers.end?.(completed);
    if (!parent?.isRunning || parent.generation !== generation) return;
    parent.ended++;
    if (!completed || parent.ended === parent.parts.length) this.finish(parent, completed);
    else this.#startNextPart(parent);
  }

  step(seconds: number, recovery: number, maxEnergy: number): void {
    const now = this.loop?.count;
    let drains = false;
    for (const action of this.actions) {
      if (action.changedAtStep === now) continue;
      if (action.isRunning) action.elapsed += seconds;
      else if (action.cooldownLeft > 0)
        action.cooldownLeft = action.cooldownLeft > seconds + epsilon ? action.cooldownLeft - seconds : 0;
      drains ||= action.isRunning && action.settings.drain > 0;
    }
    if (!drains) this.energy = Math.min(this.energy + recovery * seconds, maxEnergy);
    for (const action of this.actions)
      if (action.isRunning && action.changedAtStep !== now) this.#advance(action, seconds);
  }

  #refuse(reason: Refusal['reason'], action: ActionState, detail = ''): Refusal['reason'] {
    this.refused = action;
    this.detail = detail;
    return reason;
  }

  /** Checks the action and the parts that would start with it. */
  #ownRefusalOf(action: ActionState): Refusal['reason'] | null {
    const { name } = action.settings;
    if (action.isRunning) return this.#refuse('busy', action, name);
    if (action.cooldownLeft > 0) return this.#refuse('cooldown', action);
    const unmet = firstUnmet(action.requirements);
    if (unmet && !unmet.condition.test) {
      const mend = `Call actions.condition('${unmet.condition.name}', () => ...) first.`;
      throw new FwglError(
        'INVALID_ARGUMENT',
        `The action "${name}" requires "${unmet.word}", which has no test. ${mend}`,
      );
    }
    if (unmet) return this.#refuse('condition', action, unmet.word);
    for (let i = 0; i < action.initialPartCount; i++) {
      const reason = this.#ownRefusalOf(action.parts[i]);
      if (reason) return reason;
    }
    const lacks =
      this.energy < action.totalCost - epsilon || (action.settings.drain > 0 && this.energy <= action.totalCost);
    return lacks ? this.#refuse('energy', action) : null;
  }

  #markChanged(action: ActionState): void {
    action.generation++;
    action.changedAtStep = this.loop?.count ?? -1;
  }

  #start(action: ActionState, parent: ActionState | null): void {
    action.isRunning = true;
    action.parent = parent;
    action.elapsed = action.started = action.ended = 0;
    action.hadEffect = false;
    this.#markChanged(action);
    this.energy = Math.max(this.energy - action.settings.cost, 0);
    const { generation } = action;
    for (const handlers of action.handlers) if (this.#isCurrent(action, generation)) handlers.start?.();
    this.#takeEffect(action, generation);
    if (action.parts.length === 0) this.#endIfDue(action, generation);
    while (action.started < action.initialPartCount && this.#isCurrent(action, generation)) {
      const part = action.parts[action.started++];
      if (part.isRunning) this.finish(action, false);
      else this.#start(part, action);
    }
  }

  #isCurrent(action: ActionState, generation: number): boolean {
    return action.generation === generation && !this.#owner.disposed;
  }

  #takeEffect(action: ActionState, generation: number): void {
    if (action.hadEffect || action.generation !== generation || action.elapsed < action.settings.windup - epsilon)
      return;
    action.hadEffect = true;
    for (const handlers of action.handlers) if (this.#isCurrent(action, generation)) handlers.effect?.();
  }

  #endIfDue(action: ActionState, generation: number): void {
    if (action.generation === generation && !action.settings.held && action.elapsed >= action.totalDuration - epsilon)
      this.finish(action, true);
  }

  #advance(action: ActionState, seconds: number): void {
    const { generation, settings } = action;
    this.energy -= settings.drain * seconds;
    if (this.energy < -epsilon) {
      this.energy = 0;
      this.finish(action, false);
      return;
    }
    this.energy = Math.max(this.energy, 0);
    this.#takeEffect(action, generation);
    for (const handlers of action.handlers)
      if (this.#isCurrent(action, generation)) handlers.step?.(seconds, progressOf(action));
    if (action.parts.length === 0) this.#endIfDue(action, generation);
    else if (action.generation === generation) this.#startNextPart(action);
  }

  /** Starts a sequence's next part, if it is time. */
  #startNextPart(parent: ActionState): void {
    if (parent.settings.sequence.length === 0 || parent.started > parent.ended || this.#owner.disposed) return;
    const part = parent.parts[parent.started];
    const reason = this.#ownRefusalOf(part);
    if (reason === 'condition' || reason === 'energy') this.finish(parent, false);
    if (reason) return;
    parent.started++;
    this.#start(part, parent);
  }
}
