import type { ListenerHost } from '../../graph/listener-host.js';
import type { EventHit, EventNode, EventScene } from './types.js';

export interface ClientPlace {
  clientX: number;
  clientY: number;
}

/** Sends the events of one canvas up the scene graph. */
export class Emitter {
  readonly host: ListenerHost;
  readonly scene: EventScene;
  readonly canvas: HTMLCanvasElement;
  #isRedrawDue = false;

  constructor(host: ListenerHost, scene: EventScene, canvas: HTMLCanvasElement) {
    this.host = host;
    this.scene = scene;
    this.canvas = canvas;
  }

  /** False once the canvas has been released, or shows another scene. */
  get isShowing(): boolean {
    return this.host.isAlive(this.scene) && !!this.scene._renderer?.canvases.has(this.canvas);
  }

  /** As in the DOM, the path is fixed beforehand, and a listener that throws does not stop the others. */
  emit(type: string, path: EventNode[], hit: EventHit | null, originalEvent: Event, place: ClientPlace): void {
    const { clientX, clientY } = place;
    const { button = 0, pointerType } = originalEvent as PointerEvent;
    let isStopped = false;
    const stopPropagation = () => {
      isStopped = true;
    };
    const shared = { type, hit, target: path[0], originalEvent, clientX, clientY, button, stopPropagation };
    for (const currentTarget of path) {
      const listeners = this.host.listeners.get(currentTarget);
      for (const listener of [...(listeners ?? [])]) {
        if (listener.type !== type || !listeners?.has(listener) || !this.host.isAlive(currentTarget)) continue;
        this.#redrawSoon();
        try {
          listener.call.call(undefined, { ...shared, currentTarget, pointerType: pointerType || 'keyboard' });
        } catch (error) {
          reportError(error);
        }
      }
      if (isStopped) return;
    }
  }

  /** For a page with no render loop. */
  #redrawSoon(): void {
    if (this.#isRedrawDue) return;
    this.#isRedrawDue = true;
    requestAnimationFrame(() => {
      this.#isRedrawDue = false;
      this.scene._renderer?.canvases.get(this.canvas)?.redraw();
    });
  }
}
