// The members of the empty interfaces here are generated from engine/schema/shapes.ts.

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
import { defineNode, finishConstruction } from '../nodes/scene-node.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';
import { setGeometry } from './mesh.js';

/**
 * Options for {@link Cube}.
 * @public
 */
export interface CubeOptions extends GraphicOptions {}

/**
 * Options for {@link Plane}.
 * @public
 */
export interface PlaneOptions extends GraphicOptions {}

/**
 * The dimensions of the round shapes. Each shape takes those that it has as properties.
 * @public
 */
export interface RoundOptions {}

/**
 * A box. By default its corners are at -1 and +1.
 * @public
 */
export class Cube extends GraphicObject {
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

defineNode(Cube, 'cube', properties.Cube);

/**
 * A flat rectangle that lies like a floor, facing +Y.
 * @public
 */
export class Plane extends GraphicObject {
  constructor(options?: PlaneOptions) {
    super(options);
  }
}

defineNode(Plane, 'plane', properties.Plane);

/**
 * A UV sphere, with its poles on Y.
 * @public
 */
export class Sphere extends GraphicObject {
  constructor(options?: GraphicOptions & Pick<RoundOptions, SphereOptionName>) {
    super(options);
  }
}

defineNode(Sphere, 'sphere', properties.Sphere);

/**
 * A closed cylinder along Y, centred on its origin.
 * @public
 */
export class Cylinder extends GraphicObject {
  constructor(options?: GraphicOptions & Pick<RoundOptions, CylinderOptionName>) {
    super(options);
  }
}

defineNode(Cylinder, 'cylinder', properties.Cylinder);

/**
 * A closed cone that points along +Y, with its origin at half its height.
 * @public
 */
export class Cone extends GraphicObject {
  constructor(options?: GraphicOptions & Pick<RoundOptions, ConeOptionName>) {
    super(options);
  }
}

defineNode(Cone, 'cone', properties.Cone);

/**
 * A torus (a ring) that lies flat, around Y.
 * @public
 */
export class Torus extends GraphicObject {
  constructor(options?: GraphicOptions & Pick<RoundOptions, TorusOptionName>) {
    super(options);
  }
}

defineNode(Torus, 'torus', properties.Torus);

/**
 * A cylinder along Y with round ends, centred on its origin.
 * @public
 */
export class Capsule extends GraphicObject {
  constructor(options?: GraphicOptions & Pick<RoundOptions, CapsuleOptionName>) {
    super(options);
  }
}

defineNode(Capsule, 'capsule', properties.Capsule);
