// What is drawn over the editable view. It takes no pointer events: pointer.ts finds what was pressed.

import { Flashlight, Lightbulb, Sun, SunDim, Video } from 'lucide-preact';
import type { JSX } from 'preact';
import { toDegrees } from '../../lib/math/scalar.js';
import type { Vector } from '../../lib/math/types.js';
import * as vec2 from '../../lib/math/vec2.js';
import type { Gizmo, Handle } from './gizmo/gizmo.js';
import type { Marker } from './markers.js';
import type { Pointer } from './pointer.js';
import type { OverlayState } from './renderer.js';

const icons = { camera: Video, point: Lightbulb, spot: Flashlight, directional: Sun, hemisphere: SunDim };

const pathThrough = (points: Vector[]): string =>
  points.map(([x, y], i) => `${i ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}`).join('');
const movedTo = ([x, y]: Vector): string => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

/** A dark edge keeps a line visible over any picture. */
function Line({ path }: { path: string }): JSX.Element {
  return (
    <>
      <path class="edge" d={path} />
      <path class="line" d={path} />
    </>
  );
}

function Selection({ overlay: { box } }: { overlay: OverlayState }): JSX.Element {
  return (
    <g class="selection" data-shape={box && 'box'}>
      {box && <Line path={box.map(pathThrough).join('')} />}
    </g>
  );
}

function MarkerIcon({ marker: { kind, pixel, aim, isSelected } }: { marker: Marker }): JSX.Element {
  const Icon = icons[kind];
  return (
    <g class={isSelected ? 'marker chosen' : 'marker'}>
      <Line path={pathThrough(aim)} />
      <g transform={movedTo(pixel)} data-marker={kind}>
        <circle class="disc" r="12" />
        <Icon x={-7.5} y={-7.5} size={15} />
      </g>
    </g>
  );
}

function HandleShape({ handle, mode }: { handle: Handle; mode: Gizmo['mode'] }): JSX.Element {
  const { name, shape, points, whole } = handle;
  if (shape === 'square') return <path class="square" d={`${pathThrough(points)}Z`} />;
  if (shape === 'ring') {
    return (
      <>
        <path class="far" d={pathThrough(whole ?? [])} />
        <Line path={pathThrough(points)} />
      </>
    );
  }
  if (shape === 'center') {
    const corner = mode === 'scale' ? 2 : 7;
    return <rect class="tip" transform={movedTo(points[0])} x="-7" y="-7" width="14" height="14" rx={corner} />;
  }
  const along = vec2.normalize(vec2.subtract(points[1], points[0]));
  const turn = `rotate(${toDegrees(Math.atan2(along[1], along[0]))})`;
  const tip = mode === 'scale' ? 'M-5-5.5h11v11h-11Z' : 'M-5-6L11 0L-5 6Z';
  return (
    <>
      <Line path={pathThrough(points)} />
      <path class="tip" d={tip} transform={`${movedTo(points[1])} ${turn}`} />
      <text transform={movedTo(vec2.addScaled(points[1], along, 20))}>{name}</text>
    </>
  );
}

function Handles({ pointer }: { pointer: Pointer }): JSX.Element | null {
  const activeDrag = pointer.activeDrag.value;
  const change = pointer.change.value;
  // A ring stays where it was grabbed, and the other handles move with the node.
  const gizmo = activeDrag?.gizmo.mode === 'rotate' ? activeDrag.gizmo : pointer.gizmo.value;
  if (!gizmo) return null;
  const active = activeDrag?.handle.name ?? pointer.hovered.value;
  const guide =
    activeDrag?.handle.shape === 'arrow' &&
    vec2.normalize(vec2.subtract(activeDrag.handle.points[1], activeDrag.gizmo.center));
  return (
    <g>
      {gizmo.handles
        .filter(({ name }) => !change || name === active)
        .map((handle) => (
          <g
            key={handle.name}
            class={`handle axis-${'xyz'[handle.axis] ?? 'all'} ${handle.name === active ? 'active' : ''}`}
            data-handle={handle.name}
          >
            {change && guide && (
              <path class="far" d={pathThrough([-4000, 4000].map((far) => vec2.addScaled(gizmo.center, guide, far)))} />
            )}
            {change?.slice && <path class="slice" d={`${pathThrough(change.slice)}Z`} />}
            <HandleShape handle={handle} mode={gizmo.mode} />
          </g>
        ))}
      {change && (
        <text class="reading" transform={movedTo([gizmo.center[0], gizmo.center[1] - 30])}>
          {change.readout}
        </text>
      )}
    </g>
  );
}

export function Overlay({ overlay, pointer }: { overlay: OverlayState; pointer: Pointer }): JSX.Element {
  return (
    <svg class="view-overlay" aria-hidden="true">
      <Selection overlay={overlay} />
      {overlay.markers.map((marker, i) => (
        <MarkerIcon key={i} marker={marker} />
      ))}
      <Handles pointer={pointer} />
    </svg>
  );
}
