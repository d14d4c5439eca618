import { FwglError, Pin, type Scene, type SceneNode } from 'fwgl';
import { type Dimension, parseQuantities } from './attributes.js';
import type { OpenedScene } from './open-scene.js';

export const hotspotAttributes = ['slot', 'data-position', 'data-normal', 'data-node', 'data-always-visible'];

export function hotspotsIn(host: HTMLElement): HTMLElement[] {
  return [...host.children].filter((child): child is HTMLElement => child.slot.startsWith('hotspot'));
}

function pointIn(element: HTMLElement, name: 'position' | 'normal'): number[] | undefined {
  const text = element.dataset[name];
  try {
    const lengths = new Array<Dimension>(3).fill('length');
    return text ? parseQuantities(text, lengths, '0 1 0').map((each) => each?.value ?? 0) : undefined;
  } catch (error) {
    throw new FwglError('INVALID_ARGUMENT', `A hotspot has data-${name}="${text}". ${(error as Error).message}`);
  }
}

/** Keeps a pin on each of the host's children that is in a slot `hotspot`. */
export class Hotspots {
  readonly #opened: OpenedScene;
  readonly #canvas: HTMLCanvasElement;
  readonly #report: (warning: FwglError) => void;
  readonly #pins = new Map<HTMLElement, { key: string; pin: Pin | undefined }>();

  constructor(opened: OpenedScene, canvas: HTMLCanvasElement, report: (warning: FwglError) => void) {
    this.#opened = opened;
    this.#canvas = canvas;
    this.#report = report;
  }

  follow(elements: HTMLElement[]): void {
    const keys = new Map(
      elements.map((element) => [element, JSON.stringify(hotspotAttributes.map((name) => element.getAttribute(name)))]),
    );
    for (const [element, { key, pin }] of this.#pins) {
      if (keys.get(element) === key) continue;
      pin?.dispose();
      element.removeAttribute('data-pinned');
      this.#pins.delete(element);
    }
    for (const [element, key] of keys)
      if (!this.#pins.has(element)) this.#pins.set(element, { key, pin: this.#pin(element) });
  }

  #pin(element: HTMLElement): Pin | undefined {
    try {
      const pin = new Pin(this.#nodeOf(element), element, {
        offset: pointIn(element, 'position'),
        normal: pointIn(element, 'normal'),
        hideWhenCovered: !element.hasAttribute('data-always-visible'),
        canvas: this.#canvas,
      });
      element.toggleAttribute('data-pinned', true);
      return pin;
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      this.#report(error);
      return undefined;
    }
  }

  /** On a model's file, points are the model's own, so that they turn with its `orientation`. */
  #nodeOf({ dataset }: HTMLElement): SceneNode | Scene {
    const { scene, model, isModelFile } = this.#opened;
    if (!dataset.node) return isModelFile && model && !model.disposed ? model : scene;
    const node = scene.find(dataset.node);
    if (node) return node;
    throw new FwglError('UNKNOWN_NAME', `A hotspot has data-node="${dataset.node}", but no node has that id.`);
  }
}
