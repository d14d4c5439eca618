import type { JSX } from 'preact';
import { t } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { matchView, targetOf } from '../viewport/match-view.js';
import { fieldLabel, Row, VectorFields } from './fields.js';

/** Moves the scene's camera to the editable view's, or gives the scene one there. */
function keepView(live: LiveScene): void {
  const { scene, camera: view } = live;
  const worked = live.edit(() => {
    matchView(scene.activeCamera ?? scene.addCamera(view.clone()), view);
    live.outline.refresh();
  });
  if (worked) live.followCamera();
}

/** The editable view's camera, which is no part of the document. */
export function CameraPanel({ live }: { live: LiveScene }): JSX.Element {
  useRevision(live);
  const { camera } = live;
  const fields: [string, number[], (values: number[]) => object][] = [
    [t('Location'), camera.location.toArray(), (position) => ({ position })],
    [t('Target'), targetOf(camera), (target) => ({ target })],
    [t('Up'), camera.upVec.toArray(), (upVec) => ({ upVec, target: targetOf(camera) })],
  ];
  return (
    <Section title={t('Camera')} note={live.followsCamera ? t('the scene’s view') : t('your view, not saved')}>
      {fields.map(([title, value, changeFor]) => (
        <Row key={title} title={title}>
          <VectorFields
            label={fieldLabel(t('Camera'), title)}
            value={value}
            set={(values) => {
              live.viewMoved();
              return live.updateView(() => Object.assign(camera, changeFor(values)));
            }}
          />
        </Row>
      ))}
      <div class="pair">
        <button type="button" disabled={live.followsCamera} onClick={() => keepView(live)}>
          {t('Keep this view')}
        </button>
        <button
          type="button"
          disabled={live.followsCamera || !live.scene.activeCamera}
          onClick={() => live.followCamera()}
        >
          {t('Back to the scene’s')}
        </button>
      </div>
    </Section>
  );
}
