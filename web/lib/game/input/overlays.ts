import { wrongValue } from '../../errors.js';
import { isRecord } from '../../values/checks.js';
import { unknownName } from '../checks.js';
import type { ParsedBinding } from './bindings.js';
import type { DeviceInput } from './device-input.js';
import { type AttachOptions, attach, useElement } from './touch.js';

interface Overlay {
  open(signal: AbortSignal): void;
  opened?: AbortController;
}

/** An input's on-screen controls. They exist only while it is in a scene, so a change of scene removes them. */
export class Overlays {
  readonly #device: DeviceInput;
  readonly #bindings: () => ParsedBinding[];
  readonly #all = new Set<Overlay>();
  #isShown = false;
  #layOut: (() => void) | null = null;
  #detach: (() => void) | null = null;

  constructor(device: DeviceInput, bindings: () => ParsedBinding[]) {
    this.#device = device;
    this.#bindings = bindings;
  }

  /** Showing them rebuilds them from the current bindings. */
  show(isShown: boolean): void {
    this.#isShown = isShown;
    for (const overlay of this.#all) this.#refresh(overlay);
  }

  layOut(): void {
    this.#layOut?.();
  }

  attach(canvas: HTMLCanvasElement, options: AttachOptions): () => void {
    if (!(canvas instanceof HTMLCanvasElement)) throw wrongValue("attach's first argument", 'a canvas', canvas);
    if (!isRecord(options)) throw wrongValue("attach's options", 'an object', options);
    const { touchControls = 'auto', labels = {}, ...rest } = options;
    for (const key of Object.keys(rest)) throw unknownName('option', key, ['touchControls', 'labels']);
    if (touchControls !== 'auto' && typeof touchControls !== 'boolean')
      throw wrongValue('touchControls', "true, false or 'auto'", touchControls);
    if (!isRecord(labels)) throw wrongValue('labels', "an object such as { jump: 'Jump' }", labels);
    this.#detach?.();
    this.#detach = this.#add((signal) => {
      this.#device.canvas = canvas;
      this.#layOut = attach(this.#device, this.#bindings(), canvas, options, signal);
      signal.addEventListener('abort', () => {
        this.#device.canvas = this.#layOut = null;
      });
    });
    return this.#detach;
  }

  use(binding: ParsedBinding, element: HTMLElement): () => void {
    if (!(element instanceof Element)) throw wrongValue("useElement's second argument", 'an element', element);
    return this.#add((signal) => useElement(this.#device, binding, element, signal));
  }

  #add(open: Overlay['open']): () => void {
    const overlay: Overlay = { open };
    this.#all.add(overlay);
    this.#refresh(overlay);
    return () => {
      this.#all.delete(overlay);
      overlay.opened?.abort();
    };
  }

  #refresh(overlay: Overlay): void {
    overlay.opened?.abort();
    overlay.opened = this.#isShown ? new AbortController() : undefined;
    if (overlay.opened) overlay.open(overlay.opened.signal);
  }
}
