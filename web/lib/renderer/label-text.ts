// Rasterizes the text of labels. That is done by the browser,  which has every writing system and the page's fonts.
// Node uses the engine's own font.

import { setPixels } from '../assets/images.js';
import { hasCanvases, makeContext2D } from '../canvases.js';
import { FwglError } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native } from '../native/engine.js';

/** engine/render/svg/writer.cpp has these two too. */
const lineHeightInEms = 1.25;
const baselineInLine = 0.76;

const fullLineHeight = 96;
const maxSide = 2048;

/** `onLoad` is called when a web font has arrived and a label has been rasterized again, outside any draw. */
export const labelFonts: { onLoad?: () => void } = {};

function partsOf(font: string): [style: string, family: string] {
  const [, style, family] = font.match(/^((?:(?:bold|italic|\d00)\s+)*)(.*)/s) ?? [];
  return [style, family];
}

function rasterize(font: string, lines: string[]): ImageData {
  const [style, family] = partsOf(font);
  const context2d = makeContext2D(1, 1);
  const setLineHeight = (height: number) => {
    // A font that cannot be understood leaves the one before it.
    for (const each of ['sans-serif', family]) context2d.font = `${style}${height / lineHeightInEms}px ${each}`;
  };
  setLineHeight(fullLineHeight);
  const width = Math.max(...lines.map((line) => context2d.measureText(line).width)) + fullLineHeight / 4;
  const lineHeight = fullLineHeight * Math.min(1, maxSide / Math.max(width, fullLineHeight * lines.length));
  const { canvas } = context2d;
  canvas.width = Math.ceil((width * lineHeight) / fullLineHeight);
  canvas.height = Math.ceil(lineHeight * lines.length);
  setLineHeight(lineHeight);
  context2d.fillStyle = 'white';
  context2d.textAlign = 'center';
  for (const [i, line] of lines.entries())
    context2d.fillText(line, canvas.width / 2, (i + baselineInLine) * lineHeight);
  return context2d.getImageData(0, 0, canvas.width, canvas.height);
}

/** A web font is fetched on first use, and until it comes the browser uses a fallback. */
async function redrawWhenFontLoads(image: Handle, font: string, lines: string[]): Promise<void> {
  const { fonts } = globalThis.document ?? (globalThis as { fonts?: FontFaceSet });
  const [owner, css, text] = [engine, partsOf(font).join('16px '), lines.join('')];
  try {
    if (!fonts || fonts.check(css, text)) return;
    await fonts.load(css, text);
  } catch {
    // A font that cannot be understood or fetched leaves the fallback, as it does on the page.
    return;
  }
  if (!isRunning() || engine !== owner) return;
  try {
    setPixels(image, rasterize(font, lines));
    labelFonts.onLoad?.();
  } catch (error) {
    // The label has gone, or has another text by now.
    if (!(error instanceof FwglError && error.code === 'DISPOSED')) throw error;
  }
}

/** Rasterizes the labels whose text or font has changed. */
export function rasterizeLabels(): void {
  if (!hasCanvases()) return;
  for (let image = native.takePendingLabel(); image; image = native.takePendingLabel()) {
    const [font, ...lines] = engine.receive().text().split('\n');
    setPixels(image, rasterize(font, lines));
    void redrawWhenFontLoads(image, font, lines);
  }
}
