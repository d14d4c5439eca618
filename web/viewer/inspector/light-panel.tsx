import type { JSX } from 'preact';
import { t } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { propertiesOf } from './properties.js';
import { PropertyFields } from './property-field.js';

const main = /^(position|ambient|diffuse|specular)$/;

/** The scene's first light, at hand whatever is selected. */
export function LightPanel({ live }: { live: LiveScene }): JSX.Element | null {
  useRevision(live);
  const { light } = live;
  if (!light) return null;
  const properties = propertiesOf('light', light).filter(({ attribute }) => main.test(attribute));
  const isDefault = live.isEditorNode(light);
  return (
    <Section title={t('Light')} note={isDefault ? t('the viewer’s, until you edit it') : light.id}>
      <PropertyFields live={live} owner={light} ownerName={t('Light')} properties={properties} />
      {isDefault && (
        <button type="button" class="whole" onClick={() => live.keepLighting()}>
          {t('Keep this light')}
        </button>
      )}
    </Section>
  );
}
