import type { GraphicObject } from 'fwgl';
import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Stage } from '../model/stage.js';
import { Section, Switch, Tool } from '../ui/controls.js';
import { tripleAt, type Vector } from './algebra.js';
import { formatNumber } from './format.js';
import { journeyOf } from './journey.js';
import { Lens } from './lens.js';
import { MatrixTable } from './matrix-table.js';
import { firstView, followedVertex, followsVertex, vertexNumber } from './settings.js';
import { hasVertices, positionsOf } from './shape.js';
import { useSelected } from './use-selected.js';

const axes = ['x', 'y', 'z', 'w'];

function VertexChooser({ count, chosen }: { count: number; chosen: number }): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const isVertex = (text: string) => /^\s*\d+\s*$/.test(text) && Number(text) < count;
  const stepBy = (step: number) => {
    setDraft(undefined);
    vertexNumber.value = (chosen + step + count) % count;
  };
  return (
    <div class="vertex-chooser">
      <Tool label="Previous vertex" icon={<ChevronLeft />} onClick={() => stepBy(-1)} />
      <input
        type="text"
        inputMode="numeric"
        autoComplete="off"
        aria-label="Vertex number"
        aria-invalid={draft !== undefined && !isVertex(draft)}
        value={draft ?? chosen}
        onInput={({ currentTarget: { value } }) => {
          setDraft(value);
          if (isVertex(value)) vertexNumber.value = Number(value);
        }}
        onBlur={() => setDraft(undefined)}
        onKeyDown={(event) => {
          if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
          event.preventDefault();
          stepBy(event.key === 'ArrowUp' ? 1 : -1);
        }}
      />
      <Tool label="Next vertex" icon={<ChevronRight />} onClick={() => stepBy(1)} />
      <span>from 0 to {count - 1}</span>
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

function journeyTable(stage: Stage, shape: GraphicObject): JSX.Element {
  const positions = positionsOf(stage, shape);
  const count = positions.length / 3;
  const chosen = followedVertex(count);
  const size = firstView.value;
  const lens = new Lens(stage.camera, size.aspect);
  const journey = journeyOf(tripleAt(positions, chosen), shape.worldMatrix, lens, size);
  return (
    <>
      <VertexChooser count={count} chosen={chosen} />
      <table class="journey" aria-label="The vertex in each space">
        <thead>
          <tr>
            <th scope="col">Space</th>
            {axes.map((axis) => (
              <th key={axis} scope="col" class={`axis-${axis}`}>
                {axis}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Space name="Model" how="in its shape" at={journey.model} />
          <Space name="World" how="by world matrix" at={journey.world} />
          <Space name="View" how="by view matrix" at={journey.view} />
          <Space name="Clip" how="by projection" at={journey.clip} />
          <Space name="Device" how="÷ w, from −1 to 1" at={journey.device} decimals={3} />
          <Space name="Screen" how="pixels from top left" at={journey.screen} />
        </tbody>
      </table>
      <p class="note">
        {journey.clipped
          ? `It is clipped: it is ${journey.clipped}.`
          : `It is inside the frustum. The first view is ${Math.round(size.width)} × ${Math.round(size.height)} pixels.`}
      </p>
      {[
        { name: 'View', meaning: 'the world as the camera sees it', matrix: lens.view },
        { name: 'Projection', meaning: 'the frustum into a cube', matrix: lens.projection },
      ].map(({ name, meaning, matrix }) => (
        <div key={name} class="factor">
          <span class="meaning">
            <b>{name}</b>
            {meaning}
          </span>
          <MatrixTable name={`${name} transform`} matrix={matrix} />
        </div>
      ))}
    </>
  );
}

export function VertexSection({ stage }: { stage: Stage }): JSX.Element {
  const node = useSelected(stage);
  return (
    <Section title="From vertex to pixel" note={hasVertices(node) ? node.id : undefined}>
      <div class="explained">
        <Switch
          label="Follow a vertex"
          checked={followsVertex.value}
          onChange={(isOn) => (followsVertex.value = isOn)}
        />
        <span>ringed in both views</span>
      </div>
      {followsVertex.value &&
        (hasVertices(node) ? (
          journeyTable(stage, node)
        ) : (
          <p class="note">Select a shape to follow one of its vertices.</p>
        ))}
    </Section>
  );
}
