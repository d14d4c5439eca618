// Lays out labels' text in the browser's fonts. Node has none, and uses the engine's own.

import { hasCanvases } from '../../canvases.js';
import { engine, hasEnginePart, isRunning, loadEnginePart, native } from '../../native/engine.js';
import { requireAtStart } from '../../native/parts.js';
import { labelHooks } from './hooks.js';
import { wordsOf } from './segments.js';
import { baselineInLine, TextCanvas, Typeface } from './typeface.js';

/** The space at both sides of a label together, in line heights. */
const padding = 0.25;

const webFonts = () => (globalThis.document ?? (globalThis as { fonts?: FontFaceSet })).fonts;

/** It serves one engine, for as long as the page's fonts stay the same. */
class Typesetter {
  readonly engine = engine;
  readonly fontCount = webFonts()?.size;
  private readonly typefaces = new Map<string, Typeface>();
  private readonly ruler = new TextCanvas();
  private readonly easel = new TextCanvas();

  setPendingLabels(): void {
    for (let label = native.nextPendingLabel(0); label; label = native.nextPendingLabel(label)) {
      const answer = engine.receive();
      const [font, text] = [answer.text(), answer.text()];
      const typeface = this.typefaces.get(font) ?? new Typeface(font, this.ruler, this.easel);
      this.typefaces.set(font, typeface);
      setLabel(label, typeface, text);
    }
    for (const typeface of this.typefaces.values()) if (typeface.newText) void this.awaitFont(typeface);
  }

  /** Forgets the glyphs that the engine has freed. */
  collectGarbage(): void {
    if (!native.collectGlyphs()) return;
    const answer = engine.receive();
    const freed = new Set(answer.rest(() => answer.number()));
    for (const [font, { glyphs }] of this.typefaces) {
      for (const [text, quads] of glyphs) if (quads.length === 0 || freed.has(quads[0])) glyphs.delete(text);
      if (glyphs.size === 0) this.typefaces.delete(font);
    }
  }

  /** A web font is fetched on first use, and until it comes the browser uses a fallback. */
  private async awaitFont(typeface: Typeface): Promise<void> {
    const [fonts, css, text] = [webFonts(), `${typeface.style}16px ${typeface.family}`, typeface.newText];
    typeface.newText = '';
    try {
      if (!fonts || fonts.check(css, text)) return;
      await fonts.load(css, text);
      if (!fonts.check(css, text)) return;
    } catch {
      // A font that cannot be understood or fetched leaves the fallback, as it does on the page.
      return;
    }
    if (current !== this || !isRunning() || engine !== this.engine) return;
    startAgain();
    labelHooks.onFontLoad?.();
  }
}

let current: Typesetter | undefined;

function startAgain(): void {
  current = undefined;
  native.forgetLabelLayouts();
}

/** Each line is centred. */
function setLabel(label: number, typeface: Typeface, text: string): void {
  /** For each quad: its number, and its pen's x and y. */
  const placements: number[] = [];
  let widest = 0;
  for (const [row, line] of text.split('\n').entries()) {
    const first = placements.length;
    let pen = 0;
    const place = (quad: number, x: number) => placements.push(quad, pen + x, row + baselineInLine);
    for (const word of wordsOf(line)) pen += typeface.setWord(word, place);
    for (let i = first + 1; i < placements.length; i += 3) placements[i] -= pen / 2;
    widest = Math.max(widest, pen);
  }
  const width = widest + padding;
  for (let i = 1; i < placements.length; i += 3) placements[i] += width / 2;
  engine.sendLists([placements]);
  native.setLabelLayout(label, width);
}

function typeset(): void {
  if (!hasEnginePart('labels')) return;
  if (!hasCanvases()) {
    native.typesetInStrokes();
    return;
  }
  if (current?.engine !== engine) current = undefined;
  // A font that is added to the page once it has loaded sends no event.
  if (current && current.fontCount !== webFonts()?.size) startAgain();
  current?.collectGarbage();
  if (!native.hasPendingLabels()) return;
  current ??= new Typesetter();
  current.setPendingLabels();
}

/** For a program that imports `Label`, whose labels must show in a synchronous draw. See `requireAtStart`. */
export function requireLabelsAtStart(): string {
  labelHooks.typeset = typeset;
  return requireAtStart('labels');
}

/** Fetches the part that draws labels, if a file has brought any. */
export async function loadLabels(): Promise<void> {
  if (!native.hasPendingLabels()) return;
  labelHooks.typeset = typeset;
  await loadEnginePart('labels');
}
