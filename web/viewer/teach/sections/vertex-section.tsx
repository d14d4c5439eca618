import type { GraphicObject } from 'fwgl';
import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Vector } from '../../../lib/math/types.js';
import { TextField } from '../../inspector/fields.js';
import { t } from '../../language.js';
import type { LiveScene } from '../../model/live-scene.js';
import { Projector } from '../../model/projector.js';
import { Section, Switch, Tool } from '../../ui/controls.js';
import { firstView, followedVertex, followsVertex, vertexNumber } from '../settings.js';
import { hasVertices, positionsOf, vec3At } from '../shape.js';
import { transformVertex } from '../vertex-pipeline.js';
import { formatNumber } from './format.js';
import { TextbookMatrix } from './textbook-matrix.js';
import { useSelected } from './use-selected.js';

const axes = ['x', 'y', 'z', 'w'];

function VertexChooser({ count, chosen }: { count: number; chosen: number }): JSX.Element {
  const choose = (text: string) => {
    const isVertex = /^\s*\d+\s*$/.test(text) && Number(text) < count;
    if (isVertex) vertexNumber.value = Number(text);
    return isVertex;
  };
  const stepBy = (step: number) => (vertexNumber.value = (chosen + Math.sign(step) + count) % count);
  return (
    <div class="vertex-chooser">
      <Tool label={t('Previous vertex')} icon={<ChevronLeft />} onClick={() => stepBy(-1)} />
      <TextField label={t('Vertex number')} isNumber value={String(chosen)} set={choose} nudge={stepBy} />
      <Tool label={t('Next vertex')} icon={<ChevronRight />} onClick={() => stepBy(1)} />
      <span>{t('from 0 to {last}', { last: String(count - 1) })}</span>
    </div>
  );
}

function Space({
  name,
  how,
  at,
  decimals,
}: {
  name: string;
  how: string;
  at?: Vector;
  decimals?: number;
}): JSX.Element {
  return (
    <tr>
      <th scope="row">
        {name} <small>{how}</small>
      </th>
      {axes.map((axis, i) => (
        <td key={axis}>{at?.[i] === undefined ? '' : formatNumber(at[i], decimals)}</td>
      ))}
    </tr>
  );
}

function coordinatesTable(live: LiveScene, shape: GraphicObject): JSX.Element {
  const positions = positionsOf(live, shape);
  const count = positions.length / 3;
  const chosen = followedVertex(count);
  const size = firstView.value;
  const projector = new Projector(live.camera, size.aspect, 1);
  const coordinates = transformVertex(vec3At(positions, chosen), shape.worldMatrix, projector, size);
  return (
    <>
      <VertexChooser count={count} chosen={chosen} />
      <table class="coordinates" aria-label={t('The vertex in each space')}>
        <thead>
          <tr>
            <th scope="col">{t('Space')}</th>
            {axes.map((axis) => (
              <th key={axis} scope="col" class={`axis-${axis}`}>
                {axis}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Space name={t('Model')} how={t('in its shape')} at={coordinates.model} />
          <Space name={t('World')} how={t('by world matrix')} at={coordinates.world} />
          <Space name={t('View')} how={t('by view matrix')} at={coordinates.view} />
          <Space name={t('Clip (space)')} how={t('by projection')} at={coordinates.clip} />
          <Space name={t('Device')} how={t('÷ w, from −1 to 1')} at={coordinates.ndc} decimals={3} />
          <Space name={t('Screen')} how={t('pixels from top left')} at={coordinates.screen} />
        </tbody>
      </table>
      <p class="note">
        {coordinates.clipped
          ? t('It is clipped: it is {where}.', { where: coordinates.clipped })
          : t('It is inside the frustum. The first view is {size} pixels.', {
              size: `${Math.round(size.width)} × ${Math.round(size.height)}`,
            })}
      </p>
      <TextbookMatrix name={t('View')} meaning={t('the world as the camera sees it')} matrix={projector.viewMatrix} />
      <TextbookMatrix
        name={t('Projection')}
        meaning={t('the frustum into a cube')}
        matrix={projector.projectionMatrix}
      />
    </>
  );
}

export function VertexSection({ live }: { live: LiveScene }): JSX.Element {
  const node = useSelected(live);
  return (
    <Section title={t('From vertex to pixel')} note={hasVertices(node) ? node.id : undefined}>
      <div class="explained">
        <Switch
          label={t('Follow a vertex')}
          checked={followsVertex.value}
          onChange={(isOn) => (followsVertex.value = isOn)}
        />
        <span>{t('ringed in both views')}</span>
      </div>
      {followsVertex.value &&
        (hasVertices(node) ? (
          coordinatesTable(live, node)
        ) : (
          <p class="note">{t('Select a shape to follow one of its vertices.')}</p>
        ))}
    </Section>
  );
}
