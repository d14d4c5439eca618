// Validates a list of action definitions, and links composite actions to their parts.

import { FwglError } from 'fwgl';
import { isRecord } from '../../values/checks.js';
import { checkName, readList, unknownName } from '../checks.js';
import type { ActionAttributes } from '../schema.generated.js';
import { elements } from '../schema.generated.js';
import type { Conditions, Requirement } from './conditions.js';
import type { ActionHandlers } from './definitions.js';

/** One action's definition and runtime state. */
export class ActionState {
  readonly settings: ActionAttributes;
  readonly requirements: Requirement[];
  parts: ActionState[] = [];
  /** Includes the resources of its parts. */
  uses: readonly string[];
  /** The energy taken at its start, including the parts that start with it. */
  totalCost: number;
  /** Seconds, including its parts but not any waits between them. */
  totalDuration: number;
  handlers: readonly ActionHandlers[] = [];
  isRunning = false;
  /** Incremented at each start and end, to detect that a handler has restarted or ended it. */
  generation = 0;
  /** The step in which it last started or ended, which does not count towards its time. */
  changedAtStep = -1;
  elapsed = 0;
  cooldownLeft = 0;
  hadEffect = false;
  /** The composite action that it is running as a part of. */
  parent: ActionState | null = null;
  /** How many of its parts have started, and ended. */
  started = 0;
  ended = 0;
  /** Its position in the order in which actions were performed. */
  order = 0;

  constructor(settings: ActionAttributes, conditions: Conditions) {
    this.settings = settings;
    this.requirements = conditions.require(settings.requires);
    this.uses = settings.uses;
    this.totalCost = settings.cost;
    this.totalDuration = settings.duration;
  }

  /** How many of its parts start with it. */
  get initialPartCount(): number {
    return this.settings.sequence.length > 0 ? 1 : this.parts.length;
  }
}

/** Turns `{ jump: { ... } }` into `[{ name: 'jump', ... }]`. */
export function listActions(given: unknown): unknown {
  if (!isRecord(given)) return given;
  return Object.entries(given).map(([name, rest]) => (isRecord(rest) ? { name, ...rest } : rest));
}

function invalidAction({ settings }: ActionState, fault: string): FwglError {
  return new FwglError('INVALID_ARGUMENT', `The action "${settings.name}" ${fault}.`);
}

/** @param within - Memoises, for each linked action, itself and all its descendants. */
function linkParts(
  action: ActionState,
  actions: Map<string, ActionState>,
  within: Map<ActionState, Set<ActionState>>,
  path: ActionState[],
): Set<ActionState> {
  const known = within.get(action);
  if (known) return known;
  if (path.includes(action))
    throw invalidAction(action, `is made of itself: ${[...path, action].map((each) => each.settings.name).join(', ')}`);
  if (path.length > 32) throw invalidAction(path[0], 'has parts more than 32 deep');
  const { sequence, together, duration, windup, held, drain } = action.settings;
  if (sequence.length > 0 && together.length > 0)
    throw invalidAction(action, 'has both sequence and together. Make one a part of the other');
  if (held && duration > 0) throw invalidAction(action, 'is held, so it cannot have a duration');
  action.parts = [...sequence, ...together].map((name) => {
    const part = actions.get(name);
    if (part) return part;
    throw unknownName('action', name, actions.keys());
  });
  const all = new Set([action]);
  for (const part of action.parts) {
    for (const each of linkParts(part, actions, within, [...path, action])) {
      if (together.length > 0 && all.has(each))
        throw invalidAction(action, `would run "${each.settings.name}" twice at once`);
      all.add(each);
    }
  }
  if (action.parts.length > 0) {
    if (duration > 0 || windup > 0 || held || drain > 0)
      throw invalidAction(action, 'is composed, so duration, windup, held and drain belong on its parts');
    const lengths = action.parts.map(({ totalDuration }) => totalDuration);
    action.uses = [...new Set(action.parts.flatMap(({ uses }) => uses))];
    action.totalCost += action.parts
      .slice(0, action.initialPartCount)
      .reduce((sum, { totalCost }) => sum + totalCost, 0);
    action.totalDuration = together.length > 0 ? Math.max(...lengths) : lengths.reduce((sum, each) => sum + each);
  } else if (windup > duration && !held)
    throw invalidAction(action, `has a windup of ${windup}, which is more than its duration of ${duration}`);
  within.set(action, all);
  return all;
}

export function buildActions(given: unknown, conditions: Conditions): Map<string, ActionState> {
  const actions = new Map<string, ActionState>();
  for (const settings of readList<ActionAttributes>('actions', elements.actions.lists.actions, given)) {
    checkName('action', settings.name, actions);
    actions.set(settings.name, new ActionState(settings, conditions));
  }
  const within = new Map<ActionState, Set<ActionState>>();
  for (const action of actions.values()) linkParts(action, actions, within, []);
  return actions;
}
