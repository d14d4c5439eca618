import { Joint } from 'fwgl';
import type { JSX } from 'preact';
import type { Stage } from '../model/stage.js';
import { TripleField, useRevision } from './fields.js';

/** The selected node's joint angles and clips, if it has any. */
export function MotionFields({ stage }: { stage: Stage }): JSX.Element | null {
  useRevision(stage);
  const node = stage.selected.value;
  if (!node) return null;
  const play = (clip: string) =>
    stage.edit(() => {
      if (clip) node.play(clip);
      else for (const playback of node.playbacks) playback.stop();
      stage.clock.run(true);
    });
  return (
    <>
      {node instanceof Joint && (
        <TripleField
          stage={stage}
          owner="Joint"
          name="Angles"
          parts={node.angles.map((_, i) => String(i + 1))}
          values={[...node.angles]}
          step={5}
          set={(angles) => Object.assign(node, { angles })}
        />
      )}
      {node.animations.length > 0 && (
        <div class="row">
          <span>Clip</span>
          <select
            aria-label="Clip"
            value={node.playbacks[0]?.name ?? ''}
            onChange={({ currentTarget }) => {
              play(currentTarget.value);
              currentTarget.blur();
            }}
          >
            <option value="">None</option>
            {node.animations.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </div>
      )}
    </>
  );
}
