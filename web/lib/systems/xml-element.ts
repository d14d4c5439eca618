// An element as the engine keeps it (see engine/scene/motion.hpp), and the way between that and a component's values.
import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import type { Element } from './elements.js';
import { suggestion } from './runtime.js';
import { checkValue, readValue, writeValue } from './values.js';

export interface Clause {
  name: string;
  /** 0 for one that was made in code. */
  line: number;
  /** As they were typed, unknown ones too. */
  attributes: Map<string, string>;
  children: Clause[];
}

export type Values = Record<string, unknown>;

export function emptyClause(name: string): Clause {
  return { name, line: 0, attributes: new Map(), children: [] };
}

export function parseClause(text: string): Clause {
  const words = text.split('\0');
  const open = [emptyClause('')];
  for (let at = 0; at + 1 < words.length && open.length > 0; at++) {
    const [word, inner] = [words[at], open.at(-1) as Clause];
    if (word.startsWith('=')) inner.attributes.set(word.slice(1), words[++at]);
    else if (word.startsWith('<')) {
      open.push({ ...emptyClause(word.slice(1)), line: Number(words[++at]) });
      inner.children.push(open.at(-1) as Clause);
    } else if (open.length > 1) open.pop();
  }
  return open[0].children[0];
}

export function wordsOf({ name, line, attributes, children }: Clause): string {
  const own = Array.from(attributes, ([key, text]) => `=${key}\0${text}\0`);
  return `<${name}\0${line}\0${own.join('')}${children.map(wordsOf).join('')}>\0`;
}

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The options that a clause stands for. Names match in any letter case, and unknown ones are warnings. */
export function readClause(clause: Clause, element: Element, warnings: FwglError[]): Values {
  const place = `line ${clause.line}: <${clause.name}>`;
  const values: Values = {};
  const names = Object.keys(element.attributes);
  for (const [typed, text] of clause.attributes) {
    const name = names.find((each) => isSame(each, typed));
    try {
      if (name) values[name] = readValue(name, element.attributes[name], text);
      else
        warnings.push(
          new FwglError('UNKNOWN_NAME', `${place} has no attribute "${typed}".${suggestion(typed, names)}`),
        );
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      throw new FwglError('INVALID_SCENE', `${place} ${typed}="${text.slice(0, 60)}": ${error.message}`);
    }
  }
  const missing = names.find((name) => !(name in values) && element.attributes[name].default === undefined);
  if (missing) throw new FwglError('INVALID_SCENE', `${place} needs the attribute "${missing}".`);
  const lists = Object.entries(element.lists ?? {});
  for (const child of clause.children) {
    const [option, list] = lists.find(([, { name }]) => isSame(name, child.name)) ?? [];
    if (option && list) values[option] = [...((values[option] as Values[]) ?? []), readClause(child, list, warnings)];
    else {
      const hint = suggestion(
        child.name,
        lists.map(([, { name }]) => name),
      );
      warnings.push(
        new FwglError('UNKNOWN_NAME', `line ${child.line}: <${clause.name}> takes no <${child.name}>.${hint}`),
      );
    }
  }
  return values;
}

/** Checks one option, writes it in the clause, and gives it as it is kept. A refused one changes nothing. */
export function setOption(clause: Clause, element: Element, name: string, given: unknown): unknown {
  const list = element.lists?.[name];
  if (list) {
    if (!Array.isArray(given)) throw wrongValue(name, 'an array of objects', given);
    const children = given.map(() => emptyClause(list.name));
    const items = given.map((item, i) => Object.freeze(setOptions(children[i], list, item)));
    clause.children = [...clause.children.filter((child) => !isSame(child.name, list.name)), ...children];
    return Object.freeze(items);
  }
  const attribute = element.attributes[name];
  const value = checkValue(name, attribute, given);
  const typed = [...clause.attributes.keys()].find((each) => isSame(each, name)) ?? name;
  if (value === attribute.default) clause.attributes.delete(typed);
  else clause.attributes.set(typed, writeValue(attribute, value, given));
  return value;
}

/** Every value of an element, from options and defaults. */
export function setOptions(clause: Clause, element: Element, options: unknown): Values {
  const names = [...Object.keys(element.attributes), ...Object.keys(element.lists ?? {})];
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw wrongValue(`The options of a ${clause.name}`, `an object such as { ${names[0]}: ... }`, options);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const hint = `${suggestion(unknown, names)} The options are ${names.join(', ')}.`;
    throw new FwglError('INVALID_ARGUMENT', `There is no option "${unknown}".${hint}`);
  }
  const values: Values = {};
  for (const name of names) {
    const [given, attribute] = [(options as Values)[name], element.attributes[name]];
    if (given !== undefined) values[name] = setOption(clause, element, name, given);
    else values[name] = attribute ? checkValue(name, attribute, attribute.default) : Object.freeze([]);
  }
  return values;
}
