import { corners } from '../../math/box.js';
import type { Vec3 } from '../../math/types.js';
import type { Emitter } from './emitter.js';
import { type EventHit, type EventNode, pathOf } from './types.js';

/** White inside blue shows on any picture. */
const ringStyle =
  'position:fixed;left:0;top:0;margin:0;box-sizing:border-box;pointer-events:none;z-index:2147483647;' +
  'border:2px solid #fff;border-radius:8px;outline:2px solid #0b57d0';

/**
 * Gives nodes to the keyboard and to screen readers. Each has a button inside the canvas, where a browser does not show
 * it but still lets it take the focus.
 */
export class Keyboard {
  readonly #emitter: Emitter;
  readonly #buttons = new Map<EventNode, HTMLButtonElement>();
  #focused: EventNode | undefined;
  #ring: HTMLElement | undefined;

  constructor(emitter: Emitter, signal: AbortSignal) {
    this.#emitter = emitter;
    signal.addEventListener('abort', () => this.setNodes([]));
  }

  /** In the order of Tab. */
  setNodes(nodes: EventNode[]): void {
    const { canvas } = this.#emitter;
    const kept = new Set(nodes);
    for (const node of this.#buttons.keys()) if (!kept.has(node)) this.#remove(node);
    let previous: HTMLElement | undefined;
    for (const node of nodes) {
      const button = this.#buttons.get(node) ?? this.#makeButton(node);
      if (button.textContent !== node.alt) button.textContent = node.alt ?? '';
      // Moving a button would take the focus from it.
      const isInOrder = !previous || previous.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (!previous && button.parentNode !== canvas) canvas.prepend(button);
      else if (button.parentNode !== canvas || !isInOrder) previous?.after(button);
      previous = button;
    }
    this.update();
  }

  /** Follows what is shown, and where. */
  update(): void {
    for (const [node, button] of this.#buttons) {
      const isHidden = !this.#emitter.host.isAlive(node) || pathOf(node).some((each) => each.visible === false);
      if (button.hidden !== isHidden) button.hidden = isHidden;
    }
    this.#placeRing();
  }

  #remove(node: EventNode): void {
    const button = this.#buttons.get(node);
    this.#buttons.delete(node);
    if (node === this.#focused) {
      // Tab goes on from the next one, and not from the top of the page.
      const shown = [...this.#emitter.canvas.querySelectorAll<HTMLElement>('button:not([hidden])')];
      const at = shown.indexOf(button as HTMLElement);
      button?.blur();
      (shown[at + 1] ?? shown[at - 1])?.focus();
    }
    button?.remove();
  }

  #makeButton(node: EventNode): HTMLButtonElement {
    const { canvas } = this.#emitter;
    const button = canvas.ownerDocument.createElement('button');
    button.type = 'button';
    button.onfocus = (event) => {
      this.#focused = node;
      canvas.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      this.#send('pointerenter', node, event);
      this.#placeRing();
    };
    button.onblur = (event) => {
      this.#focused = undefined;
      this.#send('pointerleave', node, event);
      this.#placeRing();
    };
    button.onclick = (event) => {
      // The canvas's own listeners would take it for a click at its corner.
      event.stopPropagation();
      this.#send('click', node, event);
    };
    button.onkeydown = (event) => this.#send('keydown', node, event);
    this.#buttons.set(node, button);
    return button;
  }

  #canUse(node: EventNode | undefined): node is EventNode {
    return !!node && this.#emitter.isShowing && this.#emitter.host.isAlive(node);
  }

  /** There is no ray, so the hit is the middle of the node. */
  #send(type: string, node: EventNode, event: Event): void {
    if (!this.#canUse(node)) return;
    const { scene, canvas } = this.#emitter;
    const { min, max } = node.bounds();
    const point = min.map((least, axis) => (least + max[axis]) / 2) as Vec3;
    const { x, y, depth } = scene.toScreen(point, canvas);
    const object = 'material' in node ? node : (node.findAll().find((each) => 'material' in each) ?? node);
    const hit: EventHit = { object, point, normal: [0, 1, 0], distance: depth, uv: [0, 0], triangle: 0, index: 0 };
    const { left, top } = canvas.getBoundingClientRect();
    this.#emitter.emit(type, pathOf(node), hit, event, { clientX: left + x, clientY: top + y });
  }

  #placeRing(): void {
    const node = this.#focused;
    if (!this.#canUse(node)) {
      this.#ring?.remove();
      return;
    }
    const { scene, canvas } = this.#emitter;
    this.#ring ??= canvas.ownerDocument.createElement('div');
    const ring = this.#ring;
    ring.style.cssText = ringStyle;
    if (!ring.isConnected) canvas.after(ring);
    const shown = canvas.getBoundingClientRect();
    // A transformed ancestor moves what is fixed.
    const origin = ring.getBoundingClientRect();
    const points = corners(node.bounds()).map((corner) => scene.toScreen(corner, canvas));
    const span = (axis: 'x' | 'y', size: number, scale: number) => {
      const all = points.map((point) => point[axis] * scale);
      const start = Math.min(Math.max(Math.min(...all) - 6, 2), size - 18);
      return [start, Math.max(Math.min(Math.max(...all) + 6, size - 2) - start, 16)];
    };
    const [x, width] = span('x', shown.width, shown.width / (canvas.offsetWidth || 1));
    const [y, height] = span('y', shown.height, shown.height / (canvas.offsetHeight || 1));
    const [left, top] = [shown.left - origin.left + x, shown.top - origin.top + y];
    ring.style.cssText = `${ringStyle};left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  }
}
