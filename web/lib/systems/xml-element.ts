// A component's XML element as the engine keeps it, and its conversion to and from the component's values.

import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { checkOptionNames, isRecord } from '../values/checks.js';
import type { Element } from './elements.js';
import { suggestion } from './runtime.js';
import { checkValue, readValue, writeValue } from './values.js';

export interface XmlElement {
  name: string;
  /** 0 for one that was made in code. */
  line: number;
  /** With their names and text as in the file, including unknown ones. */
  attributes: Map<string, string>;
  children: XmlElement[];
}

export type Values = Record<string, unknown>;

export function emptyElement(name: string): XmlElement {
  return { name, line: 0, attributes: new Map(), children: [] };
}

export function decodeElement(text: string): XmlElement {
  const words = text.split('\0');
  const open = [emptyElement('')];
  for (let at = 0; at + 1 < words.length && open.length > 0; at++) {
    const [word, inner] = [words[at], open.at(-1) as XmlElement];
    if (word.startsWith('=')) inner.attributes.set(word.slice(1), words[++at]);
    else if (word.startsWith('<')) {
      open.push({ ...emptyElement(word.slice(1)), line: Number(words[++at]) });
      inner.children.push(open.at(-1) as XmlElement);
    } else if (open.length > 1) open.pop();
  }
  return open[0].children[0];
}

export function encodeElement({ name, line, attributes, children }: XmlElement): string {
  const own = Array.from(attributes, ([key, text]) => `=${key}\0${text}\0`);
  return `<${name}\0${line}\0${own.join('')}${children.map(encodeElement).join('')}>\0`;
}

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Converts an XML element to options. Names are case-insensitive, and unknown ones are warnings. */
export function readOptions(xml: XmlElement, element: Element, warnings: FwglError[]): Values {
  const place = `line ${xml.line}: <${xml.name}>`;
  const values: Values = {};
  const names = Object.keys(element.attributes);
  for (const [typed, text] of xml.attributes) {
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
  for (const child of xml.children) {
    const [option, list] = lists.find(([, { name }]) => isSame(name, child.name)) ?? [];
    if (option && list) values[option] = [...((values[option] as Values[]) ?? []), readOptions(child, list, warnings)];
    else {
      const hint = suggestion(
        child.name,
        lists.map(([, { name }]) => name),
      );
      warnings.push(
        new FwglError('UNKNOWN_NAME', `line ${child.line}: <${xml.name}> takes no <${child.name}>.${hint}`),
      );
    }
  }
  return values;
}

/** Checks one option, writes it in the element, and returns it as it is stored. An invalid one changes nothing. */
export function setOption(xml: XmlElement, element: Element, name: string, given: unknown): unknown {
  const list = element.lists?.[name];
  if (list) {
    if (!Array.isArray(given)) throw wrongValue(name, 'an array of objects', given);
    const children = given.map(() => emptyElement(list.name));
    const items = given.map((item, i) => Object.freeze(setOptions(children[i], list, item)));
    xml.children = [...xml.children.filter((child) => !isSame(child.name, list.name)), ...children];
    return Object.freeze(items);
  }
  const attribute = element.attributes[name];
  const value = checkValue(name, attribute, given);
  const typed = [...xml.attributes.keys()].find((each) => isSame(each, name)) ?? name;
  if (value === attribute.default) xml.attributes.delete(typed);
  else xml.attributes.set(typed, writeValue(attribute, value, given));
  return value;
}

/** Writes the options to the element, and returns all of its values, with defaults filled in. */
export function setOptions(xml: XmlElement, element: Element, options: unknown): Values {
  const names = [...Object.keys(element.attributes), ...Object.keys(element.lists ?? {})];
  if (!isRecord(options))
    throw wrongValue(`The options of a ${xml.name}`, `an object such as { ${names[0]}: ... }`, options);
  checkOptionNames(options, names, (name) => suggestion(name, names));
  const values: Values = {};
  for (const name of names) {
    const [given, attribute] = [options[name], element.attributes[name]];
    if (given !== undefined) values[name] = setOption(xml, element, name, given);
    else values[name] = attribute ? checkValue(name, attribute, attribute.default) : Object.freeze([]);
  }
  return values;
}
