// One CSS font's glyphs. The browser measures and rasterises them, since it has every writing system and the page's
// fonts, and the engine turns them into distance fields. Lengths are in line heights.

import { type Context2D, makeContext2D } from '../../canvases.js';
import { engine, native } from '../../native/engine.js';
import { clustersOf } from './segments.js';

/** engine/render/svg/writer.cpp has these two too. */
const lineHeightInEms = 1.25;
export const baselineInLine = 0.76;

/** Pixels for each line height. The atlas has half as many texels. */
const resolutions = { measuring: 200, letter: 180, dense: 140 };
const maxBitmapWidth = 8192;
const maxAdvances = 10_000;
/** A word whose letters do not add up to its width, within this, has a ligature. */
const tolerance = 0.012;

/** There are thousands of ideographs, and any number of words, so they get fewer texels each. */
const isDense = (text: string) => /[\p{sc=Hani}\p{sc=Hang}]|\p{L}.*\p{L}/u.test(text);

function hasColors(pixels: Uint8ClampedArray): boolean {
  for (let i = 0; i < pixels.length; i += 4) {
    if (pixels[i + 3] > 127 && pixels[i] + pixels[i + 1] + pixels[i + 2] < 740) return true;
  }
  return false;
}

/** A 2D context that keeps its font between calls, since parsing one is slow. */
export class TextCanvas {
  private readonly context2d = makeContext2D(1, 1);
  private font = '';

  /** The canvas only grows. */
  prepare({ style, family }: Typeface, lineHeight: number, width = 1, height = 1): Context2D {
    const { context2d } = this;
    const { canvas } = context2d;
    if (width > canvas.width || height > canvas.height) {
      Object.assign(canvas, { width: Math.max(width, canvas.width), height: Math.max(height, canvas.height) });
      this.font = '';
    }
    const start = `${style}${lineHeight / lineHeightInEms}px `;
    // A font that cannot be understood leaves the one before it.
    if (this.font !== start + family) for (const each of ['sans-serif', family]) context2d.font = start + each;
    this.font = start + family;
    context2d.direction = 'ltr';
    return context2d;
  }
}

export class Typeface {
  readonly style: string;
  readonly family: string;
  /** The engine's quads for each glyph's text. */
  readonly glyphs = new Map<string, number[]>();
  /** What has been rasterised since it was last checked against the web fonts. */
  newText = '';
  private readonly advances = new Map<string, number>();
  private readonly ruler: TextCanvas;
  private readonly easel: TextCanvas;

  constructor(font: string, ruler: TextCanvas, easel: TextCanvas) {
    [, this.style, this.family] = font.match(/^((?:(?:bold|italic|\d00)\s+)*)(.*)/s) ?? [];
    this.ruler = ruler;
    this.easel = easel;
  }

  /** Calls `place` with each of a word's quads and its distance from the word's start. Returns the word's width. */
  setWord(word: string, place: (quad: number, x: number) => void): number {
    let clusters = clustersOf(word);
    const width = clusters.length === 1 ? this.advanceOf(word) : this.measure(word).width / resolutions.measuring;
    const fits = (steps: number[], margin: number) => Math.abs(steps.reduce((a, b) => a + b) - width) < margin;
    let steps = clusters.map((each) => this.advanceOf(each));
    if (!fits(steps, 1e-3)) {
      // Kerning is what a pair's width differs by from those of its two letters.
      steps = steps.map((own, i, all) =>
        i + 1 < all.length ? this.advanceOf(clusters[i] + clusters[i + 1]) - all[i + 1] : own,
      );
      if (!fits(steps, tolerance)) clusters = [word];
    }
    let x = 0;
    for (const [i, cluster] of clusters.entries()) {
      for (const quad of this.glyphs.get(cluster) ?? this.addGlyph(cluster)) place(quad, x);
      x += steps[i];
    }
    return width;
  }

  private measure(text: string): TextMetrics {
    return this.ruler.prepare(this, resolutions.measuring).measureText(text);
  }

  private advanceOf(text: string): number {
    let advance = this.advances.get(text);
    if (advance === undefined) {
      if (this.advances.size === maxAdvances) this.advances.clear();
      advance = this.measure(text).width / resolutions.measuring;
      this.advances.set(text, advance);
    }
    return advance;
  }

  private addGlyph(text: string): number[] {
    const box = this.measure(text);
    const across = (box.actualBoundingBoxLeft + box.actualBoundingBoxRight) / resolutions.measuring;
    const resolution = Math.min(resolutions[isDense(text) ? 'dense' : 'letter'], maxBitmapWidth / Math.max(across, 1));
    const toPixels = (length: number) => Math.ceil((length * resolution) / resolutions.measuring) + 3;
    // A pile of accents is cut off at two lines.
    const [left, top] = [
      box.actualBoundingBoxLeft,
      Math.min(box.actualBoundingBoxAscent, 2 * resolutions.measuring),
    ].map(toPixels);
    const width = left + toPixels(box.actualBoundingBoxRight);
    const height = top + toPixels(Math.min(box.actualBoundingBoxDescent, 2 * resolutions.measuring));
    let quads: number[] = [];
    if (width > 0 && height > 0) {
      const context2d = this.easel.prepare(this, resolution, width, height);
      const draw = (color: string) => {
        context2d.clearRect(0, 0, width, height);
        context2d.fillStyle = color;
        context2d.fillText(text, left, top);
        return context2d.getImageData(0, 0, width, height).data;
      };
      const inWhite = draw('white');
      engine.sendBytes(inWhite, ...(hasColors(inWhite) ? [draw('black')] : []));
      native.addGlyph(width, height, left, top, resolution);
      const answer = engine.receive();
      quads = answer.rest(() => answer.number());
    }
    this.glyphs.set(text, quads);
    this.newText += text;
    return quads;
  }
}
