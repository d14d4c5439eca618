import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { kindOf, labelOf, type Row } from '../model/outline.js';
import type { Stage } from '../model/stage.js';

/** The same as in viewer.css. */
const rowHeight = 26;
/** Only this many rows are in the page at once, so that a huge scene scrolls as well as a small one. */
const mostRows = 240;

function Item({ stage, row, index }: { stage: Stage; row: Row; index: number }): JSX.Element {
  const { node } = row;
  const selected = stage.selected.value === node;
  const [label, kind] = [labelOf(node), kindOf(node)];
  const fold = () => {
    stage.select(node);
    if (row.expanded !== undefined) stage.outline.toggle(node);
  };
  return (
    <div
      role="treeitem"
      aria-label={label}
      aria-description={kind}
      aria-level={row.level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={row.expanded}
      aria-selected={selected}
      tabIndex={selected ? 0 : -1}
      data-kind={kind}
      data-note={label === kind ? '' : kind}
      class={node.visible ? '' : 'hidden-node'}
      style={{ top: `${index * rowHeight}px`, paddingLeft: `${Math.min(row.level, 14) * 14 - 8}px` }}
      onClick={({ target }) => ((target as Element).matches('.fold') ? fold() : stage.select(node))}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        fold();
      }}
    >
      <span class="fold" />
      <span class="label">{label}</span>
    </div>
  );
}

export function Tree({ stage }: { stage: Stage }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [firstSeen, setFirstSeen] = useState(0);
  const rows = stage.outline.rows.value;
  const selected = stage.selected.value;
  const selectedIndex = rows.findIndex((row) => row.node === selected);

  useLayoutEffect(() => {
    const item = element.current?.querySelector<HTMLElement>('[aria-selected=true]');
    item?.scrollIntoView({ block: 'nearest' });
    if (element.current?.contains(document.activeElement)) item?.focus();
  }, [selected]);

  const first = Math.max(Math.min(firstSeen - mostRows / 3, rows.length - mostRows), 0);
  const shown = new Set(Array.from({ length: Math.min(mostRows, rows.length) }, (_, i) => first + i));
  // The selected row is always there, so that it keeps the focus.
  if (selectedIndex >= 0) shown.add(selectedIndex);
  return (
    <div
      class="scroller"
      ref={element}
      onScroll={({ currentTarget }) => setFirstSeen(Math.floor(currentTarget.scrollTop / rowHeight))}
    >
      <div role="tree" aria-label="Scene graph" style={{ height: `${rows.length * rowHeight}px` }}>
        {[...shown]
          .sort((a, b) => a - b)
          .map((index) => (
            <Item key={index} stage={stage} row={rows[index]} index={index} />
          ))}
      </div>
      {rows.length === 0 && <p class="note">This scene is empty.</p>}
    </div>
  );
}
