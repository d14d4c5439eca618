// Where a point of the window is on an element, through every CSS transform of the element and its ancestors.

/** CSS pixels from the window's top left, as a pointer event has them. */
export interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

type Pair = [number, number];

const probeType = 'fwgl-locate';

/**
 * No browser ships `convertPointFromNode`, but every browser works out an event's `offsetX` through all
 * transforms, perspective included. So it is asked with an event of our own.
 */
function probeOffset(element: HTMLElement, { clientX, clientY }: ClientPoint): Pair {
  let offset: Pair = [Number.NaN, Number.NaN];
  const read = (event: Event) => {
    offset = [(event as PointerEvent).offsetX, (event as PointerEvent).offsetY];
  };
  element.addEventListener(probeType, read, { once: true });
  element.dispatchEvent(new PointerEvent(probeType, { clientX, clientY, view: element.ownerDocument.defaultView }));
  element.removeEventListener(probeType, read);
  return offset;
}

let offsetsSkipBorders: boolean | undefined;

/** Offsets start inside the border by the specification, but outside it in WebKit. */
function skipsBorders(page: Document): boolean {
  if (offsetsSkipBorders !== undefined) return offsetsSkipBorders;
  const sample = page.documentElement.appendChild(page.createElement('div'));
  sample.style.cssText = 'all:initial;position:fixed;left:0;top:0;border:20px solid;visibility:hidden';
  const { left, top, width, height } = sample.getBoundingClientRect();
  // Its padding box is a point, in the middle.
  offsetsSkipBorders = probeOffset(sample, { clientX: left + width / 2, clientY: top + height / 2 })[0] < 10;
  sample.remove();
  return offsetsSkipBorders;
}

function lengthOf(style: CSSStyleDeclaration, property: string): number {
  return Number.parseFloat(style.getPropertyValue(property)) || 0;
}

/** The padding and the border on one side. */
function insetOf(style: CSSStyleDeclaration, side: string): number {
  return lengthOf(style, `padding-${side}`) + lengthOf(style, `border-${side}-width`);
}

/** The border box before any transform. `offsetWidth` would be rounded. */
function layoutSize(element: HTMLElement, style: CSSStyleDeclaration): Pair {
  const along = (name: string, start: string, end: string, rounded: number) => {
    const insets = style.boxSizing === 'border-box' ? 0 : insetOf(style, start) + insetOf(style, end);
    const size = lengthOf(style, name) + insets;
    return Math.abs(size - rounded) <= 1 ? size : rounded;
  };
  return [along('width', 'left', 'right', element.offsetWidth), along('height', 'top', 'bottom', element.offsetHeight)];
}

/** In the element's own CSS pixels, from the top left of its border box. */
export function pointOnElement(element: HTMLElement, point: ClientPoint): Pair {
  const box = element.getBoundingClientRect();
  const inBox: Pair = [point.clientX - box.left, point.clientY - box.top];
  if (!element.offsetWidth || !element.offsetHeight || !Number.isFinite(inBox[0] + inBox[1])) return inBox;
  const style = getComputedStyle(element);
  const [width, height] = layoutSize(element, style);
  const scales = [width / box.width, height / box.height];
  const upright: Pair = [inBox[0] * scales[0], inBox[1] * scales[1]];
  // Offsets are not divided by CSS zoom, as the element's own lengths are.
  const zoom = element.currentCSSZoom ?? 1;
  const offset = probeOffset(element, point);
  const border = (side: string) => {
    const width = lengthOf(style, `border-${side}-width`);
    return width > 0 && skipsBorders(element.ownerDocument) ? width : 0;
  };
  const probed: Pair = [offset[0] / zoom + border('left'), offset[1] / zoom + border('top')];
  // Some browsers round the point and the offset. The bounding box is exact for an element that is at most scaled.
  const slack = (axis: number) => (offset.every(Number.isInteger) ? 1 + scales[axis] : 0.05);
  return probed.some((at, axis) => Math.abs(at - upright[axis]) > slack(axis)) ? probed : upright;
}

/** From 0 to 1 across the element's border box. */
export function fractionOfElement(element: HTMLElement, point: ClientPoint): Pair {
  const [x, y] = pointOnElement(element, point);
  const [width, height] = layoutSize(element, getComputedStyle(element));
  return [x / (width || 1), y / (height || 1)];
}

/** The size of a canvas's picture in its content box, by `object-fit`. */
function fittedSize({ width, height }: HTMLCanvasElement, room: Pair, fit: string): Pair {
  const ratios = [room[0] / width, room[1] / height];
  const contain = Math.min(...ratios);
  const scale = { contain, cover: Math.max(...ratios), none: 1, 'scale-down': Math.min(contain, 1) }[fit];
  return scale === undefined ? room : [width * scale, height * scale];
}

/** One axis of a computed `object-position`: a length, a percentage of the spare room, or `calc()` of both. */
function positionIn(text: string, spare: number): number {
  const terms = text.replace(/([+-]) /g, '$1').match(/[+-]?[\d.]+(e[+-]?\d+)?(%|px)/g) ?? ['50%'];
  return terms.reduce((sum, term) => sum + Number.parseFloat(term) * (term.endsWith('%') ? spare / 100 : 1), 0);
}

/** The left, top, width and height of a canvas's picture, which is inside its padding, in its border box. */
export function pictureBox(canvas: HTMLCanvasElement): number[] {
  const style = getComputedStyle(canvas);
  const [width, height] = layoutSize(canvas, style);
  const [left, top, right, bottom] = ['left', 'top', 'right', 'bottom'].map((side) => insetOf(style, side));
  const room: Pair = [width - left - right, height - top - bottom];
  const size = fittedSize(canvas, room, style.objectFit);
  const positions = style.objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
  const along = (axis: number) => positionIn(positions[axis] ?? '', room[axis] - size[axis]);
  return [left + along(0), top + along(1), ...size];
}

/** From 0 to 1 across a canvas's picture. */
export function fractionOfCanvas(canvas: HTMLCanvasElement, point: ClientPoint): Pair {
  const [x, y] = pointOnElement(canvas, point);
  const [left, top, width, height] = pictureBox(canvas);
  return [(x - left) / width, (y - top) / height];
}
