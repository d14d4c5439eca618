import { Tree, TreeFragment } from '@lezer/common';
import { parser } from '@lezer/xml';
import { difference } from '../model/history.js';

let last = { text: '', tree: Tree.empty };

/** Leaves out the middle of long values, such as data URLs and vertex lists, in which there is no markup. */
function rangesOf(text: string): { from: number; to: number }[] {
  const ranges = [];
  let from = 0;
  for (const { index, 0: run } of text.matchAll(/["'][^<>"']{1000}[^<>"']*/g)) {
    ranges.push({ from, to: index + 100 });
    from = index + run.length - 100;
  }
  return [...ranges, { from, to: text.length }];
}

/** Incremental: only what differs from the previous call's text is parsed. */
export function syntaxTreeOf(text: string): Tree {
  if (text === last.text) return last.tree;
  const { from, before, after } = difference(last.text, text);
  const change = { fromA: from, toA: from + before.length, fromB: from, toB: from + after.length };
  const fragments = TreeFragment.applyChanges(TreeFragment.addTree(last.tree), [change]);
  // The engine accepts a bare &, as in an address with a query, and Lezer does not.
  last = { text, tree: parser.parse(text.replaceAll('&', '_'), fragments, rangesOf(text)) };
  return last.tree;
}
