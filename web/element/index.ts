// The entry point `fwgl/element`. Importing it defines <fwgl-scene>.
import type { Scene } from 'fwgl';
import { openScene } from './open-scene.js';
import { ScenePlayer } from './scene-player.js';
import { ElementUi } from './ui.js';

// Node has no elements, and a page that is rendered on a server imports this all the same.
const PageElement: typeof HTMLElement = globalThis.HTMLElement ?? class {};

/**
 * `<fwgl-scene src="scene.xml" controls>` shows a scene or a model. It fires `progress` while it loads, and then `load`,
 * or `error` with an `ErrorEvent`.
 * @public
 */
export class SceneElement extends PageElement {
  /** @internal */
  static readonly observedAttributes = ['src', 'alt', 'controls', 'paused', 'continuous'];

  readonly #ui = new ElementUi(this, () => this.toggleAttribute('paused'));
  readonly #intersectionObserver = new IntersectionObserver((entries) => {
    this.#onScreen = entries[entries.length - 1].isIntersecting;
    this.#configure();
  });
  #onScreen = false;
  #player: ScenePlayer | undefined;
  #loading: AbortController | undefined;
  /** The address that is shown or loading. */
  #address = '';
  #error: Error | null = null;

  constructor() {
    super();
    // A property that was set before the element was defined would hide its accessor.
    for (const name of SceneElement.observedAttributes) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      queueMicrotask(() => Reflect.set(this, name, value));
    }
  }

  /** The address of any file that {@link loadScene} opens. Changing it loads the new one. */
  get src(): string {
    return this.getAttribute('src') ?? '';
  }

  set src(value: string) {
    this.setAttribute('src', value);
  }

  /** What the picture shows, for those who cannot see it. */
  get alt(): string {
    return this.getAttribute('alt') ?? '';
  }

  set alt(value: string) {
    this.setAttribute('alt', value);
  }

  /** Whether the mouse, fingers and keys move the camera, and a scene that moves has a button to pause it. */
  get controls(): boolean {
    return this.hasAttribute('controls');
  }

  set controls(value: boolean) {
    this.toggleAttribute('controls', Boolean(value));
  }

  /** While this is true, the scene's time stands still. */
  get paused(): boolean {
    return this.hasAttribute('paused');
  }

  set paused(value: boolean) {
    this.toggleAttribute('paused', Boolean(value));
  }

  /** Whether `controls` always has a Pause button, for motion that it cannot see coming, such as tweens. */
  get continuous(): boolean {
    return this.hasAttribute('continuous');
  }

  set continuous(value: boolean) {
    this.toggleAttribute('continuous', Boolean(value));
  }

  /** What it shows, or null. The element disposes of it. Changes to it show by themselves. */
  get scene(): Scene | null {
    return this.#player?.scene ?? null;
  }

  /** Why the latest load failed, or null. */
  get error(): Error | null {
    return this.#error;
  }

  /** What it draws on, for {@link Scene.pick}. */
  get canvas(): HTMLCanvasElement {
    return this.#ui.canvas;
  }

  /** Draws the next frame even if nothing has changed. While it is paused, that also poses any clips that you have started. */
  redraw(): void {
    this.#player?.redraw();
  }

  /** @internal */
  connectedCallback(): void {
    this.#intersectionObserver.observe(this);
    this.#syncSourceLater();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#intersectionObserver.disconnect();
    this.#onScreen = false;
    this.#configure();
    this.#syncSourceLater();
  }

  /** @internal */
  attributeChangedCallback(name: string): void {
    // Setting the same address again is the way to retry.
    if (name === 'src' && this.#error) this.#address = '';
    if (name === 'src') this.#syncSourceLater();
    else this.#configure();
  }

  /** Deferred, so that an element that is only moved keeps its scene, and the page's own `init(options)` comes first. */
  #syncSourceLater(): void {
    queueMicrotask(() => {
      const address = this.isConnected ? this.src.trim() : '';
      if (address && address === this.#address) return;
      this.#address = address;
      this.#error = null;
      this.#loading?.abort();
      if (address) return void this.#load(address);
      this.#show(undefined);
      this.#ui.showNoMessage();
    });
  }

  async #load(address: string): Promise<void> {
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#ui.showProgress();
    try {
      const opened = await openScene(address, signal, (progress) => {
        if (signal.aborted) return;
        this.#ui.showProgress(progress);
        this.dispatchEvent(new ProgressEvent('progress', { ...progress, lengthComputable: progress.total > 0 }));
      });
      if (signal.aborted) return opened.scene.dispose();
      this.#show(new ScenePlayer(opened, this.#ui));
    } catch (thrown) {
      if (signal.aborted) return;
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      this.#error = error;
      this.#show(undefined);
      this.#ui.showFailure(error.message);
      this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
      return;
    }
    this.#ui.showNoMessage();
    this.dispatchEvent(new Event('load'));
  }

  #show(player: ScenePlayer | undefined): void {
    this.#player?.dispose();
    this.#player = player;
    this.#ui.canvas.hidden = !player;
    this.#configure();
  }

  #configure(): void {
    const { alt, controls, paused, continuous } = this;
    this.#ui.describe(alt, paused);
    this.#player?.configure({ controls, paused, continuous, onScreen: this.#onScreen });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'fwgl-scene': SceneElement;
  }
}

if (globalThis.customElements && !customElements.get('fwgl-scene')) customElements.define('fwgl-scene', SceneElement);
