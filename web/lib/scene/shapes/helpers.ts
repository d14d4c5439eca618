// The members of the empty interfaces here are generated from engine/schema/procedural.ts.

import { requireLabelsAtStart } from '../../renderer/text/typesetter.js';
import { Camera } from '../nodes/camera.js';
import type { GraphicOptions } from './graphic-object.js';
import { defineProcedural, ProceduralShape } from './procedural.js';

/**
 * Options for {@link Arrow}.
 * @public
 */
export interface ArrowOptions extends GraphicOptions {}

/**
 * A solid arrow from one point to another, with a label if wanted.
 * @public
 */
export class Arrow extends ProceduralShape<ArrowOptions> {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ defineProcedural(() => this, 'Arrow');
  /** @internal */
  static readonly _textPart: string = /* @__PURE__ */ requireLabelsAtStart();
}

/**
 * Options for {@link Axes}.
 * @public
 */
export interface AxesOptions extends GraphicOptions {}

/**
 * Three arrows from its origin: x in red, y in green and z in blue.
 * @public
 */
export class Axes extends ProceduralShape<AxesOptions> {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ defineProcedural(() => this, 'Axes');
  /** @internal */
  static readonly _textPart: string = /* @__PURE__ */ requireLabelsAtStart();
}

/**
 * Options for {@link Grid}.
 * @public
 */
export interface GridOptions extends GraphicOptions {}

/**
 * A grid of lines that lies like a floor.
 * @public
 */
export class Grid extends ProceduralShape<GridOptions> {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ defineProcedural(() => this, 'Grid');
}

/**
 * Options for {@link Frustum}.
 * @public
 */
export interface FrustumOptions extends GraphicOptions {}

/**
 * The outline of what a camera can see. It follows that camera wherever either of them is in the scene.
 * @public
 */
export class Frustum extends ProceduralShape<FrustumOptions> {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ defineProcedural(() => this, 'Frustum');

  /** @param camera - The camera, or else just the options. */
  constructor(camera?: Camera | FrustumOptions, options?: FrustumOptions) {
    super(camera instanceof Camera ? { ...options, camera } : camera);
  }
}
