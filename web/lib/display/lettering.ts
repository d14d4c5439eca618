// Labels are lettered by the browser, which has every script and the page's fonts. Node uses the engine's own font.

import { hasCanvases, makePainter } from '../canvases.js';
import { setPixels } from '../loading/images.js';
import { engine, native } from '../native/engine.js';

/** engine/render/svg/writer.cpp has these two too. */
const linePerEm = 1.25;
const baselineInLine = 0.76;

const finestLine = 96;
const largestSide = 2048;

function letter(font: string, lines: string[]): ImageData {
  const [, style, family] = font.match(/^((?:(?:bold|italic|\d00)\s+)*)(.*)/s) ?? [];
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

/** Comes before whatever looks at a scene. */
export function letterLabels(): void {
  if (!hasCanvases()) return;
  for (let image = native.takeUnlettered(); image; image = native.takeUnlettered()) {
    const [font, ...lines] = engine.receive().text().split('\n');
    setPixels(image, letter(font, lines));
  }
}
