/** Whether a wheel or a swipe over an element has anything to scroll. A frame cannot always tell, and assumes so. */
function canScrollAround(element: Element): boolean {
  const page = element.ownerDocument;
  const view = page.defaultView;
  if (view && view.top !== view) return true;
  const [root, body] = [page.documentElement, page.body];
  for (let each: Element | undefined = element; each; ) {
    each = each.assignedSlot ?? each.parentElement ?? (each.getRootNode() as ShadowRoot).host;
    if (!each || each.scrollHeight <= each.clientHeight + 1) continue;
    const { overflowY } = getComputedStyle(each);
    if (/auto|scroll/.test(overflowY)) return true;
    // With no `overflow` on the root, the viewport takes the body's.
    if (each === (page.scrollingElement ?? root) && overflowY === 'visible')
      return !/hidden|clip/.test(getComputedStyle(body).overflowY);
  }
  return false;
}

/** A canvas that takes this much of the window's height leaves too little page to swipe on. */
const tallShare = 0.8;

/**
 * Shares the wheel and vertical swipes between a canvas and the page around it. They scroll the page until the visitor
 * clicks, taps or tabs to the canvas, and again once the visitor has left it.
 */
export class ScrollSharing {
  readonly #canvas: HTMLElement;
  #isEngaged: boolean;
  #isTouched = false;
  #ownsTouch = false;

  constructor(canvas: HTMLElement, signal: AbortSignal) {
    this.#canvas = canvas;
    this.#isEngaged = canvas.matches(':focus');
    const on = <E>(target: EventTarget, type: string, listener: (event: E) => void) =>
      target.addEventListener(type, listener as EventListener, { signal, passive: false, capture: target !== canvas });
    const engage = (isEngaged: boolean) => {
      this.#isEngaged = isEngaged;
    };

    for (const type of ['focus', 'click', 'mousedown']) on(canvas, type, () => engage(true));
    on(canvas, 'blur', () => engage(false));
    on<PointerEvent>(canvas, 'pointerleave', ({ pointerType }) => pointerType === 'mouse' && engage(false));
    on<KeyboardEvent>(canvas, 'keydown', ({ key }) => key === 'Escape' && engage(false));
    on<Event>(canvas.ownerDocument, 'pointerdown', (event) => {
      // Seen from the document, an event in a closed shadow tree is on its host.
      const host = (canvas.getRootNode() as ShadowRoot).host;
      if (!event.composedPath().some((each) => each === canvas || each === host)) engage(false);
    });
    // `touch-action` cannot decide this, since it is read before any listener hears of the touch.
    on<TouchEvent>(canvas, 'touchmove', (event) => {
      if (event.cancelable && this.#isTouched && (this.#ownsTouch || event.touches.length > 1)) event.preventDefault();
    });
  }

  /** A touchpad's pinch comes as a wheel with Ctrl. */
  ownsWheel({ ctrlKey, metaKey }: WheelEvent): boolean {
    return this.#isEngaged || ctrlKey || metaKey || !canScrollAround(this.#canvas);
  }

  /** Decides whether a touch that is starting is the canvas's in every direction. */
  startTouch(): boolean {
    const canvas = this.#canvas;
    const isTall = canvas.getBoundingClientRect().height > tallShare * innerHeight;
    this.#isTouched = true;
    this.#ownsTouch = (this.#isEngaged && !isTall) || !canScrollAround(canvas);
    return this.#ownsTouch;
  }

  endTouch(): void {
    this.#isTouched = false;
  }
}
