import type { JSX } from 'preact';
import { t } from '../../language.js';
import type { LiveScene } from '../../model/live-scene.js';
import { Section, Switch } from '../../ui/controls.js';
import { normalsNote } from '../overlays/normals-overlay.js';
import { showsNormals, type Term, terms, termsOff } from '../settings.js';
import { hasNormals } from '../shape.js';

const meanings: Record<Term, string> = {
  Ambient: 'light from all around',
  Diffuse: 'most where it faces the light',
  Specular: 'the highlight, toward the eye',
};

function switchTerm(term: Term, isOn: boolean): void {
  const others = termsOff.value.filter((each) => each !== term);
  termsOff.value = isOn ? others : [...others, term];
}

export function LightSection({ live }: { live: LiveScene }): JSX.Element {
  const on = terms.filter((term) => !termsOff.value.includes(term));
  const note = hasNormals(live.selected.value) ? normalsNote.value.trim() : t('Select a surface to see its normals.');
  return (
    <Section
      title={t('Light')}
      note={`= ${
        on
          .map((term) => t(term))
          .join(' + ')
          .toLowerCase() || t('nothing')
      }`}
    >
      {terms.map((term) => (
        <div key={term} class="explained">
          <Switch label={t(term)} checked={on.includes(term)} onChange={(isOn) => switchTerm(term, isOn)} />
          <span>{t(meanings[term])}</span>
        </div>
      ))}
      <div class="explained">
        <Switch label={t('Normals')} checked={showsNormals.value} onChange={(isOn) => (showsNormals.value = isOn)} />
        <span>{t('which way each vertex faces')}</span>
      </div>
      {showsNormals.value && note && <p class="note">{note}</p>}
    </Section>
  );
}
