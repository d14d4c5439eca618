// What the game systems share. It is one download, fwgl-systems.js, so they import this file and no other of its folder.
export { Component } from './component.js';
export { referencedItems } from './declarations.js';
export { define } from './define.js';
export { addDerived, disposeDerived, reshape } from './derived.js';
export type { Attribute, Element, Elements } from './elements.js';
export { readComponents } from './files.js';
export { GpuData, setCopies, texelFunction } from './gpu-data.js';
export { componentsOn, remember, settle } from './lifecycle.js';
export {
  host,
  isShown,
  nameOfNode,
  type Owner,
  sceneOf,
  startEngine,
  startModule,
  subtreeOf,
  suggestion,
} from './runtime.js';
export { checkImage, checkSound } from './signatures.js';
export { Simulation, type System, type Water } from './simulation.js';
export { handlesOf, placeLength, readPlaces, type Triangles, trianglesOf, writePlaces } from './transforms.js';
export { checkValue, readNumbers } from './values.js';
