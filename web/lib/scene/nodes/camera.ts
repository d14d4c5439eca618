import { wrongValue } from '../../errors.js';
import type { GraphNode } from '../../graph/graph-node.js';
import { properties } from '../../graph/schema.generated.js';
import { cameraMatrix } from '../../renderer/projection.js';
import { defaultViewport } from '../../renderer/viewport.js';
import { isOptions } from '../../values/options.js';
import type { Point4D, PointLike } from '../../values/point.js';
import { drawnAspectOf, type FrameOptions, frame } from './framing.js';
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

  /** The view matrix, from world space to the camera's: 16 numbers in column-major order. Returns a copy. */
  get viewMatrix(): number[] {
    return cameraMatrix(this, { ...defaultViewport, camera: this }, 'view');
  }

  /**
   * The projection matrix, from the camera's space to clip space, with depth from -1 to 1 as in OpenGL: 16 numbers in
   * column-major order. It is for the canvas on which the camera or its scene was drawn, and before any for 800 by 600.
   */
  get projectionMatrix(): number[] {
    const aspect = drawnAspectOf(this);
    // The engine takes whole pixels.
    const size = aspect && { width: Math.round(aspect * 720720), height: 720720 };
    return cameraMatrix(this, { ...defaultViewport, ...(size || {}), camera: this }, 'projection');
  }

  /**
   * Aims it at a node or a scene, and moves it until that fills the picture. Hidden descendants do not count. An
   * orthographic camera changes its `viewHeight`, and the near and far planes move if they must. Before the first draw
   * the picture's shape is unknown, so that draw corrects the fit.
   */
  frame(node: GraphNode, options: FrameOptions = {}): this {
    frame(this, node, options);
    return this;
  }
}

defineNode(Camera, 'camera', properties.Camera, ['location']);

export function checkCamera(name: string, camera: unknown): void {
  if (!(camera instanceof Camera)) throw wrongValue(name, 'a Camera', camera);
}
