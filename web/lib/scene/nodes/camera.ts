import { wrongValue } from '../../errors.js';
import { registerKind } from '../../graph/graph-node.js';
import { propertiesOf } from '../../graph/property.js';
import { isOptions } from '../../values/options.js';
import type { Point4D, PointLike } from '../../values/point.js';
import { type NodeOptions, SceneNode } from './scene-node.js';

/**
 * Options for {@link Camera}. Each sets the property of its name.
 * @public
 */
export interface CameraOptions extends NodeOptions {
  /** The same as `position`: (0, 0, 5) by default. */
  location?: PointLike;
  /** The point that it keeps looking at, in its parent's space: the origin by default. */
  target?: PointLike | null;
  /** The up vector, used while it has a target, in its parent's space: +Y by default. */
  upVec?: PointLike;
  /** Perspective by default. An orthographic camera keeps things the same size at any distance. */
  projection?: 'perspective' | 'orthographic';
  /** A perspective camera's vertical field of view: 45 degrees by default. */
  fovY?: number;
  /** The height of an orthographic camera's view, in world units: 10 by default. */
  viewHeight?: number;
  /** The near clipping plane. Nothing nearer is drawn: 0.1 by default. */
  nearPlaneDistance?: number;
  /** The far clipping plane. Nothing further is drawn: 1000 by default. */
  farPlaneDistance?: number;
  /** Width divided by height. By default it is the canvas's. */
  aspectRatio?: number | null;
  /** How a view with an `aspectRatio` fills a canvas of another shape: `'stretch'` by default. */
  fit?: 'stretch' | 'contain';
}

const properties = propertiesOf(
  'camera',
  'target',
  'upVec',
  'projection',
  'fovY',
  'viewHeight',
  'nearPlaneDistance',
  'farPlaneDistance',
  'aspectRatio',
  'fit',
);

/**
 * A perspective or orthographic camera. It looks along its local -Z, and can be anywhere in the scene graph.
 * @public
 */
export class Camera extends SceneNode {
  /** @internal */
  static override readonly _kind: number = registerKind('camera', this);
  /** @internal */
  static override readonly _options: readonly string[] = [
    ...SceneNode._options,
    'location',
    ...Object.keys(properties),
  ];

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

  /**
   * The point that it keeps looking at, in its parent's space. Setting a rotation makes it null. Returns a live view.
   */
  get target(): Point4D | null {
    return properties.target.optionalPoint(this);
  }

  set target(value: PointLike | null) {
    properties.target.setTriple(this, value);
  }

  /** The up vector, used while it has a target, in its parent's space: +Y by default. Returns a live view. */
  get upVec(): Point4D {
    return properties.upVec.point(this);
  }

  set upVec(value: PointLike) {
    properties.upVec.setTriple(this, value);
  }

  /** Perspective by default. An orthographic camera keeps things the same size at any distance. */
  get projection(): 'perspective' | 'orthographic' {
    return properties.projection.choice(this);
  }

  set projection(value: 'perspective' | 'orthographic') {
    properties.projection.setText(this, value);
  }

  /** A perspective camera's vertical field of view: 45 degrees by default. */
  get fovY(): number {
    return properties.fovY.number(this);
  }

  set fovY(value: number) {
    properties.fovY.setNumber(this, value);
  }

  /** The height of an orthographic camera's view, in world units: 10 by default. */
  get viewHeight(): number {
    return properties.viewHeight.number(this);
  }

  set viewHeight(value: number) {
    properties.viewHeight.setNumber(this, value);
  }

  /** The near clipping plane. Nothing nearer is drawn: 0.1 by default. */
  get nearPlaneDistance(): number {
    return properties.nearPlaneDistance.number(this);
  }

  set nearPlaneDistance(value: number) {
    properties.nearPlaneDistance.setNumber(this, value);
  }

  /** The far clipping plane. Nothing further is drawn: 1000 by default. */
  get farPlaneDistance(): number {
    return properties.farPlaneDistance.number(this);
  }

  set farPlaneDistance(value: number) {
    properties.farPlaneDistance.setNumber(this, value);
  }

  /** Width divided by height. While it is null, the canvas's is used. */
  get aspectRatio(): number | null {
    return properties.aspectRatio.optionalNumber(this);
  }

  set aspectRatio(value: number | null) {
    properties.aspectRatio.setNumber(this, value);
  }

  /**
   * How a view with an `aspectRatio` fills a canvas of another shape. With `'contain'` nothing is stretched or cropped,
   * and more is seen at the sides, or above and below.
   */
  get fit(): 'stretch' | 'contain' {
    return properties.fit.choice(this);
  }

  set fit(value: 'stretch' | 'contain') {
    properties.fit.setText(this, value);
  }
}

export function checkCamera(name: string, camera: unknown): void {
  if (!(camera instanceof Camera)) throw wrongValue(name, 'a Camera', camera);
}
