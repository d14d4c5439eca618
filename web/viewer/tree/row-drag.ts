// Dragging a row to a new place. A mouse starts by moving, and a finger by a long press, since a swipe scrolls.
import { signal } from '@preact/signals';
import type { SceneNode } from 'fwgl';
import type { Editor } from '../model/editor.js';
import type { OutlineRow } from '../model/outline.js';
import { type InsertionPoint, move, moveError } from './edits/operations.js';
import { rowHeight } from './layout.js';

export interface Drop {
  place: InsertionPoint;
  /** Why it cannot go there, or ''. */
  error: string;
  /** The row that is marked, or above which the line is drawn, and that line's level. */
  index: number;
  level: number;
}

export interface RowDragState {
  node: SceneNode;
  x: number;
  y: number;
  drop: Drop | undefined;
}

const dragThreshold = 6;
const holdMilliseconds = 350;
const unfoldMilliseconds = 700;
const scrollBand = 28;

/** `y` is in rows. The middle of a row means inside it, and its edges mean beside it. */
function aimAt(rows: OutlineRow[], y: number): Omit<Drop, 'error'> {
  const index = Math.max(Math.floor(y), 0);
  const row = rows[index];
  if (!row) return { place: { where: 'inside', node: null }, index: rows.length, level: 1 };
  const { node, level } = row;
  if (y - index < 0.25) return { place: { where: 'before', node }, index, level };
  if (y - index <= 0.75) return { place: { where: 'inside', node }, index, level };
  // Under an open branch, the line is above its first child.
  if (row.expanded)
    return { place: { where: 'before', node: rows[index + 1].node }, index: index + 1, level: level + 1 };
  return { place: { where: 'after', node }, index: index + 1, level };
}

export class RowDrag {
  readonly state = signal<RowDragState | undefined>(undefined);
  #listening: AbortController | undefined;

  /** Follows a pointer that has gone down on a row. */
  watch(editor: Editor, scroller: HTMLElement, node: SceneNode, down: PointerEvent): void {
    this.cancel();
    this.#listening = new AbortController();
    const { signal: ended } = this.#listening;
    const live = editor.live.peek();
    const byTouch = down.pointerType === 'touch';
    let { clientX: x, clientY: y } = down;
    let [aimedSince, lastFrame] = [0, 0];

    const aim = () => {
      if (editor.live.peek() !== live || node.disposed) return this.cancel();
      const box = scroller.getBoundingClientRect();
      const before = this.state.peek()?.drop;
      const rows = live.outline.rows.peek();
      let drop: Drop | undefined;
      const onScene = document.elementFromPoint(x, y)?.closest('.scene-row');
      if (onScene || (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom)) {
        const aimed = aimAt(rows, onScene ? rows.length : (y - box.top + scroller.scrollTop) / rowHeight);
        const isSame = before?.place.node === aimed.place.node && before.place.where === aimed.place.where;
        if (!isSame) aimedSince = performance.now();
        if (aimed.place.node !== node)
          drop = { ...aimed, error: isSame ? before.error : moveError(editor, node, aimed.place) };
      }
      this.state.value = { node, x, y, drop };
      const waitsOn = drop?.place.where === 'inside' && !drop.error ? rows[drop.index] : undefined;
      if (waitsOn?.expanded === false && performance.now() - aimedSince > unfoldMilliseconds)
        live.outline.toggle(waitsOn.node);
    };
    const eachFrame = (now: number) => {
      if (ended.aborted) return;
      const { top, bottom, left, right } = scroller.getBoundingClientRect();
      const past = Math.min(y - top - scrollBand, 0) + Math.max(y - bottom + scrollBand, 0);
      const elapsed = Math.min(now - (lastFrame || now), 100);
      // The further past the edge, the quicker.
      if (x >= left && x <= right) scroller.scrollTop += (past * (10 + Math.abs(past) / 2) * elapsed) / 1000;
      lastFrame = now;
      aim();
      requestAnimationFrame(eachFrame);
    };
    const begin = () => {
      if (node.disposed) return this.cancel();
      // The selected row stays in the page however far the list scrolls, and so goes on getting the finger's events.
      live.select(node);
      aim();
      requestAnimationFrame(eachFrame);
    };
    const hold = byTouch ? setTimeout(begin, holdMilliseconds) : undefined;
    ended.addEventListener('abort', () => clearTimeout(hold));

    const on = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) =>
      addEventListener(type, listener, { signal: ended, capture: true });
    on('pointermove', (event) => {
      if (event.pointerId !== down.pointerId) return;
      ({ clientX: x, clientY: y } = event);
      if (this.state.peek() || Math.hypot(x - down.clientX, y - down.clientY) < dragThreshold) return;
      if (byTouch) this.cancel();
      else begin();
    });
    on('pointerup', (event) => {
      if (event.pointerId !== down.pointerId) return;
      if (this.state.peek()) aim();
      const drop = this.state.peek()?.drop;
      this.cancel();
      if (drop) move(editor, node, drop.place);
    });
    on('pointercancel', () => this.cancel());
    on('contextmenu', (event) => (byTouch ? event.preventDefault() : this.cancel()));
    on('keydown', (event) => {
      if (!this.state.peek()) return;
      // No shortcut may change the tree under the drag.
      event.stopPropagation();
      if (event.key === 'Escape') this.cancel();
    });
  }

  cancel(): void {
    this.#listening?.abort();
    this.state.value = undefined;
  }
}
