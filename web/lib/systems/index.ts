// What the game systems share. It is one download, fwgl-systems.js, so they import this file and no other of its
// folder.
export type { Ray } from '../graph/plugins.js';
export { Component, componentsOn, registerComponent } from './component.js';
export { define } from './define.js';
export { addDerived, disposeDerived } from './derived.js';
export type { Attribute, Element, Elements } from './elements.js';
export { readComponents } from './files.js';
export { DataTexture, setInstanceCount, texelFunction } from './gpu-data.js';
export { flushLifecycle } from './lifecycle.js';
export {
  isShown,
  nameOfNode,
  type Owner,
  runtime,
  sceneOf,
  startEngine,
  subtreeOf,
  suggestion,
} from './runtime.js';
export { checkImage, checkSound } from './signatures.js';
export { Simulation, type System, type Water } from './simulation.js';
export { referencedItems } from './stored-components.js';
export { castRayAtMesh, type SurfaceHit } from './surfaces.js';
export {
  handlesOf,
  readTransforms,
  type Triangles,
  transformLength,
  trianglesOf,
  writeTransforms,
} from './transforms.js';
export { checkValue, readValue } from './values.js';
export { exchangeWith, WasmLoader } from './wasm-loader.js';
