import type { JSX } from 'preact';
import type { Vector } from '../../lib/math/types.js';
import * as vec from '../../lib/math/vec.js';
import type { Projector } from '../model/projector.js';

const arm = 26;

/** Shows which way the world's axes point. A click on one looks from there, as the "Look from" menu does by keyboard. */
export function Compass({ projector, onChoose }: { projector: Projector; onChoose(side: Vector): void }): JSX.Element {
  const ends = vec.axes
    .flatMap((axis, i) => [1, -1].map((sign) => ({ side: vec.scale(axis, sign), letter: 'xyz'[i], sign })))
    .sort((a, b) => vec.dot(a.side, projector.back) - vec.dot(b.side, projector.back));
  return (
    <svg class="view-compass" viewBox="-38 -38 76 76" aria-hidden="true">
      {ends.map(({ side, letter, sign }) => {
        const [x, y] = [vec.dot(side, projector.right) * arm, -vec.dot(side, projector.up) * arm];
        const name = sign > 0 ? letter : `-${letter}`;
        return (
          <g key={name} class={`axis-${letter} ${sign > 0 ? '' : 'negative'}`}>
            {sign > 0 && <line x2={x} y2={y} />}
            <circle cx={x} cy={y} r={sign > 0 ? 8.5 : 6} data-side={name} onPointerUp={() => onChoose(side)} />
            {sign > 0 && (
              <text x={x} y={y}>
                {letter.toUpperCase()}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
