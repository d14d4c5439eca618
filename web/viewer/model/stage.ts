import { signal } from '@preact/signals';
import { Camera, Light, type Scene, type SceneNode } from 'fwgl';
import { descendantsOf } from '../../shared/descendants.js';
import { frame, type Sphere, sphereAround, standAlone } from '../../shared/framing.js';
import { lendLighting } from '../../shared/lent-lighting.js';
import { Clock } from './clock.js';
import { Marker } from './marker.js';
import { Outline } from './outline.js';

/** One open scene, with the viewer's cameras, light and selection. Every change to it goes through `edit`. */
export class Stage {
  readonly address: string;
  readonly scene: Scene;
  readonly outline: Outline;
  /** The first view's: the scene's own, or one that frames it. */
  readonly camera: Camera;
  readonly fixedCamera: Camera;
  /** Whether the scene had no light, and has been lent one. */
  readonly lightIsLent: boolean;
  /** Around the scene as it was loaded. Steps of the keys are in proportion to it. */
  readonly extent: Sphere;
  readonly selected = signal<SceneNode | undefined>(undefined);
  /** Goes up with each change. Whatever shows the scene reads it, and so follows. */
  readonly revision = signal(0);
  /** Why the latest edit was refused. */
  readonly refusal = signal('');
  readonly warnings = signal<string[]>([]);
  readonly clock = new Clock((seconds) => this.#advance(seconds));
  readonly #firstLight: Light;
  readonly #marker: Marker;
  #viewMoved = false;

  constructor(address: string, scene: Scene) {
    this.address = address;
    this.scene = scene;
    this.extent = sphereAround(scene.bounds());
    const nodes = [...descendantsOf(scene)];
    const second = nodes.find((node) => node instanceof Camera && node !== scene.activeCamera) as Camera | undefined;
    this.camera = scene.activeCamera ?? frame(this.extent, [3, 2, 5]);
    this.fixedCamera = second ? standAlone(second) : frame(this.extent, [-5, 4, 3]);

    const lent = lendLighting(scene, this.extent, new URL('scenes/', document.baseURI));
    this.lightIsLent = lent !== undefined;
    this.#firstLight = lent ?? (nodes.find((node) => node instanceof Light) as Light);
    this.#marker = new Marker(scene);
    this.outline = new Outline(scene, [this.#marker.node, ...(lent ? [lent] : [])]);

    const top = this.outline.childrenOf(null);
    this.select(top.find((node) => !(node instanceof Camera || node instanceof Light)) ?? top[0]);
    scene.on('warning', () => this.#readWarnings());
    this.#readWarnings();
    if ([scene, ...nodes].some((each) => each.controller || each.playbacks.length > 0)) this.clock.run(true);
  }

  /** The one that the light's fields edit: the selected node if that is a light, else the first. */
  get light(): Light {
    const selected = this.selected.value;
    return selected instanceof Light ? selected : this.#firstLight;
  }

  select(node: SceneNode | undefined): void {
    if (node) this.outline.reveal(node);
    this.selected.value = node;
    this.edit(() => {});
  }

  /** Makes a change, or shows why the engine refused it. */
  edit(change: () => void): boolean {
    try {
      change();
      this.#marker.surround(this.selected.value, this.extent.radius);
      this.refusal.value = '';
    } catch (error) {
      this.refusal.value = (error as Error).message;
    }
    this.revision.value++;
    return this.refusal.value === '';
  }

  viewMoved(): void {
    this.#viewMoved = true;
    this.revision.value++;
  }

  /** After the file has changed on disk, the selection and a view that was moved by hand stay as they were. */
  continueFrom(previous: Stage): void {
    if (previous.#viewMoved) {
      this.camera.position = previous.camera.position;
      this.camera.target = previous.camera.target;
      this.#viewMoved = true;
    }
    const selected = previous.selected.value;
    const same = selected && this.outline.nodeAt(previous.outline.pathOf(selected));
    if (same) this.select(same);
  }

  dispose(): void {
    this.clock.run(false);
    for (const each of [this.scene, this.camera, this.fixedCamera]) each.dispose();
  }

  /** Unlike an edit, it leaves the reason for a refusal on show. */
  #advance(seconds: number): void {
    const refusal = this.refusal.peek();
    if (this.edit(() => this.scene.update(seconds))) this.refusal.value = refusal;
    else this.clock.run(false);
  }

  #readWarnings(): void {
    this.warnings.value = this.scene.warnings.map((warning) => warning.message);
  }
}
