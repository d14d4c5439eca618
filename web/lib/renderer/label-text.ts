// Labels are lettered by the browser, which has every script and the page's fonts. Node uses the engine's own font.

import { setPixels } from '../assets/images.js';
import { hasCanvases, makePainter } from '../canvases.js';
import { FwglError } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native } from '../native/engine.js';

/** engine/render/svg/writer.cpp has these two too. */
const linePerEm = 1.25;
const baselineInLine = 0.76;

const finestLine = 96;
const largestSide = 2048;

/** Is told when a label has been lettered again, outside any draw. */
export const lettering: { onChange?: () => void } = {};

function partsOf(font: string): [style: string, family: string] {
  const [, style, family] = font.match(/^((?:(?:bold|italic|\d00)\s+)*)(.*)/s) ?? [];
  return [style, family];
}

function letter(font: string, lines: string[]): ImageData {
  const [style, family] = partsOf(font);
  const painter = makePainter(1, 1);
  const useLine = (height: number) => {
    // A font that cannot be understood leaves the one before it.
    for (const each of ['sans-serif', family]) painter.font = `${style}${height / linePerEm}px ${each}`;
  };
  useLine(finestLine);
  const width = Math.max(...lines.map((line) => painter.measureText(line).width)) + finestLine / 4;
  const lineHeight = finestLine * Math.min(1, largestSide / Math.max(width, finestLine * lines.length));
  const { canvas } = painter;
  canvas.width = Math.ceil((width * lineHeight) / finestLine);
  canvas.height = Math.ceil(lineHeight * lines.length);
  useLine(lineHeight);
  painter.fillStyle = 'white';
  painter.textAlign = 'center';
  for (const [i, line] of lines.entries()) painter.fillText(line, canvas.width / 2, (i + baselineInLine) * lineHeight);
  return painter.getImageData(0, 0, canvas.width, canvas.height);
}

/** A web font is fetched on first use, and until it comes the browser letters with another. */
async function letterWhenLoaded(image: Handle, font: string, lines: string[]): Promise<void> {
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
    setPixels(image, letter(font, lines));
    lettering.onChange?.();
  } catch (error) {
    // The label has gone, or has another text by now.
    if (!(error instanceof FwglError && error.code === 'DISPOSED')) throw error;
  }
}

/** Comes before whatever looks at a scene. */
export function letterLabels(): void {
  if (!hasCanvases()) return;
  for (let image = native.takeUnlettered(); image; image = native.takeUnlettered()) {
    const [font, ...lines] = engine.receive().text().split('\n');
    setPixels(image, letter(font, lines));
    void letterWhenLoaded(image, font, lines);
  }
}
