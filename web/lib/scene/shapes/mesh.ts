import { checkMemoryGrowth } from '../../assets/engine-memory.js';
import { wrongValue } from '../../errors.js';
import { type LinesOwnOptions, type PointsOwnOptions, properties } from '../../graph/schema.generated.js';
import { engine, native } from '../../native/engine.js';
import { flatten, type NumberList } from '../../values/lists.js';
import { checkOptions, isOptions } from '../../values/options.js';
import { defineNode, finishConstruction } from '../nodes/scene-node.js';
import {
  emptyListsIn,
  type LinesUpdate,
  linesLists,
  meshLists as lists,
  type MeshUpdate,
  type PointsUpdate,
  pointsLists,
  triangleLists,
  updateGeometry,
} from './geometry.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';

/**
 * Options for {@link Lines} and {@link Points}.
 * @public
 */
export interface LinesOptions extends GraphicOptions {
  /** The x, y and z of each vertex. */
  positions: NumberList;
  /**
   * Vertex indices, from 0: two for each line, or three for each triangle. Without them, vertices are taken in order.
   */
  indices?: ArrayLike<number>;
  /** Vertex colours: red, green, blue and optionally alpha. They multiply the object's colour. */
  colors?: NumberList;
}

/**
 * Options for {@link Mesh}.
 * @public
 */
export interface MeshOptions extends LinesOptions {
  /** Vertex normals. Without them, triangles that share a vertex are shaded smoothly across it. */
  normals?: NumberList;
  /** Texture coordinates: the u and v of each vertex, from the image's bottom left. */
  uvs?: NumberList;
  /** A second set of texture coordinates, for textures whose `uvSet` is 1. */
  secondUvs?: NumberList;
}

/**
 * Options for {@link Points}.
 * @public
 */
export interface PointsOptions extends LinesOptions {
  /** The size of each dot, in CSS pixels. They take the place of `size`. */
  sizes?: ArrayLike<number>;
}

export function setGeometry(node: GraphicObject, arrays: ArrayLike<number>[]): void {
  engine.sendLists(Object.keys(lists).map((_, i) => arrays[i] ?? []));
  native.setMeshArrays(node._handle);
}

function splitOptions(
  options: unknown,
  names: readonly string[],
  listNames: string[],
): [GraphicOptions, ArrayLike<number>[]] {
  if (!isOptions(options) || !options.positions)
    throw wrongValue('The options', 'an object such as { positions: [...] }', options);
  checkOptions(options, [...names, ...listNames, ...emptyListsIn(options)]);
  checkMemoryGrowth();
  const rest = Object.fromEntries(Object.entries(options).filter(([name]) => !(name in lists)));
  return [rest, Object.entries(lists).map(([name, readItem]) => flatten(name, options[name] ?? [], readItem))];
}

/**
 * A triangle mesh from your own arrays, which are copied. Front faces have anticlockwise winding.
 * @public
 */
export class Mesh extends GraphicObject {
  constructor(options: MeshOptions) {
    const [rest, arrays] = splitOptions(options, new.target._options, triangleLists);
    super(rest);
    finishConstruction(this, () => setGeometry(this, arrays));
  }

  /**
   * Replaces some of its lists in place, and keeps the rest. No other node changes, and after an error nothing has. Without
   * `normals`, new positions or indices get smooth ones.
   */
  update(changes: MeshUpdate): this {
    updateGeometry(this, changes, triangleLists);
    return this;
  }
}

defineNode(Mesh, 'mesh');

/**
 * Line segments, which lights do not affect.
 * @public
 */
export class Lines extends GraphicObject {
  constructor(options: LinesOptions & LinesOwnOptions) {
    const [rest, arrays] = splitOptions(options, new.target._options, linesLists);
    super(rest);
    finishConstruction(this, () => setGeometry(this, arrays));
  }

  /**
   * Replaces some of its lists in place, as {@link Mesh.update} does.
   */
  update(changes: LinesUpdate): this {
    updateGeometry(this, changes, linesLists);
    return this;
  }
}

defineNode(Lines, 'lines', properties.Lines);

/**
 * A point cloud: a dot at each vertex, which lights do not affect.
 * @public
 */
export class Points extends GraphicObject {
  constructor(options: PointsOptions & PointsOwnOptions) {
    const [rest, arrays] = splitOptions(options, new.target._options, pointsLists);
    super(rest);
    finishConstruction(this, () => setGeometry(this, arrays));
  }

  /**
   * Replaces some of its lists in place, as {@link Mesh.update} does.
   */
  update(changes: PointsUpdate): this {
    updateGeometry(this, changes, pointsLists);
    return this;
  }
}

defineNode(Points, 'points', properties.Points);
