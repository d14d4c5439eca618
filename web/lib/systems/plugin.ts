// The one plugin through which all game systems take part in the scene graph's phases.

import type { GraphNode } from '../graph/graph-node.js';
import type { Plugin } from '../graph/plugins.js';
import { fetchFiles } from './archived-files.js';
import { expandBounds } from './bounds.js';
import { componentsIn, componentsOn } from './component.js';
import { copy } from './files.js';
import { flushLifecycle, queueLifecycle } from './lifecycle.js';
import { type Owner, runtime } from './runtime.js';
import { Simulation } from './simulation.js';
import { storeAddedAndRemoved } from './stored-components.js';
import { castRay } from './surfaces.js';

function simulationOf(scene: GraphNode): Simulation | undefined {
  flushLifecycle();
  return Simulation.find(scene as Owner);
}

function queueSubtree(top: GraphNode): void {
  for (const component of componentsIn(top as Owner)) queueLifecycle(component);
}

export const systemsPlugin: Plugin = {
  componentsOf: (node) => componentsOn(node as Owner),
  nodeMoved: queueSubtree,
  beforeDispose(top) {
    if (Simulation.find(top as Owner))
      queueMicrotask(() => runtime.isRunning() && top.disposed && simulationOf(top)?.end());
    queueSubtree(top);
  },
  flushReferences: storeAddedAndRemoved,
  expandBounds: (top, bounds) => expandBounds(top as Owner, bounds),
  castRay(scene, getRay, accepts) {
    const surfaces = simulationOf(scene)?.surfaces;
    return surfaces?.size
      ? castRay(
          [...surfaces].filter(({ node }) => accepts(node)),
          getRay(),
        )
      : null;
  },

  fixedUpdate(scene, seconds) {
    const simulation = simulationOf(scene);
    // An invalid time is passed on, for the engine to report.
    return simulation && seconds >= 0 && seconds <= 1e30 ? simulation.fixedUpdate(seconds, flushLifecycle) : seconds;
  },
  lateUpdate: (scene, seconds) => simulationOf(scene)?.lateUpdate(seconds),
  aroundDraw(scene, viewport, draw) {
    const simulation = simulationOf(scene);
    return simulation ? simulation.aroundDraw(viewport, draw) : draw();
  },

  fetchFiles: (top) => fetchFiles(top as Owner),
  bakeMeshes(top) {
    flushLifecycle();
    return componentsIn(top as Owner).flatMap(
      (each) => each._bakeMesh?.().then((mesh) => ({ owner: each.node, mesh })) ?? [],
    );
  },
  aroundCopy: (top, work) => copy(top as Owner, work),
  ready: async (scene) => simulationOf(scene)?.ready(),
};
