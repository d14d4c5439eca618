// The selection's outline. A copy of it is drawn alone into an offscreen mask, whose edge is traced.
// The author's scene is only read.
import { type Camera, GraphicObject, Label, Light, Lines, Material, Model, Scene, type SceneNode, Sprite } from 'fwgl';
import { lineageOf } from '../../model/outline.js';
import type { Projector } from '../../model/projector.js';
import { contourOf } from './contour.js';

/** Past any of these an outline would slow the view, and there is none. */
const limits = { nodes: 2000, triangles: 500_000, pieces: 20_000 };
const maxSide = 1000;

export interface Contour {
  path: string;
  /** From the path's units to the view's pixels. */
  scale: number[];
}

/** Shared by every scene, since a page has few WebGL contexts to spare. */
const canvas = document.createElement('canvas');
const reader = document.createElement('canvas').getContext('2d', { willReadFrequently: true });

/** A node and all that is in it, unless they are too many. */
function fewNodesOf(top: SceneNode): SceneNode[] | undefined {
  const nodes = [top];
  for (const node of top.findAll()) if (nodes.push(node) > limits.nodes) return undefined;
  return nodes;
}

export function outermostModelOf(node: SceneNode): Model | undefined {
  return lineageOf(node).findLast((each) => each instanceof Model);
}

export class Silhouette {
  readonly #scene = new Scene();
  readonly #solid = new Material({ model: 'unlit', doubleSided: true, alphaMode: 'opaque' });
  readonly #clear = new Material({ model: 'unlit', alphaMode: 'mask', opacity: 0 });
  #originals: SceneNode[] = [];
  #copies: SceneNode[] = [];

  constructor() {
    this.#scene.background = null;
    // A copy's warnings would repeat its original's.
    this.#scene.on('warning', () => {});
  }

  /** To be called when the selection or the document has changed. Movement needs no new copy. */
  copy(selected: SceneNode | undefined): void {
    this.#clearCopies();
    const outlined = selected && fewNodesOf(selected);
    if (!outlined) return;
    // The bones of a skinned part are elsewhere in its model.
    const model = outermostModelOf(selected);
    this.#originals = (model && fewNodesOf(model)) ?? outlined;
    const top = this.#scene.addObject(this.#originals[0].clone());
    this.#copies = [top, ...top.findAll()];
    const shown = new Set(outlined);
    for (const [i, copy] of this.#copies.entries()) this.#applyMaskMaterial(copy, shown.has(this.#originals[i]));
  }

  /** Undefined if there is nothing to see, or too much. */
  trace(camera: Camera, projector: Projector): Contour | undefined {
    if (!reader || this.#copies.length === 0 || this.#originals.some((node) => node.disposed)) return undefined;
    this.#copyTransforms();
    const shrink = Math.min(1, maxSide / Math.max(projector.width, projector.height));
    const [width, height] = [projector.width, projector.height].map((side) => Math.ceil(side * shrink));
    for (const each of [canvas, reader.canvas])
      if (each.width !== width || each.height !== height) Object.assign(each, { width, height });
    this.#scene.draw(canvas, camera);
    const { objects, triangles } = this.#scene.stats;
    if (triangles > limits.triangles) this.#clearCopies();
    if (triangles > limits.triangles || objects === 0) return undefined;
    reader.clearRect(0, 0, width, height);
    reader.drawImage(canvas, 0, 0);
    const path = contourOf(reader.getImageData(0, 0, width, height), limits.pieces);
    return path ? { path, scale: [projector.width / width, projector.height / height] } : undefined;
  }

  dispose(): void {
    this.#scene.dispose();
  }

  #clearCopies(): void {
    this.#copies[0]?.dispose();
    this.#copies = [];
    this.#originals = [];
  }

  #applyMaskMaterial(copy: SceneNode, isOutlined: boolean): void {
    // A copy of a wave would stand still, and its outline is the whole view's.
    copy.components.find(({ elementName }) => elementName === 'wave')?.dispose();
    if (copy instanceof Light) copy.shadows = false;
    if (copy instanceof Lines) copy.width = Math.max(copy.width, 4);
    if (!(copy instanceof GraphicObject)) return;
    // A billboard's outline comes from its texture's alpha.
    if (isOutlined && (copy instanceof Label || copy instanceof Sprite)) return;
    if (!(copy instanceof Label)) copy.texture = null;
    copy.color.a = 1;
    copy.material = isOutlined ? this.#solid : this.#clear;
  }

  /** A clone starts in the rest pose, so the animated transforms and morph weights are copied to it. */
  #copyTransforms(): void {
    for (const [i, original] of this.#originals.entries()) {
      const copy = this.#copies[i];
      copy.setMatrix(i === 0 ? original.worldMatrix : original.matrix);
      copy.visible = original.visible;
      if (original instanceof GraphicObject)
        for (const [name, weight] of Object.entries(original.morphs)) copy.setMorph(name, weight);
    }
  }
}
