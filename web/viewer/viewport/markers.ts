// Lights and cameras have no shape, so the view shows where they are with icons.

import { Camera, Light, type SceneNode } from 'fwgl';
import * as mat from '../../lib/math/mat.js';
import type { Vector } from '../../lib/math/types.js';
import * as vec from '../../lib/math/vec.js';
import * as vec2 from '../../lib/math/vec2.js';
import type { LiveScene } from '../model/live-scene.js';
import { lineageOf } from '../model/outline.js';
import type { Projector } from '../model/projector.js';

/** More would hide the scene. The selected one always has its marker. */
const maxMarkers = 100;
const aimPixels = 44;

export interface Marker {
  node: SceneNode;
  kind: 'camera' | Light['type'];
  pixel: Vector;
  isSelected: boolean;
  /** A line along its direction, which for the selected one reaches its target. */
  aim: Vector[];
}

const isMarked = (node: SceneNode | undefined): node is Camera | Light =>
  node instanceof Camera || node instanceof Light;

export function lightsAndCamerasOf(live: LiveScene): SceneNode[] {
  const found: SceneNode[] = [];
  for (const node of live.scene.findAll())
    if (isMarked(node) && !live.isEditorNode(node) && found.push(node) === maxMarkers) break;
  return found;
}

function aimOf(node: Camera | Light, isSelected: boolean, projector: Projector): Vector[] {
  if (node instanceof Light && (node.type === 'point' || node.type === 'hemisphere')) return [];
  const matrix = node.worldMatrix;
  const from = mat.column(matrix, 3);
  const target = isSelected && node.target?.toArray();
  const to = target
    ? (node.parentNode?.toWorld(target) ?? target)
    : vec.addScaled(from, vec.normalize(mat.column(matrix, 2)), -aimPixels * projector.pixelSizeAt(from));
  return projector.projectLine(from, to);
}

export function markersFor(nodes: SceneNode[], selected: SceneNode | undefined, projector: Projector): Marker[] {
  return [...nodes.filter((node) => node !== selected), selected].filter(isMarked).flatMap((node): Marker[] => {
    const isSelected = node === selected;
    if (node.disposed || !(isSelected || lineageOf(node).every(({ visible }) => visible))) return [];
    const position = node.worldPosition;
    if (!projector.isInFront(position)) return [];
    const kind = node instanceof Light ? node.type : 'camera';
    return [{ node, kind, pixel: projector.project(position), isSelected, aim: aimOf(node, isSelected, projector) }];
  });
}

export function markerAt(markers: Marker[], pixel: Vector, reach: number): Marker | undefined {
  const distances = markers.map((marker) => vec2.distance(marker.pixel, pixel));
  const least = Math.min(...distances);
  return least <= reach ? markers[distances.lastIndexOf(least)] : undefined;
}
