/**
 * React components for FWGL's nodes. Put them inside a {@link Scene}.
 * @packageDocumentation
 */

export { useCanvas, useFrame, useScene } from './hooks.js';
export { Model, type ModelPropOptions } from './model.js';
export type { CommonProps, NodeComponent, NodeProps } from './node-component.js';
export {
  Arrow,
  Axes,
  Camera,
  Capsule,
  Cone,
  Cube,
  Cylinder,
  Extrusion,
  Frustum,
  Grid,
  Group,
  Joint,
  Label,
  Lathe,
  Light,
  Lines,
  Mesh,
  type OptionsOf,
  Plane,
  Points,
  Sphere,
  Sprite,
  Surface,
  Torus,
  Tube,
} from './nodes.js';
export { OrbitControls, type OrbitControlsProps } from './orbit-controls.js';
export { Pin, type PinProps } from './pin.js';
export { Primitive, type PrimitiveOptions } from './primitive.js';
export { Scene, type SceneProps } from './scene.js';
