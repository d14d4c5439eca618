import { signal } from '@preact/signals';
import { type GraphicObject, type Lines, Mesh } from 'fwgl';
import { t } from '../../language.js';
import type { LiveScene } from '../../model/live-scene.js';
import { positionsOf } from '../shape.js';
import { type MeshData, readMeshData } from './mesh-data.js';
import { isAtRest, normalLines, posedNormals, strideFor } from './normals.js';

/** What the panel should say of the normals that are drawn. */
export const normalsNote = signal('');

interface MeshRequest {
  shape: GraphicObject;
  /** The shape's positions when the request began. */
  positions: readonly number[];
  meshData?: MeshData;
  isSettled: boolean;
}

/** Keeps the lines for one shape's normals, and makes them again only when it changes or moves. */
export class NormalsOverlay {
  readonly #live: LiveScene;
  #request: MeshRequest | undefined;
  #drawn: { lines: Lines; positions: readonly number[]; world: string } | undefined;

  constructor(live: LiveScene) {
    this.#live = live;
  }

  /** Undefined until the mesh data has been read, after which the views are drawn again. */
  linesFor(shape: GraphicObject): Lines | undefined {
    const positions = positionsOf(this.#live, shape);
    const request = this.#request;
    // A primitive's options give it new triangles. A mesh keeps its own, however it is posed.
    const isStale = request?.isSettled && !(shape instanceof Mesh) && request.positions !== positions;
    if (request?.shape !== shape || isStale) this.#read(shape, positions);
    const meshData = this.#request?.meshData;
    if (!meshData) return undefined;

    const world = shape.worldMatrix;
    if (this.#drawn?.positions !== positions || this.#drawn.world !== String(world)) {
      this.dispose();
      const atRest = isAtRest(meshData, positions);
      const lines = normalLines(positions, atRest ? meshData.normals : posedNormals(meshData, positions), world);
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
    const request: MeshRequest = { shape, positions, isSettled: false };
    this.#request = request;
    this.dispose();
    let note = '';
    try {
      request.meshData = await readMeshData(shape);
    } catch (error) {
      note = `${t('The normals could not be read.')} ${(error as Error).message}`;
    }
    request.isSettled = true;
    if (this.#request !== request) return;
    normalsNote.value = note;
    this.#live.updateView();
  }
}
