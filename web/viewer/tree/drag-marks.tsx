import { Ban } from 'lucide-preact';
import type { JSX } from 'preact';
import { fullKindOf, labelOf } from '../model/outline.js';
import { describePlace } from './edits/operations.js';
import { KindIcon } from './kind-icon.js';
import { type Indenter, rowHeight } from './layout.js';
import type { RowDrag } from './row-drag.js';

/** Where the dragged row would land, and a tag by the pointer that says so in words. */
export function DragMarks({ drag, indentOf }: { drag: RowDrag; indentOf: Indenter }): JSX.Element | null {
  const state = drag.state.value;
  if (!state || state.node.disposed) return null;
  const { node, x, y, drop } = state;
  const refused = drop?.error ? ' refused' : '';
  const isOnRow = drop?.place.where === 'inside' && drop.place.node !== null;
  return (
    <>
      {drop && (
        <div
          class={(isOnRow ? 'drop-box' : 'drop-line') + refused}
          style={{ top: `${drop.index * rowHeight}px`, left: `${isOnRow ? 2 : indentOf(drop.level) + 18}px` }}
        />
      )}
      <div class={`drag-tag${refused}`} style={{ left: `${Math.min(x + 16, innerWidth - 230)}px`, top: `${y - 14}px` }}>
        {refused ? <Ban /> : <KindIcon kind={fullKindOf(node)} />}
        <span>
          {drop?.error || <b>{labelOf(node)}</b>} {drop && !refused && describePlace(drop.place)}
        </span>
      </div>
    </>
  );
}
