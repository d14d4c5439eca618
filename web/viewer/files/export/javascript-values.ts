// Values and properties as JavaScript. Whatever came from a file is written as a string, and never as code.
import { Color, Point4D } from 'fwgl';

export type Properties = Record<string, unknown>;

const lineWidth = 110;
/** Aliases of other properties, and references, which the generated code sets by other means. */
const leftOut = new Set([
  'matrix',
  'quaternion',
  'worldPosition',
  'location',
  'lightPosition',
  'activeCamera',
  'wrap',
  '__proto__',
]);

const unicodeEscape = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Safe inside a `<script>` element too. */
export function quoted(text: string): string {
  const inner = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'");
  return `'${inner.replace(/[<\u2028\u2029]/g, unicodeEscape)}'`;
}

export function template(text: string): string {
  return `\`${text.replace(/[\\`]|\$\{/g, '\\$&').replace(/<(?=\/?script)/gi, '\\x3c')}\``;
}

/** The shortest decimal that gives the same 32-bit float. */
function numeral(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value)) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

/** A node's data, whose names came from a file too, and whose numbers keep all their digits. */
export function jsonLiteral(value: unknown): string {
  return JSON.stringify(value).replace(/[<\u2028\u2029]/g, unicodeEscape);
}

export function literal(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'number') return numeral(value);
  if (value instanceof Color) {
    const channels = [...value.toArray(), ...(value.a === 1 ? [] : [value.a])];
    const isHex = channels.every((each) => each <= 1 && Math.abs(each * 255 - Math.round(each * 255)) < 1e-4);
    return isHex ? quoted(value.toString()) : literal(channels);
  }
  if (value instanceof Point4D) return literal(value.toArray());
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  return `{ ${Object.entries(value)
    .map(([name, each]) => `${name}: ${literal(each)}`)
    .join(', ')} }`;
}

/** An object literal, on one line if it is short. */
export function options(entries: [string, string][]): string {
  const parts = entries.map(([name, code]) => `${name}: ${code}`);
  const line = `{ ${parts.join(', ')} }`;
  return line.length < lineWidth - 35 ? line : `{\n${parts.map((part) => `  ${part},\n`).join('')}}`;
}

/** The names of its setters, the base class's first. They are found by reflection, so a new property needs nothing here. */
export function settableNames(object: object): string[] {
  const prototype = Object.getPrototypeOf(object);
  if (!prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(
    ([name, { set }]) => set && !('isHint' in set) && !leftOut.has(name),
  );
  return [...new Set([...settableNames(prototype), ...own.map(([name]) => name)])];
}
