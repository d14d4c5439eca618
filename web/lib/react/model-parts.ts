// A <Model>'s `parts`: properties for the nodes inside its file, by their ids.
import { _runtime, FwglError, type SceneNode } from 'fwgl';
import { optionsOf } from './node-binding.js';
import { changedNames, isPlain, isSettable, noProps, type Props, readProp, setProp } from './props.js';
import { isAlive } from './root.js';

export class ModelParts {
  readonly #parts: SceneNode[];
  #byId: Map<string, SceneNode> | undefined;
  readonly #originals = new Map<SceneNode, Props>();
  #changes = noProps;

  constructor(parts: SceneNode[]) {
    this.#parts = parts;
  }

  apply(changes: unknown): void {
    if (!isPlain(changes))
      throw new FwglError('INVALID_ARGUMENT', 'parts must be an object such as { Door: { visible: false } }.');
    for (const id of changedNames(this.#changes, changes)) {
      const [before, after] = [this.#changes[id] || noProps, changes[id] || noProps];
      if (!isPlain(after))
        throw new FwglError('INVALID_ARGUMENT', `parts.${id} must be properties, such as { visible: false }.`);
      const part = this.#find(id);
      if (!part.disposed) this.#update(part, before as Props, after);
    }
    this.#changes = changes;
  }

  #find(id: string): SceneNode {
    // Of two with one id, the first counts, as in `find`.
    this.#byId ??= new Map(
      this.#parts
        .filter(isAlive)
        .map((part) => [part.id, part] as const)
        .reverse(),
    );
    const part = this.#byId.get(id);
    if (part) return part;
    throw new FwglError(
      'UNKNOWN_NAME',
      `The model has no part "${id}".${_runtime.suggestion(id, [...this.#byId.keys()])}`,
    );
  }

  #update(part: SceneNode, before: Props, after: Props): void {
    const originals = this.#originals.get(part) ?? {};
    this.#originals.set(part, originals);
    for (const name of changedNames(before, after)) {
      if (!isSettable(part, name)) throw _runtime.unknownOption(name, optionsOf(part));
      if (!(name in originals)) originals[name] = readProp(part, name);
      setProp(part, name, after[name] === undefined ? originals[name] : after[name]);
    }
  }
}
