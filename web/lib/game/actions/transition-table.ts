// Validates a machine's states and transitions, and indexes the transitions by source state.

import { checkName, readList, unknownName } from '../checks.js';
import type { TransitionAttributes } from '../schema.generated.js';
import { elements } from '../schema.generated.js';
import type { Conditions, Requirement } from './conditions.js';

export interface Transition {
  to: string;
  after: number;
  /** Its event, or empty if it is tested in each step. */
  on: string;
  requirements: Requirement[];
}

export interface TransitionTable {
  /** Empty if there are no states. */
  initial: string;
  transitionsFrom: Map<string, Transition[]>;
  events: Set<string>;
}

/** Turns `['idle']` or `'idle'` into `[{ name: 'idle' }]`. */
export function listStates(given: unknown): unknown {
  const list = typeof given === 'string' ? given.split(/[\s,]+/).filter(Boolean) : given;
  return Array.isArray(list) ? list.map((each) => (typeof each === 'string' ? { name: each } : each)) : list;
}

export function buildTransitionTable(
  { states, transitions, initial }: Record<string, unknown>,
  conditions: Conditions,
): TransitionTable {
  const { lists } = elements.machine;
  const transitionsFrom = new Map<string, Transition[]>();
  const events = new Set<string>();
  const known = (name: unknown): string => {
    if (transitionsFrom.has(name as string)) return name as string;
    throw unknownName('state', name, transitionsFrom.keys());
  };
  for (const { name } of readList<{ name: string }>('states', lists.states, states)) {
    checkName('state', name, transitionsFrom);
    transitionsFrom.set(name, []);
  }
  const listed = readList<TransitionAttributes>('transitions', lists.transitions, transitions);
  for (const { from, to, when, after, on } of listed) {
    const transition = { to: known(to), after, on, requirements: conditions.require(when) };
    if (on) checkName('event', on);
    if (on) events.add(on);
    for (const name of from.length > 0 ? from : [...transitionsFrom.keys()].filter((each) => each !== to))
      transitionsFrom.get(known(name))?.push(transition);
  }
  return { initial: initial ? known(initial) : ([...transitionsFrom.keys()][0] ?? ''), transitionsFrom, events };
}
