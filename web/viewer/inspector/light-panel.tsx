import type { JSX } from 'preact';
import { t } from '../language.js';
import type { Stage } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { propertiesOf } from './properties.js';
import { PropertyFields } from './property-field.js';

const chief = /^(position|ambient|diffuse|specular)$/;

/** The scene's first light, at hand whatever is selected. */
export function LightPanel({ stage }: { stage: Stage }): JSX.Element | null {
  useRevision(stage);
  const { light } = stage;
  if (!light) return null;
  const properties = propertiesOf('light', light).filter(({ attribute }) => chief.test(attribute));
  const isLent = stage.isOwn(light);
  return (
    <Section title={t('Light')} note={isLent ? t('the viewer’s, until you edit it') : light.id}>
      <PropertyFields stage={stage} owner={light} ownerName={t('Light')} properties={properties} />
      {isLent && (
        <button type="button" class="whole" onClick={() => stage.keepLighting()}>
          {t('Keep this light')}
        </button>
      )}
    </Section>
  );
}
