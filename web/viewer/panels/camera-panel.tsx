import type { Camera } from 'fwgl';
import type { JSX } from 'preact';
import type { Stage } from '../model/stage.js';
import { TripleField, useRevision } from './fields.js';

/** A camera that was turned has no target, and is shown one straight ahead. */
function targetOf(camera: Camera): number[] {
  const { matrix, target } = camera;
  return target?.toArray() ?? [0, 1, 2].map((axis) => matrix[12 + axis] - matrix[8 + axis]);
}

export function CameraPanel({ stage }: { stage: Stage }): JSX.Element {
  useRevision(stage);
  const { camera } = stage;
  const common = { stage, owner: 'Camera' };
  return (
    <section>
      <h2>
        Camera <small>{camera === stage.scene.activeCamera ? camera.id : 'the viewer’s: the scene has none'}</small>
      </h2>
      <TripleField {...common} name="Location" values={camera.location} set={(values) => camera.setPosition(values)} />
      <TripleField
        {...common}
        name="Target"
        values={targetOf(camera)}
        set={(target) => Object.assign(camera, { target })}
      />
      <TripleField
        {...common}
        name="Up"
        values={camera.upVec}
        set={(upVec) => Object.assign(camera, { upVec, target: targetOf(camera) })}
      />
    </section>
  );
}
