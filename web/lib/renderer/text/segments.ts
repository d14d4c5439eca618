// Splits a line into runs of text that look the same wherever they stand, so that labels can share them.

/** Scripts whose letters neither join nor change places, with digits, symbols and emoji. */
const unshaped =
  /^[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Zyyy}\p{sc=Zinh}]+$/u;
/** Right-to-left scripts, and the characters that control direction. */
const rightToLeft =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const isRightToLeftWord = (word: string) => /^(?:(?=\p{L})[\p{sc=Arab}\p{sc=Hebr}]\p{M}*)+$/u.test(word);

let segmenter: Intl.Segmenter | undefined;

/**
 * A line's words and spaces, from left to right. Where that order would take Unicode's full bidirectional algorithm,
 * the line is left whole, for the browser to order.
 */
export function wordsOf(line: string): string[] {
  const words: string[] = line.match(/[^ ]+| /g) ?? [];
  if (!rightToLeft.test(line)) return words;
  const isPlain =
    isRightToLeftWord(words[0]) &&
    !line.endsWith(' ') &&
    words.every((word) => /^( |\d+)$/.test(word) || isRightToLeftWord(word));
  return isPlain ? words.reverse() : [line];
}

/** A word's grapheme clusters, or the whole word if its script needs shaping. */
export function clustersOf(word: string): string[] {
  if (/^[ -~]+$/.test(word)) return word.split('');
  if (!unshaped.test(word) || rightToLeft.test(word) || !Intl.Segmenter) return [word];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(word), ({ segment }) => segment);
}
