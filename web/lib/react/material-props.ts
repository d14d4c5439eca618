// Materials that are given as options, so that a component need not make and keep one.
import { Material, type MaterialOptions, type UniformValue } from 'fwgl';
import { changedNames, isPlain, isSettable, noProps, type Props, setProp } from './props.js';

/** Whether one of these options is gone, or one of the uniforms. */
function hasRemoved(before: Props, after: Props): boolean {
  return Object.entries(before).some(([name, value]) => {
    const next = after[name];
    return value !== undefined && (next === undefined || (isPlain(value) && isPlain(next) && hasRemoved(value, next)));
  });
}

/** A material that follows a prop. It starts afresh when an option is removed, since defaults depend on each other. */
export class OwnMaterial {
  readonly #makeBlank: () => Material;
  #material: Material | undefined;
  #options = noProps;

  constructor(makeBlank = () => new Material()) {
    this.#makeBlank = makeBlank;
  }

  with(options: Props): Material {
    if (!this.#material || hasRemoved(this.#options, options)) {
      this.#material = this.#makeBlank();
      this.#options = noProps;
    }
    for (const name of changedNames(this.#options, options)) {
      const value = options[name];
      // The constructor explains whatever is wrong with a name.
      if (name === 'uniforms' ? !isPlain(value) : !isSettable(this.#material, name))
        new Material({ [name]: value } as MaterialOptions);
      if (name !== 'uniforms') setProp(this.#material, name, value);
      else
        for (const [key, each] of Object.entries(value as Props)) this.#material.setUniform(key, each as UniformValue);
    }
    this.#options = options;
    return this.#material;
  }
}
