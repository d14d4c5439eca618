/**
 * An ability of a character, such as a punch or a dash. A list of names is an array or a space-separated string.
 * @public
 */
export interface ActionDefinition {
  // engine/schema/game.ts gives the members.
}

/**
 * The callbacks that implement an action.
 * @public
 */
export interface ActionHandlers {
  /** Called when it starts, after its cost is paid. */
  start?(): void;
  /** Called when its windup is over. */
  effect?(): void;
  /** Called in each later step while it runs. `progress` rises to 1. */
  step?(seconds: number, progress: number): void;
  /** Called when it ends. `completed` is false if it was cancelled. */
  end?(completed: boolean): void;
}

/**
 * Why an action cannot start.
 * @public
 */
export interface Refusal {
  /** The first reason that applies, in this order. */
  reason: 'busy' | 'cooldown' | 'condition' | 'energy';
  /** The action, or the part of it, that was refused. */
  action: string;
  /** The action that blocks it, or the condition of `requires` that failed. Otherwise it is empty. */
  detail: string;
  /** An explanation in English. */
  message: string;
}
