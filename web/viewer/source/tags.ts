// Reads and edits the start tags of an XML text, and leaves all else in it as it is.
import type { SyntaxNode, Tree } from '@lezer/common';
import { escapeXml, unescapeXml } from '../../lib/xml-entities.js';

/** Its `name` is in lower case, since the engine ignores case. `from` and `to` are offsets into the text. */
interface Span {
  name: string;
  from: number;
  to: number;
}

export interface Attribute extends Span {
  /** Without quotes or entities. */
  value: string;
  /** The offset of the opening quote. */
  valueFrom: number;
}

export interface Tag extends Span {
  attributes: Attribute[];
}

let syntaxTreeOf: (text: string) => Tree;

/** To be awaited before any text is read. Showing a scene does not need the parser, so it is a download of its own. */
export async function loadXmlParser(): Promise<void> {
  syntaxTreeOf ??= (await import('./syntax-tree.js')).syntaxTreeOf;
}

function nameOf(text: string, name: SyntaxNode | null | undefined): string {
  return name ? text.slice(name.from, name.to).toLowerCase() : '';
}

function readTag(text: string, tag: SyntaxNode): Tag {
  const attributes: Attribute[] = [];
  for (const { from, to, firstChild, lastChild } of tag.getChildren('Attribute')) {
    if (lastChild?.name !== 'AttributeValue') continue;
    const value = unescapeXml(text.slice(lastChild.from + 1, to - 1));
    attributes.push({ name: nameOf(text, firstChild), from, to, value, valueFrom: lastChild.from });
  }
  return { name: nameOf(text, tag.getChild('TagName')), from: tag.from, to: tag.to, attributes };
}

export function allTags(text: string): Tag[] {
  const tags: Tag[] = [];
  syntaxTreeOf(text).iterate({
    enter(node) {
      if (node.name !== 'OpenTag' && node.name !== 'SelfClosingTag') return true;
      tags.push(readTag(text, node.node));
      return false;
    },
  });
  return tags;
}

/** The tag of the element at `offset`, or else of the root, then those inside it. Skipped elements' content is skipped too. */
export function tagsFrom(text: string, offset: number, isSkipped: (name: string) => boolean, limit: number): Tag[] {
  const tree = syntaxTreeOf(text);
  const tags: Tag[] = [];
  const visit = (element: SyntaxNode) => {
    tags.push(readTag(text, element.firstChild as SyntaxNode));
    for (let child = element.firstChild; child && tags.length < limit; child = child.nextSibling)
      if (child.name === 'Element' && !isSkipped(nameOf(text, child.firstChild?.getChild('TagName')))) visit(child);
  };
  let top: SyntaxNode | null = tree.resolveInner(offset, 1);
  while (top && top.name !== 'Element') top = top.parent;
  top ??= tree.topNode.getChild('Element');
  if (top) visit(top);
  return tags;
}

function find({ attributes }: Tag, name: string): Attribute | undefined {
  return attributes.find((each) => each.name === name.toLowerCase());
}

/** On one line, and empty if the tag has none. */
export function attributeOf(tag: Tag, name: string): string {
  return find(tag, name)?.value.replace(/\s*[\r\n]\s*/g, ' ') ?? '';
}

/** An empty value removes the attribute. */
export function withAttribute(text: string, tag: Tag, name: string, value: string): string {
  const old = find(tag, name);
  const quoted = `"${escapeXml(value)}"`;
  if (old && value) return text.slice(0, old.valueFrom) + quoted + text.slice(old.to);
  if (old) return text.slice(0, old.from).trimEnd() + text.slice(old.to);
  const end = tag.from + text.slice(tag.from, tag.to).search(/\s*\/?>$/);
  return value ? `${text.slice(0, end)} ${name}=${quoted}${text.slice(end)}` : text;
}

/** Puts an element first inside a tag, on a line of its own. */
export function withChild(text: string, { from, to }: Tag, child: string): string {
  const source = text.slice(from, to);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const lead = newline + (text.slice(text.lastIndexOf('\n', from) + 1, from).match(/^[ \t]*/)?.[0] ?? '');
  const inside = `${lead}${lead.includes('\t') ? '\t' : '  '}${child}`;
  const end = source.endsWith('/>') ? `${lead}</${source.match(/[^\s<>/]+/)?.[0]}>` : '';
  return text.slice(0, from) + source.replace(/\s*\/>$/, '>') + inside + end + text.slice(to);
}
