// A machine's states and transitions, checked, with each state's ways out at hand.
import { checkName, readList, unknownName } from '../checks.js';
import { elements } from '../elements.js';
import type { Conditions, Requirement } from './conditions.js';

interface Typed {
  from: readonly string[];
  to: string;
  when: readonly string[];
  after: number;
  on: string;
}

export interface Way {
  to: string;
  after: number;
  /** Empty for one that is tried in each step. */
  on: string;
  requirements: Requirement[];
}

export interface Chart {
  /** Empty if there are no states. */
  initial: string;
  ways: Map<string, Way[]>;
  events: Set<string>;
}

/** `['idle']` or `'idle'` as `[{ name: 'idle' }]`. */
export function listStates(given: unknown): unknown {
  const list = typeof given === 'string' ? given.split(/[\s,]+/).filter(Boolean) : given;
  return Array.isArray(list) ? list.map((each) => (typeof each === 'string' ? { name: each } : each)) : list;
}

export function chart({ states, transitions, initial }: Record<string, unknown>, conditions: Conditions): Chart {
  const { lists } = elements.machine;
  const ways = new Map<string, Way[]>();
  const events = new Set<string>();
  const known = (name: unknown): string => {
    if (ways.has(name as string)) return name as string;
    throw unknownName('state', name, ways.keys());
  };
  for (const { name } of readList<{ name: string }>('states', lists.states, states)) {
    checkName('state', name, ways);
    ways.set(name, []);
  }
  for (const { from, to, when, after, on } of readList<Typed>('transitions', lists.transitions, transitions)) {
    const way = { to: known(to), after, on, requirements: conditions.require(when) };
    if (on) checkName('event', on);
    if (on) events.add(on);
    for (const name of from.length > 0 ? from : [...ways.keys()].filter((each) => each !== to))
      ways.get(known(name))?.push(way);
  }
  return { initial: initial ? known(initial) : ([...ways.keys()][0] ?? ''), ways, events };
}
