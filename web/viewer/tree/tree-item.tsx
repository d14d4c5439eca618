import type { Signal } from '@preact/signals';
import type { SceneNode } from 'fwgl';
import { ChevronRight, Eye, EyeOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../language.js';
import type { PanelProps } from '../model/editor.js';
import { fullKindOf, kindNameOf, kindOf, labelOf, lineageOf, type OutlineRow } from '../model/outline.js';
import { rename, shift, toggleVisible } from './edits/operations.js';
import { KindIcon } from './kind-icon.js';
import { rowHeight } from './layout.js';

function NameField({ node, onDone }: { node: SceneNode; onDone(id?: string): void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const finished = useRef(false);
  useLayoutEffect(() => {
    if (field.current) field.current.value = node.id;
    field.current?.focus();
    field.current?.select();
  }, [node]);
  const finish = (id?: string) => {
    if (finished.current) return;
    finished.current = true;
    onDone(id);
  };
  return (
    <input
      ref={field}
      type="text"
      aria-label={t('New name')}
      placeholder={kindOf(node)}
      spellcheck={false}
      autocapitalize="off"
      onBlur={({ currentTarget }) => finish(currentTarget.value)}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
        finish(event.key === 'Enter' ? event.currentTarget.value : undefined);
        event.currentTarget.parentElement?.focus();
      }}
    />
  );
}

function isHiddenFromAbove(node: SceneNode, known: Map<SceneNode, boolean>): boolean {
  const unknown: SceneNode[] = [];
  let at = node.parentNode;
  for (; at && !known.has(at); at = at.parentNode) unknown.push(at);
  let hidden = at !== null && known.get(at) === true;
  for (const each of unknown.reverse()) {
    hidden ||= !each.visible;
    known.set(each, hidden);
  }
  return hidden;
}

interface Props extends PanelProps {
  row: OutlineRow;
  index: number;
  indent: number;
  isTabStop: boolean;
  renaming: Signal<SceneNode | undefined>;
  /** A cache for one render's rows, which in a deep tree have nearly all their ancestors in common. */
  hiddenBranches: Map<SceneNode, boolean>;
  onGrab(node: SceneNode, event: PointerEvent): void;
}

export function TreeItem(props: Props): JSX.Element {
  const { live, editor, row, index, indent, isTabStop, renaming, hiddenBranches, onGrab } = props;
  const { node } = row;
  const { visible } = node;
  const [label, kind] = [labelOf(node), kindNameOf(node)];
  const isFaint =
    !visible || isHiddenFromAbove(node, hiddenBranches) || live.outline.matches.value?.has(node) === false;
  const partOf = ({ target }: Event) => (target as Element).closest<HTMLElement>('[data-part], input');

  const fold = () => {
    if (row.expanded === undefined) return live.select(node);
    // The selection must not vanish into a closed branch.
    if (lineageOf(live.selected.peek() ?? null).includes(node)) live.select(node);
    live.outline.toggle(node);
  };
  const onClick = (event: MouseEvent) => {
    const part = partOf(event);
    if (!part) live.select(node);
    else if (part.dataset.part === 'fold') fold();
    else if (part.dataset.part === 'eye') toggleVisible(live, node);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, altKey } = event;
    if (altKey && (key === 'ArrowUp' || key === 'ArrowDown')) shift(editor, node, key === 'ArrowUp' ? -1 : 1);
    else if (key === 'Home' || key === 'End') live.select(live.outline.rows.peek().at(key === 'Home' ? 0 : -1)?.node);
    else if (key !== 'Enter' && key !== ' ') return;
    else if (live.selected.peek() === node) fold();
    else live.select(node);
    event.preventDefault();
  };

  return (
    <div
      role="treeitem"
      aria-label={label}
      aria-description={visible ? kind : t('{kind}, hidden', { kind })}
      aria-level={row.level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={row.expanded}
      aria-selected={live.selected.value === node}
      tabIndex={isTabStop ? 0 : -1}
      title={label === kind ? label : `${label} (${kind})`}
      data-kind={kindOf(node)}
      class={isFaint ? 'faint-row' : undefined}
      style={{ top: `${index * rowHeight}px`, paddingLeft: `${indent}px` }}
      onClick={onClick}
      onKeyDown={onKeyDown}
      onDblClick={(event) => {
        if (!partOf(event)) renaming.value = node;
      }}
      onPointerDown={(event) => event.button === 0 && event.isPrimary && !partOf(event) && onGrab(node, event)}
    >
      <span class="row-fold" data-part={row.expanded === undefined ? undefined : 'fold'}>
        {row.expanded !== undefined && <ChevronRight aria-hidden="true" />}
      </span>
      <KindIcon kind={fullKindOf(node)} />
      {renaming.value === node ? (
        <NameField
          node={node}
          onDone={(id) => {
            renaming.value = undefined;
            if (id !== undefined && !node.disposed) rename(editor, node, id);
          }}
        />
      ) : (
        <span class="row-label">{label}</span>
      )}
      {/* For a pointer. The keyboard has H, and the button under the tree. */}
      <span
        class={visible ? 'row-eye' : 'row-eye shut'}
        data-part="eye"
        title={visible ? t('Hide') : t('Show')}
        aria-hidden="true"
      >
        {visible ? <Eye /> : <EyeOff size={14} />}
      </span>
    </div>
  );
}
