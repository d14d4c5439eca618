import { wrongValue } from '../../errors.js';
import { properties } from '../../graph/schema.generated.js';
import { isOptions } from '../../values/options.js';
import type { Point4D, PointLike } from '../../values/point.js';
import { defineNode, type NodeOptions, SceneNode } from './scene-node.js';

/**
 * Options for {@link Camera}. Each sets the property of its name.
 * @public
 */
export interface CameraOptions extends NodeOptions {
  /** The same as `position`: (0, 0, 5) by default. */
  location?: PointLike;
}

/**
 * A perspective or orthographic camera. It looks along its local -Z, and can be anywhere in the scene graph.
 * @public
 */
export class Camera extends SceneNode {
  /** By default it is at (0, 0, 5) and looks at the origin, with +Y up. */
  constructor(location?: PointLike, target?: PointLike, upVec?: PointLike);
  constructor(options: CameraOptions);
  constructor(location?: PointLike | CameraOptions, target?: PointLike, upVec?: PointLike) {
    super((isOptions(location) ? location : { location, target, upVec }) as CameraOptions);
  }

  /** The same as its position. */
  get location(): Point4D {
    return this.position;
  }

  set location(value: PointLike) {
    this.position = value;
  }
}

defineNode(Camera, 'camera', properties.Camera, ['location']);

export function checkCamera(name: string, camera: unknown): void {
  if (!(camera instanceof Camera)) throw wrongValue(name, 'a Camera', camera);
}
