// A plain tree of XML elements, for changing a file before Assimp reads it.
import { SaxesParser } from 'saxes';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  /** All the text directly inside it, trimmed. */
  text: string;
}

/** The functions here recurse. */
const maxDepth = 1000;

export function element(name: string, attributes = {}, content: string | XmlElement[] = ''): XmlElement {
  return typeof content === 'string'
    ? { name, attributes, children: [], text: content }
    : { name, attributes, children: content, text: '' };
}

/** The root element, without comments. It is undefined if the text is not well-formed. */
export function parseXml(text: string): XmlElement | undefined {
  const open = [element('')];
  const parser = new SaxesParser({ position: false });
  parser.on('opentag', ({ name, attributes }) => {
    const child = element(name, attributes);
    open[open.length - 1].children.push(child);
    if (open.push(child) > maxDepth) parser.fail('too deep');
  });
  parser.on('closetag', () => {
    const closed = open.pop() as XmlElement;
    closed.text = closed.text.trim();
  });
  const addText = (more: string) => {
    open[open.length - 1].text += more;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  try {
    parser.write(text.trimStart()).close();
    return open[0].children[0];
  } catch {
    return undefined;
  }
}

const escaped = (text: string): string => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

export function printXml(root: XmlElement): string {
  const pieces: string[] = [];
  const print = ({ name, attributes, children, text }: XmlElement) => {
    const pairs = Object.entries(attributes).map(([key, value = '']) => ` ${key}="${escaped(value)}"`);
    pieces.push(`<${name}${pairs.join('')}>${escaped(text)}`);
    children.forEach(print);
    pieces.push(`</${name}>`);
  };
  print(root);
  return pieces.join('');
}

/** The descendants with one of these names, in document order. */
export function findAll(top: XmlElement, ...names: string[]): XmlElement[] {
  const found: XmlElement[] = [];
  const search = (each: XmlElement) => {
    if (names.includes(each.name)) found.push(each);
    each.children.forEach(search);
  };
  top.children.forEach(search);
  return found;
}

export function childOf(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((child) => child.name === name);
}

/** Returns the children that were removed. */
export function removeChildren(parent: XmlElement, matches: (child: XmlElement) => boolean): XmlElement[] {
  const removed = parent.children.filter(matches);
  if (removed.length > 0) parent.children = parent.children.filter((child) => !matches(child));
  return removed;
}

/** Keyed by `#id`, as URLs name them. */
export function byUrl(elements: XmlElement[]): Map<string | undefined, XmlElement> {
  return new Map(elements.map((each) => [`#${each.attributes.id}`, each]));
}

export function wordsOf({ text }: XmlElement): string[] {
  return text ? text.split(/\s+/) : [];
}
