// A <Model>'s `materials`. Clones of a model share their materials, so each one that changes is copied first.
import { _runtime, FwglError, GraphicObject, Material, type Model, type SceneNode } from 'fwgl';
import { OwnMaterial } from './material-props.js';
import { isPlain, type Props } from './props.js';

export class ModelMaterials {
  readonly #parts: GraphicObject[];
  readonly #file: Model;
  readonly #known = new Set<string>();
  readonly #copies = new Map<Material, OwnMaterial>();
  /** For each part that has been given another material: the file's, and that other. */
  readonly #swaps = new Map<GraphicObject, [Material, Material]>();

  /** @param file - The model that this one is a clone of. */
  constructor(file: Model, parts: SceneNode[]) {
    this.#parts = parts.filter((part) => part instanceof GraphicObject);
    this.#file = file;
  }

  /** Gives the parts the file's materials back. A variant changes only those. */
  restore(): void {
    for (const [part, [original, given]] of this.#swaps)
      if (!part.disposed && part.material === given) part.material = original;
    this.#swaps.clear();
  }

  apply(changes: unknown): void {
    if (!isPlain(changes))
      throw new FwglError('INVALID_ARGUMENT', "materials must be an object such as { Shade: { tint: 'teal' } }.");
    for (const [name, change] of Object.entries(changes)) if (change) this.#check(name, change);
    for (const part of this.#parts) {
      const present = part.disposed ? null : part.material;
      const [swapped, given] = this.#swaps.get(part) ?? [];
      const original = present === given ? swapped : present;
      if (!original) continue;
      const wanted = this.#changed(original, Object.hasOwn(changes, original.id) && changes[original.id]);
      if (wanted !== present) part.material = wanted;
      this.#swaps.set(part, [original, wanted]);
    }
  }

  #changed(original: Material, change: unknown): Material {
    if (!isPlain(change)) return change instanceof Material ? change : original;
    const copy = this.#copies.get(original) ?? new OwnMaterial(() => original.clone());
    this.#copies.set(original, copy);
    return copy.with(change as Props);
  }

  /** A model lists only the materials that it shows, so a spare one tries the variants until this name turns up. */
  #learnNames(wanted: string): void {
    const shown = this.#parts.map((part) => (part.disposed ? null : part.material));
    for (const material of [...shown, ...this.#file.materials]) if (material) this.#known.add(material.id);
    if (this.#known.has(wanted)) return;
    const spare = this.#file.clone();
    for (const variant of spare.variants) {
      if (this.#known.has(wanted)) break;
      spare.variant = variant;
      for (const { id } of spare.materials) this.#known.add(id);
    }
    spare.dispose();
  }

  #check(name: string, change: unknown): void {
    if (!isPlain(change) && !(change instanceof Material))
      throw new FwglError('INVALID_ARGUMENT', `materials.${name} must be a Material, or options such as { tint }.`);
    if (this.#known.has(name)) return;
    this.#learnNames(name);
    if (this.#known.has(name)) return;
    const names = [...this.#known].filter(Boolean);
    const list = names.map((each) => `"${each}"`).join(', ') || 'none with a name';
    const hint = _runtime.suggestion(name, names);
    throw new FwglError('UNKNOWN_NAME', `The model has no material "${name}".${hint} It has ${list}.`);
  }
}
