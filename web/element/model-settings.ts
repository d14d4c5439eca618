import { FwglError, type Model, type Playback, type Scene } from 'fwgl';
import { isLoneModel } from '../shared/default-lighting.js';
import type { Attributes, Name } from './attributes.js';
import type { OpenedScene } from './open-scene.js';

/** Applies `variant`, `orientation` and `animation`. */
export class ModelSettings {
  /** The clip that the element has started. */
  playback: Playback | undefined;
  readonly #scene: Scene;
  readonly #model: Model | undefined;
  readonly #attributes: Attributes;
  readonly #own: { variant: string | null; rotation: number[] } | undefined;
  readonly #playsByDefault: boolean;
  #hasStarted = false;

  constructor({ scene, model }: OpenedScene, attributes: Attributes) {
    this.#scene = scene;
    this.#model = model;
    this.#attributes = attributes;
    this.#own = model && {
      variant: model.variants.length > 0 ? model.variant : null,
      rotation: model.rotation.toArray(),
    };
    this.#playsByDefault = isLoneModel(scene) && model?.playbacks.length === 0 && !model.controller;
  }

  apply(changed: Set<Name>): void {
    const attributes = this.#attributes;
    if (changed.has('variant')) {
      const choose = (name: string | null | undefined) =>
        attributes.attempt('variant', () => Object.assign(this.#requireModel(), { variant: name }));
      if (!(attributes.text('variant') && choose(attributes.text('variant'))) && this.#model?.variants.length)
        choose(this.#own?.variant);
    }
    if (changed.has('orientation')) {
      const angles = attributes.quantities('orientation', ['angle', 'angle', 'angle'], '-90 0 0');
      const rotation = [0, 1, 2].map((axis) => angles[axis]?.value ?? this.#own?.rotation[axis] ?? 0);
      attributes.attempt('orientation', () => this.#requireModel().setRotation(rotation));
    }
    if (changed.has('animation') || !this.#hasStarted) attributes.attempt('animation', () => this.#play());
    this.#hasStarted = true;
  }

  #requireModel(): Model {
    if (this.#model) return this.#model;
    throw new FwglError('INVALID_ARGUMENT', 'It is for a model, and this scene has none at its top level.');
  }

  #play(): void {
    const name = this.#attributes.text('animation');
    const fade = this.#hasStarted ? (this.#attributes.number('animationFade') ?? 0.3) : 0;
    const owners = [this.#model, this.#scene].filter((each) => each?.disposed === false) as (Model | Scene)[];
    const named = owners.find(({ animations }) => animations.some((clip) => clip.name === name));
    if (name && (named || name !== 'none')) {
      // The engine's error lists the clips that there are.
      this.playback = (named ?? owners[0]).play(name, { fade });
    } else if (!name && this.#playsByDefault && owners[0].animations.length > 0) {
      this.playback = owners[0].play('', { fade });
    } else {
      if (name) for (const owner of owners) owner.stop(fade);
      else this.playback?.stop(fade);
      this.playback = undefined;
    }
  }
}
