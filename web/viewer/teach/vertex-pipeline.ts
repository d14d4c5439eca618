import * as mat from '../../lib/math/mat.js';
import type { Mat4, Vector } from '../../lib/math/types.js';
import * as vec from '../../lib/math/vec.js';
import { t } from '../language.js';
import type { Projector } from '../model/projector.js';

/** One vertex in each space of the vertex pipeline, from model space to the screen. */
export interface VertexCoordinates {
  model: Vector;
  world: Vector;
  view: Vector;
  clip: Vector;
  /** Normalised device coordinates. Missing for a vertex behind the camera, which is clipped before the divide by w. */
  ndc?: Vector;
  /** In pixels, from the top left. */
  screen?: Vector;
  /** Why it is not in the picture, or ''. */
  clipped: string;
}

function whyClipped([x, y, z, w]: Vector): string {
  if (w <= 0) return t('behind the camera');
  if (z < -w) return t('nearer than the near plane');
  if (z > w) return t('beyond the far plane');
  if (Math.abs(x) > w) return x < 0 ? t('left of the picture') : t('right of the picture');
  if (Math.abs(y) > w) return y < 0 ? t('below the picture') : t('above the picture');
  return '';
}

export function transformVertex(
  vertex: Vector,
  worldMatrix: Mat4,
  projector: Projector,
  { width, height }: { width: number; height: number },
): VertexCoordinates {
  const model = [...vertex, 1];
  const world = mat.transformVec4(worldMatrix, model);
  const view = mat.transformVec4(projector.viewMatrix, world);
  const clip = mat.transformVec4(projector.projectionMatrix, view);
  const ndc = clip[3] > 0 ? vec.scale(clip, 1 / clip[3]) : undefined;
  const screen = ndc && [((ndc[0] + 1) / 2) * width, ((1 - ndc[1]) / 2) * height];
  return { model, world, view, clip, ndc, screen, clipped: whyClipped(clip) };
}
