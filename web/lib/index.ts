/**
 * FWGL, a 3D engine for the web. Call {@link init} once, then build a {@link Scene} and draw it.
 * Angles are degrees, time is seconds, +Y is up, and the axes are right-handed.
 * @packageDocumentation
 */
export { type Action, loadAction } from './animation/action.js';
export { Controller } from './animation/controller.js';
export type {
  ActionOptions,
  AnimatedValue,
  BoneMask,
  Clip,
  ClipDefinition,
  ControllerDefinition,
  LayerDefinition,
  PlayOptions,
  StateDefinition,
  TimingOptions,
  TrackDefinition,
  TransitionDefinition,
  TweenOptions,
} from './animation/definitions.js';
export { Playback } from './animation/player.js';
export { loadAnimation } from './animation/start.js';
export type { Canvas } from './canvases.js';
export type { Loop } from './display/loop.js';
export { type Picture, type RenderOptions, renderPixels, renderPng, renderSvg } from './display/render.js';
export type { FrameStats } from './display/surface.js';
export { type ErrorCode, FwglError } from './errors.js';
export { Controls, type ControlsOptions } from './input/controls.js';
export { InputReader, type KeyName, type PointerState } from './input/input-reader.js';
export { FirstPersonControls, FlyControls, type MovingOptions } from './input/moving-controls.js';
export { OrbitControls, type OrbitOptions } from './input/orbit-controls.js';
export type { LoadOptions } from './loading/load.js';
export { type FileSource, loadModel, loadScene, type ModelOptions } from './loading/models.js';
export type { PageImage } from './loading/page-images.js';
export type { Progress } from './loading/progress.js';
export { XMLReader } from './loading/xml-reader.js';
export { type InitOptions, init, type MemoryUse, memoryUse } from './native/engine.js';
export type { WasmSource } from './native/wasm.js';
export { writeArchive, writeGlb } from './saving/binary.js';
export type { SaveOptions } from './saving/report.js';
export { type WriteOptions, XMLWriter } from './saving/xml-writer.js';
export type { Bounds, Measures } from './scene/branch.js';
export { Camera, type CameraOptions } from './scene/camera.js';
export { type CardOptions, Label, type LabelOptions, Sprite, type SpriteOptions } from './scene/cards.js';
export { GraphicObject, type GraphicOptions } from './scene/graphic-object.js';
export type { Attachment } from './scene/hooks.js';
export type { Hit, PointerLike } from './scene/inspection.js';
export { type Dof, Joint, type JointOptions } from './scene/joint.js';
export { Light, type LightOptions, type LightType } from './scene/light.js';
export { Material } from './scene/material.js';
export type {
  AlphaMode,
  LayerBlend,
  LightingModel,
  MaterialMaps,
  MaterialOptions,
  UniformValue,
} from './scene/material-options.js';
export { Lines, type LinesOptions, Mesh, type MeshOptions, Points } from './scene/mesh.js';
export { Model } from './scene/model.js';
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
} from './scene/primitives.js';
export type { NodeReference } from './scene/references.js';
export { Scene } from './scene/scene.js';
export { type NodeOptions, type ReachOptions, SceneNode } from './scene/scene-node.js';
export type { Fog, ToneMapping } from './scene/scenery.js';
export { Shader } from './scene/shader.js';
export { type Pixels, Texture, type TextureOptions, type Wrap } from './scene/texture.js';
export { Color, type ColorLike } from './values/color.js';
export type { NumberList } from './values/lists.js';
export { type PairLike, Point4D, type PointLike } from './values/point.js';
