import { signal } from '@preact/signals';
import { type Geometry, type GraphicObject, Lines } from 'fwgl';
import { t } from '../../language.js';
import type { LiveScene } from '../../model/live-scene.js';
import { pixelRatio } from '../../viewport/settings.js';
import { positionsOf } from '../shape.js';
import { isAtRest, normalLines, posedNormals, strideFor } from './normals.js';

/** What the panel should say of the normals that are drawn. */
export const normalsNote = signal('');

/** Keeps the lines for one shape's normals, and updates them only when it changes or moves. */
export class NormalsOverlay {
  readonly #live: LiveScene;
  #lines: Lines | undefined;
  #drawn: { geometry: Geometry; positions: readonly number[]; world: string } | undefined;

  constructor(live: LiveScene) {
    this.#live = live;
  }

  linesFor(shape: GraphicObject): Lines {
    const positions = positionsOf(this.#live, shape);
    const world = shape.worldMatrix;
    const drawn = this.#drawn?.positions === positions ? this.#drawn : undefined;
    this.#lines ??= new Lines({ positions: [], color: '#3df58c' });
    this.#lines.width = pixelRatio();
    if (drawn?.world === String(world)) return this.#lines;

    const geometry = drawn?.geometry ?? shape.geometry();
    const atRest = isAtRest(geometry, positions);
    const normals = atRest ? geometry.normals : posedNormals(geometry, positions);
    this.#lines.update({ positions: normalLines(positions, normals, world) });
    this.#drawn = { geometry, positions, world: String(world) };
    const stride = strideFor(positions.length / 3);
    normalsNote.value = [
      stride > 1 ? t('One vertex in {stride} has a line.', { stride }) : '',
      atRest ? '' : t('This shape is posed, so its normals are estimated from its triangles.'),
    ].join(' ');
    return this.#lines;
  }

  dispose(): void {
    this.#lines?.dispose();
  }
}
