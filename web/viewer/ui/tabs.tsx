import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { t } from '../language.js';

interface TabsProps {
  label: string;
  /** In English. */
  names: string[];
  chosen: Signal<string>;
  /** What the chosen tab shows. */
  children: ComponentChildren;
}

/** Each tab is a stop of the Tab key, because the arrow keys belong to the scene. */
export function Tabs({ label, names, chosen, children }: TabsProps): JSX.Element {
  return (
    <>
      <div role="tablist" aria-label={label}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={chosen.value === name}
            onClick={() => {
              chosen.value = name;
            }}
          >
            {t(name)}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={t(chosen.value)} key={chosen.value}>
        {children}
      </div>
    </>
  );
}
