// Converts options to an encoded element: a tree of NUL-separated strings, which the engine reads as it does XML.
import { wrongValue } from '../errors.js';
import { animationLists } from '../graph/schema.generated.js';
import { isOptions } from '../values/options.js';
import { isList, numbersIn, Point4D } from '../values/point.js';

/** The numbers of a point, a colour or a list. It is empty for anything else. */
export function numbersOf(value: unknown): number[] {
  return value instanceof Point4D ? value.toArray() : numbersIn(value, 'x' in Object(value) ? 'xyzw' : 'rgba');
}

/** Unlike `isOptions`, this accepts `{ x: 1 }`, since the engine's error for that lists the valid names. */
export function checkRecord(what: string, value: unknown): void {
  if (value?.constructor !== Object && !isOptions(value)) throw wrongValue(what, 'an object', value);
}

export function textOf(name: string, value: unknown): string {
  const each = (item: unknown) => textOf(name, item);
  if (value === null) return 'none';
  if (isList(value)) return Array.from(value, each).join(typeof value[0] === 'number' ? ' ' : '; ');
  const numbers = numbersOf(value);
  if (numbers.length > 1) return numbers.join(' ');
  if (isOptions(value)) return each(Object.entries(value).map(([key, item]) => `${key}: ${each(item)}`));
  if (/^(object|function|undefined)$/.test(typeof value) || String(value).includes('\0'))
    throw wrongValue(name, 'a number, text or a list', value);
  return String(value);
}

/**
 * A list of objects, such as `tracks`, becomes child elements, such as <track>. Other options become attributes.
 * @param inside - One more child, already encoded.
 */
export function encodeOptions(element: string, options: unknown, inside = ''): string {
  checkRecord(`The options of a ${element}`, options);
  let text = `<${element}\0${0}\0`;
  for (const [name, value] of Object.entries(options as object)) {
    if (Object.hasOwn(animationLists, name) && Array.isArray(value))
      for (const item of value) text += encodeOptions(animationLists[name], item);
    else if (value !== undefined) text += `=${textOf('A name', name)}\0${textOf(name, value)}\0`;
  }
  return `${text}${inside}>\0`;
}
