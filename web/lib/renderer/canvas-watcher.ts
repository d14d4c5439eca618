// What a render loop needs to know of its canvas's place on the page.
import type { Canvas } from '../canvases.js';

export class CanvasWatcher {
  readonly #element: HTMLCanvasElement | undefined;
  readonly #intersections: IntersectionObserver | undefined;
  readonly #mutations: MutationObserver | undefined;
  #intersects = true;
  #wasCleared = true;

  constructor(canvas: Canvas) {
    if (!('clientWidth' in canvas)) return;
    this.#element = canvas;
    this.#intersections = new IntersectionObserver((entries) => {
      this.#intersects = entries[entries.length - 1].isIntersecting;
    });
    this.#intersections.observe(canvas);
    this.#mutations = new MutationObserver(() => {
      this.#wasCleared = true;
    });
    this.#mutations.observe(canvas, { attributeFilter: ['width', 'height'] });
  }

  /** A canvas that is not in the document cannot be meant for the screen, and so is never off it. */
  get isOffScreen(): boolean {
    return !this.#intersects && this.#element?.isConnected === true;
  }

  /** Whether the canvas may be blank: at the first call, and after its width or height has been set. */
  takeCleared(): boolean {
    const wasCleared = Boolean(this.#mutations?.takeRecords().length) || this.#wasCleared;
    this.#wasCleared = false;
    return wasCleared;
  }

  /** Sizes the canvas to its CSS box, and returns its pixels in one CSS pixel. */
  followCssSize(maxPixelRatio: number): number {
    const canvas = this.#element;
    if (!canvas) return 1;
    const pixelRatio = Math.min(devicePixelRatio, maxPixelRatio);
    const { clientWidth, clientHeight } = canvas;
    const width = Math.round(clientWidth * pixelRatio);
    const height = Math.round(clientHeight * pixelRatio);
    if (width === 0 || height === 0 || (width === canvas.width && height === canvas.height)) return pixelRatio;
    canvas.width = width;
    canvas.height = height;
    // A canvas that CSS gives no size takes that of its pixels, and would grow with every frame.
    if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
    if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`;
    return pixelRatio;
  }

  dispose(): void {
    this.#intersections?.disconnect();
    this.#mutations?.disconnect();
  }
}
