import { checkFunction } from '../../values/checks.js';
import { checkName } from '../checks.js';

export interface Condition {
  name: string;
  test: (() => unknown) | null;
}

/** One entry of `requires` or `when`. */
export interface Requirement {
  word: string;
  condition: Condition;
  isNegated: boolean;
}

/** Named predicates. Requirements refer to them directly, so a step does no lookups. */
export class Conditions {
  readonly #byName = new Map<string, Condition>();

  get definedNames(): string[] {
    return [...this.#byName.values()].filter(({ test }) => test).map(({ name }) => name);
  }

  define(name: string, test: () => unknown): void {
    checkName('condition', name);
    checkFunction("A condition's test", test);
    this.#named(name).test = test;
  }

  require(words: readonly string[]): Requirement[] {
    return words.map((word) => ({ word, condition: this.#named(word.replace(/^!/, '')), isNegated: word[0] === '!' }));
  }

  #named(name: string): Condition {
    const condition = this.#byName.get(name) ?? { name, test: null };
    this.#byName.set(name, condition);
    return condition;
  }
}

/** The first requirement that is false, or whose condition has not been defined. */
export function firstUnmet(requirements: readonly Requirement[]): Requirement | null {
  for (const requirement of requirements) {
    const { test } = requirement.condition;
    if (!test || Boolean(test()) === requirement.isNegated) return requirement;
  }
  return null;
}
