// Turns taps, drags, keys and a gamepad into the alien's orders.

import type { Camera } from 'fwgl';
import type { Input } from 'fwgl/game';
import { vec } from 'fwgl/math';
import { NavMesh } from 'fwgl/navigation';
import { ahead, distance, type FloorPoint, positionOf } from '../rules/floor.js';
import type { Interactable, LevelState } from '../rules/level-state.js';
import { component, play } from '../rules/parts.js';
import { Dots } from './dots.js';

/** The distance between the points that are kept of a drawn line. */
const spacing = 0.6;
/** A tap this near to a cake or the exit counts as a tap on it. */
const tapTolerance = 0.8;

export function control(level: LevelState, input: Input, camera: Camera): void {
  const { alien, scene, world } = level;
  const navMesh = component(scene, NavMesh);
  const dots = new Dots(scene);
  /** The points of the line that is being drawn, and the corners of the path through them. */
  let drawing: { points: FloorPoint[]; path: FloorPoint[] } | null = null;
  let isSteering = false;

  function nearest(
    position: FloorPoint,
    within: number,
    fits: (interactable: Interactable) => boolean,
  ): Interactable | undefined {
    const gap = (interactable: Interactable) => distance(position, positionOf(interactable.node));
    return [...level.interactables]
      .filter((interactable) => fits(interactable) && gap(interactable) < within)
      .sort((a, b) => gap(a) - gap(b))[0];
  }

  function underPointer(): { position: FloorPoint; interactable?: Interactable } | null {
    const hit = input.pick();
    if (!hit) return null;
    const eye = camera.position.toArray();
    const ray = vec.subtract(hit.point, eye);
    const position = ahead(eye, ray, -eye[1] / ray[1]);
    // Unlike a pick, a ray passes through sprites, such as a hint's hand.
    const solid = scene.raycast(eye, ray)?.object ?? null;
    return {
      position,
      interactable: level.interactableOf(solid) ?? nearest(position, tapTolerance, ({ kind }) => kind !== 'crate'),
    };
  }

  function tap(): void {
    const target = underPointer();
    if (!target) return;
    play(scene, 'tap');
    if (target.interactable) target.interactable.use();
    else alien.walkTo(target.position);
  }

  function draw(isLast: boolean): void {
    if (!drawing) alien.steer(null);
    drawing ??= { points: [], path: [alien.position] };
    const { points, path } = drawing;
    const [position, end] = [underPointer()?.position, path[path.length - 1]];
    if (position && (isLast || distance(end, position) > spacing)) {
      const corners = navMesh.findPath(end, position).points.slice(1);
      path.push(...corners);
      points.push(...corners.slice(-1));
    }
    if (!isLast) return;
    drawing = null;
    // A finger that only slipped meant to tap.
    if (points.every((point) => distance(point, points[0]) < spacing)) tap();
    else alien.follow(points);
  }

  function steer({ x, y }: { x: number; y: number }): void {
    const [rightX, , rightZ] = camera.worldMatrix;
    if (x || y) alien.steer([x * rightX + y * rightZ, 0, x * rightZ - y * rightX]);
    else if (isSteering) alien.steer(null);
    isSteering = x !== 0 || y !== 0;
  }

  world.onStep(() => {
    const { wasTapped, isDragging, wasReleased } = input.pointer;
    if (level.outcome) return;
    if (wasTapped) tap();
    else if (isDragging) draw(wasReleased);
    // A pause, or a cancelled touch, ends a drag with no release.
    else drawing = null;
    steer(input.stick('move'));
    if (input.wasPressed('push')) nearest(alien.position, 2, ({ kind }) => kind === 'crate')?.use();
  });
  world.onFrame(() => dots.show(level.outcome ? [] : (drawing?.path ?? alien.agent.path)));
}
