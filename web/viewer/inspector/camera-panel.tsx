import type { JSX } from 'preact';
import { t } from '../language.js';
import type { Stage } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { matchView, targetOf } from '../viewport/match-view.js';
import { fieldLabel, Row, VectorFields } from './fields.js';

/** Moves the scene's camera to the first view, or gives the scene one there. */
function keepView(stage: Stage): void {
  const { scene, camera: view } = stage;
  const worked = stage.edit(() => {
    matchView(scene.activeCamera ?? scene.addCamera(view.clone()), view);
    stage.outline.refresh();
  });
  if (worked) stage.followCamera();
}

/** The first view's camera, which is no part of the document. */
export function CameraPanel({ stage }: { stage: Stage }): JSX.Element {
  useRevision(stage);
  const { camera } = stage;
  const fields: [string, number[], (values: number[]) => object][] = [
    [t('Location'), camera.location.toArray(), (position) => ({ position })],
    [t('Target'), targetOf(camera), (target) => ({ target })],
    [t('Up'), camera.upVec.toArray(), (upVec) => ({ upVec, target: targetOf(camera) })],
  ];
  return (
    <Section title={t('Camera')} note={stage.followsCamera ? t('the scene’s view') : t('your view, not saved')}>
      {fields.map(([title, value, changeFor]) => (
        <Row key={title} title={title}>
          <VectorFields
            label={fieldLabel(t('Camera'), title)}
            value={value}
            set={(values) => {
              stage.viewMoved();
              return stage.look(() => Object.assign(camera, changeFor(values)));
            }}
          />
        </Row>
      ))}
      <div class="pair">
        <button type="button" disabled={stage.followsCamera} onClick={() => keepView(stage)}>
          {t('Keep this view')}
        </button>
        <button
          type="button"
          disabled={stage.followsCamera || !stage.scene.activeCamera}
          onClick={() => stage.followCamera()}
        >
          {t('Back to the scene’s')}
        </button>
      </div>
    </Section>
  );
}
