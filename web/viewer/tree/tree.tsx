import type { Signal } from '@preact/signals';
import type { SceneNode } from 'fwgl';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { clamp } from '../../lib/math/scalar.js';
import { t } from '../language.js';
import type { PanelProps } from '../model/editor.js';
import { useRevision } from '../model/revision.js';
import { DragMarks } from './drag-marks.js';
import { indenterFor, rowHeight } from './layout.js';
import { RowDrag } from './row-drag.js';
import { TreeItem } from './tree-item.js';

/** The list is virtualised: only the visible rows are in the DOM, and this many on either side. */
const overscanRows = 12;

interface Props extends PanelProps {
  renaming: Signal<SceneNode | undefined>;
}

function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(to - from, 0) }, (_, i) => from + i);
}

function scrollToRow(scroller: HTMLElement, index: number): void {
  const top = index * rowHeight;
  scroller.scrollTop = clamp(scroller.scrollTop, top + rowHeight - scroller.clientHeight, top);
}

export function Tree({ live, editor, renaming }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [firstSeen, setFirstSeen] = useState(0);
  const [rowsSeen, setRowsSeen] = useState(40);
  const drag = useMemo(() => new RowDrag(), []);
  const rows = live.outline.rows.value;
  const selected = live.selected.value;
  const { query } = live.outline;
  const selectedIndex = useMemo(() => rows.findIndex((row) => row.node === selected), [rows, selected]);
  // Any edit may have hidden a node, or changed a light's type.
  useRevision(live);
  // Asked before the page changes, since the row that has the focus may be about to go.
  const hadFocus = element.current?.contains(document.activeElement) && !renaming.value;

  useLayoutEffect(() => {
    const scroller = element.current as HTMLElement;
    const observer = new ResizeObserver(() => setRowsSeen(Math.ceil(scroller.clientHeight / rowHeight)));
    observer.observe(scroller);
    // A non-passive listener must exist before the touch starts, or it cannot prevent scrolling.
    const holdStill = (event: TouchEvent) => drag.state.peek() && event.cancelable && event.preventDefault();
    scroller.addEventListener('touchmove', holdStill, { passive: false });
    return () => {
      observer.disconnect();
      drag.cancel();
    };
  }, [drag]);

  const selectedRow = rows[selectedIndex];
  useLayoutEffect(() => {
    const scroller = element.current as HTMLElement;
    if (selectedRow && !drag.state.peek()) scrollToRow(scroller, selectedIndex);
    setFirstSeen(Math.floor(scroller.scrollTop / rowHeight));
    // Folding another branch changes the index but none of these, and must not scroll.
  }, [selected, selectedRow?.level, selectedRow?.position, query, renaming.value]);

  useLayoutEffect(() => {
    const scroller = element.current as HTMLElement;
    if (hadFocus) (scroller.querySelector<HTMLElement>('[tabindex="0"]') ?? scroller).focus({ preventScroll: true });
  }, [selected, selectedIndex, rows]);

  const first = Math.max(Math.min(firstSeen, rows.length - rowsSeen), 0);
  const inViewport = range(first, Math.min(first + rowsSeen + 1, rows.length));
  const indentOf = indenterFor(inViewport.map((index) => rows[index].level));
  const shown = new Set(
    range(Math.max(first - overscanRows, 0), Math.min(first + rowsSeen + overscanRows, rows.length)),
  );
  // The selected row is always there, so that it keeps the focus.
  if (selectedRow) shown.add(selectedIndex);
  const hiddenBranches = new Map<SceneNode, boolean>();

  return (
    <div
      class="tree-scroller"
      ref={element}
      tabIndex={-1}
      style={{ '--row-height': `${rowHeight}px` }}
      onScroll={({ currentTarget }) => setFirstSeen(Math.floor(currentTarget.scrollTop / rowHeight))}
    >
      <div
        role="tree"
        aria-label={t('Scene graph')}
        hidden={rows.length === 0}
        style={{ height: `${rows.length * rowHeight}px` }}
      >
        {[...shown]
          .sort((a, b) => a - b)
          .map((index) => (
            <TreeItem
              key={index}
              {...{ live, editor, index, renaming, hiddenBranches }}
              row={rows[index]}
              indent={indentOf(rows[index].level)}
              isTabStop={index === (selectedRow ? selectedIndex : first)}
              onGrab={(node, event) => drag.watch(editor, element.current as HTMLElement, node, event)}
            />
          ))}
      </div>
      {rows.length === 0 && (
        <p class="tree-empty">
          {query.trim()
            ? t('No node has that in its id or its kind.')
            : t('This scene is empty. Start with a shape from Add.')}
        </p>
      )}
      <DragMarks drag={drag} indentOf={indentOf} />
    </div>
  );
}
