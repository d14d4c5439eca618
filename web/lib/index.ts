/**
 * FWGL, a 3D engine for the web. Call {@link init} once, then build a {@link Scene} and draw it.
 * Angles are degrees, time is seconds, +Y is up, and the axes are right-handed.
 * @packageDocumentation
 */

import { installHints } from './hints/install.js';

export type { Action } from './animation/action.js';
export { Controller } from './animation/controller.js';
export type {
  ActionOptions,
  AddClipsOptions,
  AnimatedValue,
  BoneMask,
  Clip,
  ClipDefinition,
  ControllerDefinition,
  LayerDefinition,
  PlayMode,
  PlayOptions,
  StateDefinition,
  TimingOptions,
  TrackDefinition,
  TransitionDefinition,
  TweenOptions,
} from './animation/definitions.js';
export { Playback } from './animation/player.js';
export { loadAnimation } from './animation/start.js';
export type { Pixels } from './assets/images.js';
export type { PageImage } from './assets/page-images.js';
export type { Canvas } from './canvases.js';
export { type ErrorCode, FwglError } from './errors.js';
export type { AddOptions, Measures } from './graph/container.js';
export type { NodeData } from './graph/node-data.js';
export type { Attachment } from './graph/plugins.js';
export type {
  AlphaMode,
  Fog,
  LayerBlend,
  LightingModel,
  LightType,
  PointShape,
  ToneMapping,
  TweenValues,
  Wrap,
} from './graph/schema.generated.js';
export { Controls, type ControlsOptions } from './input/controls.js';
export { DragControls, type DragOptions } from './input/drag-controls.js';
export { FollowCamera, type FollowOptions } from './input/follow-camera.js';
export { InputReader, type KeyName, type PointerState } from './input/input-reader.js';
export { FirstPersonControls, FlyControls, type MovingOptions } from './input/moving-controls.js';
export { OrbitControls, type OrbitView } from './input/orbit-controls.js';
export type { OrbitOptions, OrbitSettings } from './input/orbit-settings.js';
export { Pin, type PinOptions } from './input/pin.js';
export { loadAction } from './loaders/action.js';
export type { LoadOptions } from './loaders/load.js';
export { type FileSource, loadModel, loadScene, type ModelOptions } from './loaders/models.js';
export type { Progress } from './loaders/progress.js';
export { XMLReader } from './loaders/xml-reader.js';
export { Spline, type SplineOptions } from './math/spline.js';
export { type InitOptions, init, type MemoryUse, memoryUse } from './native/engine.js';
export type { WasmSource } from './native/wasm.js';
export type { FrameStats } from './renderer/canvas-renderer.js';
export type { Loop } from './renderer/frame-loop.js';
export type { PointerRay, ScreenPoint } from './renderer/projection.js';
export type { Resolver } from './resolvers.js';
export type { SceneOptions } from './scene/environment.js';
export type { Hit, PointerLike } from './scene/inspection.js';
export { Material } from './scene/materials/material.js';
export type {
  MaterialMaps,
  MaterialOptions,
  UniformValue,
} from './scene/materials/material-options.js';
export { PostEffect, type PostEffectOptions } from './scene/materials/post-effect.js';
export { Shader } from './scene/materials/shader.js';
export { Texture, type TextureLike, type TextureOptions } from './scene/materials/texture.js';
export { Model } from './scene/model.js';
export { Camera, type CameraOptions } from './scene/nodes/camera.js';
export type { FrameOptions } from './scene/nodes/framing.js';
export { type Dof, Joint, type JointOptions } from './scene/nodes/joint.js';
export { Light, type LightOptions } from './scene/nodes/light.js';
export type { NodeEvent, NodeEventName } from './scene/nodes/node-events.js';
export { type NodeOptions, type NodeReference, type ReachOptions, SceneNode } from './scene/nodes/scene-node.js';
export type { PickOptions, RaycastOptions } from './scene/ray-filter.js';
export { type Picture, type RenderOptions, renderPixels, renderPng, renderSvg } from './scene/render.js';
/** @internal */
export { runtime as _runtime } from './scene/runtime.js';
export { type RunOptions, Scene, type SceneOrNode } from './scene/scene.js';
export { type CardOptions, Label, type LabelOptions, Sprite, type SpriteOptions } from './scene/shapes/billboards.js';
export type { Geometry, LinesUpdate, MeshUpdate, PointsUpdate } from './scene/shapes/geometry.js';
export { GraphicObject, type GraphicOptions } from './scene/shapes/graphic-object.js';
export {
  Arrow,
  type ArrowOptions,
  Axes,
  type AxesOptions,
  Frustum,
  type FrustumOptions,
  Grid,
  type GridOptions,
} from './scene/shapes/helpers.js';
export { Lines, type LinesOptions, Mesh, type MeshOptions, Points, type PointsOptions } from './scene/shapes/mesh.js';
export {
  Capsule,
  Cone,
  Cube,
  type CubeOptions,
  Cylinder,
  Plane,
  type PlaneOptions,
  type RoundOptions,
  Sphere,
  Torus,
} from './scene/shapes/primitives.js';
export { ProceduralShape } from './scene/shapes/procedural.js';
export { Surface, type SurfaceOptions, type SurfaceUpdate } from './scene/shapes/surface.js';
export {
  Extrusion,
  type ExtrusionOptions,
  Lathe,
  type LatheOptions,
  type PathLike,
  Tube,
  type TubeOptions,
} from './scene/shapes/swept.js';
export type { SnapshotOptions } from './scene/snapshot.js';
export { Color, type ColorLike } from './values/color.js';
export type { ClipPlane, ClipPlaneLike } from './values/list-text.js';
export type { NumberList } from './values/lists.js';
export { type Bounds, type PairLike, Point4D, type PointLike } from './values/point.js';
export { writeArchive, writeGlb } from './writers/binary.js';
export type { SaveOptions } from './writers/report.js';
export { type WriteOptions, XMLWriter } from './writers/xml-writer.js';

// In a production build the `try` is empty, so the bundler drops the `catch` and all of the hints. With no bundler there
// is no `process`, which throws too.
try {
  if (process.env.NODE_ENV !== 'production') throw 0;
} catch {
  installHints();
}
