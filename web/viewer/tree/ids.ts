// Fresh ids, and the places in a scene's text that name a node by its id.
import type { Outline } from '../model/outline.js';
import { escaped, unescaped } from '../source/entities.js';

/** Hands out ids that no node has: cube, cube2, cube3… */
export class FreshIds {
  readonly #taken: Set<string>;
  /** Where each stem has got to, so that naming many copies takes no more than one pass. */
  readonly #next = new Map<string, number>();

  constructor(outline: Outline) {
    this.#taken = new Set(outline.nodes.peek().map((node) => node.id));
  }

  like(wanted: string): string {
    let id = wanted;
    if (this.#taken.has(id)) {
      const digits = wanted.match(/\d{1,9}$/)?.[0] ?? '';
      const stem = wanted.slice(0, wanted.length - digits.length);
      let number = Math.max(Number(digits || 1) + 1, this.#next.get(stem) ?? 0);
      do id = stem + String(number++).padStart(digits.length, '0');
      while (this.#taken.has(id));
      this.#next.set(stem, number);
    }
    this.#taken.add(id);
    return id;
  }
}

/** Comments come first, so that what is in them is passed over. */
const tags = /<!--[\s\S]*?-->|<([a-z]+)((?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'))+)/gi;
const attributes = /([\w:.-]+)(\s*=\s*)("[^"]*"|'[^']*')/g;
const mayHaveReferences = /<(track|reach|play|layer)\s|camera:/i;

function replaceInValue(place: string, value: string, replace: (id: string) => string): string {
  if (/^(track target|reach target|reach from)$/.test(place)) return replace(value);
  if (/^(play|layer) (mask|except)$/.test(place)) return value.replace(/[^;\s](?:[^;]*[^;\s])?/g, replace);
  const isPicture = value.startsWith('camera:') && !/ (id|text)$/.test(place);
  return isPicture ? `camera:${replace(value.slice('camera:'.length))}` : value;
}

/** Passes each id that a track, a reach, a mask or a camera's texture names through `replace`. The rest stays as typed. */
export function replaceReferences(xml: string, replace: (id: string) => string): string {
  if (!mayHaveReferences.test(xml)) return xml;
  return xml.replace(tags, (whole, element?: string, rest?: string) => {
    if (!element || !rest) return whole;
    const replaced = rest.replace(attributes, (attribute, name: string, equals: string, quoted: string) => {
      const value = unescaped(quoted.slice(1, -1));
      const changed = replaceInValue(`${element} ${name}`.toLowerCase(), value, replace);
      return changed === value ? attribute : `${name}${equals}"${escaped(changed)}"`;
    });
    return `<${element}${replaced}`;
  });
}

export function referencedIds(xml: string): Set<string> {
  const ids = new Set<string>();
  replaceReferences(xml, (id) => {
    ids.add(id);
    return id;
  });
  return ids;
}

/** Whether the text has an element for a node with this id. A model's own parts have at most an override. */
export function declares(xml: string, id: string): boolean {
  for (const [, element, rest] of xml.matchAll(tags)) {
    if (!element || /^(override|material|texture)$/i.test(element)) continue;
    for (const [, name, , quoted] of rest.matchAll(attributes))
      if (name.toLowerCase() === 'id' && unescaped(quoted.slice(1, -1)) === id) return true;
  }
  return false;
}
