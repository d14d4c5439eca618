import { registerKind } from '../../graph/graph-node.js';
import { Property, propertiesOf, spread } from '../../graph/property.js';
import type { ColorLike } from '../../values/color.js';
import { flatten, type NumberList } from '../../values/lists.js';
import { isOptions } from '../../values/options.js';
import { type PairLike, type Point4D, type PointLike, toTriple } from '../../values/point.js';
import { finishConstruction } from '../nodes/scene-node.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';
import { setGeometry } from './mesh.js';

/**
 * Options for {@link Cube}.
 * @public
 */
export interface CubeOptions extends GraphicOptions {
  /** Its width, height and depth, or one number for all three: 2 by default. */
  size?: number | PointLike;
}

/**
 * Options for {@link Plane}.
 * @public
 */
export interface PlaneOptions extends GraphicOptions {
  /** Its width and depth, or one number for both: 2 by default. */
  size?: number | PairLike;
}

/**
 * The dimensions of the round shapes. Each shape takes those that it has as properties.
 * @public
 */
export interface RoundOptions {
  /** 1 by default, or 0.5 for a capsule. A torus's is measured to the middle of its tube. */
  radius?: number;
  /** The radius of a tapering cylinder's top. By default both ends have `radius`. */
  topRadius?: number | null;
  /** The length along Y, from end to end: 2 by default. */
  height?: number;
  /** The radius of a torus's tube: 0.4 by default. */
  tube?: number;
  /** The number of segments around its axis: 32 by default. */
  segments?: number;
  /** The number of rings from pole to pole, or around a torus's tube: 16 by default. */
  rings?: number;
}

const properties = {
  cubeSize: new Property('cube', 'size'),
  planeSize: new Property('plane', 'size'),
  ...propertiesOf('cylinder', 'radius', 'topRadius', 'height', 'segments'),
  ...propertiesOf('torus', 'tube', 'rings'),
};

/**
 * A box. By default its corners are at -1 and +1.
 * @public
 */
export class Cube extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('cube', this);
  /** @internal */
  static override readonly _options: readonly string[] = [...GraphicObject._options, 'size'];

  constructor(options?: CubeOptions);
  /** @param vertices - 24 points or 72 numbers: four points for each face, in any order. */
  constructor(vertices?: NumberList | null, color?: ColorLike | null, id?: string | null);
  constructor(vertices?: NumberList | CubeOptions | null, color?: ColorLike | null, id?: string | null) {
    const hasOptions = isOptions(vertices);
    const positional = color == null && id == null ? undefined : { color: color ?? undefined, id: id ?? undefined };
    super(hasOptions ? vertices : positional);
    if (!hasOptions && vertices != null)
      finishConstruction(this, () => setGeometry(this, [flatten('vertices', vertices, toTriple)]));
  }

  /**
   * Its width, height and depth: 2 by default. Unlike its scale, this does not affect its children. Returns a live
   * view.
   */
  get size(): Point4D {
    return properties.cubeSize.point(this);
  }

  set size(value: number | PointLike) {
    properties.cubeSize.setTriple(this, spread(value, 3));
  }
}

/**
 * A flat rectangle that lies like a floor, facing +Y.
 * @public
 */
export class Plane extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('plane', this);
  /** @internal */
  static override readonly _options: readonly string[] = [...GraphicObject._options, 'size'];

  constructor(options?: PlaneOptions) {
    super(options);
  }

  /** Its width (x) and depth (y): 2 by 2 by default. Returns a live view. */
  get size(): Point4D {
    return properties.planeSize.point(this);
  }

  set size(value: number | PairLike) {
    properties.planeSize.setPair(this, spread(value, 2));
  }
}

/**
 * A UV sphere, with its poles on Y.
 * @public
 */
export class Sphere extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('sphere', this);
  /** @internal */
  static override readonly _options: readonly string[] = [...GraphicObject._options, 'segments', 'rings', 'radius'];

  constructor(options?: GraphicOptions & Pick<RoundOptions, 'segments' | 'rings' | 'radius'>) {
    super(options);
  }

  /** Its radius: 1 by default. */
  get radius(): number {
    return properties.radius.number(this);
  }

  set radius(value: number) {
    properties.radius.setNumber(this, value);
  }

  /** The number of segments around its axis: 32 by default. */
  get segments(): number {
    return properties.segments.number(this);
  }

  set segments(value: number) {
    properties.segments.setNumber(this, value);
  }

  /** The number of rings from pole to pole: 16 by default. */
  get rings(): number {
    return properties.rings.number(this);
  }

  set rings(value: number) {
    properties.rings.setNumber(this, value);
  }
}

/**
 * A closed cylinder along Y, centred on its origin.
 * @public
 */
export class Cylinder extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('cylinder', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...GraphicObject._options,
    'segments',
    'topRadius',
    'height',
    'radius',
  ];

  constructor(options?: GraphicOptions & Pick<RoundOptions, 'segments' | 'topRadius' | 'height' | 'radius'>) {
    super(options);
  }

  /** Its radius: 1 by default. */
  get radius(): number {
    return properties.radius.number(this);
  }

  set radius(value: number) {
    properties.radius.setNumber(this, value);
  }

  /** The radius of its top, if it tapers. While it is null, both ends have `radius`. */
  get topRadius(): number | null {
    return properties.topRadius.optionalNumber(this);
  }

  set topRadius(value: number | null) {
    properties.topRadius.setNumber(this, value);
  }

  /** Its height: 2 by default. */
  get height(): number {
    return properties.height.number(this);
  }

  set height(value: number) {
    properties.height.setNumber(this, value);
  }

  /** The number of segments around its axis: 32 by default. */
  get segments(): number {
    return properties.segments.number(this);
  }

  set segments(value: number) {
    properties.segments.setNumber(this, value);
  }
}

/**
 * A closed cone that points along +Y, with its origin at half its height.
 * @public
 */
export class Cone extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('cone', this);
  /** @internal */
  static override readonly _options: readonly string[] = [...GraphicObject._options, 'segments', 'height', 'radius'];

  constructor(options?: GraphicOptions & Pick<RoundOptions, 'segments' | 'height' | 'radius'>) {
    super(options);
  }

  /** The radius of its base: 1 by default. */
  get radius(): number {
    return properties.radius.number(this);
  }

  set radius(value: number) {
    properties.radius.setNumber(this, value);
  }

  /** Its height: 2 by default. */
  get height(): number {
    return properties.height.number(this);
  }

  set height(value: number) {
    properties.height.setNumber(this, value);
  }

  /** The number of segments around its axis: 32 by default. */
  get segments(): number {
    return properties.segments.number(this);
  }

  set segments(value: number) {
    properties.segments.setNumber(this, value);
  }
}

/**
 * A torus (a ring) that lies flat, around Y.
 * @public
 */
export class Torus extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('torus', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...GraphicObject._options,
    'segments',
    'rings',
    'tube',
    'radius',
  ];

  constructor(options?: GraphicOptions & Pick<RoundOptions, 'segments' | 'rings' | 'tube' | 'radius'>) {
    super(options);
  }

  /** From its centre to the middle of its tube: 1 by default. */
  get radius(): number {
    return properties.radius.number(this);
  }

  set radius(value: number) {
    properties.radius.setNumber(this, value);
  }

  /** The tube's own radius: 0.4 by default. */
  get tube(): number {
    return properties.tube.number(this);
  }

  set tube(value: number) {
    properties.tube.setNumber(this, value);
  }

  /** The number of segments around its axis: 32 by default. */
  get segments(): number {
    return properties.segments.number(this);
  }

  set segments(value: number) {
    properties.segments.setNumber(this, value);
  }

  /** The number of segments around its tube: 16 by default. */
  get rings(): number {
    return properties.rings.number(this);
  }

  set rings(value: number) {
    properties.rings.setNumber(this, value);
  }
}

/**
 * A cylinder along Y with round ends, centred on its origin.
 * @public
 */
export class Capsule extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('capsule', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...GraphicObject._options,
    'segments',
    'rings',
    'height',
    'radius',
  ];

  constructor(options?: GraphicOptions & Pick<RoundOptions, 'segments' | 'rings' | 'height' | 'radius'>) {
    super(options);
  }

  /** Its radius: 0.5 by default. */
  get radius(): number {
    return properties.radius.number(this);
  }

  set radius(value: number) {
    properties.radius.setNumber(this, value);
  }

  /** From tip to tip: 2 by default. It is never drawn shorter than its diameter. */
  get height(): number {
    return properties.height.number(this);
  }

  set height(value: number) {
    properties.height.setNumber(this, value);
  }

  /** The number of segments around its axis: 32 by default. */
  get segments(): number {
    return properties.segments.number(this);
  }

  set segments(value: number) {
    properties.segments.setNumber(this, value);
  }

  /** The number of rings in its two ends together: 16 by default. */
  get rings(): number {
    return properties.rings.number(this);
  }

  set rings(value: number) {
    properties.rings.setNumber(this, value);
  }
}
