// A list of actions, checked, with composed ones tied to their parts.
import { FwglError } from 'fwgl';
import { checkName, isRecord, readList, unknownName } from '../checks.js';
import { elements } from '../elements.js';
import type { ActionDefinition, ActionHandlers } from './actions.js';
import type { Conditions, Requirement } from './conditions.js';

type Lists = 'requires' | 'uses' | 'sequence' | 'together';
type Settings = Required<Omit<ActionDefinition, Lists>> & Record<Lists, readonly string[]> & { name: string };

/** One action, and how it stands. */
export class Act {
  readonly settings: Settings;
  readonly requirements: Requirement[];
  parts: Act[] = [];
  /** With those of its parts. */
  uses: readonly string[];
  /** The energy that it takes at once, with the parts that start with it. */
  price: number;
  /** Seconds, with its parts' and without any waits. */
  length: number;
  handlers: readonly ActionHandlers[] = [];
  isRunning = false;
  /** Goes up at each start and end, so that a handler's meddling shows. */
  ticket = 0;
  /** The step in which it last started or ended, which does not count towards its time. */
  stamp = -1;
  elapsed = 0;
  cooldownLeft = 0;
  hadEffect = false;
  /** What it is running as a part of. */
  whole: Act | null = null;
  /** How many of its parts have started, and ended. */
  started = 0;
  ended = 0;
  /** When it was performed, among the others. */
  order = 0;

  constructor(settings: Settings, conditions: Conditions) {
    this.settings = settings;
    this.requirements = conditions.require(settings.requires);
    this.uses = settings.uses;
    this.price = settings.cost;
    this.length = settings.duration;
  }

  /** How many of its parts start with it. */
  get opening(): number {
    return this.settings.sequence.length > 0 ? 1 : this.parts.length;
  }
}

/** `{ jump: { ... } }` as `[{ name: 'jump', ... }]`. */
export function listActions(given: unknown): unknown {
  if (!isRecord(given)) return given;
  return Object.entries(given).map(([name, rest]) => (isRecord(rest) ? { name, ...rest } : rest));
}

function refuse({ settings }: Act, fault: string): FwglError {
  return new FwglError('INVALID_ARGUMENT', `The action "${settings.name}" ${fault}.`);
}

/** @param within - For each action that is done, itself and all that it is made of. */
function tie(act: Act, acts: Map<string, Act>, within: Map<Act, Set<Act>>, path: Act[]): Set<Act> {
  const known = within.get(act);
  if (known) return known;
  if (path.includes(act))
    throw refuse(act, `is made of itself: ${[...path, act].map((each) => each.settings.name).join(', ')}`);
  if (path.length > 32) throw refuse(path[0], 'has parts more than 32 deep');
  const { sequence, together, duration, windup, held, drain } = act.settings;
  if (sequence.length > 0 && together.length > 0)
    throw refuse(act, 'has both sequence and together. Make one a part of the other');
  if (held && duration > 0) throw refuse(act, 'is held, so it cannot have a duration');
  act.parts = [...sequence, ...together].map((name) => {
    const part = acts.get(name);
    if (part) return part;
    throw unknownName('action', name, acts.keys());
  });
  const all = new Set([act]);
  for (const part of act.parts) {
    for (const each of tie(part, acts, within, [...path, act])) {
      if (together.length > 0 && all.has(each)) throw refuse(act, `would run "${each.settings.name}" twice at once`);
      all.add(each);
    }
  }
  if (act.parts.length > 0) {
    if (duration > 0 || windup > 0 || held || drain > 0)
      throw refuse(act, 'is composed, so duration, windup, held and drain belong on its parts');
    const lengths = act.parts.map(({ length }) => length);
    act.uses = [...new Set(act.parts.flatMap(({ uses }) => uses))];
    act.price += act.parts.slice(0, act.opening).reduce((sum, { price }) => sum + price, 0);
    act.length = together.length > 0 ? Math.max(...lengths) : lengths.reduce((sum, each) => sum + each);
  } else if (windup > duration && !held)
    throw refuse(act, `has a windup of ${windup}, which is more than its duration of ${duration}`);
  within.set(act, all);
  return all;
}

export function plan(given: unknown, conditions: Conditions): Map<string, Act> {
  const acts = new Map<string, Act>();
  for (const settings of readList<Settings>('actions', elements.actions.lists.actions, given)) {
    checkName('action', settings.name, acts);
    acts.set(settings.name, new Act(settings, conditions));
  }
  const within = new Map<Act, Set<Act>>();
  for (const act of acts.values()) tie(act, acts, within, []);
  return acts;
}
