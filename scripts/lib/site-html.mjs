// Writing HTML, in which text stays text.
import { escapeXml } from '../../web/lib/xml-entities.js';

/** What is HTML already. */
export class Html {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function toHtml(value) {
  if (value instanceof Html) return value.text;
  if (Array.isArray(value)) return value.map(toHtml).join('');
  if (value === undefined || value === false) return '';
  return escapeXml(String(value));
}

/**
 * A template whose values are escaped, unless they are Html. Arrays are joined, and false is nothing.
 * @param {TemplateStringsArray} parts
 * @param {unknown[]} values
 */
export function html(parts, ...values) {
  return new Html(parts.reduce((text, part, i) => text + toHtml(values[i - 1]) + part));
}

/**
 * The first match's first group in a page of our own, without its tags.
 * @param {string} page
 * @param {RegExp} pattern
 */
export function wordsIn(page, pattern) {
  return new Html((page.match(pattern)?.[1] ?? '').replace(/<[^>]*>/g, '').trim());
}
