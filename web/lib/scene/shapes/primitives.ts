import { registerKind } from '../../graph/graph-node.js';
import { defineProperties } from '../../graph/property.js';
import {
  type CapsuleOptionName,
  type ConeOptionName,
  type CylinderOptionName,
  properties,
  type SphereOptionName,
  type TorusOptionName,
} from '../../graph/schema.generated.js';
import type { ColorLike } from '../../values/color.js';
import { flatten, type NumberList } from '../../values/lists.js';
import { isOptions } from '../../values/options.js';
import { toTriple } from '../../values/point.js';
import { finishConstruction } from '../nodes/scene-node.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';
import { setGeometry } from './mesh.js';

/**
 * Options for {@link Cube}.
 * @public
 */
export interface CubeOptions extends GraphicOptions {
  // engine/schema/shapes.ts gives the members.
}

/**
 * Options for {@link Plane}.
 * @public
 */
export interface PlaneOptions extends GraphicOptions {
  // engine/schema/shapes.ts gives the members.
}

/**
 * The dimensions of the round shapes. Each shape takes those that it has as properties.
 * @public
 */
export interface RoundOptions {
  // engine/schema/shapes.ts gives the members.
}

/**
 * A box. By default its corners are at -1 and +1.
 * @public
 */
export class Cube extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('cube', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...GraphicObject._options,
    ...defineProperties(this, properties.Cube),
  ];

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
}

/**
 * A flat rectangle that lies like a floor, facing +Y.
 * @public
 */
export class Plane extends GraphicObject {
  /** @internal */
  static override readonly _kind: number = registerKind('plane', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...GraphicObject._options,
    ...defineProperties(this, properties.Plane),
  ];

  constructor(options?: PlaneOptions) {
    super(options);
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
  static override readonly _options: readonly string[] = [
    ...GraphicObject._options,
    ...defineProperties(this, properties.Sphere),
  ];

  constructor(options?: GraphicOptions & Pick<RoundOptions, SphereOptionName>) {
    super(options);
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
    ...defineProperties(this, properties.Cylinder),
  ];

  constructor(options?: GraphicOptions & Pick<RoundOptions, CylinderOptionName>) {
    super(options);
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
  static override readonly _options: readonly string[] = [
    ...GraphicObject._options,
    ...defineProperties(this, properties.Cone),
  ];

  constructor(options?: GraphicOptions & Pick<RoundOptions, ConeOptionName>) {
    super(options);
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
    ...defineProperties(this, properties.Torus),
  ];

  constructor(options?: GraphicOptions & Pick<RoundOptions, TorusOptionName>) {
    super(options);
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
    ...defineProperties(this, properties.Capsule),
  ];

  constructor(options?: GraphicOptions & Pick<RoundOptions, CapsuleOptionName>) {
    super(options);
  }
}
