// The page's keyboard and pointer, which all inputs share.
import { dispatchPointers } from '../../input/pointer-dispatcher.js';
import { WeakList } from '../../values/weak-list.js';
import { isButton, mouseButtons, padButtons } from './bindings.js';
import { threshold } from './control.js';
import type { PadState } from './gamepads.js';

export interface DeviceListener {
  /** @param isForGame - Whether the page has no use of its own for the key, so its default may be prevented. */
  key(event: KeyboardEvent, isNew: boolean, isForGame: boolean): void;
  pointer(event: PointerEvent): void;
  /** A wheel or contextmenu event. */
  mouse(event: MouseEvent): void;
  blur(): void;
}

/** It outlives scenes, so a key that is held through a change of scene stays down. */
export const heldKeys = new Set<string>();
export const listeners = new WeakList<DeviceListener>();
export const hasPage = (): boolean => typeof globalThis.window?.addEventListener === 'function';

/** Callbacks that capture the next press, for rebinding. */
const captures = new Set<(source: string) => void>();
let lastPointed: EventTarget[] = [];
let isListening = false;

export const isCapturing = (): boolean => captures.size > 0;

function capturePress(source: string): boolean {
  const waiting = [...captures];
  for (const capture of waiting) capture(source);
  return waiting.length > 0;
}

function onKeyDown(event: KeyboardEvent): void {
  const target = event.composedPath()[0] as HTMLElement;
  const { code } = event;
  if (!event.repeat && code && isButton(code) && capturePress(code)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const isToggle = target.matches?.('input:is([type=checkbox],[type=radio],[type=range],[type=button],[type=submit])');
  if (target.isContentEditable || (/^(INPUT|TEXTAREA|SELECT)$/.test(target.tagName) && !isToggle)) return;
  // A page control that was focused by keyboard keeps its own keys. One that was focused by a click does not.
  const works = isToggle
    ? /^(Space|Enter|Arrow)/.test(code)
    : /^(Space|Enter)$/.test(code) && target.matches?.('button,a[href],summary');
  const isForPage = works && !lastPointed.includes(target);
  const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && /^(Key|Digit)/.test(code));
  heldKeys.add(code);
  for (const listener of listeners.items()) listener.key(event, !event.repeat, !isForPage && !isShortcut);
}

function onPointer(event: PointerEvent): void {
  if (event.type === 'pointerdown') {
    lastPointed = event.composedPath();
    const button = mouseButtons[Math.log2(event.buttons)];
    if (event.pointerType === 'mouse' && button && capturePress(button)) return;
  }
  if (event.isPrimary || event.pointerType === 'touch')
    for (const listener of listeners.items()) listener.pointer(event);
}

export function startDevices(): void {
  if (isListening || !hasPage()) return;
  isListening = true;
  addEventListener('keydown', onKeyDown);
  // Releases are heard in the capture phase, so that the page cannot leave a control stuck by stopping them.
  const onKeyUp = ({ key, code }: KeyboardEvent): void => {
    // On macOS, keys that go up while Command is held send no event.
    if (key === 'Meta') heldKeys.clear();
    heldKeys.delete(code);
  };
  addEventListener('keyup', onKeyUp, true);
  dispatchPointers(window, { observe: onPointer });
  addEventListener('contextmenu', onMouse);
  addEventListener('blur', () => {
    heldKeys.clear();
    for (const listener of listeners.items()) listener.blur();
  });
}

function onMouse(event: MouseEvent): void {
  for (const listener of listeners.items()) listener.mouse(event);
}

/** Called only once the wheel is bound, since a non-passive listener slows all scrolling. */
export function watchWheel(): void {
  if (hasPage()) addEventListener('wheel', onMouse, { passive: false });
}

export function nextPress(
  pads: () => PadState[],
  isWanted: () => boolean,
  signal?: AbortSignal,
): Promise<string | null> {
  if (!hasPage() || signal?.aborted) return Promise.resolve(null);
  const pressed = () => padButtons.filter((_, i) => pads().some((pad) => pad.buttons[i]?.value >= threshold));
  return new Promise((resolve) => {
    let before = pressed();
    const poll = setInterval(() => {
      const now = pressed();
      const fresh = now.find((name) => !before.includes(name));
      before = now;
      if (!isWanted()) finish(null);
      else if (fresh) finish(fresh);
    }, 16);
    const abort = () => finish(null);
    function finish(source: string | null): void {
      clearInterval(poll);
      captures.delete(finish);
      signal?.removeEventListener('abort', abort);
      resolve(source);
    }
    captures.add(finish);
    signal?.addEventListener('abort', abort);
  });
}
