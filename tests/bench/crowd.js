// The crowd, as plain data: copies of one skinned model on a grid, each at its own point of one looping clip.

export const secondsPerFrame = 1 / 60;

/** `extent` is the model's longest side, in its own units. Without a `clip`, its first is played. */
export function crowdOf(count, { url, clip, extent }) {
  const side = Math.ceil(Math.sqrt(count));
  const cell = 15 / side;
  const along = (i) => (i + 0.5 - side / 2) * cell;
  return {
    url,
    clip,
    size: 256,
    // From their side, where a stride shows most.
    eye: [21, 17, 0],
    scale: cell / extent,
    // The golden ratio keeps neighbours out of step. A phase is a fraction of the clip.
    members: Array.from({ length: count }, (_, i) => ({
      position: [along(i % side), 0, along(Math.floor(i / side))],
      phase: (i * 0.618034) % 1,
    })),
  };
}
