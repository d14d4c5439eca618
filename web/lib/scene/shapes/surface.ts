import { FwglError, wrongValue } from '../../errors.js';
import { native } from '../../native/engine.js';
import { requireAtStart } from '../../native/parts.js';
import { type ColorLike, toChannels } from '../../values/color.js';
import { checkOptions } from '../../values/options.js';
import { type PointLike, toTriple } from '../../values/point.js';
import { Material } from '../materials/material.js';
import { finishConstruction } from '../nodes/scene-node.js';
import { type MeshUpdate, triangleLists } from './geometry.js';
import type { GraphicOptions } from './graphic-object.js';
import { Mesh } from './mesh.js';

/**
 * What {@link Surface.update} takes: new functions, or the lists that any mesh takes.
 * @public
 */
export interface SurfaceUpdate extends MeshUpdate {
  /** Its point at u and v, which run from 0 to 1. */
  at?: (u: number, v: number) => PointLike;
  /** Its vertex colour at u and v, where it has this point. */
  colorAt?: (u: number, v: number, point: [number, number, number]) => ColorLike;
}

/**
 * Options for {@link Surface}.
 * @public
 */
export interface SurfaceOptions extends GraphicOptions {
  /** Its point at u and v, which run from 0 to 1. With `[u, height, v]`, its front is up. */
  at: (u: number, v: number) => PointLike;
  /** Its vertex colour at u and v, where it has this point. */
  colorAt?: (u: number, v: number, point: [number, number, number]) => ColorLike;
  /** The number of squares along u and along v, or one number for both, up to 1024: 64 by default. */
  segments?: number | readonly [number, number];
}

interface Sampler extends Pick<SurfaceOptions, 'at' | 'colorAt'> {
  columns: number;
  rows: number;
  /** Kept from one update to the next. */
  positions?: Float32Array;
  colors?: Float32Array;
}

const samplers = /* @__PURE__ */ new WeakMap<Mesh, Sampler>();

function checkFunctions({ at, colorAt }: Sampler): void {
  if (typeof at !== 'function') throw wrongValue('at', 'a function such as (u, v) => [u, u * v, v]', at);
  if (colorAt !== undefined && typeof colorAt !== 'function') throw wrongValue('colorAt', 'a function', colorAt);
}

const isPlain = (point: unknown): point is [number, number, number] =>
  Array.isArray(point) &&
  point.length === 3 &&
  Number.isFinite(point[0]) &&
  Number.isFinite(point[1]) &&
  Number.isFinite(point[2]);

function checkedPoint(given: unknown, u: number, v: number): [number, number, number] {
  const name = `The result of at(${u}, ${v})`;
  const point = toTriple(name, given);
  if (!isPlain(point)) throw wrongValue(name, 'three finite numbers', point);
  return point;
}

function sample(sampler: Sampler): MeshUpdate {
  const { at, colorAt, columns, rows } = sampler;
  const count = (columns + 1) * (rows + 1);
  sampler.positions ??= new Float32Array(count * 3);
  if (colorAt) sampler.colors ??= new Float32Array(count * 4);
  const { positions, colors } = sampler;
  for (let row = 0, i = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++, i++) {
      const u = column / columns;
      const v = row / rows;
      const given = at(u, v);
      const point = isPlain(given) ? given : checkedPoint(given, u, v);
      positions[i * 3] = point[0];
      positions[i * 3 + 1] = point[1];
      positions[i * 3 + 2] = point[2];
      if (!colorAt || !colors) continue;
      const color = colorAt(u, v, point);
      const channels: number[] = isPlain(color) ? color : toChannels("colorAt's result", color);
      for (let k = 0; k < 4; k++) colors[i * 4 + k] = channels[k] ?? 1;
    }
  }
  return { positions, colors: colorAt && colors };
}

/**
 * A parametric surface: a mesh whose points a function gives. Both of its sides show, unless it is given a material.
 * Files keep it as a {@link Mesh}.
 * @public
 */
export class Surface extends Mesh {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ requireAtStart('shapes');

  constructor(options: SurfaceOptions) {
    checkOptions(options, [...new.target._options, 'segments', 'colorAt', 'at']);
    const { at, colorAt, segments = 64, ...rest } = options as SurfaceOptions;
    const counts = typeof segments === 'number' ? [segments, segments] : segments;
    if (
      !Array.isArray(counts) ||
      counts.length !== 2 ||
      !counts.every((n) => Number.isInteger(n) && n >= 1 && n <= 1024)
    )
      throw wrongValue('segments', 'a whole number from 1 to 1024, or two of them', segments);
    super({ ...rest, positions: [] });
    samplers.set(this, { at, colorAt, columns: counts[0], rows: counts[1] });
    finishConstruction(this, () => {
      if (rest.material === undefined) this.material = new Material({ doubleSided: true });
      native.startSurface(this._handle, counts[0], counts[1]);
      this.update();
    });
  }

  /**
   * Samples its functions again, in place, for when what they depend on has changed. It may be given new ones, or else
   * lists with an item for each of its vertices, which run along u and then along v.
   */
  override update(changes: SurfaceUpdate = {}): this {
    checkOptions(changes, [...triangleLists, 'colorAt', 'at']);
    const old = samplers.get(this) as Sampler;
    const { at = old.at, colorAt = old.colorAt, ...lists } = changes as SurfaceUpdate;
    if (lists.indices) throw new FwglError('INVALID_ARGUMENT', "A Surface's indices are fixed. Use a Mesh instead.");
    const sampler = { ...old, at, colorAt };
    checkFunctions(sampler);
    const samples = at !== old.at || colorAt !== old.colorAt || Object.keys(lists).length === 0;
    const all = samples ? { ...sample(sampler), ...lists } : lists;
    const count = (old.columns + 1) * (old.rows + 1);
    const given = all.positions;
    if (given && given.length !== (typeof given[0] === 'object' ? count : count * 3))
      throw wrongValue('positions', `${count} points, one for each of the surface's vertices`, given);
    super.update(all);
    if (given && !all.normals) native.finishSurface(this._handle, old.columns);
    samplers.set(this, sampler);
    return this;
  }

  /** A copy, which has the same functions. */
  override clone(): this {
    const copy = Object.setPrototypeOf(super.clone(), Object.getPrototypeOf(this));
    samplers.set(copy, samplers.get(this) as Sampler);
    return copy;
  }
}
