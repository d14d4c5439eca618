// The members of the empty interfaces here are generated from engine/schema/procedural.ts.

import type { Color, ColorLike } from '../../values/color.js';
import type { NumberList } from '../../values/lists.js';
import { isList } from '../../values/point.js';
import type { GraphicOptions } from './graphic-object.js';
import { defineProcedural, ProceduralShape } from './procedural.js';

/**
 * The path of a {@link Tube}: points, or a `Spline` from `fwgl/math`.
 * @public
 */
export type PathLike = NumberList | { readonly points: NumberList; readonly closed: boolean };

/**
 * Options for {@link Tube}.
 * @public
 */
export interface TubeOptions extends GraphicOptions {}

/**
 * A pipe along a path, with mitred corners. A texture wraps once around it (u) and runs once along it (v).
 * @public
 */
export class Tube extends ProceduralShape<TubeOptions> {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ defineProcedural(() => this, 'Tube');
}

/**
 * Options for {@link Extrusion}.
 * @public
 */
export interface ExtrusionOptions extends Omit<GraphicOptions, 'outline'> {
  /** The corners of its cross-section, as `[x, y]` points in either direction. A colour outlines it, as any node. */
  outline?: NumberList | ColorLike | null;
}

/** A colour has three or four numbers, or is a name, and an outline has at least three points. */
function arePoints(outline: unknown): boolean {
  if (typeof outline === 'string') return /^\W*\d/.test(outline) && outline.split(/[\s,;]+/).length > 5;
  return isList(outline) && (outline.length === 0 || outline.length > 4 || typeof outline[0] === 'object');
}

function withProfile(options: ExtrusionOptions): ExtrusionOptions {
  if (!arePoints(options?.outline)) return options;
  return { ...options, outline: undefined, profile: options.outline as NumberList };
}

/**
 * A prism: an outline in the XY plane, with any holes, drawn out along Z.
 * @public
 */
export class Extrusion extends ProceduralShape<ExtrusionOptions> {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ defineProcedural(() => this, 'Extrusion');

  constructor(options: ExtrusionOptions = {}) {
    super(withProfile(options));
  }

  /**
   * As on any node, the colour of the line around it on the screen, or null. Setting it to points sets
   * {@link Extrusion.profile} instead.
   */
  override get outline(): Color | null {
    return this.outlineColor;
  }

  override set outline(value: NumberList | ColorLike | null) {
    if (arePoints(value)) this.profile = value as NumberList;
    else this.outlineColor = value as ColorLike | null;
  }

  /** See {@link ProceduralShape.update}. */
  override update(changes: ExtrusionOptions): this {
    return super.update(withProfile(changes));
  }
}

/**
 * Options for {@link Lathe}.
 * @public
 */
export interface LatheOptions extends GraphicOptions {}

/**
 * A surface of revolution about Y. Where its profile is open, its inside shows only with a `doubleSided` material.
 * @public
 */
export class Lathe extends ProceduralShape<LatheOptions> {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ defineProcedural(() => this, 'Lathe');
}
