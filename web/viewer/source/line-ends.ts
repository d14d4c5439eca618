// The code editor works with \n alone, and a file keeps the line ends that it came with.
import { difference } from '../model/history.js';

export function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Where an offset into the text with \n alone is in the text itself. */
function offsetIn(text: string, offset: number): number {
  let at = offset;
  for (let pair = text.indexOf('\r\n'); pair >= 0 && pair < at; pair = text.indexOf('\r\n', pair + 2)) at++;
  return at;
}

/** Applies the code editor's change to `text`. Untouched lines keep their line ends, and new ones get the first line's. */
export function retype(text: string, typed: string): string {
  const { from, before, after } = difference(withNewlines(text), typed);
  const fresh = after.replaceAll('\n', /\r\n?|\n/.exec(text)?.[0] ?? '\n');
  return text.slice(0, offsetIn(text, from)) + fresh + text.slice(offsetIn(text, from + before.length));
}
