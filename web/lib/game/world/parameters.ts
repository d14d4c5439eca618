// A behaviour's parameters are one attribute, such as "speed: 90; axis: 0 1 0".

import { FwglError, type SceneNode } from 'fwgl';
import { withErrorContext, wrongValue } from '../../errors.js';
import { type Attribute, checkValue, readValue, suggestion } from '../../systems/index.js';
import { isRecord } from '../../values/checks.js';

/**
 * The value of a behaviour's parameter.
 * @public
 */
export type Parameter = number | boolean | string | readonly number[];

function attributeFor(name: string, value: unknown): Attribute {
  if (!/^[^\s:;"]+$/.test(name)) throw wrongValue("A parameter's name", 'one word', name);
  if (typeof value === 'number') return { type: 'number' };
  if (typeof value === 'boolean') return { type: 'flag' };
  if (typeof value === 'string') return { type: 'text' };
  if (typeof value === 'object' && value !== null && Symbol.iterator in value) return { type: 'numbers' };
  throw wrongValue(`The parameter ${name}`, 'a number, true or false, a string or a list of numbers', value);
}

export function checkParameters(given: unknown): Record<string, Parameter> {
  if (!isRecord(given)) throw wrongValue('The parameters', 'an object such as { speed: 2 }', given);
  const checked = Object.entries(given).map(([name, value]) => {
    const attribute = attributeFor(name, value);
    return [name, checkValue(name, attribute, attribute.type === 'numbers' ? [...(value as number[])] : value)];
  });
  return Object.fromEntries(checked);
}

/** A default of null makes a parameter a node. */
export function checkDefaults(given: unknown): Record<string, Parameter | null> {
  if (!isRecord(given)) return checkParameters(given);
  const entries = Object.entries(given);
  const checked = checkParameters(
    Object.fromEntries(entries.map(([name, value]) => [name, value === null ? '' : value])),
  );
  return Object.fromEntries(entries.map(([name, value]) => [name, value === null ? null : checked[name]]));
}

export function writeParameters(given: unknown): string {
  if (typeof given === 'string') return given;
  const written = Object.entries(checkParameters(given)).map(([name, value]) => {
    if (Array.isArray(value)) return `${name}: ${value.join(' ')}`;
    return `${name}: ${typeof value === 'string' && /^\s|\s$|[;"\n\r\t]/.test(value) ? JSON.stringify(value) : value}`;
  });
  return written.join('; ');
}

function unquote(text: string): string {
  try {
    return text.startsWith('"') ? JSON.parse(text) : text;
  } catch {
    throw new FwglError('INVALID_SCENE', 'Its quotes do not close, or something follows them.');
  }
}

/** Numbers are read as a scene's own are, decimal commas included. */
export type Arguments = Record<string, Parameter | SceneNode | null>;

/**
 * A parameter that cannot be parsed gives a warning, and keeps its default.
 * @param findNode - Gets the value's text and, if that is `#id`, its index among such references.
 */
export function readParameters(
  text: string,
  defaults: Record<string, Parameter | null>,
  findNode: (text: string, item?: number) => SceneNode | null | undefined,
  warn: (warning: FwglError) => void,
): Arguments {
  const values: Arguments = { ...defaults };
  let references = 0;
  const names = Object.keys(defaults);
  for (const [piece] of text.matchAll(/(?:[^;:]*:\s*"(?:[^"\\]|\\.)*")?[^;]*/g)) {
    if (piece.trim() === '') continue;
    const [, typed, value] = /^\s*([^\s:=]+)\s*[:=](.*)$/s.exec(piece) ?? [];
    const item = /^\s*#\s*\S/.test(value ?? '') ? references++ : undefined;
    const name =
      names.find((each) => each === typed) ?? names.find((each) => each.toLowerCase() === typed?.toLowerCase());
    try {
      if (!typed) throw new FwglError('INVALID_SCENE', `"${piece.trim()}" is not written as "name: value".`);
      if (!name) throw new FwglError('UNKNOWN_NAME', `It has no parameter "${typed}".${suggestion(typed, names)}`);
      if (defaults[name] === null) {
        values[name] = findNode(value.trim(), item) ?? null;
        if (values[name] || value.trim() === '') continue;
        throw new FwglError('UNKNOWN_NAME', `"${piece.trim()}" names no node of the scene.`);
      }
      values[name] = withErrorContext(`"${piece.trim()}"`, () =>
        readValue(name, attributeFor(name, defaults[name]), unquote(value.trim())),
      ) as Parameter;
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      warn(error);
    }
  }
  return values;
}
