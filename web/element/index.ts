// The entry point `fwgl/element`. Importing it defines <fwgl-scene>.
import type { FwglError, LoadOptions, Model, OrbitControls, Playback, Scene } from 'fwgl';
import { Attributes, attributeOf, foreignNames, type Name, names, reflectAttributes } from './attributes.js';
import { hotspotAttributes, hotspotsIn } from './hotspots.js';
import { openScene, type Source } from './open-scene.js';
import { ScenePlayer } from './scene-player.js';
import type {
  SceneElementAttributes,
  SceneElementEventMap,
  SceneElementProperties,
  SceneElementStrings,
} from './types.js';
import { defaultStrings, ElementUi } from './ui.js';

// Node has no elements, and a page that is rendered on a server imports this all the same.
const PageElement: typeof HTMLElement = globalThis.HTMLElement ?? class {};

/** How near the window `loading="lazy"` waits for it to come. */
const lazyMargin = '50%';

/** @public */
export interface SceneElement extends SceneElementProperties {
  addEventListener<Type extends keyof SceneElementEventMap>(
    type: Type,
    listener: (this: SceneElement, event: SceneElementEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

/**
 * `<fwgl-scene src="scene.xml" controls>` shows a scene or a model. It fires `progress` while it loads, and then `load`,
 * or `error` with an `ErrorEvent`.
 * @public
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: `reflectAttributes` defines the properties
export class SceneElement extends PageElement {
  /** @internal */
  static readonly observedAttributes = [...names.map(attributeOf), ...Object.keys(foreignNames)];

  readonly #ui = new ElementUi(this, {
    start: () => this.load(),
    togglePause: () => this.toggleAttribute('paused'),
    resetView: () => void this.resetView(),
  });
  readonly #attributes = new Attributes(this, (warning) => this.#report(warning));
  readonly #visibility = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries[entries.length - 1].isIntersecting;
    this.#updateLater();
  });
  readonly #nearness = new IntersectionObserver(
    (entries) => {
      this.#isNear = entries[entries.length - 1].isIntersecting;
      this.#updateLater();
    },
    { rootMargin: lazyMargin },
  );
  readonly #children = new MutationObserver(() => this.#updateLater());
  #isOnScreen = false;
  #isNear = false;
  #isAskedToLoad = false;
  #isUpdateDue = false;
  /** The attributes that the scene on show, and the one that is loading, have yet to follow. */
  #changed = new Set<Name>();
  #changedWhileLoading = new Set<Name>();
  #player: ScenePlayer | undefined;
  #loading: AbortController | undefined;
  /** What is shown or loading. */
  #source: Source | undefined;
  #error: Error | null = null;
  #strings = defaultStrings;

  constructor() {
    super();
    // A property that was set before the element was defined would hide its accessor.
    for (const name of [...names, 'strings']) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      queueMicrotask(() => Reflect.set(this, name, value));
    }
  }

  /** What it shows, or null. The element disposes of it. Changes to it show by themselves. */
  get scene(): Scene | null {
    return this.#player?.scene ?? null;
  }

  /** The model that it shows, or the first at the top of its scene, or null. It lists the `variants` and `animations`. */
  get model(): Model | null {
    return this.#player?.opened.model ?? null;
  }

  /** The clip that the element has started, or null. It has the `time`, `speed` and `loop`. */
  get playback(): Playback | null {
    this.#update();
    return this.#player?.modelSettings.playback ?? null;
  }

  /** The controls of its camera, for their `view` and `flyTo`, or null. They are there even without `controls`. */
  get orbit(): OrbitControls | null {
    this.#update();
    return this.#player?.rig.orbit ?? null;
  }

  /** Why the latest load failed, or null. */
  get error(): Error | null {
    return this.#error;
  }

  /** What it draws on, for {@link Scene.pick}. */
  get canvas(): HTMLCanvasElement {
    return this.#ui.canvas;
  }

  /** The words of its buttons and messages. Those that you leave out stay in English. */
  get strings(): SceneElementStrings {
    return { ...this.#strings };
  }

  set strings(strings: Partial<SceneElementStrings>) {
    this.#strings = { ...defaultStrings, ...strings };
    this.#updateLater();
  }

  /** Starts a load that `loading` is holding back. */
  load(): void {
    this.#isAskedToLoad = true;
    this.#updateLater();
  }

  /**
   * Flies the camera back to its opening view.
   * @returns A promise of true on arrival, or of false if there is no scene or the flight was cut short.
   */
  async resetView(seconds?: number): Promise<boolean> {
    this.#update();
    return this.#player?.scene.disposed === false && this.#player.rig.reset(seconds);
  }

  /** Draws the next frame even if nothing has changed. While it is paused, that also poses any clips that you have started. */
  redraw(): void {
    this.#player?.redraw();
  }

  /** @internal */
  connectedCallback(): void {
    this.#visibility.observe(this);
    this.#nearness.observe(this);
    const watched = { childList: true, subtree: true, characterData: true, attributeFilter: hotspotAttributes };
    this.#children.observe(this, watched);
    this.#updateLater();
  }

  /** @internal */
  disconnectedCallback(): void {
    for (const observer of [this.#visibility, this.#nearness, this.#children]) observer.disconnect();
    this.#isOnScreen = false;
    this.#isNear = false;
    this.#updateLater();
  }

  /** @internal */
  attributeChangedCallback(attribute: string, before: string | null, text: string | null): void {
    const name = names.find((each) => attributeOf(each) === attribute);
    if (!name) {
      const warn = () => this.#attributes.warn(attribute, `Write ${foreignNames[attribute]} instead.`, 'UNKNOWN_NAME');
      if (text !== null) queueMicrotask(warn);
      return;
    }
    // Setting the same address again is the way to retry, and the same view the way back to it.
    if (name === 'src' && this.#error) this.#source = undefined;
    if (text !== before || name.startsWith('camera')) {
      this.#changed.add(name);
      this.#changedWhileLoading.add(name);
    }
    this.#updateLater();
    if (name === 'paused' && (text === null) !== (before === null) && this.#player)
      queueMicrotask(() => this.#emit(text === null ? 'play' : 'pause'));
  }

  /**
   * Deferred, so that attributes that change together are applied together, an element that is only moved keeps its
   * scene, and the page's own `init(options)` comes first.
   */
  #updateLater(): void {
    if (!this.#isUpdateDue) queueMicrotask(() => this.#update());
    this.#isUpdateDue = true;
  }

  #update(): void {
    if (!this.#isUpdateDue) return;
    this.#isUpdateDue = false;
    const { alt, poster, paused, controls } = this;
    const prompts = this.#attributes.choice('interactionPrompt', ['auto', 'none']) === 'auto';
    this.#ui.update({ alt, poster, paused, controls, prompts, strings: this.#strings });
    const hotspots = hotspotsIn(this);
    this.#ui.offerSlots(hotspots.map(({ slot }) => slot));
    const isReplaced = this.#followSource();
    // The old scene stays as it is until the new one is ready: a new variant, say, is not one of its own.
    if (isReplaced || this.#loading) this.#changed.clear();
    const changed = this.#changed;
    this.#changed = new Set();
    this.#player?.apply(changed, this.#isOnScreen);
    if (this.#player?.scene.disposed === false) this.#player.hotspots.follow(hotspots);
  }

  #wantedSource(): Source | undefined {
    if (!this.isConnected) return undefined;
    if (this.src.trim()) return { text: this.src.trim(), isXml: false };
    const script = this.querySelector(':scope > script[type$="xml" i]');
    // The page's parser may be in the middle of it.
    if (script && this.ownerDocument.readyState === 'loading') {
      this.ownerDocument.addEventListener('DOMContentLoaded', () => this.#updateLater(), { once: true });
      return undefined;
    }
    const text = script?.textContent?.trim();
    return text ? { text, isXml: true } : undefined;
  }

  /** Returns whether the source has changed. */
  #followSource(): boolean {
    const wanted = this.#wantedSource();
    if (wanted && wanted.text === this.#source?.text) return false;
    const loading = this.#attributes.choice('loading', ['eager', 'lazy', 'interaction']);
    const isDue =
      loading === 'eager' || this.#isAskedToLoad || (loading === 'lazy' && (this.#isNear || this.#isOnScreen));
    this.#ui.offerStart(wanted !== undefined && !isDue && loading === 'interaction');
    this.#source = isDue ? wanted : undefined;
    this.#error = null;
    this.#loading?.abort();
    this.#loading = undefined;
    if (this.#source) {
      void this.#load(this.#source);
    } else {
      this.#show(undefined);
      this.#ui.showNoMessage();
    }
    return true;
  }

  #loadOptions(signal: AbortSignal): LoadOptions {
    return {
      signal,
      waitForTextures: true,
      resolve: this.withCredentials ? (address) => new Request(address, { credentials: 'include' }) : undefined,
      onProgress: (progress) => {
        if (signal.aborted) return;
        this.#ui.showProgress(progress);
        this.dispatchEvent(new ProgressEvent('progress', { ...progress, lengthComputable: progress.total > 0 }));
      },
    };
  }

  /** Loads a scene ready to show: lit, playing, and with its textures loaded. */
  async #open(source: Source, signal: AbortSignal): Promise<ScenePlayer> {
    const opened = await openScene(source, this.#loadOptions(signal));
    // A texture that never arrives must not keep an abandoned scene.
    const abandon = () => opened.scene.dispose();
    signal.addEventListener('abort', abandon);
    try {
      signal.throwIfAborted();
      this.#attributes.forget('variant', 'animation', 'orientation');
      const player = new ScenePlayer(opened, {
        ui: this.#ui,
        attributes: this.#attributes,
        emit: (type, detail) => this.#emit(type, detail),
        report: (warning) => this.#report(warning),
      });
      let changed: Set<Name> | undefined;
      do {
        this.#changedWhileLoading = new Set();
        await player.prepare(changed);
        signal.throwIfAborted();
        changed = this.#changedWhileLoading;
      } while (changed.size > 0);
      return player;
    } catch (error) {
      abandon();
      throw error;
    } finally {
      signal.removeEventListener('abort', abandon);
    }
  }

  async #load(source: Source): Promise<void> {
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#ui.showProgress();
    try {
      const player = await this.#open(source, signal);
      if (signal.aborted) return player.dispose();
      this.#show(player);
    } catch (thrown) {
      if (signal.aborted) return;
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      this.#error = error;
      this.#loading = undefined;
      this.#show(undefined);
      this.#ui.showFailure(error.message);
      this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
      return;
    }
    this.#loading = undefined;
    this.#ui.showNoMessage();
    this.#respectReducedMotion();
    this.#updateLater();
    this.#update();
    this.#emit('load');
  }

  /** Nothing starts to move by itself. Without `controls` there is no button to resume, so time itself goes on. */
  #respectReducedMotion(): void {
    const player = this.#player;
    if (!player || !matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const { playback } = player.modelSettings;
    if (this.controls) this.paused ||= player.isAnimated;
    else if (playback && !this.animation) playback.paused = true;
  }

  #show(player: ScenePlayer | undefined): void {
    this.#player?.dispose();
    this.#player = player;
    this.#changed.clear();
    this.#ui.canvas.hidden = !player;
    this.#ui.offerButtons(false, false);
    if (player) player.show();
    else this.#ui.reveal(false);
  }

  #emit(type: string, detail?: unknown): void {
    this.dispatchEvent(detail === undefined ? new Event(type) : new CustomEvent(type, { detail }));
  }

  /** Later, since a listener may change what is being read. */
  #report(warning: FwglError): void {
    queueMicrotask(() => {
      const event = new CustomEvent('warning', { detail: warning, cancelable: true });
      if (this.dispatchEvent(event)) console.warn(warning.message);
    });
  }
}

/**
 * What `<fwgl-scene>` takes in a JSX library: its own attributes, and those of that library's `<div>`.
 * @public
 */
export type SceneElementJsx<Elements> = SceneElementAttributes &
  (Elements extends { div: infer Common } ? Omit<Common, 'ref' | keyof SceneElementAttributes> : unknown) & {
    ref?: { current: SceneElement | null } | ((element: SceneElement | null) => void) | null;
  };

declare global {
  interface HTMLElementTagNameMap {
    'fwgl-scene': SceneElement;
  }
}

reflectAttributes(SceneElement.prototype);
if (globalThis.customElements && !customElements.get('fwgl-scene')) customElements.define('fwgl-scene', SceneElement);
