/**
 * Gives a function that returns the positions for each next frame of a ripple on a flat grid. They are worked out
 * beforehand, so that only the engines are timed.
 */
export function ripplesOn(flat) {
  const count = 16;
  const frames = Array.from({ length: count }, (_, frame) =>
    flat.map((value, i) =>
      i % 3 === 1 ? 0.06 * Math.sin(12 * Math.hypot(flat[i - 1], flat[i + 1]) - (2 * Math.PI * frame) / count) : value,
    ),
  );
  let shown = 0;
  return () => frames[shown++ % count];
}
