// The one place where the library listens to the mouse, pens and fingers. Controls, nodes' events, InputReader, a game's
// input and its on-screen controls all get their events from here.

/** `Press` is whatever a user keeps about one pointer while it is down. */
export interface PointerHandlers<Press> {
  /** Every pointer event anywhere on the page, before the page's own listeners. */
  observe?(event: PointerEvent): void;
  /** Every pointer event on the target, and each pointer's leaving it. It captures nothing. */
  watch?(event: PointerEvent): void;
  /** Its `press` comes before any other's, and one that it takes is {@link isClaimed}. */
  claims?: boolean;
  /** A pointer has gone down on the target. Returning a press captures the pointer, and follows it until it is up. */
  press?(event: PointerEvent): Press | undefined;
  drag?(press: Press, event: PointerEvent): void;
  /** The event is a `pointerup` or a `pointercancel`. The press has already been taken off the list. */
  release?(press: Press, event: PointerEvent): void;
}

const claimed = /* @__PURE__ */ new WeakSet<Event>();

/** Whether this press is dragging an object, and so must not move the camera. */
export const isClaimed = (event: PointerEvent): boolean => claimed.has(event);

/** Listens until `signal` is aborted. Returns the presses in progress, by pointer id. */
export function dispatchPointers<Press>(
  target: HTMLElement | Window,
  { observe, watch, claims, press: start, drag, release }: PointerHandlers<Press>,
  signal?: AbortSignal,
): Map<number, Press> {
  const presses = new Map<number, Press>();
  const element = 'setPointerCapture' in target ? target : undefined;
  const page = element?.ownerDocument.defaultView ?? window;
  const on = (source: EventTarget, type: string, listener: (event: PointerEvent) => void, capture = false) =>
    source.addEventListener(type, listener as EventListener, { capture, signal });

  if (observe) for (const type of ['down', 'move', 'up', 'cancel']) on(page, `pointer${type}`, observe, true);
  if (watch) for (const type of ['down', 'move', 'up', 'cancel', 'leave']) on(target, `pointer${type}`, watch);
  if (!start) return presses;
  const begin = (event: PointerEvent) => {
    const press = start(event);
    if (press === undefined) return;
    if (claims) claimed.add(event);
    presses.set(event.pointerId, press);
    // A scripted event has no real pointer to capture, and a locked pointer cannot be captured.
    if (event.isTrusted && !page.document.pointerLockElement) element?.setPointerCapture(event.pointerId);
  };
  on(target, 'pointerdown', begin, claims);
  on(target, 'pointermove', (event) => {
    const press = presses.get(event.pointerId);
    if (press !== undefined) drag?.(press, event);
  });
  // At the window, in the capture phase, so that no press is left stuck if its element is removed or an event is
  // stopped.
  const end = (event: PointerEvent) => {
    const press = presses.get(event.pointerId);
    if (presses.delete(event.pointerId)) release?.(press as Press, event);
  };
  for (const type of ['pointerup', 'pointercancel']) on(page, type, end, true);
  return presses;
}
