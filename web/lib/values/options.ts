import { FwglError, wrongValue } from '../errors.js';
import { engine, isRunning, native } from '../native/engine.js';

/** Tells an options object from a point, a colour or an array, which some constructors take in the same position. */
export function isOptions(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return (prototype === null || Object.getPrototypeOf(prototype) === null) && !('x' in value);
}

/** A sentence to end a message with, which offers the nearest known name. It is empty if there is none. */
export function suggestion(name: unknown, known: readonly string[]): string {
  if (known.length === 0 || typeof name !== 'string' || !isRunning()) return '';
  engine.sendText(`${name.replace(/[\s\0]/g, '') || '?'} ${known.join(' ')}`);
  native.nearestName();
  const nearest = engine.receive().text();
  return nearest && ` Did you mean "${nearest}"?`;
}

/** Advice on the names of other engines. It is injected, so that a production bundle can leave it out. */
export const hints: { forOption?: (name: string, known: readonly string[]) => string | undefined } = {};

export function unknownOption(name: string, names: readonly string[]): FwglError {
  const advice = hints.forOption?.(name, names);
  const hint = `${advice ? ` ${advice}` : suggestion(name, names)} The options are ${names.join(', ')}.`;
  return new FwglError('INVALID_ARGUMENT', `There is no option "${name}".${hint}`);
}

/** Throws if `options` has a name that is not in `names`, since a misspelt option would otherwise do nothing. */
export function checkOptions(options: unknown, names: readonly string[]): asserts options is Record<string, unknown> {
  if (!isOptions(options)) throw wrongValue('The options', `an object such as { ${names.at(-1)}: ... }`, options);
  for (const name in options) if (!names.includes(name)) throw unknownOption(name, names);
}

/** Sets each option as the property of its name, in the order of `names`. */
export function applyOptions(target: object, options: unknown, names: readonly string[]): void {
  checkOptions(options, names);
  for (const name of names) {
    // `scale` is the name of a method.
    if (options[name] !== undefined)
      (target as Record<string, unknown>)[name === 'scale' ? 'scaling' : name] = options[name];
  }
}
