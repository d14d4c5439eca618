// Lights and cameras have no shape, so the view shows where they are with icons.
import { Camera, Light, type SceneNode } from 'fwgl';
import { descendantsOf } from '../../shared/descendants.js';
import type { Stage } from '../model/live-scene.js';
import type { Lens } from '../model/projector.js';
import { carryPoint, columnOf, identity, lengthOf, minus, plus, unit, type Vector } from '../model/vectors.js';

/** More would hide the scene. The selected one always has its marker. */
const mostMarkers = 100;
const aimPixels = 44;

export interface Marker {
  node: SceneNode;
  kind: 'camera' | Light['type'];
  pixel: Vector;
  isSelected: boolean;
  /** A line the way it faces, which for the selected one reaches its target. */
  aim: Vector[];
}

const isMarked = (node: SceneNode | undefined): node is Camera | Light =>
  node instanceof Camera || node instanceof Light;

function isShown(node: SceneNode | null): boolean {
  let at = node;
  while (at?.visible) at = at.parentNode;
  return at === null;
}

export function lightsAndCamerasOf(stage: Stage): SceneNode[] {
  const found: SceneNode[] = [];
  for (const node of descendantsOf(stage.scene))
    if (isMarked(node) && !stage.isOwn(node) && found.push(node) === mostMarkers) break;
  return found;
}

function aimOf(node: Camera | Light, isSelected: boolean, lens: Lens): Vector[] {
  if (node instanceof Light && (node.type === 'point' || node.type === 'hemisphere')) return [];
  const matrix = node.worldMatrix;
  const from = columnOf(matrix, 3);
  const target = isSelected && node.target?.toArray();
  const to = target
    ? carryPoint(node.parentNode?.worldMatrix ?? identity, target)
    : plus(from, unit(columnOf(matrix, 2)), -aimPixels * lens.pixelAt(from));
  return lens.projectLine(from, to);
}

export function markersFor(nodes: SceneNode[], selected: SceneNode | undefined, lens: Lens): Marker[] {
  return [...nodes.filter((node) => node !== selected), selected].filter(isMarked).flatMap((node): Marker[] => {
    const isSelected = node === selected;
    if (node.disposed || !(isSelected || isShown(node))) return [];
    const place = columnOf(node.worldMatrix, 3);
    if (!lens.isInFront(place)) return [];
    const kind = node instanceof Light ? node.type : 'camera';
    return [{ node, kind, pixel: lens.project(place), isSelected, aim: aimOf(node, isSelected, lens) }];
  });
}

export function markerAt(markers: Marker[], pixel: Vector, reach: number): Marker | undefined {
  const distances = markers.map((marker) => lengthOf(minus(marker.pixel, pixel)));
  const least = Math.min(...distances);
  return least <= reach ? markers[distances.lastIndexOf(least)] : undefined;
}
