import { Search, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { t } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';

/** Selects the match after or before the selected one, going round at the ends. */
function stepThroughMatches(live: LiveScene, step: 1 | -1): void {
  const matches = [...(live.outline.matches.peek() ?? [])];
  const selected = live.selected.peek();
  const index = selected ? matches.indexOf(selected) : -1;
  const next = matches.at(index < 0 ? Math.min(step, 0) : (index + step) % matches.length);
  if (next) live.select(next);
}

export function SearchField({ live }: { live: LiveScene }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const { outline } = live;
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, shiftKey, isComposing } = event;
    if (isComposing || !outline.query) return;
    if (key === 'Escape') outline.query = '';
    else if (key === 'ArrowUp' || (key === 'Enter' && shiftKey)) stepThroughMatches(live, -1);
    else if (key === 'ArrowDown' || key === 'Enter') stepThroughMatches(live, 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <div class="graph-search">
      <Search aria-hidden="true" />
      <input
        ref={field}
        type="text"
        aria-label={t('Search')}
        placeholder={t('Search')}
        title={t('Search by id or kind')}
        enterKeyHint="search"
        spellcheck={false}
        autocapitalize="off"
        value={outline.query}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          outline.query = currentTarget.value;
        }}
      />
      {outline.query && (
        <button
          type="button"
          class="tool"
          aria-label={t('Clear')}
          onClick={() => {
            outline.query = '';
            field.current?.focus();
          }}
        >
          <X aria-hidden="true" />
        </button>
      )}
    </div>
  );
}
