import { signal } from '@preact/signals';
import { type GraphicObject, type Lines, Mesh } from 'fwgl';
import { t } from '../../language.js';
import type { Stage } from '../../model/live-scene.js';
import { positionsOf } from '../shape.js';
import { readSurface, type Surface } from './mesh-data.js';
import { isAtRest, normalLines, posedNormals, strideFor } from './normals.js';

/** What the panel should say of the normals that are drawn. */
export const normalsNote = signal('');

interface Reading {
  shape: GraphicObject;
  /** As they were when it began. */
  positions: readonly number[];
  surface?: Surface;
  isOver: boolean;
}

/** Keeps the lines for one shape's normals, and makes them again only when it changes or moves. */
export class NormalsOverlay {
  readonly #stage: Stage;
  #reading: Reading | undefined;
  #drawn: { lines: Lines; positions: readonly number[]; world: string } | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Nothing until the shape has been read, after which the stage is drawn again. */
  linesFor(shape: GraphicObject): Lines | undefined {
    const positions = positionsOf(this.#stage, shape);
    const reading = this.#reading;
    // A primitive's options give it new triangles. A mesh keeps its own, however it is posed.
    const isStale = reading?.isOver && !(shape instanceof Mesh) && reading.positions !== positions;
    if (reading?.shape !== shape || isStale) this.#read(shape, positions);
    const surface = this.#reading?.surface;
    if (!surface) return undefined;

    const world = shape.worldMatrix;
    if (this.#drawn?.positions !== positions || this.#drawn.world !== String(world)) {
      this.dispose();
      const atRest = isAtRest(surface, positions);
      const lines = normalLines(positions, atRest ? surface.normals : posedNormals(surface, positions), world);
      this.#drawn = { lines, positions, world: String(world) };
      const stride = strideFor(positions.length / 3);
      normalsNote.value = [
        stride > 1 ? t('One vertex in {stride} has a line.', { stride }) : '',
        atRest ? '' : t('This shape is posed, so its normals are estimated from its triangles.'),
      ].join(' ');
    }
    return this.#drawn.lines;
  }

  dispose(): void {
    this.#drawn?.lines.dispose();
    this.#drawn = undefined;
  }

  async #read(shape: GraphicObject, positions: readonly number[]): Promise<void> {
    const reading: Reading = { shape, positions, isOver: false };
    this.#reading = reading;
    this.dispose();
    let note = '';
    try {
      reading.surface = await readSurface(shape);
    } catch (error) {
      note = `${t('The normals could not be read.')} ${(error as Error).message}`;
    }
    reading.isOver = true;
    if (this.#reading !== reading) return;
    normalsNote.value = note;
    this.#stage.look();
  }
}
