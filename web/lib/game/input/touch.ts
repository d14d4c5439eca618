// Controls on the screen: any element as a button or a stick, and a ready-made set over the canvas.
import { fractionOfElement, pointOnElement } from '../../element-points.js';
import { dispatchPointers, type PointerHandlers } from '../../input/pointer-dispatcher.js';
import { elementSource, type ParsedBinding } from './bindings.js';
import type { DeviceInput } from './device-input.js';

/**
 * Options for {@link Input.attach}.
 * @public
 */
export interface AttachOptions {
  /** With `'auto'`, the default, on-screen controls show on a touch screen, or after the first touch. */
  touchControls?: boolean | 'auto';
  /** Each control's label, by its name. By default the label is the name. */
  labels?: Readonly<Record<string, string>>;
}

// :where has no specificity, so any rule of the page wins.
const style = `
:where(.fwgl-touch){position:fixed;display:flex;align-items:flex-end;gap:12px;box-sizing:border-box;pointer-events:none;
padding:16px max(16px,env(safe-area-inset-right)) max(16px,env(safe-area-inset-bottom)) max(16px,env(safe-area-inset-left))}
.fwgl-touch[hidden]{display:none}
:where(.fwgl-touch-buttons){flex:1;display:flex;flex-wrap:wrap-reverse;justify-content:flex-end;gap:8px}
:where(.fwgl-touch-button,.fwgl-touch-stick){flex:none;box-sizing:border-box;border:2px solid #fffc;border-radius:999px;
background:#000a;color:#fff;pointer-events:auto;-webkit-tap-highlight-color:transparent}
:where(.fwgl-touch-button){min-width:64px;height:64px;padding:0 6px;font:600 13px system-ui,sans-serif}
:where(.fwgl-touch-button[data-down]){background:#fff;color:#000}
:where(.fwgl-touch-stick){width:120px;height:120px;display:grid;place-items:center;background:#0006}
:where(.fwgl-touch-knob){width:52px;height:52px;border-radius:50%;background:#fffc;pointer-events:none;
translate:calc(var(--x,0)*34px) calc(var(--y,0)*-34px)}`;

let styleSheet: CSSStyleSheet | undefined;
let hasBeenTouched = false;

/** The inner and outer dead zones, as fractions of a stick's radius. */
const [innerRadius, outerRadius] = [0.1, 0.75];

/** For each CSS property: the page's own value, and how many inputs override it. */
type Overrides = Map<string, { before: string; users: number }>;
const styled = new WeakMap<HTMLElement, Overrides>();

/** Overrides are reference-counted, since a new scene takes an element before the old one releases it. */
function setStyle(element: HTMLElement, values: Record<string, string>, signal: AbortSignal): void {
  const uses: Overrides = styled.get(element) ?? new Map();
  styled.set(element, uses);
  for (const [name, value] of Object.entries(values)) {
    const use = uses.get(name) ?? { before: element.style.getPropertyValue(name), users: 0 };
    uses.set(name, use);
    use.users++;
    element.style.setProperty(name, value);
    signal.addEventListener('abort', () => {
      if (--use.users > 0) return;
      uses.delete(name);
      element.style.setProperty(name, use.before);
    });
  }
}

export function useElement(
  device: DeviceInput,
  { name, kind }: ParsedBinding,
  element: HTMLElement,
  signal: AbortSignal,
): void {
  const tilt = (x: number, y: number): void => {
    [x, y].forEach((value, side) => {
      device.setValue(elementSource(name, side), value);
      element.style.setProperty(side ? '--y' : '--x', String(value));
    });
  };
  const follow = (event?: PointerEvent, isDown: boolean = fingers.size > 0): void => {
    element.toggleAttribute('data-down', isDown);
    if (kind === 'buttons') device.setButton(elementSource(name), Number(isDown));
    else if (!event || !isDown) tilt(0, 0);
    else {
      const [across, down] = fractionOfElement(element, event);
      const [x, y] = [2 * across - 1, kind === 'axes' ? 0 : 1 - 2 * down];
      const length = Math.hypot(x, y);
      const scale =
        length > innerRadius ? Math.min((length - innerRadius) / (outerRadius - innerRadius), 1) / length : 0;
      tilt(x * scale, y * scale);
    }
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => unknown,
  ) => element.addEventListener(type, listener, { signal });
  const releaseAll = (): void => {
    fingers.clear();
    follow();
  };
  const handlers: PointerHandlers<true> = {
    press(event) {
      event.preventDefault();
      follow(event, true);
      return true;
    },
    drag: (_, event) => follow(event),
    release: () => follow(),
  };
  const fingers = dispatchPointers(element, handlers, signal);
  on('contextmenu', (event) => event.preventDefault());
  // A click whose `detail` is 0 comes from a keyboard or a screen reader.
  on('click', (event) => {
    if (event.detail > 0 || event.pointerType || kind !== 'buttons' || fingers.size > 0) return;
    for (const value of [1, 0]) device.setButton(elementSource(name), value);
  });
  addEventListener('blur', releaseAll, { signal });
  signal.addEventListener('abort', releaseAll);
  setStyle(element, { 'touch-action': 'none', 'user-select': 'none', '-webkit-user-select': 'none' }, signal);
}

function make(tag: string, className: string, parent?: HTMLElement): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  parent?.append(element);
  return element;
}

function cover(layer: HTMLElement, canvas: HTMLCanvasElement, box: DOMRect): void {
  const put = (left: number, top: number, width: number, height: number) => {
    layer.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px;${width ? '' : 'display:none'}`;
  };
  put(box.left, box.top, box.width, box.height);
  const got = layer.getBoundingClientRect();
  if (!box.width || (['left', 'top', 'width', 'height'] as const).every((key) => Math.abs(got[key] - box[key]) < 1))
    return;
  // Inside a transformed ancestor, a fixed element is laid out in the ancestor's coordinates, not the window's.
  const [x, y] = pointOnElement(layer, { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 });
  const { offsetWidth, offsetHeight } = canvas;
  put(box.left + x - offsetWidth / 2, box.top + y - offsetHeight / 2, offsetWidth, offsetHeight);
}

/** @returns A function to call in each frame, which keeps the controls over the canvas. */
export function attach(
  device: DeviceInput,
  bindings: readonly ParsedBinding[],
  canvas: HTMLCanvasElement,
  { touchControls = 'auto', labels = {} }: AttachOptions,
  signal: AbortSignal,
): () => void {
  setStyle(canvas, { 'touch-action': 'none' }, signal);
  const shown = bindings.filter(({ isOnScreen }) => isOnScreen);
  if (touchControls === false || shown.length === 0) return () => {};

  const root = canvas.getRootNode() instanceof ShadowRoot ? (canvas.getRootNode() as ShadowRoot) : document;
  if (!styleSheet) styleSheet = new CSSStyleSheet();
  if (styleSheet.cssRules.length === 0) styleSheet.replaceSync(style);
  if (!root.adoptedStyleSheets.includes(styleSheet)) root.adoptedStyleSheets = [styleSheet, ...root.adoptedStyleSheets];

  const layer = make('div', 'fwgl-touch');
  const buttons = make('div', 'fwgl-touch-buttons');
  for (const binding of shown) {
    const { name, kind } = binding;
    const label = Object.hasOwn(labels, name) ? labels[name] : name;
    const element =
      kind === 'buttons' ? make('button', 'fwgl-touch-button', buttons) : make('div', 'fwgl-touch-stick', layer);
    if (kind === 'buttons') Object.assign(element, { type: 'button', textContent: label });
    else make('div', 'fwgl-touch-knob', Object.assign(element, { role: 'group', ariaLabel: label }));
    element.dataset.name = name;
    useElement(device, binding, element, signal);
  }
  layer.append(buttons);
  canvas.after(layer);
  signal.addEventListener('abort', () => layer.remove());

  let placed = '';
  const isCoarse = matchMedia('(pointer: coarse)');
  const layOut = (): void => {
    const isHidden = touchControls === 'auto' && !hasBeenTouched && !isCoarse.matches;
    if (layer.hidden !== isHidden) layer.hidden = isHidden;
    if (isHidden) return;
    const box = canvas.getBoundingClientRect();
    const text = JSON.stringify(box);
    if (text !== placed) cover(layer, canvas, box);
    placed = text;
  };
  const press = ({ pointerType }: PointerEvent): undefined => {
    hasBeenTouched ||= pointerType === 'touch';
    layOut();
  };
  dispatchPointers(window, { press }, signal);
  for (const type of ['resize', 'scroll']) addEventListener(type, layOut, { signal, capture: true });
  layOut();
  return layOut;
}
