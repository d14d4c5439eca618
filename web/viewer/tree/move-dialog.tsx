import type { SceneNode } from 'fwgl';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { t } from '../language.js';
import type { Editor } from '../model/editor.js';
import { labelOf, type Outline } from '../model/outline.js';
import { Dialog } from '../ui/controls.js';
import { type InsertionPoint, move, moveError } from './edits/operations.js';

const maxListed = 200;

/** Null is the scene. The node and what is in it are left out, so no cycle can be asked for. */
function destinations(outline: Outline, node: SceneNode, query: string): (SceneNode | null)[] {
  const own = new Set([node, ...node.findAll()]);
  const found = outline.matching(query).filter((each) => !own.has(each));
  const wanted = query.trim().toLowerCase();
  if (!wanted) return [null, ...found];
  const isExact = (each: SceneNode) => each.id.toLowerCase() === wanted;
  return [
    ...found.filter(isExact),
    ...found.filter((each) => !isExact(each)),
    ...(t('Scene').toLowerCase().includes(wanted) ? [null] : []),
  ];
}

function nameOf(node: SceneNode | null): string {
  if (!node) return t('Scene (top level)');
  return node.parentNode
    ? t('{name} (in {parent})', { name: labelOf(node), parent: labelOf(node.parentNode) })
    : labelOf(node);
}

/** What dragging does, for the keyboard, and for a place that is a long way off. */
export function MoveDialog({
  editor,
  node,
  onClose,
}: {
  editor: Editor;
  node: SceneNode;
  onClose(): void;
}): JSX.Element {
  const { outline } = editor.live.value;
  const field = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  const [index, setIndex] = useState(0);
  const [where, setWhere] = useState<InsertionPoint['where']>('inside');
  const found = useMemo(() => destinations(outline, node, query), [outline, node, query]);
  useLayoutEffect(() => field.current?.focus(), []);

  const listed = found.slice(0, maxListed);
  const chosen = listed[index];
  const place: InsertionPoint = chosen ? { where, node: chosen } : { where: 'inside', node: null };
  const problem = chosen === undefined ? t('Nothing matches.') : moveError(editor, node, place);
  const submit = (event: Event) => {
    event.preventDefault();
    if (problem) return;
    onClose();
    move(editor, node, place);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === 'Enter') submit(event);
    if (!step) return;
    event.preventDefault();
    setIndex(Math.max(Math.min(index + step, listed.length - 1), 0));
  };

  return (
    <Dialog title={t('Move “{name}”', { name: labelOf(node) })} onClose={onClose}>
      <form class="graph-form" onSubmit={submit}>
        <label>
          {t('Find')}
          <input
            ref={field}
            type="text"
            value={query}
            placeholder={t('An id or a kind')}
            spellcheck={false}
            onKeyDown={onKeyDown}
            onInput={({ currentTarget }) => {
              setQuery(currentTarget.value);
              setIndex(0);
            }}
          />
        </label>
        <select
          aria-label={t('Destination')}
          size={8}
          value={index}
          onKeyDown={onKeyDown}
          onChange={({ currentTarget }) => setIndex(currentTarget.selectedIndex)}
        >
          {listed.map((each, i) => (
            <option key={i} value={i}>
              {nameOf(each)}
            </option>
          ))}
        </select>
        {found.length > maxListed && (
          <p class="graph-hint">{t('These are the first {count}. Type to find others.', { count: maxListed })}</p>
        )}
        <fieldset disabled={!chosen}>
          <legend>{t('Put it')}</legend>
          {(['inside', 'before', 'after'] as const).map((each) => (
            <label key={each}>
              <input type="radio" name="where" checked={place.where === each} onChange={() => setWhere(each)} />
              {t(each)}
            </label>
          ))}
        </fieldset>
        <p class={problem ? 'graph-problem' : 'graph-hint'} aria-live="polite">
          {problem || t('It stays where it is in the world.')}
        </p>
        <button type="submit" class="primary" disabled={problem !== ''}>
          {t('Move')}
        </button>
      </form>
    </Dialog>
  );
}
