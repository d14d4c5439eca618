/** Where a canvas's top left is in an absolutely positioned element's containing block, and its scale there. */
function canvasIn(block: HTMLElement | null, canvas: HTMLElement): number[] {
  const shown = canvas.getBoundingClientRect();
  const [width, height] = [shown.width / (canvas.offsetWidth || 1), shown.height / (canvas.offsetHeight || 1)];
  const page = canvas.ownerDocument;
  // `offsetParent` falls back on the body, though the block is then the page itself.
  if (!block || (block === page.body && getComputedStyle(block).position === 'static')) {
    const { scrollX = 0, scrollY = 0 } = page.defaultView ?? {};
    return [shown.left + scrollX, shown.top + scrollY, width, height];
  }
  const box = block.getBoundingClientRect();
  // A transform that the two share, such as a dialog's as it opens, must not count twice.
  const [across, down] = [box.width / block.offsetWidth, box.height / block.offsetHeight].map((scale) =>
    Number.isFinite(scale) && scale > 0 ? scale : 1,
  );
  return [
    (shown.left - box.left) / across - block.clientLeft + block.scrollLeft,
    (shown.top - box.top) / down - block.clientTop + block.scrollTop,
    width / across,
    height / down,
  ];
}

/** Returns a function that gives the CSS `translate` that centres an element on a point of the canvas. */
export function placementOver(canvas: HTMLElement): (element: HTMLElement, at: { x: number; y: number }) => string {
  const known = new Map<Element | null, number[]>();
  return ({ offsetParent }, { x, y }) => {
    const [left, top, across, down] = known.get(offsetParent) ?? canvasIn(offsetParent as HTMLElement | null, canvas);
    known.set(offsetParent, [left, top, across, down]);
    // Text between pixels would be blurred.
    const snap = (at: number) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    return `calc(${snap(left + x * across)}px - 50%) calc(${snap(top + y * down)}px - 50%)`;
  };
}
