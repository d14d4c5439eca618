import { wrongValue } from '../errors.js';
import { engine, native } from '../native/engine.js';
import { toChannels } from '../values/color.js';
import { flatten, type NumberList } from '../values/lists.js';
import { toPair, toTriple } from '../values/point.js';
import { registerKind } from './branch.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';
import { checkOptions, isOptions } from './options.js';
import { setUp } from './scene-node.js';

/**
 * For {@link Lines} and {@link Points}.
 * @public
 */
export interface LinesOptions extends GraphicOptions {
  /** x, y and z of each vertex. */
  positions: NumberList;
  /** Vertex numbers from 0: two for each line, or three for each triangle. Without it, vertices are taken in order. */
  indices?: ArrayLike<number>;
  /** Red, green, blue and optionally alpha for each vertex. They multiply the object's colour. */
  colors?: NumberList;
}

/**
 * For {@link Mesh}.
 * @public
 */
export interface MeshOptions extends LinesOptions {
  /** Without these, triangles that share a vertex are shaded smoothly across it. */
  normals?: NumberList;
  /** u and v of each vertex, from the image's bottom left. */
  uvs?: NumberList;
}

/** In the order that the engine takes them. */
const lists = { positions: toTriple, indices: undefined, normals: toTriple, uvs: toPair, colors: toChannels };

export function setGeometry(node: GraphicObject, arrays: ArrayLike<number>[]): void {
  engine.sendLists(Object.keys(lists).map((_, i) => arrays[i] ?? []));
  native.setMeshArrays(node._handle);
}

function splitOptions(options: unknown, listNames: string[]): [GraphicOptions, ArrayLike<number>[]] {
  if (!isOptions(options) || !options.positions)
    throw wrongValue('The options', 'an object such as { positions: [...] }', options);
  checkOptions(options, [...GraphicObject._options, ...listNames]);
  const rest = Object.fromEntries(Object.entries(options).filter(([name]) => !(name in lists)));
  return [rest, Object.entries(lists).map(([name, readItem]) => flatten(name, options[name] ?? [], readItem))];
}

/**
 * Triangles of your own. Each faces the side from which its corners run anticlockwise. The arrays are copied.
 * @public
 */
export class Mesh extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('mesh', this);

  constructor(options: MeshOptions) {
    const [rest, arrays] = splitOptions(options, Object.keys(lists));
    super(rest);
    setUp(this, () => setGeometry(this, arrays));
  }
}

/**
 * Straight lines, one pixel wide, which lights do not affect.
 * @public
 */
export class Lines extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('lines', this);

  constructor(options: LinesOptions) {
    const [rest, arrays] = splitOptions(options, ['positions', 'indices', 'colors']);
    super(rest);
    setUp(this, () => setGeometry(this, arrays));
  }
}

/**
 * A dot at each vertex, three pixels wide, which lights do not affect.
 * @public
 */
export class Points extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('points', this);

  constructor(options: LinesOptions) {
    const [rest, arrays] = splitOptions(options, ['positions', 'indices', 'colors']);
    super(rest);
    setUp(this, () => setGeometry(this, arrays));
  }
}
