// Reads and changes single start tags of a text that is known to be well formed, and leaves all else as it is.
import { escapeXml, unescapeXml } from './entities.js';

export interface Tag {
  name: string;
  from: number;
  to: number;
}

const markup = /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(\/?)([^\s<>/!]+)(?:[^>"']|"[^"]*"|'[^']*')*>/gs;
const attributes = /\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;

/** The first start tag at or after `offset`, then those inside it, but for elements that `isApart` and their content. */
export function tagsFrom(text: string, offset: number, isApart: (name: string) => boolean, most: number): Tag[] {
  const tags: Tag[] = [];
  const pattern = new RegExp(markup);
  pattern.lastIndex = offset;
  let depth = 0;
  let apartAt = Number.POSITIVE_INFINITY;
  for (let found = pattern.exec(text); found && tags.length < most; found = pattern.exec(text)) {
    const [whole, closes, spelling] = found;
    if (!spelling) continue;
    const name = spelling.toLowerCase();
    if (!closes) {
      if (depth > 0 && isApart(name)) apartAt = Math.min(apartAt, depth);
      if (depth < apartAt) tags.push({ name, from: found.index, to: pattern.lastIndex });
      depth++;
    }
    if (closes || whole.endsWith('/>')) depth--;
    if (depth <= apartAt) apartAt = Number.POSITIVE_INFINITY;
    if (depth === 0) break;
  }
  return tags;
}

function find(source: string, name: string): RegExpExecArray | undefined {
  return [...source.matchAll(attributes)].find((each) => each[1].toLowerCase() === name.toLowerCase());
}

export function attributeOf(text: string, { from, to }: Tag, name: string): string {
  const quoted = find(text.slice(from, to), name)?.[2] ?? '""';
  return unescapeXml(quoted.slice(1, -1).replace(/\s*[\r\n]\s*/g, ' '));
}

/** An empty value removes the attribute. */
export function withAttribute(text: string, { from, to }: Tag, name: string, value: string): string {
  const source = text.slice(from, to);
  const old = find(source, name);
  const start = from + (old?.index ?? source.search(/\s*\/?>$/));
  const opening = old ? old[0].slice(0, -old[2].length) : ` ${name}=`;
  const fresh = value ? `${opening}"${escapeXml(value)}"` : '';
  return text.slice(0, start) + fresh + text.slice(start + (old?.[0].length ?? 0));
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
