import { type Camera, type Loop, OrbitControls, type Scene } from 'fwgl';
import { clamp, toDegrees } from '../lib/math/scalar.js';
import { watchMotion } from './motion.js';
import type { OpenedScene } from './open-scene.js';
import type { ElementUi } from './ui.js';

export interface Settings {
  controls: boolean;
  paused: boolean;
  continuous: boolean;
  onScreen: boolean;
}

/** tan(45° / 2): the default camera frames the scene with a 45° field of view. */
const tanHalfFov = Math.tan(Math.PI / 8);

/** One scene on the element's canvas. Its loop runs only while the element is on screen. */
export class ScenePlayer {
  readonly scene: Scene;
  readonly #defaultCamera: Camera | undefined;
  readonly #ui: ElementUi;
  #settings: Settings = { controls: false, paused: false, continuous: false, onScreen: false };
  #controls: OrbitControls | undefined;
  #loop: Loop | undefined;
  #stillMoves = () => false;
  #secondsToNextSearch = 0;
  #framedAspect = 1;

  constructor({ scene, defaultCamera }: OpenedScene, ui: ElementUi) {
    this.scene = scene;
    this.#defaultCamera = defaultCamera;
    this.#ui = ui;
  }

  configure(settings: Settings): void {
    this.#settings = settings;
    if (!settings.onScreen) this.#stop();
    this.#start();
  }

  redraw(): void {
    // A loop always draws its first frame.
    this.#stop();
    this.#secondsToNextSearch = 0;
    this.#start();
  }

  dispose(): void {
    this.#stop();
    this.#attachControls(null);
    this.#ui.offerPause(false);
    this.scene.dispose();
  }

  #start(): void {
    if (this.scene.disposed) return;
    this.#attachControls(this.#settings.controls ? this.scene.activeCamera : null);
    if (!this.#settings.onScreen) return;
    this.#loop ??= this.scene.run(this.#ui.canvas, (seconds) => this.#beforeFrame(seconds));
    this.#loop.paused = this.#settings.paused;
  }

  #stop(): void {
    this.#loop?.stop();
    this.#loop = undefined;
  }

  #beforeFrame(seconds: number): void {
    const { controls, continuous } = this.#settings;
    this.#attachControls(controls ? this.scene.activeCamera : null);
    this.#fitDefaultCamera();
    // A script may start a clip at any time, but searching the scene in every frame would be slow.
    this.#secondsToNextSearch -= seconds;
    if (controls && this.#secondsToNextSearch <= 0) {
      this.#stillMoves = watchMotion(this.scene);
      this.#secondsToNextSearch = 1;
    }
    this.#ui.offerPause(controls && (continuous || this.#stillMoves()));
  }

  /** An element that is taller than it is wide would cut off the model's sides. */
  #fitDefaultCamera(): void {
    const { clientWidth, clientHeight } = this.#ui.canvas;
    const aspect = clamp(clientWidth / clientHeight || 1, 0.1, 1);
    if (!this.#defaultCamera || this.#defaultCamera.disposed || aspect === this.#framedAspect) return;
    this.#framedAspect = aspect;
    this.#defaultCamera.fovY = 2 * toDegrees(Math.atan(tanHalfFov / aspect));
  }

  #attachControls(camera: Camera | null): void {
    if ((this.#controls?.camera ?? null) === camera) return;
    this.#controls?.dispose();
    this.#ui.canvas.removeAttribute('tabindex');
    this.#controls = camera ? new OrbitControls(camera, this.#ui.canvas) : undefined;
  }
}
