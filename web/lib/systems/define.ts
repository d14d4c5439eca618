// Ties a class to its element, and the systems to the engine.
import type { Hooks } from '../graph/plugins.js';
import { fetchFiles } from './archived-files.js';
import { withComponents } from './bounds.js';
import type { Component } from './component.js';
import { declareAddedAndRemoved } from './declarations.js';
import type { Element } from './elements.js';
import { type ComponentClass, classes, copy } from './files.js';
import { componentsOn, flushLifecycle, noteMove } from './lifecycle.js';
import { type Owner, runtime } from './runtime.js';
import { Simulation } from './simulation.js';

function simulationOf(scene: object): Simulation | undefined {
  flushLifecycle();
  return Simulation.find(scene as Owner);
}

const drawn: (Simulation | undefined)[] = [];

const hooks: Required<Hooks> = {
  components: (node) => componentsOn(node as Owner),
  moved: (top) => noteMove(top as Owner),
  declare: declareAddedAndRemoved,
  bounds: (top, measured) => withComponents(top as Owner, measured),
  update(scene, seconds) {
    const simulation = simulationOf(scene);
    // The engine says what is wrong with the rest.
    if (simulation && seconds >= 0 && seconds <= 1e30 && !scene.disposed) simulation.update(seconds);
    else runtime.advance(scene, seconds);
  },
  beforeDraw(scene, camera, width, height) {
    // `afterDraw` takes one off even if settling throws.
    drawn.push(undefined);
    const simulation = simulationOf(scene);
    drawn[drawn.length - 1] = simulation;
    simulation?.beforeDraw(camera, width, height);
  },
  afterDraw: () => drawn.pop()?.interpolation.restore(),
  copy: (top, work) => copy(top as Owner, work),
  fetchFiles: (top) => fetchFiles(top as Owner),
  ready: async (scene) => simulationOf(scene)?.ready(),
};

/** Gives the class a property for each attribute and list, which it should `declare` with its type and its comment. */
export function define(type: ComponentClass, name: string, element: Element): void {
  Object.assign(runtime.hooks, hooks);
  Object.assign(type, { _name: name, _element: element });
  classes.set(name, type);
  for (const key of [...Object.keys(element.attributes), ...Object.keys(element.lists ?? {})]) {
    const isReference = element.attributes[key]?.reference;
    Object.defineProperty(type.prototype, key, {
      get(this: Component): unknown {
        return isReference ? this._getReference(key) : this._values[key];
      },
      set(this: Component, value: unknown): void {
        this._set(key, value);
      },
    });
  }
}
