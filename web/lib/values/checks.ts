// Argument checks that work before the engine has started.
import { FwglError, wrongValue } from '../errors.js';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') throw wrongValue(name, 'a function', value);
}

/** Throws on an option that is not in `names`, since a misspelt one would otherwise do nothing. */
export function checkOptionNames(options: unknown, names: readonly string[], suggest = (_name: string) => ''): void {
  if (!isRecord(options)) throw wrongValue('The options', `an object such as { ${names[0]}: ... }`, options);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const hint = `${suggest(unknown)} The options are ${names.join(', ')}.`;
  throw new FwglError('INVALID_ARGUMENT', `There is no option "${unknown}".${hint}`);
}
