import type { FwglError, Loop, Scene } from 'fwgl';
import { Appearance } from './appearance.js';
import { type Attributes, type Name, names } from './attributes.js';
import { CameraRig } from './camera-rig.js';
import { Hotspots } from './hotspots.js';
import { ModelSettings } from './model-settings.js';
import { watchMotion } from './motion.js';
import type { OpenedScene } from './open-scene.js';
import { ResolutionGovernor } from './resolution-governor.js';
import type { ElementUi } from './ui.js';

export interface PlayerHost {
  readonly ui: ElementUi;
  readonly attributes: Attributes;
  emit(type: string, detail?: unknown): void;
  report(warning: FwglError): void;
}

const maxPixelRatio = 2;
const maxWarningsShown = 4;

/** One scene on the element's canvas. Its loop runs only while the element is on screen. */
export class ScenePlayer {
  readonly opened: OpenedScene;
  readonly scene: Scene;
  readonly modelSettings: ModelSettings;
  readonly rig: CameraRig;
  readonly hotspots: Hotspots;
  readonly #host: PlayerHost;
  readonly #appearance: Appearance;
  readonly #governor = new ResolutionGovernor();
  #isShown = false;
  #isOnScreen = false;
  #loop: Loop | undefined;
  #stillMoves = () => false;
  #secondsToNextSearch = 0;
  #framesSeen = 0;
  #lastView = '';
  #hasDrawn = false;
  #hasShownObjects = false;

  constructor(opened: OpenedScene, host: PlayerHost) {
    const { ui, attributes } = host;
    this.opened = opened;
    this.scene = opened.scene;
    this.#host = host;
    this.modelSettings = new ModelSettings(opened, attributes);
    this.#appearance = new Appearance(opened, attributes);
    const onCameraChange = (byVisitor: boolean) => {
      if (byVisitor) ui.noteInteraction(() => this.rig.orbit?.view);
      if (this.#isShown) host.emit('camera-change', { byVisitor });
    };
    const view = {
      canvas: ui.canvas,
      get aspectRatio() {
        return ui.aspectRatio;
      },
      onCameraChange,
    };
    this.rig = new CameraRig(this.scene, attributes, view, () => this.modelSettings.playback);
    this.hotspots = new Hotspots(opened, ui.canvas, host.report);
  }

  /** Applies the attributes that need files, and waits for those. Another scene may be on the canvas meanwhile. */
  async prepare(changed = new Set(names.filter((name) => this.#host.attributes.has(name)))): Promise<void> {
    this.modelSettings.apply(changed);
    await this.#appearance.apply(changed);
    if (!this.scene.disposed) await this.scene.ready();
  }

  /** Takes the canvas. */
  show(): void {
    this.rig.start();
    this.#isShown = true;
  }

  /** Whether the scene moves with no help from a script or the visitor. */
  get isAnimated(): boolean {
    return watchMotion(this.scene)();
  }

  apply(changed: Set<Name>, isOnScreen: boolean): void {
    const { scene } = this;
    if (scene.disposed) return;
    this.#isOnScreen = isOnScreen;
    this.modelSettings.apply(changed);
    const announce = (type: string) => scene.ready().then(() => !scene.disposed && this.#host.emit(type));
    void this.#appearance.apply(changed)?.then((shows) => shows && announce('environment-change'));
    if (changed.has('variant')) void announce('variant-change');
    if (changed.has('animation')) this.redraw();
    this.rig.apply(changed, isOnScreen);
    if (!isOnScreen) this.#stop();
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
    this.hotspots.follow([]);
    if (this.#isShown) this.rig.dispose();
    this.#isShown = false;
    this.scene.dispose();
  }

  #start(): void {
    if (this.scene.disposed || !this.#isOnScreen) return;
    this.#loop ??= this.scene.run(this.#host.ui.canvas, (seconds) => this.#beforeFrame(seconds), { maxPixelRatio });
    this.#loop.paused = this.#host.attributes.has('paused');
  }

  #stop(): void {
    this.#loop?.stop();
    this.#loop = undefined;
    this.#framesSeen = 0;
  }

  #beforeFrame(seconds: number): void {
    const { ui, attributes } = this.#host;
    const loop = this.#loop as Loop;
    const drew = loop.framesDrawn > this.#framesSeen;
    this.#framesSeen = loop.framesDrawn;
    // A script may start a clip at any time, but searching the scene in every frame would be slow.
    this.#secondsToNextSearch -= seconds;
    const searches = this.#secondsToNextSearch <= 0;
    if (searches) this.#secondsToNextSearch = 1;
    const controls = attributes.has('controls');
    // With no Pause button to offer, it only needs to know why frames are being drawn.
    if (searches && (controls || !this.#hasDrawn || (drew && !this.#stillMoves())))
      this.#stillMoves = watchMotion(this.scene);
    const plays = attributes.has('continuous') || this.#stillMoves();
    ui.offerButtons(controls && (plays || this.rig.rotates), controls && this.rig.isMoved);
    this.#holdFrameRate(loop, seconds, drew, plays && !loop.paused);
    if (!this.#hasShownObjects && (drew || (searches && this.#hasDrawn))) this.#explainEmptiness(plays);
    const reveals = drew && !this.#hasDrawn;
    this.#hasDrawn ||= drew;
    // These two come last, since a listener of their events may dispose of the scene.
    this.rig.beforeFrame();
    if (!reveals || !this.#isShown) return;
    ui.reveal(true);
    this.#host.emit('reveal');
  }

  #holdFrameRate(loop: Loop, seconds: number, drew: boolean, plays: boolean): void {
    const camera = this.scene.activeCamera;
    const view = String([camera?.worldMatrix, camera?.viewHeight, camera?.fovY]);
    // Frames that only refine a still picture are drawn too, and must not count.
    const moves = view !== this.#lastView || (plays && drew);
    this.#lastView = view;
    const scale = this.#host.attributes.has('fixedResolution') ? 1 : this.#governor.update(seconds, moves);
    loop.maxPixelRatio = scale < 1 ? Math.max(Math.min(devicePixelRatio, maxPixelRatio) * scale, 0.5) : maxPixelRatio;
  }

  /** Until something has been drawn, whatever may explain that is shown in its place. */
  #explainEmptiness(plays: boolean): void {
    const { scene } = this;
    const { objects, culled } = scene.stats;
    this.#hasShownObjects = objects > 0;
    if (objects > 0) return void this.#host.ui.showWarnings([]);
    const warnings = [...scene.warnings, ...this.#host.attributes.warnings].map(({ message }) => message);
    // What is hidden may be meant to be, and what moves may be about to come into view.
    const reasons = culled > 0 && !plays && !this.rig.isMoved ? scene.diagnose() : [];
    const isEmptyModel =
      this.opened.isModelFile && warnings.length === 0 && scene.measure().triangles === 0 && culled === 0;
    if (isEmptyModel) reasons.push('This model has nothing to draw.');
    this.#host.ui.showWarnings([...warnings, ...reasons].slice(0, maxWarningsShown));
  }
}
