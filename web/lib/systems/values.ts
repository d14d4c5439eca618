// Validates, parses and formats attribute values.
import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { toChannels } from '../values/color.js';
import { areNumbers, isList, toPair, toTriple } from '../values/point.js';
import type { Attribute } from './elements.js';
import { runtime } from './runtime.js';

const widths: Partial<Record<Attribute['type'], number>> = { pair: 2, triple: 3 };
const flags: Record<string, boolean> = {
  true: true,
  yes: true,
  on: true,
  1: true,
  false: false,
  no: false,
  off: false,
  0: false,
};

/** Parses by the rules of scene files, including decimal commas and CSS colours. */
function readNumbers(text: string, isColor: boolean): number[] {
  const engine = runtime.engine();
  engine.sendText(text);
  engine.api.readNumbers(Number(isColor));
  const answer = engine.receive();
  return answer.rest(() => answer.number());
}

function checkNumber(name: string, { type, min, above, max }: Attribute, value: unknown): number {
  const fits =
    typeof value === 'number' &&
    Math.abs(value) <= 1e30 &&
    (type !== 'whole' || Number.isInteger(value)) &&
    !(value < (min as number) || value <= (above as number) || value > (max as number));
  if (fits) return value;
  const limits = [
    min !== undefined && `at least ${min}`,
    above !== undefined && `more than ${above}`,
    max !== undefined && `at most ${max}`,
    Number.isFinite(value) && Math.abs(value as number) > 1e30 && 'at most 1e30 in size',
  ].filter(Boolean);
  const kind = type === 'whole' ? 'a whole number' : 'a finite number';
  throw wrongValue(name, limits.length > 0 ? `${kind}, ${limits.join(' and ')}` : kind, value);
}

function toNumbers(name: string, attribute: Attribute, value: unknown): number[] {
  const { type, spreads } = attribute;
  if (type === 'color') return typeof value === 'string' ? readNumbers(value, true) : toChannels(name, value);
  if (spreads && typeof value === 'number') return new Array(widths[type]).fill(value);
  if (type === 'pair') return toPair(name, value);
  if (type === 'triple') return toTriple(name, value);
  const numbers = isList(value)
    ? Array.from(value).flatMap((item) => (isList(item) ? Array.from(item) : [item]))
    : [''];
  if (areNumbers(numbers)) return numbers;
  throw wrongValue(name, 'a list of numbers', value);
}

/** Validates a value, and returns the form to store. Lists are frozen, since a change inside one would go unnoticed. */
export function checkValue(name: string, attribute: Attribute, value: unknown): unknown {
  if (value === null && attribute.default === null) return null;
  switch (attribute.type) {
    case 'number':
    case 'whole':
      return checkNumber(name, attribute, value);
    case 'flag':
      if (typeof value === 'boolean') return value;
      throw wrongValue(name, 'true or false', value);
    case 'choice':
      if (attribute.choices?.includes(value as string)) return value;
      throw wrongValue(name, `one of ${attribute.choices?.join(', ')}`, value);
    case 'text':
    case 'address':
      if (value instanceof URL && attribute.type === 'address') return value.href;
      if (typeof value === 'string' && !value.includes('\0')) return value;
      throw wrongValue(name, attribute.type === 'text' ? 'a string' : 'a URL or a path', value);
    case 'words': {
      const words = typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : value;
      if (Array.isArray(words) && words.every((word) => typeof word === 'string' && /^[^\s,\0]+$/.test(word)))
        return Object.freeze([...words]);
      throw wrongValue(name, 'a list of names that have no spaces or commas', value);
    }
    default:
      return Object.freeze(toNumbers(name, attribute, value).map((each) => checkNumber(name, attribute, each)));
  }
}

export function readValue(name: string, attribute: Attribute, text: string): unknown {
  const { type, choices, spreads } = attribute;
  const word = text.trim().toLowerCase();
  if (type === 'text') return text;
  if (attribute.default === null && word === 'none' && !choices?.includes(word)) return null;
  if (type === 'flag') return checkValue(name, attribute, Object.hasOwn(flags, word) ? flags[word] : text);
  if (type === 'choice')
    return checkValue(name, attribute, choices?.find((each) => each.toLowerCase() === word) ?? text);
  if (type === 'address' || type === 'words' || type === 'color') return checkValue(name, attribute, text.trim());
  const numbers = readNumbers(text, false);
  const width = widths[type] ?? 1;
  if (type !== 'numbers' && numbers.length !== width && !(spreads && numbers.length === 1))
    throw new FwglError(
      'INVALID_ARGUMENT',
      `It takes ${width} number${width > 1 ? 's' : ''}, but has ${numbers.length}.`,
    );
  return checkValue(name, attribute, type !== 'numbers' && numbers.length === 1 ? numbers[0] : numbers);
}

/** @param given - The value as the program passed it. A CSS colour is written that way, not as four numbers. */
export function writeValue(attribute: Attribute, value: unknown, given: unknown): string {
  if (value === null) return 'none';
  if (attribute.type === 'color' && typeof given === 'string') return given;
  if (!Array.isArray(value)) return String(value);
  return attribute.spreads && value.every((each) => each === value[0]) ? String(value[0]) : value.join(' ');
}
