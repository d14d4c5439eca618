import { resumeImagesOf } from '../assets/deferred-images.js';
import { wrongValue } from '../errors.js';
import { restoreTree } from '../graph/idle-trees.js';
import { engine, native } from '../native/engine.js';
import { disposeWithImages } from './disposal.js';
import type { Material } from './materials/material.js';
import { defineNode, SceneNode } from './nodes/scene-node.js';
import { GraphicObject } from './shapes/graphic-object.js';

/** The chosen one, and then all of them. */
function variantsOf(model: Model): string[] {
  native.listVariants(model._handle);
  const answer = engine.receive();
  return answer.rest(() => answer.text());
}

/**
 * A loaded model, whose children are the content of its file. It comes from {@link loadModel} or a `<model>` element.
 * @public
 */
export abstract class Model extends SceneNode {
  /** The file's URL, as it was written. */
  get source(): string {
    native.getModelSource(this._handle);
    return engine.receive().text();
  }

  /** The materials that its parts have now, each once, in the order of their first use. Returns a new array. */
  get materials(): Material[] {
    return [...new Set(this.findAll(GraphicObject).flatMap(({ material }) => material ?? []))];
  }

  /** The first of its {@link Model.materials} with this id, which is its name in the file; or null. */
  findMaterial(id: string): Material | null {
    if (typeof id !== 'string') throw wrongValue("findMaterial's id", 'a string', id);
    return this.materials.find((material) => material.id === id) ?? null;
  }

  /** The names of its material variants, such as the fabrics that a sofa comes in. Returns a copy. */
  get variants(): string[] {
    return variantsOf(this).slice(1);
  }

  /**
   * Which of its {@link Model.variants} it shows, or null for its default materials. A variant's textures start to load
   * when it is first chosen. A material, texture or colour that you have given a part stays.
   */
  get variant(): string | null {
    return variantsOf(this)[0] || null;
  }

  set variant(name: string | null) {
    if (name !== null && typeof name !== 'string') throw wrongValue('variant', "a variant's name, or null", name);
    restoreTree(this);
    engine.sendText(name ?? '');
    native.chooseVariant(this._handle);
    resumeImagesOf(this._handle);
  }

  /** Frees it and its descendants immediately, and stops its downloads. Calling it twice is harmless. */
  override dispose(): void {
    disposeWithImages(this, () => super.dispose());
  }
}

defineNode(Model, 'model');
