// The tree's measures, in pixels. Its styles get them from here.

export const rowHeight = matchMedia('(pointer: coarse)').matches ? 36 : 26;
const indentStep = 14;
/** Deeper rows would have no room for their labels. */
const mostIndents = 9;

/** How many levels to take off every row on show, so that the deepest of them still fits. */
export function levelsToSkip(levels: number[]): number {
  return Math.max(Math.min(Math.max(...levels) - 1 - mostIndents, Math.min(...levels) - 1), 0);
}

export function indentOf(level: number, skipped: number): number {
  return 4 + Math.max(Math.min(level - 1 - skipped, mostIndents), 0) * indentStep;
}
