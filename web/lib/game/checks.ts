// Validation shared by the parts of fwgl/game.
import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { checkValue, type Element, suggestion } from '../systems/index.js';
import { checkFunction, isRecord } from '../values/checks.js';

let isStarted = false;

export function noteStarted(): void {
  isStarted = true;
}

/** Returns its argument, so that it can wrap an argument of `super`. */
export function whenStarted<T>(value: T): T {
  if (isStarted) return value;
  throw new FwglError('NOT_INITIALIZED', 'fwgl/game has not started. First import its own init, and `await init()`.');
}

export function unknownName(kind: string, name: unknown, names: Iterable<string>): FwglError {
  if (typeof name !== 'string') return wrongValue(`The name of the ${kind}`, 'a string', name);
  const known = [...names];
  const rest = known.length === 0 ? ' There are none.' : known.length > 12 ? '' : ` There are: ${known.join(', ')}.`;
  return new FwglError('INVALID_ARGUMENT', `There is no ${kind} "${name}".${suggestion(name, known)}${rest}`);
}

/** Names appear in space-separated lists, where `!` negates. */
export function checkName(kind: string, name: unknown, taken?: { has(name: string): boolean }): void {
  if (typeof name !== 'string' || !/^[^\s,!][^\s,]*$/.test(name))
    throw wrongValue(`The name of each ${kind}`, 'one word', name);
  if (taken?.has(name)) throw new FwglError('INVALID_ARGUMENT', `The name "${name}" is used twice.`);
}

/** Validates options and fills in defaults, before constructing a component disposes the one that it replaces. */
export function readOptions<T>(attributes: Element['attributes'], given: unknown, what = 'The options'): T {
  if (!isRecord(given)) throw wrongValue(what, 'an object', given);
  for (const key of Object.keys(given))
    if (!Object.hasOwn(attributes, key)) throw unknownName('option', key, Object.keys(attributes));
  const read = Object.entries(attributes).map(([key, attribute]) => [
    key,
    checkValue(key, attribute, given[key] === undefined ? attribute.default : given[key]),
  ]);
  return Object.fromEntries(read);
}

export function readList<T>(name: string, element: Element, given: unknown = []): T[] {
  if (!Array.isArray(given)) throw wrongValue(name, 'an array of objects', given);
  return given.map((item) => readOptions<T>(element.attributes, item, `Each of ${name}`));
}

/** A single function is the handler named by `main`. */
export function readHandlers<T>(given: unknown, main: string, names: readonly string[]): T {
  if (typeof given === 'function') return { [main]: given } as T;
  if (!isRecord(given)) throw wrongValue('The handlers', `a function, or an object with ${names.join(', ')}`, given);
  for (const name of names) if (given[name] !== undefined) checkFunction(name, given[name]);
  // A class instance may have other methods, but in a plain object an unknown function is a typo.
  const stray = Object.keys(given).find((key) => typeof given[key] === 'function' && !names.includes(key));
  if (stray && given.constructor === Object) throw unknownName('handler', stray, names);
  return given as T;
}
