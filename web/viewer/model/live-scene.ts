import { signal } from '@preact/signals';
import { Camera, Light, type Scene, SceneNode, XMLWriter } from 'fwgl';
import { isLoneModel } from '../../shared/default-lighting.js';
import { statesExposure } from '../../shared/exposure.js';
import { type BoundingSphere, detachedCopy, extentOf, framingCamera, modelCamera } from '../../shared/framing.js';
import { t } from '../language.js';
import { Clock } from './clock.js';
import { lineageOf, Outline } from './outline.js';
import { PreviewLighting } from './preview-lighting.js';

/** Called around each edit, to keep the XML in step with the scene. `before` throws to refuse the edit. */
export interface EditHooks {
  before(gesture: object | undefined): void;
  after(gesture: object | undefined): void;
}

export interface View {
  fixed: boolean;
  canvas: HTMLCanvasElement;
  camera: Camera;
}

/** The layers of what the viewer adds: one that both views show, and one for the editable view alone. */
export const helperLayers = { both: 'fwgl-helpers', editable: 'fwgl-editable' };

const projectionProperties = [
  'projection',
  'fovY',
  'viewHeight',
  'upVec',
  'nearPlaneDistance',
  'farPlaneDistance',
  'focusDistance',
  'aperture',
] as const;

/** Gives `camera`, which has no parent, the world transform and the projection of `model`. */
function copyCamera(camera: Camera, model: Camera): void {
  // The near plane must stay before the far plane after each assignment.
  camera.nearPlaneDistance = Math.min(camera.nearPlaneDistance, model.nearPlaneDistance);
  camera.farPlaneDistance = Math.max(camera.farPlaneDistance, model.farPlaneDistance);
  camera.target = null;
  for (const name of projectionProperties) Object.assign(camera, { [name]: model[name] });
  if (model.target && !model.parentNode) Object.assign(camera, { position: model.position, target: model.target });
  else camera.setMatrix(model.worldMatrix);
}

function isPlaying({ controller, playbacks }: Scene | SceneNode): boolean {
  return controller !== null || playbacks.length > 0;
}

function hasRootMotion({ controller, playbacks }: Scene | SceneNode): boolean {
  return [controller, ...playbacks].some((player) => player?.rootMotion);
}

/** These components move nodes permanently, whereas clips do so only while they play. */
const simulatedElements = /^(body|character|cloth|agent)$/;

/** The scene that was parsed from a document's XML, with the viewer's cameras, default lighting and selection. */
export class LiveScene {
  readonly scene: Scene;
  readonly outline: Outline;
  /** The editable view's camera. It copies the scene's own until the view is moved, so looking around edits nothing. */
  readonly camera: Camera;
  readonly fixedCamera: Camera;
  /** The parent of the grid and other helpers. It is never saved. */
  readonly helpers = new SceneNode({ layers: [helperLayers.both] });
  /** The scene's bounding sphere when it was parsed. Keyboard steps are in proportion to it. */
  readonly extent: BoundingSphere;
  /** Undefined stands for the scene itself. */
  readonly selected = signal<SceneNode | undefined>(undefined);
  /** Incremented at each change. Whatever shows the scene subscribes to it. */
  readonly revision = signal(0);
  /** Why the latest edit was refused. */
  readonly editError = signal('');
  readonly warnings = signal<string[]>([]);
  /** What had clips, playbacks or a controller when the scene was read. */
  readonly animated: (Scene | SceneNode)[];
  /** Whether it has a simulation, which would move nodes away from where the XML has them. It then starts paused. */
  readonly simulates: boolean;
  /** Once the simulation has run, the scene cannot be edited until it is parsed again. */
  readonly hasSimulated = signal(false);
  readonly clock = new Clock((seconds) => this.#advance(seconds));
  /** Each is called before a view is drawn, and what it returns is called after. */
  readonly drawHooks = new Set<(view: View) => (() => void) | undefined>();
  readonly #editHooks: EditHooks;
  readonly #lighting: PreviewLighting;
  readonly #hasComponents: boolean;
  #firstLight: Light | undefined;
  #viewMoved = false;
  #isStripped = false;

  /**
   * @param previous - The same document's previous scene, whose selection, folds and views carry over.
   */
  constructor(scene: Scene, editHooks: EditHooks, previous?: LiveScene) {
    this.scene = scene;
    this.#editHooks = editHooks;
    this.extent = extentOf(scene);
    const nodes = scene.findAll();
    const second = nodes.find((node) => node instanceof Camera && node !== scene.activeCamera) as Camera | undefined;
    const viewFrom = (side: number[]) =>
      isLoneModel(scene) ? modelCamera(scene, this.extent, side) : framingCamera(this.extent, side);
    this.camera = previous ? detachedCopy(previous.camera) : viewFrom([3, 2, 5]);
    const fixed = second ?? previous?.fixedCamera;
    this.fixedCamera = fixed ? detachedCopy(fixed) : viewFrom([-5, 4, 3]);
    this.#firstLight = nodes.find((node) => node instanceof Light);
    this.#lighting = new PreviewLighting(scene, statesExposure(scene));
    scene.addObject(this.helpers);
    this.outline = new Outline(scene, [this.helpers, this.#lighting.root]);

    scene.on('warning', () => this.#readWarnings());
    this.#readWarnings();
    this.animated = [scene, ...nodes].filter((each) => isPlaying(each) || each.animations.length > 0);
    if (previous) this.clock.speed.value = previous.clock.speed.peek();
    const components = [scene, ...nodes].flatMap((each) => each.components);
    this.#hasComponents = components.length > 0;
    this.simulates =
      components.some(({ elementName }) => simulatedElements.test(elementName)) || this.animated.some(hasRootMotion);
    if (this.simulates) this.clock.run(false);
    else if (this.#hasComponents || this.animated.some(isPlaying))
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
    return selected instanceof Light ? selected : (this.#firstLight ?? this.#lighting.light);
  }

  /** Whether the editable view is looking through the scene's own camera. */
  get followsCamera(): boolean {
    return !this.#viewMoved && this.scene.activeCamera !== null;
  }

  /** The layers that the author's camera sees. */
  get sceneLayers(): readonly string[] {
    return this.scene.activeCamera?.layers ?? ['default'];
  }

  /** Whether a node is the viewer's, and not the author's. */
  isEditorNode(node: SceneNode): boolean {
    const top = lineageOf(node).at(-1);
    return top === this.helpers || top === this.#lighting.root;
  }

  select(node: SceneNode | undefined): void {
    if (node) this.outline.reveal(node);
    this.selected.value = node;
    this.editError.value = '';
    this.updateView();
  }

  /** Changes the document, or shows why that was refused. Edits of one gesture, in a row, are one step to undo. */
  edit(change: () => void, gesture?: object): boolean {
    let editError = '';
    try {
      if (this.hasSimulated.peek())
        throw new Error(t('The simulation has moved things. Go back to the start to edit.'));
      this.#editHooks.before(gesture);
      try {
        change();
      } finally {
        this.#editHooks.after(gesture);
        if (this.#firstLight?.disposed) this.#findLight();
      }
    } catch (error) {
      editError = (error as Error).message;
    }
    this.editError.value = editError;
    this.updateView();
    return editError === '';
  }

  /** Changes what is never saved, such as the view, a helper or what is playing, and has it drawn. */
  updateView(change?: () => void): boolean {
    if (this.scene.disposed) return false;
    let worked = true;
    try {
      change?.();
      // Cones of vision and the like follow what has been edited.
      if (this.#hasComponents && !this.clock.isRunning.peek()) this.scene.update(0);
      if (this.followsCamera) copyCamera(this.camera, this.scene.activeCamera as Camera);
    } catch (error) {
      this.editError.value = (error as Error).message;
      worked = false;
    }
    this.revision.value = this.revision.peek() + 1;
    return worked;
  }

  /** Call after edits, before they are written, so that the scene is lit as it will be when its XML is parsed. */
  refreshLighting(): void {
    this.scene.removeObject(this.helpers);
    try {
      if (this.#lighting.refresh()) this.outline.refresh();
    } finally {
      this.scene.addObject(this.helpers);
    }
    if (!this.#firstLight && !this.#lighting.light) this.#findLight();
    this.revision.value = this.revision.peek() + 1;
  }

  /** Puts the default lighting into the document. */
  keepLighting(): void {
    this.edit(() => this.#lighting.keep());
  }

  /** Runs `read` with the helpers and the default lighting taken out of the scene. */
  asAuthored<T>(read: () => T): T {
    if (this.#isStripped) return read();
    this.#isStripped = true;
    this.scene.removeObject(this.helpers);
    const resumeLighting = this.#lighting.suspend();
    try {
      return read();
    } finally {
      resumeLighting();
      this.scene.addObject(this.helpers);
      this.#isStripped = false;
    }
  }

  /** The scene's XML, as its author has it. */
  toXml(): string {
    return this.#lighting.withOwnExposure(this.asAuthored(() => new XMLWriter().write(this.scene)));
  }

  draw(view: View): void {
    view.camera.layers = [...this.sceneLayers, helperLayers.both, ...(view.fixed ? [] : [helperLayers.editable])];
    const afterwards: ((() => void) | undefined)[] = [];
    try {
      for (const hook of this.drawHooks) afterwards.push(hook(view));
      this.scene.draw(view.canvas, view.camera);
    } finally {
      for (const undo of afterwards.reverse()) undo?.();
    }
  }

  viewMoved(): void {
    this.#viewMoved = true;
    this.updateView();
  }

  /** Goes back to looking through the scene's camera. */
  followCamera(): void {
    this.#viewMoved = false;
    this.updateView();
  }

  dispose(): void {
    this.clock.run(false);
    for (const each of [this.scene, this.camera, this.fixedCamera]) each.dispose();
  }

  #continueFrom(previous: LiveScene): void {
    this.#viewMoved = previous.#viewMoved;
    copyCamera(this.camera, previous.camera);
    this.outline.continueFrom(previous.outline);
    const selected = previous.selected.peek();
    this.select(selected && !selected.disposed ? this.#counterpartOf(selected, previous) : undefined);
  }

  /** The node with the same id, or else at the same path, or else at its parent's path. */
  #counterpartOf(node: SceneNode, previous: LiveScene): SceneNode | undefined {
    const path = previous.outline.pathOf(node);
    const inPlace = this.outline.nodeAt(path);
    const sameId = node.id && inPlace?.id !== node.id ? this.scene.find(node.id) : null;
    return sameId ?? inPlace ?? this.outline.nodeAt(path.slice(0, -1));
  }

  #findLight(): void {
    this.#firstLight = this.asAuthored(() => this.scene.findAll(Light).at(0));
  }

  #advance(seconds: number): void {
    if (this.simulates && !this.hasSimulated.peek()) {
      // Write any pending edit first, or it would be saved with the simulated positions.
      this.hasSimulated.value = this.updateView(() => this.#editHooks.before(undefined));
    }
    const mayRun = !this.simulates || this.hasSimulated.peek();
    if (!mayRun || !this.updateView(() => this.scene.update(seconds))) this.clock.run(false);
  }

  #readWarnings(): void {
    this.warnings.value = this.scene.warnings.map((warning) => warning.message);
  }
}
