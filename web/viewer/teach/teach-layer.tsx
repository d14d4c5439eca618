import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { t } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import { installOverlays } from './overlays/overlays.js';
import { panelIsOpen, terms, termsOff } from './settings.js';

/** Draws what the Learn tab has switched on, whether or not the tab is open. */
export function TeachLayer({ live }: { live: LiveScene }): JSX.Element | null {
  useLayoutEffect(() => installOverlays(live), [live]);
  const off = terms.filter((term) => termsOff.value.includes(term));
  if (panelIsOpen.value || off.length === 0) return null;
  // With the switches out of sight, the scene would just look wrongly lit.
  return (
    <section class="terms-reminder" aria-label={t('Light terms')}>
      {t('Light switched off: {terms}', { terms: off.map((term) => t(term).toLowerCase()).join(', ') })}
      <button type="button" onClick={() => (termsOff.value = [])}>
        {t('Switch on')}
      </button>
    </section>
  );
}
