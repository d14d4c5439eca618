/**
 * An ability of a character, such as a punch or a dash. A list of names is an array or a space-separated string.
 * @public
 */
export interface ActionDefinition {
  /** Its duration in seconds. With 0, the default, it starts and ends inside `perform`. */
  duration?: number;
  /** Seconds from its start until its `effect` handler runs. */
  windup?: number;
  /** Whether it runs until `stop` is called or its energy runs out. */
  held?: boolean;
  /** Seconds from its end until it may start again. */
  cooldown?: number;
  /** The energy that it costs to start. */
  cost?: number;
  /** The energy that it costs per second. */
  drain?: number;
  /** Named conditions that must be true for it to start. A leading `!` negates one. */
  requires?: string | readonly string[];
  /** The resources that it locks: `body` by default. Actions that share one cannot run at once. */
  uses?: string | readonly string[];
  /** Whether an action that needs one of its resources cancels it, instead of being refused. */
  interruptible?: boolean;
  /** Actions that it runs one after another. */
  sequence?: string | readonly string[];
  /** Actions that it runs in parallel. */
  together?: string | readonly string[];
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
