const [top, right, bottom, left] = [0, 1, 2, 3];
/** Marching squares: the sides of a cell that the edge joins, by which of its corners are inside, clockwise from top left. */
const crossings = [
  [],
  [left, top],
  [top, right],
  [left, right],
  [right, bottom],
  [left, top, right, bottom],
  [top, bottom],
  [left, bottom],
];
const threshold = 127.5;

/**
 * An SVG path along the edge of what is opaque in a picture. Antialiasing places it between pixels.
 * Undefined if it would have more than `maxSegments` pieces.
 */
export function contourOf({ data, width, height }: ImageData, maxSegments: number): string | undefined {
  const segments: string[] = [];
  for (let y = 0; y < height - 1; y++) {
    for (let x = 0, at = y * width * 4 + 3; x < width - 1; x++, at += 4) {
      const a = data[at];
      const b = data[at + 4];
      const c = data[at + width * 4 + 4];
      const d = data[at + width * 4];
      const inside = (a >> 7) | ((b >> 7) << 1) | ((c >> 7) << 2) | ((d >> 7) << 3);
      if (inside === 0 || inside === 15) continue;
      if (segments.push(segmentsOf(x, y, [a, b, c, d], crossings[Math.min(inside, 15 - inside)])) > maxSegments)
        return undefined;
    }
  }
  return segments.join('');
}

function segmentsOf(x: number, y: number, [a, b, c, d]: number[], sides: number[]): string {
  const between = (from: number, to: number) => (threshold - from) / (to - from);
  const offsets = [
    [between(a, b), 0],
    [1, between(b, c)],
    [between(d, c), 1],
    [0, between(a, d)],
  ];
  return sides
    .map(
      (side, i) =>
        `${'ML'[i % 2]}${(x + 0.5 + offsets[side][0]).toFixed(1)} ${(y + 0.5 + offsets[side][1]).toFixed(1)}`,
    )
    .join('');
}
