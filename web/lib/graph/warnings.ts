// A scene's warnings, and those that a node keeps until it is in a scene.

import { failureOf, hasFailures } from '../assets/image-jobs.js';
import { type FwglError, reportLater } from '../errors.js';
import { platform } from '../platform.js';
import { WeakList } from '../values/weak-list.js';
import { type GraphNode, rootOf } from './graph-node.js';
import { imagesOf, watchImages } from './images.js';

type Root = GraphNode & { _warningLog?: WarningLog };

const nodesWithWarnings = new WeakList<GraphNode>();
/** Each node's, by message. */
const nodeWarnings = new WeakMap<GraphNode, Map<string, FwglError>>();

/** Gives a node warnings for whichever scene it ends up in. */
export function addWarnings(node: GraphNode, warnings: FwglError[]): void {
  if (warnings.length === 0) return;
  const known = nodeWarnings.get(node) ?? new Map<string, FwglError>();
  nodesWithWarnings.add(node);
  nodeWarnings.set(node, known);
  for (const warning of warnings) if (!known.has(warning.message)) known.set(warning.message, warning);
  const log = (rootOf(node) as Root)._warningLog;
  for (const { message } of warnings) log?.add(known.get(message) as FwglError);
}

export function warningLogOf(scene: GraphNode): WarningLog {
  const root: Root = scene;
  root._warningLog ??= new WarningLog(scene);
  return root._warningLog;
}

export class WarningLog {
  readonly scene: GraphNode;
  readonly warnings = new Set<FwglError>();
  readonly listeners = new Set<(warning: FwglError) => void>();

  constructor(scene: GraphNode) {
    this.scene = scene;
  }

  /** Returns a function that removes the listener. */
  listen(listener: (warning: FwglError) => void): () => void {
    this.listeners.add(listener);
    watchImages(this);
    return () => void this.listeners.delete(listener);
  }

  add(warning: FwglError): void {
    if (this.warnings.has(warning)) return;
    this.warnings.add(warning);
    if (this.listeners.size === 0) platform.warn(warning);
    for (const listener of [...this.listeners]) {
      try {
        listener(warning);
      } catch (error) {
        reportLater(error);
      }
    }
  }

  /** For a fault that is found again and again, by each canvas or each save. Its message tells it apart. */
  addOnce(warning: FwglError): void {
    if (![...this.warnings].some(({ message }) => message === warning.message)) this.add(warning);
  }

  /** Textures and models load outside any scene, so a scene learns of their faults by looking at what it holds. */
  gather(): void {
    for (const node of nodesWithWarnings.items()) {
      if (rootOf(node) === this.scene) for (const warning of nodeWarnings.get(node)?.values() ?? []) this.add(warning);
    }
    if (!hasFailures()) return;
    for (const image of imagesOf(this.scene)) {
      const failure = failureOf(image);
      if (failure) this.add(failure);
    }
  }

  onImageSettled(): void {
    this.gather();
  }
}
