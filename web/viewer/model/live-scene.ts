import { signal } from '@preact/signals';
import { Camera, Light, type Scene, SceneNode } from 'fwgl';
import { descendantsOf } from '../../shared/descendants.js';
import { extentOf, frame, type Sphere, standAlone } from '../../shared/framing.js';
import { t } from '../language.js';
import { Clock } from './clock.js';
import { Outline } from './outline.js';
import { Loan } from './preview-lighting.js';
import { studioPanorama } from './samples.js';

/** What keeps the document in step with its scene. `before` throws to refuse an edit. */
export interface Journal {
  before(gesture: object | undefined): void;
  after(gesture: object | undefined): void;
}

export interface View {
  fixed: boolean;
  canvas: HTMLCanvasElement;
  camera: Camera;
}

const lens = ['projection', 'fovY', 'viewHeight', 'upVec', 'nearPlaneDistance', 'farPlaneDistance'] as const;

/** Puts `camera`, which has no parent, where `model` is, with the same lens. */
function imitate(camera: Camera, model: Camera): void {
  // The planes must not cross on the way.
  camera.nearPlaneDistance = Math.min(camera.nearPlaneDistance, model.nearPlaneDistance);
  camera.farPlaneDistance = Math.max(camera.farPlaneDistance, model.farPlaneDistance);
  camera.target = null;
  for (const name of lens) Object.assign(camera, { [name]: model[name] });
  if (model.target && !model.parentNode) Object.assign(camera, { position: model.position, target: model.target });
  else camera.setMatrix(model.worldMatrix);
}

function isPlaying({ controller, playbacks }: Scene | SceneNode): boolean {
  return controller !== null || playbacks.length > 0;
}

/** These move nodes for good, where clips do so only while they play. */
const movers = /^(body|character|cloth|agent)$/;

/** The live scene of one reading of a document, with the viewer's cameras, light and selection. */
export class Stage {
  readonly scene: Scene;
  readonly outline: Outline;
  /** The first view's. It follows the scene's own until the view is moved, so looking around edits nothing. */
  readonly camera: Camera;
  readonly fixedCamera: Camera;
  /** Holds what the viewer draws of its own. It is never saved. */
  readonly helpers = new SceneNode();
  /** Around the scene as it was read. Steps of the keys are in proportion to it. */
  readonly extent: Sphere;
  /** Undefined stands for the scene itself. */
  readonly selected = signal<SceneNode | undefined>(undefined);
  /** Goes up with each change. Whatever shows the scene reads it, and so follows. */
  readonly revision = signal(0);
  /** Why the latest edit was refused. */
  readonly refusal = signal('');
  readonly warnings = signal<string[]>([]);
  /** What had clips, playbacks or a controller when the scene was read. */
  readonly performers: (Scene | SceneNode)[];
  /** Whether time would take the scene away from its text. It then waits to be played. */
  readonly simulates: boolean;
  /** It cannot be edited until it has been read again. */
  readonly hasSimulated = signal(false);
  readonly clock = new Clock((seconds) => this.#advance(seconds));
  /** Each is called before a view is drawn, and what it returns is called after. */
  readonly aroundDraw = new Set<(view: View) => (() => void) | undefined>();
  readonly #journal: Journal;
  readonly #loan: Loan;
  readonly #hasComponents: boolean;
  #firstLight: Light | undefined;
  #viewMoved = false;
  #isBare = false;

  /** @param previous - An earlier reading of the same document, whose selection, folds and views carry over. */
  constructor(scene: Scene, journal: Journal, previous?: Stage) {
    this.scene = scene;
    this.#journal = journal;
    this.extent = extentOf(scene);
    const nodes = [...descendantsOf(scene)];
    const second = nodes.find((node) => node instanceof Camera && node !== scene.activeCamera) as Camera | undefined;
    this.camera = previous ? standAlone(previous.camera) : frame(this.extent, [3, 2, 5]);
    const fixed = second ?? previous?.fixedCamera;
    this.fixedCamera = fixed ? standAlone(fixed) : frame(this.extent, [-5, 4, 3]);
    this.#firstLight = nodes.find((node) => node instanceof Light);
    this.#loan = new Loan(scene, new URL(studioPanorama, document.baseURI));
    scene.addObject(this.helpers);
    this.outline = new Outline(scene, [this.helpers, this.#loan.holder]);

    scene.on('warning', () => this.#readWarnings());
    this.#readWarnings();
    this.performers = [scene, ...nodes].filter((each) => isPlaying(each) || each.animations.length > 0);
    if (previous) this.clock.speed.value = previous.clock.speed.peek();
    const components = [scene, ...nodes].flatMap((each) => each.components);
    this.#hasComponents = components.length > 0;
    this.simulates = components.some(({ elementName }) => movers.test(elementName));
    if (this.simulates) this.clock.run(false);
    else if (this.#hasComponents || this.performers.some(isPlaying))
      this.clock.run(previous?.simulates || previous?.clock.isRunning.peek() !== false);
    if (previous) this.#continueFrom(previous);
    else {
      const top = this.outline.childrenOf(null);
      this.select(top.find((node) => !(node instanceof Camera || node instanceof Light)) ?? top[0]);
    }
  }

  /** The one that the light's fields edit: the selected node if that is a light, else the first. */
  get light(): Light | undefined {
    const selected = this.selected.value;
    return selected instanceof Light ? selected : (this.#firstLight ?? this.#loan.lamp);
  }

  /** Whether the first view is looking through the scene's own camera. */
  get followsCamera(): boolean {
    return !this.#viewMoved && this.scene.activeCamera !== null;
  }

  /** Whether a node is the viewer's, and not the author's. */
  isOwn(node: SceneNode): boolean {
    let top = node;
    while (top.parentNode) top = top.parentNode;
    return top === this.helpers || top === this.#loan.holder;
  }

  select(node: SceneNode | undefined): void {
    if (node) this.outline.reveal(node);
    this.selected.value = node;
    this.refusal.value = '';
    this.look();
  }

  /** Changes the document, or shows why that was refused. Edits of one gesture, in a row, are one step to undo. */
  edit(change: () => void, gesture?: object): boolean {
    let refusal = '';
    try {
      if (this.hasSimulated.peek())
        throw new Error(t('The simulation has moved things. Go back to the start to edit.'));
      this.#journal.before(gesture);
      try {
        change();
      } finally {
        this.#journal.after(gesture);
        if (this.#firstLight?.disposed) this.#findLight();
      }
    } catch (error) {
      refusal = (error as Error).message;
    }
    this.refusal.value = refusal;
    this.look();
    return refusal === '';
  }

  /** Changes what is never saved, such as the view, a helper or what is playing, and has it drawn. */
  look(change?: () => void): boolean {
    if (this.scene.disposed) return false;
    let worked = true;
    try {
      change?.();
      // Cones of vision and the like follow what has been edited.
      if (this.#hasComponents && !this.clock.isRunning.peek()) this.scene.update(0);
      if (this.followsCamera) imitate(this.camera, this.scene.activeCamera as Camera);
    } catch (error) {
      this.refusal.value = (error as Error).message;
      worked = false;
    }
    this.revision.value = this.revision.peek() + 1;
    return worked;
  }

  /** To follow edits, before they are written: the scene is then lit as it will be when its text is read. */
  renewLighting(): void {
    this.scene.removeObject(this.helpers);
    try {
      if (this.#loan.renew()) this.outline.refresh();
    } finally {
      this.scene.addObject(this.helpers);
    }
    if (!this.#firstLight && !this.#loan.lamp) this.#findLight();
    this.revision.value = this.revision.peek() + 1;
  }

  /** Puts the default lighting into the document. */
  keepLighting(): void {
    this.edit(() => this.#loan.keep());
  }

  /** Runs with everything of the viewer's taken out of the scene. */
  asAuthored<T>(read: () => T): T {
    if (this.#isBare) return read();
    this.#isBare = true;
    this.scene.removeObject(this.helpers);
    const lendAgain = this.#loan.takeBack();
    try {
      return read();
    } finally {
      lendAgain();
      this.scene.addObject(this.helpers);
      this.#isBare = false;
    }
  }

  draw(view: View): void {
    const afterwards: ((() => void) | undefined)[] = [];
    try {
      for (const hook of this.aroundDraw) afterwards.push(hook(view));
      this.scene.draw(view.canvas, view.camera);
    } finally {
      for (const undo of afterwards.reverse()) undo?.();
    }
  }

  viewMoved(): void {
    this.#viewMoved = true;
    this.look();
  }

  /** Goes back to looking through the scene's camera. */
  followCamera(): void {
    this.#viewMoved = false;
    this.look();
  }

  dispose(): void {
    this.clock.run(false);
    for (const each of [this.scene, this.camera, this.fixedCamera]) each.dispose();
  }

  #continueFrom(previous: Stage): void {
    this.#viewMoved = previous.#viewMoved;
    imitate(this.camera, previous.camera);
    this.outline.continueFrom(previous.outline);
    const selected = previous.selected.peek();
    this.select(selected && !selected.disposed ? this.#counterpartOf(selected, previous) : undefined);
  }

  /** The node of the same id, or else in the same place, or else the parent of that place. */
  #counterpartOf(node: SceneNode, previous: Stage): SceneNode | undefined {
    const path = previous.outline.pathOf(node);
    const inPlace = this.outline.nodeAt(path);
    const namesake = node.id && inPlace?.id !== node.id ? this.scene.find(node.id) : null;
    return namesake ?? inPlace ?? this.outline.nodeAt(path.slice(0, -1));
  }

  #findLight(): void {
    this.#firstLight = this.asAuthored(() => [...descendantsOf(this.scene)].find((node) => node instanceof Light));
  }

  #advance(seconds: number): void {
    if (this.simulates && !this.hasSimulated.peek()) {
      // An edit that has not been written yet must not take the simulation's places with it.
      this.hasSimulated.value = this.look(() => this.#journal.before(undefined));
    }
    const mayRun = !this.simulates || this.hasSimulated.peek();
    if (!mayRun || !this.look(() => this.scene.update(seconds))) this.clock.run(false);
  }

  #readWarnings(): void {
    this.warnings.value = this.scene.warnings.map((warning) => warning.message);
  }
}
